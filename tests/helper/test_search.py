"""What makes the search quick, and what keeps it from losing."""

from dataclasses import replace

import numpy as np
import pytest

from etl.chinese.words import Word
from helper import WordleHelper
from helper.advice import matchup
from helper.advice.openers import cached_openers
from helper.advice.playing import play_out
from helper.advice.position import Position
from helper.advice.rollout import greedy_cost
from helper.advice.screening import best_guesses
from helper.advice.search import _Cost, expected_guesses, search
from helper.advice.table import Table
from helper.results import Suggestion
from helper.rules.games import HANDLE, WORDLE
from helper.rules.hard import demands_of, meets
from helper.rules.scorer import score
from helper.rules.turns import Turn
from tests.helper.test_fast_scorers import random_table

TRAP = "batch catch hatch latch match patch watch"


def wordle_table(answers, probes=""):
    words = [Word(text) for text in f"{answers} {probes}".split()]
    return Table(WORDLE, words, [1.0] * len(words), len(answers.split()))


@pytest.mark.parametrize("size", [40, 250, 1100])
def test_screening_finds_the_guesses_that_rating_every_pair_does(bundled_helper, size):
    words = bundled_helper.vocabulary().words()[:3000]
    table = Table(HANDLE["pinyin"], words, [1 / (rank + 300) for rank in range(len(words))], size)
    start = Position.of(table)
    _, ratings = best_guesses(start, table.everything, 5, lambda ratings, _: ratings.bits)
    everyone = table.ratings(table.everything, start.answers)
    assert ratings.bits == pytest.approx(np.sort(everyone.bits)[::-1][:5], abs=1e-5)


def test_playing_in_bulk_is_playing_one_position_at_a_time():
    table = random_table(WORDLE, 300)

    def greedy(position, count):
        def merit(guess):
            firsts = [outcome.candidates[0] for outcome in position.outcomes(guess)]
            return 2 * table.weights[guess] + sum(table.weights[first] for first in firsts)

        return position.words([max(position.candidates, key=merit)])

    positions = [replace(Position.of(table), candidates=tuple(range(label, 300, 29))) for label in range(29)]
    games = [game for position in positions for game in play_out(position, greedy, greedy(position, 1)[0])]
    expected = sum(len(game) * table.weights[table.numbers[game[-1].text]] for game in games)
    assert greedy_cost(table, table.everything, table.everything % 29) == pytest.approx(expected)


def test_a_guess_that_can_lose_gives_way_to_one_that_cannot():
    words = [Word(text) for text in "batch catch hatch latch climb".split()]
    start = Position.of(Table(WORDLE, words, [20.0, 1.0, 1.0, 1.0], 4))
    assert search(start, 1) == [Word("batch")]
    assert search(replace(start, tries=2), 1) == [Word("climb")]
    # A loss steers the choice, and is no part of the figure.
    assert expected_guesses(replace(start, tries=1), words[0]) == pytest.approx(expected_guesses(start, words[0]))


def test_hard_mode_is_obeyed_and_keeps_out_of_a_trap():
    start = Position.of(wordle_table(TRAP, "blimp climb whelp"), frozenset())
    assert max(map(len, play_out(start, search, Word("batch")))) == 7
    start = replace(start, tries=4)
    games = list(play_out(start, search, search(start, 1)[0]))
    assert (len(games), max(map(len, games))) == (7, 4)
    for *misses, answer in games:
        for earlier, later in zip(misses, [*misses[1:], answer], strict=False):
            assert all(
                meets(later.text, demand) for demand in demands_of(Turn(earlier, score(WORDLE, earlier, answer)))
            )


def test_a_safe_guess_is_found_though_it_tells_too_little_to_be_weighed(monkeypatch):
    start = replace(Position.of(wordle_table(f"{TRAP} bumph", "blimp climb whelp"), frozenset()), tries=4)
    monkeypatch.setattr("helper.advice.search._ranked", lambda *_: [(_Cost(1000, lost=3), 0)])  # batch
    [safe] = search(start, 1)
    monkeypatch.undo()
    assert [max(map(len, play_out(start, search, opener))) <= 4 for opener in (Word("batch"), safe)] == [False, True]


def test_hard_mode_reaches_the_optimum_of_the_original_game():
    with WordleHelper(hard=True) as helper:
        played = helper.bench(opener="salet")
    assert (played.games, played.total, played.worst) == (2315, 8122, 6)


def test_a_safe_probe_is_suggested_before_a_quicker_bet_that_can_lose():
    with WordleHelper(hard=True, list="2021") as helper:
        safe, *others = helper.suggest(["salet 00020", "diner 00022"])
    assert safe.probability == 0
    assert safe.expected_guesses > min(other.expected_guesses for other in others)


def test_more_answers_than_rows_can_hold_are_rated_by_pairs(monkeypatch):
    table = random_table(HANDLE["pinyin"], 400)
    expected = table.ratings(table.everything, table.everything)
    monkeypatch.setattr(matchup, "_ANSWERS_IN_ROWS", 0)
    assert np.allclose(table.ratings(table.everything, table.everything), expected)


def test_openers_are_computed_where_they_cannot_be_kept(home):
    home.mkdir()
    (home / "openers").touch()  # stops even root, as a read-only folder would not
    openers = [Suggestion("salet", [], 5.8, 0.0, 71.3, 3.42)]
    assert cached_openers("list", "asked", lambda: openers) == openers
