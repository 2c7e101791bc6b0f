import csv
import random
import re
from itertools import takewhile

import pytest

from etl.chinese.characters import simplified
from etl.chinese.syllables import split
from etl.knowledge.bundled import glyphs
from etl.knowledge.names import radical_names
from etl.knowledge.written import written_entry
from graphstore.readonly import require_read_only
from helper import Condition, InputError
from helper.clues.conditions import clues_and_traits
from helper.knowledge.find import find_conditions
from helper.knowledge.search import contradiction
from helper.rules.games import HANDLE
from tests.knowledge.samples import spoken_words


def understood(conditions):
    return clues_and_traits(HANDLE["pinyin"], conditions)


def conflict_in(conditions):
    return contradiction(HANDLE["pinyin"], *understood(conditions))


def texts(found):
    return [candidate.word for candidate in found]


@pytest.mark.parametrize(
    ("patterns", "fits"),
    [
        (["一?一?", "一？一？", "一 _ 一 *", "一X一X", "一Ｘ一Y"], lambda w: w.text[0] == w.text[2] == "一"),
        (["AABB", "aabb", "ＡＡＢＢ"], lambda w: re.fullmatch(r"(.)\1(?!\1)(.)\2", w.text)),
        (["一A一B"], lambda w: re.fullmatch(r"一(.)一(?!\1).", w.text)),
        (["??AA"], lambda w: w.text[2] == w.text[3]),
        (["? ? hai4 ?", "??hài?", "? ? ㄏㄞˋ ?"], lambda w: w.reading[2] == "hai4"),
        (["jshs", "JSHS", "j s h s"], lambda w: [s[0] for s in w.reading] == list("jshs")),
        (["jshhs", "j sh h s"], lambda w: re.fullmatch(r"j\w+ sh\w+ h\w+ s\w+", " ".join(w.reading))),
        (["1442"], lambda w: [s[-1] for s in w.reading] == list("1442")),
        (["jingshihaisu", "jīng shì hài sú", "惊 shi ? 2", "驚世駭俗"], lambda w: w.text == "惊世骇俗"),
    ],
)
def test_patterns(knowing, patterns, fits):
    expected = [word.text for word in spoken_words(knowing) if fits(word)]
    assert expected
    assert texts(knowing.find(patterns[0])) == expected
    first = knowing.search_ngql(find_conditions(patterns[0]))
    for pattern in patterns[1:]:
        assert knowing.search_ngql(find_conditions(pattern)) == first or texts(knowing.find(pattern)) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"has": "春花"}, {"春暖花开"}),
        ({"has": ["念", "念", "wang4"]}, {"念念不忘"}),
        ({"pattern": "惊???", "tones": "1?42", "has": "俗"}, {"惊世骇俗", "惊愚骇俗"}),
        ({"radical": "氵 水部 氵 氵", "has": "波"}, {"波涛汹涌"}),
        ({"radical": ["三点水三点水", "三點水"], "has": "波"}, {"波涛汹涌"}),
        ({"radical": "草字头 日字旁 日字底", "has": "春"}, {"春暖花开"}),
        ({"book": "《論語·为政》", "means": "勇敢"}, {"见义勇为"}),
        ({"book": "二十年目睹之怪现状"}, {"天长地久"}),
        ({"means": "Tigers with wings"}, {"如虎添翼"}),
        ({"means": "急于求成", "has": "苗"}, {"拔苗助长", "揠苗助长"}),
    ],
)
def test_options(knowing, options, expected):
    assert set(texts(knowing.find(**options))) == expected


def test_every_name_of_a_radical_is_understood():
    for name, form in radical_names().items():
        assert understood(find_conditions(radical=name)) == understood(find_conditions(radical=form))


@pytest.mark.parametrize("term", ["高兴", "happy"])
def test_the_best_match_to_a_meaning_leads(knowing, term):
    found = texts(knowing.find(means=term))
    assert "joy" in written_entry(found[0]).topics
    assert {"欢天喜地", "欣喜若狂"} <= set(takewhile(lambda word: word not in ("幸灾乐祸", "闷闷不乐"), found))


def test_a_meaning_is_found_by_topic_and_by_synonym_too(knowing):
    brave = texts(knowing.find(topic="courage"))
    assert "赴汤蹈火" in brave
    assert brave == texts(knowing.find(topic="勇敢"))
    assert set(brave) <= set(texts(knowing.find(means="勇敢"))) & set(texts(knowing.find(means="brave")))
    assert texts(knowing.find(means="拔苗助长"))[:2] == ["拔苗助长", "揠苗助长"]


