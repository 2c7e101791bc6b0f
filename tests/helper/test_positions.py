"""Positions whose candidates and guesses are not simply the list's."""

import pytest

from etl.chinese.words import Word
from helper.advice.position import Position
from helper.advice.search import expected_guesses, search
from helper.advice.strategies import STRATEGIES
from helper.advice.table import Table
from helper.rules.games import HANDLE, WORDLE
from helper.rules.hard import demands_of
from helper.rules.scorer import score
from helper.rules.turns import Turn
from tests.helper.test_fast_scorers import random_table


def wordle_table(texts, possible=None):
    words = [Word(text) for text in texts.split()]
    return Table(WORDLE, words, [1.0] * len(words), possible or len(words))


def position_of(table, answers, guesses, demands=None):
    return Position.of(table.with_answers(answers, guesses), demands)


def test_any_words_with_any_weights_play_as_a_list_of_them_does():
    table = random_table(HANDLE["zhuyin"], 900)
    table = Table(table.game, list({word.text: word for word in table.words}.values()), table.weights, 1)
    unlisted = [Word("猫" + word.text[1:], ("mao1", *word.reading[1:])) for word in table.words[:60]]
    misread = table.words[3].read_as(("pa1", *table.words[3].reading[1:]))
    answers = list({word.text: word for word in [*unlisted, misread, *table.words[100:140]]}.values())
    weights = [1 / (rank + 1) for rank in range(len(answers))]
    probes = table.everything[:700]

    position = position_of(table, list(zip(answers, weights, strict=True))[::-1], probes)
    rest = [word for word in table.words[:700] if word.text not in {answer.text for answer in answers}]
    whole = Position.of(Table(table.game, answers + rest, weights + [0.0] * len(rest), len(answers)))
    assert list(position.table.words) == whole.table.words
    assert search(position, 5) == search(whole, 5)
    assert (
        position.table.columns(position.guesses, position.answers) == whole.table.columns(whole.guesses, whole.answers)
    ).all()
    for guess in (misread, table.words[3], unlisted[0], table.words[-1]):
        assert sorted(zip(*position.spread(guess), strict=True)) == sorted(zip(*whole.spread(guess), strict=True))
        assert expected_guesses(position, guess) == pytest.approx(expected_guesses(whole, guess))
    assert position.chance(misread) == pytest.approx(weights[answers.index(misread)] / sum(weights))


def test_only_the_given_probes_are_offered():
    table = wordle_table("batch catch hatch latch match climb cloth")
    answers = [(word, 1.0) for word in table.words[:5]]
    assert search(position_of(table, answers, table.everything), 1) == [Word("climb")]
    assert Word("climb") not in search(position_of(table, answers, table.everything[6:]), 10)


def test_chances_are_shares_of_the_weights():
    table = wordle_table("batch catch")
    position = position_of(table, [(Word("batch"), 2), (Word("catch"), 3), (Word("hatch"), 0)], [])
    assert [position.chance(word) for word in position.words(position.candidates)] == pytest.approx([0.6, 0.4, 0])
    assert position.spread(Word("catch")).bits == pytest.approx(0.971, abs=1e-3)
    assert position_of(table, [], table.everything).candidates == ()


@pytest.mark.parametrize("name", STRATEGIES)
def test_every_strategy_keeps_to_the_choices(name):
    table = wordle_table("batch catch hatch latch match climb", possible=5)
    assert {word.text for word in STRATEGIES[name](Position.of(table).among([1, 3]), 10)} == {"catch", "latch"}
    loose = position_of(table, [(Word("watch"), 2.0), (Word("catch"), 1.0)], table.everything)
    assert STRATEGIES[name](loose.among([1]), 1) == [Word("catch")]


def test_a_candidate_may_be_guessed_though_it_fails_a_mistyped_demand():
    table = wordle_table("batch catch hatch plumb")
    demands = demands_of(Turn(Word("batch"), score(WORDLE, Word("batch"), Word("catch"))))
    position = position_of(table, [(Word("catch"), 1.0), (Word("bitch"), 0.1)], table.everything, demands)
    assert {word.text for word in position.words(position.guesses)} == {"catch", "bitch", "batch", "hatch"}
    assert search(position, 10) == [Word("catch"), Word("bitch")]
