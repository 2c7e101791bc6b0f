"""Finds the best few guesses without scoring every pair: all meet a few answers, and the survivors meet more."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helper.advice.codes import Array, Floats, Ids
from helper.advice.position import Position
from helper.advice.tally import Ratings, likeliest

Merit = Callable[[Ratings, Floats], Floats]
"""Of guesses, given their ratings and their weights as candidates. More is better."""


class _Round(NamedTuple):
    answers: int  # how many are drawn
    share: float  # of the guesses, that go on
    a_place: int  # guesses that go on, at the least, for each one that is wanted


_ROUNDS = (_Round(256, 1 / 8, 100), _Round(1024, 1 / 20, 10), _Round(4096, 1 / 10, 2))
_IN_HASTE = 500  # guesses, of the likeliest words, which then meet one sample
_FINALISTS = 200  # where the candidates are few enough for every guess to meet them all


def best_guesses(position: Position, guesses: Ids, count: int, merit: Merit) -> tuple[Ids, Ratings]:
    """At most so many of the ascending `guesses`, best first, with their true ratings. None of them tells nothing."""
    if not len(guesses):
        return guesses, Ratings(*np.empty((3, 0)))
    finalists = _finalists(position, guesses, count, merit)
    ratings = position.table.ratings(finalists, position.answers, progress=position.progress)
    winnings = position.winnings(finalists)
    order = np.argsort(-merit(ratings, winnings).round(5), kind="stable")
    best = order[((ratings.outcomes > 1) | (winnings > 0))[order]][:count]
    return finalists[best], Ratings(*(field[best] for field in ratings))


def _finalists(position: Position, guesses: Ids, count: int, merit: Merit) -> Ids:
    table, answers, finalists = position.table, position.answers, max(_FINALISTS, 4 * count)
    if table.budget.is_spent and len(guesses := guesses[:_IN_HASTE]) > count:
        ratings = table.ratings(guesses, *_sample(position, 1024))
        return _highest(guesses, merit(ratings, position.winnings(guesses)), count)
    if len(guesses) <= finalists:
        return guesses
    if len(answers) <= table.few:
        told_apart = likeliest(table.columns(guesses, answers), table.weight_array[answers] / position.weight)
        return _highest(guesses, told_apart + position.winnings(guesses) / position.weight, finalists)
    for size, share, a_place in _ROUNDS:
        survivors = max(int(share * len(guesses)), a_place * count)
        if len(answers) > size and len(guesses) > survivors:
            ratings = table.ratings(guesses, *_sample(position, size), position.progress)
            guesses = _highest(guesses, merit(ratings, position.winnings(guesses)), survivors)
    return guesses


def _sample(position: Position, size: int) -> tuple[Ids, Floats]:
    """Candidates at even steps along their summed weights, so that a heavy one is drawn more than once."""
    summed = np.cumsum(position.table.weight_array[position.answers])
    step = summed[-1] / size
    drawn, times = np.unique(np.searchsorted(summed, (np.arange(size) + 0.5) * step), return_counts=True)
    return position.answers[drawn], times * step


def _highest(guesses: Ids, merits: Array, count: int) -> Ids:
    """Still ascending. A tie goes to the earlier, which is the commoner word."""
    cutoff = np.partition(merits, -count)[-count]
    chosen = merits > cutoff
    chosen[np.flatnonzero(merits == cutoff)[: count - np.count_nonzero(chosen)]] = True
    return guesses.compress(chosen)
