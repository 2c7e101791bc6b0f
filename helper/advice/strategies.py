"""The strategies. Each is a plain function of a position, and none knows which game it plays."""

from functools import partial
from random import Random

import numpy as np

from etl.chinese.words import Word
from graphstore import InputError, one_of
from helper.advice.codes import Floats, Ids
from helper.advice.position import Position, Strategy
from helper.advice.screening import best_guesses
from helper.advice.search import BREADTH, search
from helper.advice.table import Table
from helper.advice.tally import Ratings
from helper.rules.packed import EMPTY

_FEW = 12  # candidates; few enough that one of them may well tell the rest apart


def first(position: Position, count: int) -> list[Word]:
    """The first candidates in the list."""
    return position.words(position.bets[:count])


def random(position: Position, count: int) -> list[Word]:
    """Any candidates. The position is the seed, so a bench repeats."""
    shuffled = Random(str(position.candidates)).sample(position.bets.tolist(), len(position.bets))
    return position.words(shuffled[:count])


def letters(position: Position, count: int, *, by_rank: bool) -> list[Word]:
    """Each different symbol of a candidate scores its share of the list's symbols, or its rank: the rarest 1..."""
    symbols = np.sort(_symbols(position.table, position.answers, by_position=False), axis=0)
    listed, worth = _symbol_worth(position.table.origin, by_rank=by_rank)
    places = np.searchsorted(listed[:-1], symbols)
    counts = (listed[places] == symbols) & (np.diff(symbols, axis=0, prepend=-1) != 0)
    return _highest(position, (worth[places] * counts).sum(axis=0), count)


def rank_one(position: Position, count: int, *, by_position: bool = True) -> list[Word]:
    """The candidates at the smallest angle to the first singular vector of the candidates' matrix.

    A word is a vector of symbol counts: for Wordle 130 entries by position, or else 26.
    """
    keys = _symbols(position.table, position.answers, by_position=by_position)
    features = np.unique(np.append(keys, EMPTY), return_inverse=True)[1][:-1].reshape(keys.shape)
    present = features != EMPTY
    projections = np.ones(len(position.candidates))
    for _ in range(200):  # power iteration, since the matrix is too sparse to be worth writing out
        vector = np.bincount(features.ravel(), (projections * present).ravel())
        previous, projections = projections, vector[features].sum(axis=0)
        projections /= projections.max()
        if np.abs(projections - previous).max() < 1e-10:
            break
    lengths = np.sqrt(sum(((features == row) & present).sum(axis=0) for row in features))
    return _highest(position, projections / lengths, count)


def entropy(position: Position, count: int) -> list[Word]:
    """The guesses that tell the most. Of the best openers, which differ little, those with more outcomes come first."""
    if not position.is_opening:
        return _most_informative(position, count)
    openers = _most_informative(position, max(count, BREADTH))
    return sorted(openers, key=lambda opener: -int(np.count_nonzero(position.spread(opener).left)))[:count]


STRATEGIES: dict[str, Strategy] = {
    "search": search,
    "entropy": entropy,
    "rank-one": rank_one,
    "rank-one-26": partial(rank_one, by_position=False),
    "letter-share": partial(letters, by_rank=False),
    "letter-rank": partial(letters, by_rank=True),
    "first": first,
    "random": random,
}


def strategy_of(chosen: str | Strategy) -> Strategy:
    if chosen == "exact":
        raise InputError(
            "The strategy exact is for `bench` alone. Use search.", "exact 策略只用于 `bench`，这里请用 search。"
        )
    return chosen if callable(chosen) else one_of(chosen, STRATEGIES, "strategy")


def _most_informative(position: Position, count: int) -> list[Word]:
    """Bits, plus the chance of winning at once: that is worth about a bit, and settles ties."""
    if count == 1 and len(position.candidates) <= _FEW and len(bets := position.bets):
        perfect = bets[position.table.ratings(bets, position.answers).outcomes == len(position.candidates)]
        if len(perfect):
            return position.words(perfect[:1])  # it tells all the others apart, so no probe can tell more

    def merit(ratings: Ratings, winnings: Floats) -> Floats:
        return ratings.bits + winnings / position.weight

    return position.words(best_guesses(position, position.guesses, count, merit)[0])


def _highest(position: Position, scores: Floats, count: int) -> list[Word]:
    """`scores` are the candidates'."""
    bets = position.bets
    order = np.argsort(-scores[np.searchsorted(position.answers, bets)].round(9), kind="stable")
    return position.words(bets[order[:count]])


def _symbols(table: Table, numbers: Ids, *, by_position: bool) -> Ids:
    """A number for each symbol of each word, indexed [cell, word]; EMPTY for an empty slot."""
    symbols = table.packed.answers[1:, :, numbers].astype(np.intp)
    layers = np.repeat(np.arange(len(table.game.layers)), [layer.slots for layer in table.game.layers])
    kinds = layers[:, None, None] * table.game.length + np.arange(table.game.length)[:, None] * by_position
    return np.where(symbols == EMPTY, EMPTY, symbols + (kinds << 16)).reshape(-1, len(numbers))


def _symbol_worth(table: Table, *, by_rank: bool) -> tuple[Ids, Floats]:
    """The list's symbols, ascending, and what each scores."""
    if (known := table.remembered.get(("symbol worth", by_rank))) is None:
        symbols = _symbols(table, table.everything, by_position=False)
        listed = np.union1d(symbols, [EMPTY])
        counts = np.bincount(np.searchsorted(listed, symbols[:, : table.possible].ravel()), minlength=len(listed))
        counts[EMPTY] = 0
        worth = np.argsort(np.argsort(counts, kind="stable")) if by_rank else counts / counts.sum()
        known = table.remembered["symbol worth", by_rank] = (listed, worth.astype(np.float64))
    return known[0], known[1]
