from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import etl
from graphstore.language import speaking
from helper import Condition, Helper, InputError
from helper.clues.contradictions import contradictions
from helper.rules.games import HANDLE
from helper.rules.notation import write_turn
from helper.rules.scorer import fits, score
from helper.rules.turns import Turn
from tests.helper.words import TILES, word_of, words

TURN = "爱憎分明 0000 -000 1001 1102"
_random = Random(0)
LISTED = list({word.text: word for word in (word_of(_random.choices(TILES, k=4)) for _ in range(300))}.values())


def found(candidates):
    return [candidate.word for candidate in candidates]


@pytest.fixture(scope="module")
def tricky(isolated, tmp_path_factory):
    path = tmp_path_factory.mktemp("tricky") / "list.txt"
    path.write_text("\n".join(" ".join([word.text, *word.reading]) for word in LISTED), encoding="utf-8")
    with Helper(space="tricky") as helper:
        etl.load(helper.store, path)
        yield helper


@settings(max_examples=60)
@given(
    mode=st.sampled_from(list(HANDLE)),
    answer=st.sampled_from(LISTED),
    guesses=st.lists(words, min_size=1, max_size=3),
    spoilt=st.dictionaries(
        st.tuples(st.integers(0, 4), st.integers(0, 3)), st.sampled_from([None, None, None, 0, 1, 2])
    ),
)
def test_candidates_equal_a_brute_force_filter(tricky, mode, answer, guesses, spoilt):
    game, turns = HANDLE[mode], []
    for guess in guesses:
        marks = score(game, guess, answer)
        if not turns:
            marks = tuple(tuple(spoilt.get((g, p), mark) for p, mark in enumerate(row)) for g, row in enumerate(marks))
        turns.append(Turn(guess, marks, reading_given=True))
    expected = {word.text for word in LISTED if all(fits(game, turn, word) for turn in turns)}
    evidence = tricky.in_mode(mode).evidence(map(write_turn, turns))
    assert set(found(tricky.candidates(evidence))) == expected
    assert not (expected and contradictions(evidence))


@settings(max_examples=30)
@given(
    mode=st.sampled_from(list(HANDLE)), answer=st.sampled_from(LISTED), guesses=st.lists(words, min_size=1, max_size=2)
)
def test_the_statement_is_exact_by_itself_when_no_reading_can_be_borrowed(tricky, mode, answer, guesses):
    game, helper = HANDLE[mode], tricky.in_mode(mode)
    # Other characters of the same sounds, or those with one reading, borrow nothing new.
    swaps = str.maketrans("长恶乐的分绿采採", "常饿勒得芬律彩菜")
    guesses = [replace(guess, text=guess.text.translate(swaps)) for guess in guesses]
    turns = [Turn(guess, score(game, guess, answer), reading_given=True) for guess in guesses]
    rows = helper.query(helper.ngql(map(write_turn, turns))).rows
    assert {row[0] for row in rows} == {word.text for word in LISTED if all(fits(game, turn, word) for turn in turns)}


@given(answer=st.sampled_from(LISTED), position=st.integers(0, 3))
@settings(max_examples=8)
def test_a_hint_keeps_the_words_that_could_give_it(tricky, answer, position):
    syllable = answer.borrowing_from(answer).reading[position]
    assert set(found(tricky.candidates(hint=syllable))) == {
        w.text for w in LISTED if syllable in w.borrowing_from(w).reading
    }


def test_the_articles_games(bundled_helper):
    assert found(bundled_helper.candidates([TURN])) == ["惊世骇俗", "惊愚骇俗", "相忘形骸"]
    assert found(bundled_helper.candidates(["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0022"])) == [
        "得不偿失"
    ]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_articles_queries_return_what_it_printed(bundled_helper, shared, number):
    rows = bundled_helper.query((shared / "article" / f"query-{number}.ngql").read_text(encoding="utf-8")).rows
    printed = (shared / "article" / f"printed-{number}.txt").read_text(encoding="utf-8").split()
    assert set(printed) <= {row[0]["vid"] for row in rows}


