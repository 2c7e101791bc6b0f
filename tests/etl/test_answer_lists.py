import pytest

import etl
from etl.graph.answer_lists import Standing, answer_list_of, stored_answer_list
from etl.graph.contents import stored_words
from etl.graph.kinds import BOT, ENGLISH, details_of
from etl.graph.stores import open_graph
from etl.lists import Entry, WordList
from etl.loading.first_use import ensure_graph
from graphstore.errors import InputError
from graphstore.store import no_progress
from tests.etl.holdings import answers_of


def test_wordle_holds_todays_lists_and_those_of_2021():
    with open_graph(ENGLISH) as store:
        details = ensure_graph(store, ENGLISH, no_progress)
        today, original = stored_answer_list(store, details), stored_answer_list(store, details, "2021")
        common = {word.text for word in stored_words(store, ENGLISH) if word.frequency}
        assert (len(today), len(answers_of(store)), len(original), len(common)) == (14_855, 3158, 12_972, 2315)
        assert answers_of(store, "2021").keys() == common
        assert stored_answer_list(store, details, "1999") is None
    for standings in (today, original):
        assert standings["gland"].weight >= standings["guano"].weight > standings["cyano"].weight > 0
        assert standings["kazoo"].weight > standings["bazoo"].weight


def test_other_guesses_share_a_small_weight_behind_every_answer():
    standings = answer_list_of({"a": 1000, "b": 0.1}, {"a": 0, "b": 0, "common": 500, "rare": 0})
    assert standings["b"] == Standing(True, 0.1)
    assert 0.1 > standings["common"].weight > standings["rare"].weight > 0
    others = answer_list_of({"a": 1}, dict.fromkeys(map(str, range(100)), 5))
    assert sum(weight for answer, weight in others.values() if not answer) == pytest.approx(0.02)


def test_the_bots_graph_reads_and_splits_as_the_bot_does(cli, home, monkeypatch):
    words = ["板上钉钉", "举重若轻", "一言为定", "不计其数", "攻城掠地", "丁一卯二"]
    monkeypatch.setitem(vars(BOT), "bundled", lambda: WordList({text: Entry(text) for text in words}, "bundled"))
    assert cli("etl load --rules bot --json").json["space"] == "chinese_idiom_bot"
    with open_graph(BOT) as store:
        scored = (
            'MATCH (x:idiom)-[e:with_pinyin]->(p) WHERE id(x) == "板上钉钉" RETURN id(p) AS p, rank(e) AS r ORDER BY r'
        )
        assert [row[0] for row in store.query(scored).rows] == ["ban3", "shang4", "ding4", "ding1"]
        finals = dict(
            store.query('MATCH ()-[e:with_pinyin_part]->() WHERE e.part_type == "final" RETURN src(e), dst(e)').rows
        )
        assert (finals["ju3"], finals["lve4"]) == ("u", "ve")
        assert "举重若轻" in answers_of(store)
        assert not stored_answer_list(store, details_of(store))["丁一卯二"].answer


def test_the_bots_readings_are_those_that_it_showed(shared):
    rows = [line.split("\t") for line in (shared / "bot" / "feedback.tsv").read_text("utf-8").splitlines()[1:]]
    shown = {row[at]: etl.chinese.syllables.parse_reading(row[at + 1]) for row in rows for at in (0, 2)}
    assert {word: BOT.read(word) for word in shown} == shown


def test_answers_of_ones_own_are_legal_guesses_and_outlast_an_addition(home, words_only):
    with etl.open_store() as store:
        plain = etl.load(store, ["一帆风顺", "惊世骇俗"]).details
        assert answers_of(store) is None
        weighed = etl.load(store, answers={"一帆風順": 3, "惊世骇俗": 0}).details
        assert (answers_of(store), weighed["counts"]["idiom"]) == ({"一帆风顺": 3}, 2)
        assert weighed["fingerprint"] != plain["fingerprint"]
        etl.load(store, answers=["花开富贵"])
        details = etl.load(store, add=["得不偿失"]).details
        assert (answers_of(store), len(stored_answer_list(store, details))) == ({"花开富贵": 1}, 4)
        with pytest.raises(InputError, match="weighs 0"):
            etl.load(store, answers={"花开富贵": 0})


def test_a_wordle_of_ones_own(cli, home, tmp_path, words_only):
    (tmp_path / "words").write_text("crane slate plate")
    (tmp_path / "answers").write_text("slate 2\nZZZZZ 0.5")
    with open_graph(ENGLISH) as store:
        cli("etl load --wordle --words", tmp_path / "words")
        assert answers_of(store) == {"crane": 1, "plate": 1, "slate": 1}
        assert cli("etl load --json --wordle --answers", tmp_path / "answers").json["counts"]["word"] == 4
        assert answers_of(store) == {"slate": 2, "zzzzz": 0.5}