def test_familiar_and_limit(knowing):
    every = knowing.find("一???")
    familiar = [found.word for found in every if found.frequency >= 15]
    assert 2 < len(familiar) < len(every)
    assert texts(knowing.find("一???", familiar=True)) == familiar
    assert knowing.find("一???", limit=2) == every[:2]


def test_csv_has_nothing_that_anki_would_take_for_a_note_or_a_separator(knowing):
    text = knowing.csv(["惊世骇俗", "一丝不苟", "=非常通俗"])
    heading, first, second, unlisted = csv.reader(text.removeprefix("\ufeff").splitlines())
    assert text.startswith("\ufeff#")
    assert set(text).isdisjoint("\t|;:")
    assert first[:2] == ["惊世骇俗", "jīng shì hài sú  universally shocking / to offend the whole of society"]
    assert first[3:5] == ["jīng shì hài sú", "形容言行奇特，使人震动。"]
    assert second[2].split() == list(written_entry("一丝不苟").topics)
    assert "meticulous" in second[heading.index("english")]
    assert unlisted == ["'=非常通俗", *[""] * 5]


SHOWN = {
    "character": lambda character, syllable: simplified(character),
    "radical": lambda character, syllable: glyphs()[character].radical,
    "initial": lambda character, syllable: split(syllable)[0],
    "final": lambda character, syllable: split(syllable)[1],
    "tone": lambda character, syllable: syllable[-1],
    "letter": lambda character, syllable: syllable[0],
}


def holds(word, kind, symbol, place, times):
    if kind == "syllable":
        shown = [syllable if symbol[-1].isdigit() else syllable[:-1] for syllable in word.reading]
    else:
        shown = list(map(SHOWN[kind], word.text, word.reading))
    if isinstance(place, int):
        return shown[place] == symbol
    return symbol not in shown if place == "nowhere" else shown.count(symbol) >= times


def test_random_conditions_find_what_plain_python_does(knowing):
    words, rng, sizes = spoken_words(knowing), random.Random(18), []

    def condition(word):
        at = rng.randrange(4)
        character, syllable = word.text[at], word.reading[at]
        symbols = [
            *(("character", simplified(character)), ("radical", glyphs()[character].radical)),
            *(("syllable", syllable), ("syllable", syllable[:-1]), ("letter", syllable[0])),
            *(("initial", split(syllable)[0] or "z"), ("final", split(syllable)[1]), ("tone", syllable[-1])),
        ]
        return Condition(*rng.choice(symbols), rng.choice([at, at, "somewhere", "somewhere", "nowhere"]))

    for _ in range(30):
        model = rng.choice(words)
        conditions = [condition(model) for _ in range(rng.randint(1, 4))]
        expected = [w.text for w in words if all(holds(w, *c, conditions.count(c)) for c in conditions)]
        assert texts(knowing.search(conditions)) == expected, conditions
        sizes.append(len(expected))
    assert sum(map(bool, sizes)) > 15


def test_whole_idioms_can_be_ruled_out(knowing):
    def without(pattern, kind, symbol):
        return set(texts(knowing.search([*find_conditions(pattern), Condition(kind, symbol, "nowhere")])))

    assert without("?苗助长", "book", "孟子") == {"拔苗助长"}
    assert without("惊?骇俗", "meaning", "shock") == without("惊?骇俗", "meaning", "震动") == {"惊愚骇俗"}
    assert "念念不忘" in without("AA??", "shape", "AABB")
    assert "高高兴兴" not in without("AA??", "shape", "AABB")


def test_conditions_hold_of_the_reading_that_is_printed(knowing):
    asked = [Condition("tone", "1", "nowhere"), Condition("tone", "4", 1), Condition("final", "ing", 2)]
    assert "板上钉钉" not in texts(knowing.search(asked))
    assert "板上钉钉" in texts(knowing.find("? ? ding4 ding1"))
    assert "没头没尾" in texts(knowing.search([Condition("tone", "4", 2)]))


