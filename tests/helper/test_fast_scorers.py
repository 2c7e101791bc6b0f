"""Every fast scorer against the reference."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from math import log2
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etl.chinese.words import Word
from helper.advice import matchup
from helper.advice.table import Table
from helper.advice.tally import likeliest
from helper.rules.games import HANDLE, WORDLE, Game, Mode
from helper.rules.layers import SOUND
from helper.rules.scorer import agrees, score, telling_marks
from helper.rules.turns import Turn
from tests.helper.words import TILES, english_words, word_of, words

PINYIN = HANDLE["pinyin"]
FIVE_LAYERS = Game(
    replace(PINYIN.rules, graph=replace(PINYIN.rules.graph, borrows=False)), Mode("five", (*PINYIN.layers, SOUND), "")
)
GAMES = {**HANDLE, "five layers, no loans": FIVE_LAYERS, "wordle": WORDLE}

games_and_words = st.one_of(
    st.tuples(st.sampled_from([*HANDLE.values(), FIVE_LAYERS]), words, st.lists(words, min_size=1, max_size=8)),
    st.tuples(st.just(WORDLE), english_words, st.lists(english_words, min_size=1, max_size=8)),
)


def as_number(marks):
    return int("".join(str(mark or 0) for group in marks for mark in group), 3)


def random_table(game, size):
    random = Random(0)
    if game is WORDLE:
        listed = [Word("".join(letters)) for letters in random.sample(list(product("abcde", repeat=5)), size)]
    else:
        listed = [word_of(random.choices(TILES, k=4)) for _ in range(size)]
    return Table(game, listed, sorted((random.random() + 0.01 for _ in listed), reverse=True), size)


@settings(max_examples=60)
@given(games_and_words)
def test_numpy_colours_as_the_reference_does(case):
    game, guess, answers = case
    expected = [score(game, guess, answer) for answer in answers]
    table = Table(game, answers, [1.0] * len(answers), len(answers))
    winner = table.numbers[guess.text] if guess in answers and answers[table.numbers[guess.text]] == guess else None
    assert table.codes(guess, table.everything).tolist() == [
        table.packed.layout.win if number == winner else as_number(marks) for number, marks in enumerate(expected)
    ]
    for turn in (Turn(guess, marks) for marks in expected):
        groups = [zip(telling_marks(game, turn), marks, strict=True) for marks in expected]
        differing = [[game.length - sum(map(agrees, *both)) for both in own] for own in groups]
        assert table.packed.packer.wrong_marks(turn, table.packed.answers).T.tolist() == differing


@pytest.mark.parametrize("name", GAMES)
def test_sums_of_rows_are_the_codes_of_the_pairs(name):
    table = random_table(GAMES[name], 700)
    guesses, answers = table.everything[50:], table.everything[::3]
    pairs = table.packed.codes(np.tile(guesses, len(answers)), answers.repeat(len(guesses)))
    assert len(pairs) > matchup._PAIRS_A_TASK > matchup._PAIRS_WORTH_ROWS
    assert np.array_equal(table.packed.columns(guesses, answers).ravel(), pairs)


@pytest.mark.parametrize("name", GAMES)
def test_ratings_are_the_reference_s(name):
    table = random_table(GAMES[name], 1800)
    answers = table.everything[::20]
    ratings = table.ratings(table.everything, answers)
    told_apart = likeliest(table.columns(table.everything, answers), table.weight_array[answers])
    total = table.weight_array[answers].sum()
    for guess in [*range(0, 1800, 130), 1799]:
        groups = defaultdict(list)
        for answer in answers:
            marks = score(table.game, table.words[guess], table.words[answer])
            groups["win" if answer == guess else marks].append(table.weights[answer])
        assert ratings.outcomes[guess] == len(groups)
        assert ratings.bits[guess] == pytest.approx(
            -sum(sum(g) / total * log2(sum(g) / total) for g in groups.values())
        )
        assert ratings.likeliest[guess] == pytest.approx(sum(map(max, groups.values())))
        assert told_apart[guess] == pytest.approx(ratings.likeliest[guess], rel=1e-5)