def test_probabilities_follow_the_prior(bundled_helper):
    by_frequency = [candidate.probability for candidate in bundled_helper.candidates(TURN)]
    assert sum(by_frequency) == pytest.approx(1)
    assert by_frequency[0] > 0.9
    assert [candidate.probability for candidate in bundled_helper.candidates(TURN, prior="uniform")] == [1 / 3] * 3


def test_traditional_characters_and_marks_at_a_missing_initial(bundled_helper):
    assert bundled_helper.candidates("愛憎分明 0000 2000 1001 1102") == bundled_helper.candidates(TURN)


@pytest.mark.parametrize("hint", ["de2", "dé", "ㄉㄜˊ", "得", "de", "得 de2"])
def test_hints(small_helper, hint):
    assert "得不偿失" in found(small_helper.candidates(hint=hint))
    assert found(small_helper.candidates("一言为定 0000 0001 1000 1121", hint)) == ["得不偿失"]
    assert not small_helper.candidates(TURN, hint)


@pytest.mark.parametrize("hint", ["de7", "得失", "de2 bu4", "*/", ","])
def test_bad_hints(small_helper, hint):
    with pytest.raises(InputError, match="de2, dé"):
        small_helper.candidates(hint=hint)


def test_a_given_reading_replaces_ours(bundled_helper):
    marks = bundled_helper.feedback("一帆风顺 yi1 fan1 feng1 shun4", "得不偿失")
    assert "得不偿失" not in found(bundled_helper.candidates(f"一帆风顺 {marks}"))
    assert "得不偿失" in found(bundled_helper.candidates(f"一帆风顺 yī fān fēng shùn {marks}"))


def test_every_clue_is_commented_in_the_users_language(small_helper):
    statement = small_helper.ngql(TURN)
    assert statement.count("MATCH") == 5 + 2
    for comment in ("tone 1 occurs exactly once", "tone 2 is in fourth place", "the final ing is not in fourth place"):
        assert comment in statement
    with speaking("zh"):
        assert "/* 第 1 声恰好出现 1 次" in small_helper.ngql(TURN)


@pytest.mark.parametrize(
    ("turns", "hint", "notice"),
    [
        (["爱憎分明 0000 -000 1001 0010"], None, "cannot show the colours of turn 1 (爱憎分明): tone 1 has colours"),
        (
            ["爱憎分明 0000 -222 2221 2222"],
            None,
            "cannot show the colours of turn 1 (爱憎分明): the final ai is in first place",
        ),
        (["爱憎分明 0200 -000 0200 0200"], None, "憎 is cyan, but the second initial is grey"),
        (
            ["先声夺人 ---- ---- ---- ----", TURN, "惊世骇俗 0000 0000 0--- ----"],
            None,
            "turn 2 (爱憎分明) and turn 3 (惊世骇俗)",
        ),
        ([TURN], "明", "the hint and turn 1 (爱憎分明)"),
    ],
)
def test_impossible_colours_give_no_candidates_and_say_where(small_helper, turns, hint, notice):
    report = small_helper.report(turns, hint)
    assert report.candidates == []
    assert notice in report.notices[0]


def test_search(bundled_helper):
    wishes = [
        Condition("tone", "2", 3),
        Condition("final", "ing", "somewhere"),
        Condition("character", "不", "nowhere"),
    ]
    idioms = bundled_helper.search(wishes)
    assert "惊世骇俗" in found(idioms)
    for idiom in idioms:
        assert idiom.pinyin[3][-1] == "2" or idiom.word[3] in idiom.word[:3]
        assert ("不" in idiom.word, "ing" in "".join(idiom.pinyin)) == (False, True)
    assert all(
        idiom.word.count("念") == 2 for idiom in bundled_helper.search([Condition("character", "念", "somewhere")] * 2)
    )


@pytest.mark.parametrize("wish", [("final", 'a" */', 0), ("tone", "7", 0), ("colour", "a", 0), ("tone", "1", 4)])
def test_a_search_takes_only_real_symbols(small_helper, wish):
    with pytest.raises(InputError):
        small_helper.search([Condition(*wish)])