@pytest.mark.parametrize(
    ("kind", "spellings", "standard"),
    [
        ("syllable", "lü lv lu: LÜ lu\u0308", "lv"),
        ("syllable", "lü4 lv4 lǜ lu:4 ㄌㄩˋ", "lv4"),
        ("syllable", "nüe nue nve nu:e", "nve"),
        ("syllable", "jü ju jv", "ju"),
        ("final", "üe ue ve u:e ÜE u\u0308e", "ve"),
    ],
)
def test_every_spelling_of_u_umlaut(kind, spellings, standard):
    for spelling in spellings.split():
        [clue], _ = understood([Condition(kind, spelling, 0)])
        assert clue.symbol == standard


@pytest.mark.parametrize(
    ("conditions", "named"),
    [
        ("tone 1 0, tone 1 nowhere", "tone 1 is in first place; tone 1 is absent"),
        ("tone 2 1, syllable hai4 1", "tone 2 is in second place; the syllable hài is in second place"),
        ("initial b 0, final ua 0", "the initial b is in first place; the final ua is in first place"),
        ("syllable feng somewhere, initial f nowhere", "feng occurs at least once; the initial f is absent"),
        ("tone 1 0, tone 2 1, tone 3 somewhere, tone 3 somewhere, tone 4 somewhere", "3 occurs at least twice; tone 4"),
        ("character 江 0, radical 氵 nowhere", "the character 江 is in first place; the radical 水 is absent"),
        ("character 一 0, character 二 1, shape AABB somewhere", "二 is in second place; the shape is AABB"),
        ("character 一 0, character 一 1, shape ABCD somewhere", "一 is in second place; the shape is ABCD"),
        ("shape ABAB somewhere, shape AABB somewhere", "the shape is ABAB; the shape is AABB"),
        ("shape A??? nowhere", "No idiom can meet this condition: the shape is not A???"),
        ("book 论语 somewhere, book 孟子 somewhere", "it is from 《论语》; it is from 《孟子》"),
        ("meaning brave somewhere, meaning brave nowhere", "brave is in its meaning; brave is not in its meaning"),
    ],
)
def test_a_contradiction_names_just_the_conditions_at_fault(conditions, named):
    triples = (text.split() for text in f"letter w nowhere, {conditions}".split(", "))
    message = conflict_in(Condition(kind, symbol, int(at) if at.isdigit() else at) for kind, symbol, at in triples)
    assert named in message
    assert "letter w" not in message


def test_a_conflict_is_found_among_many_conditions():
    symbols = {"initial": "l d t n", "final": "i u ong uo", "letter": "l d t n", "tone": "1 2 3 4 0"}
    conditions = [Condition(kind, symbol, "somewhere") for kind in symbols for symbol in symbols[kind].split()]
    message = conflict_in(conditions)
    assert (message.count("tone"), message.count(";")) == (5, 4)
    assert conflict_in(conditions[:-1]) is None


def test_a_search_says_why_it_found_nothing(knowing):
    assert "contradict" in knowing.search_report(find_conditions("? ? hai4 ?", tones="??3?")).notices[0]
    assert "Try 《论语》" in knowing.search_report(find_conditions(book="论语集")).notices[0]
    assert "For any character, write ?" in knowing.search_report(find_conditions("一x一x")).notices[0]
    assert knowing.search_report(find_conditions("春春春?")).notices == []


def test_the_printed_statement_is_the_answer_and_text_stays_text(knowing):
    conditions = find_conditions("?苗??", tones="???3", radical="力", means="急于求成")
    rows = knowing.query(knowing.search_ngql(conditions)).rows
    assert {row[0] for row in rows} == set(texts(knowing.search(conditions))) == {"拔苗助长", "揠苗助长"}
    hostile = knowing.search_ngql(find_conditions(book='*/"; DROP TAG book; /*', means='书" OR true //'))
    require_read_only(hostile)
    assert knowing.query(hostile).rows == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pattern": "一?一"}, "does not have four places"),
        ({"pattern": "? ? xyz ?"}, "'xyz'"),
        ({"tones": "129"}, "not four tones"),
        ({"radical": "惊"}, "no radical"),
        ({"means": "of the"}, "no word to search"),
        ({"radical": "五点水"}, "'五点水' is no radical"),
        ({"topic": "shares"}, "no topic. Use one of: amount"),
        ({"has": "qqq"}, "no syllable"),
    ],
)
def test_bad_input_says_what_to_type(options, message):
    with pytest.raises(InputError, match=message) as refusal:
        understood(find_conditions(**options))
    assert not re.search("--|`", str(refusal.value))  # the page shows it too
