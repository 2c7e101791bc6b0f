"""The data that ships: lists, grades, readings and our dictionary."""

import pytest

from etl.chinese.readings import bot_reading, shown_reading, spoken_reading
from etl.chinese.syllables import parse_reading
from etl.files.paths import DATA
from etl.knowledge.books import book_of
from etl.knowledge.written import topics, written_entries, written_entry
from etl.lists.bundled import bundled_idioms, doubtful_words, idiom_frequency, listed, reserve_words
from scripts.check_entries import shared_runs, unlisted


def test_the_expressions_are_set_phrases_that_the_idiom_list_lacks():
    words = bundled_idioms().entries
    assert words.keys() - doubtful_words() == set(listed("idioms.txt"))
    assert {"志在必得", "万事如意", "参天大树"} <= words.keys() & doubtful_words()
    assert words.keys().isdisjoint([*reserve_words(), "不断丰富", "有期徒刑", "大不列颠"])


@pytest.mark.parametrize("known", ["不耻下问", "邯郸学步", "笨鸟先飞"])
def test_what_every_pupil_learns_outranks_common_prose_and_rare_idioms(known):
    assert idiom_frequency(known) >= 15 > idiom_frequency("不断丰富") > idiom_frequency("得不酬失")


@pytest.mark.parametrize(
    ("word", "reading"),
    [
        ("不切实际", "bu4 qie4 shi2 ji4"),
        ("望子成龙", "wang4 zi3 cheng2 long2"),
        ("心潮澎湃", "xin1 chao2 peng2 pai4"),
        ("势在必得", "shi4 zai4 bi4 de2"),
        ("功不可没", "gong1 bu4 ke3 mo4"),
        ("箪食壶浆", "dan1 si4 hu2 jiang1"),
    ],
)
def test_familiar_idioms_are_said_and_shown_rightly(word, reading):
    assert spoken_reading(word) == shown_reading(word) == tuple(reading.split())


def test_a_mistake_in_the_tables_is_shown_but_not_taught():
    assert (spoken_reading("开怀畅饮")[1], shown_reading("开怀畅饮")[1]) == ("huai2", "huan2")
    assert (spoken_reading("不切實際")[1], bot_reading("不切实际")[1]) == ("qie4", "qie1")


def test_the_shown_readings_are_nearly_the_games(shared, bundled_helper):
    lines = (shared / "game" / "readings.tsv").read_text(encoding="utf-8").splitlines()
    shown = {word.text: word.reading for word in bundled_helper.vocabulary().words()}
    assert shown.keys() == bundled_idioms().entries.keys()
    assert sum(shown[line[:4]] != parse_reading(line[5:]) for line in lines if line[:4] in shown) <= 1000


def test_every_entry_is_well_formed():
    words = [line[:4] for line in (DATA / "knowledge" / "entries.tsv").read_text(encoding="utf-8").splitlines()]
    assert words == sorted(set(words))
    assert list(unlisted()) == []
    for word, entry in written_entries().items():
        assert 5 < len(entry.explanation) <= 50, word
        assert word not in " ".join([entry.explanation, *entry.synonyms, *entry.antonyms]), word
        assert max(len(entry.synonyms), len(entry.antonyms), len(entry.topics)) <= 3, word
        assert set(entry.synonyms).isdisjoint(entry.antonyms), word
        assert book_of(f"《{entry.book}》") == entry.book, word
    assert {topic for entry in written_entries().values() for topic in entry.topics} == topics().keys()


def test_a_traditional_spelling_finds_its_entry():
    assert written_entry("畫蛇添足").attitude == "blame"


def test_the_check_sees_a_copied_run_whatever_its_punctuation():
    copied = "、".join(written_entry("画蛇添足").explanation)
    assert [problem[:4] for problem in shared_runs([copied])] == ["画蛇添足"]
