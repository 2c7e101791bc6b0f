"""Look-ahead: the expected number of guesses to finish, by branch and bound over the few guesses that rate best.

A cost is a sum of weight × guesses over the candidates. The bound that prunes is that of a perfect player: after
any guess, the likeliest word of each outcome takes one more guess, and the others two. Where a position counts its
tries, a lost game costs so much more that a safe guess is always preferred.

Once the budget of work is spent, no more guesses are weighed than were asked for, and their games are played greedily.
"""

from collections.abc import Hashable
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from etl.chinese.words import Word
from graphstore import tr
from helper.advice.budget import THE_OPENERS
from helper.advice.codes import Floats, Ids
from helper.advice.position import Position
from helper.advice.rollout import greedy_cost
from helper.advice.screening import best_guesses
from helper.advice.tally import Ratings
from helper.advice.traps import first_safe

BREADTH = 10
_BITS_A_GUESS = 12  # sets entropy against the bound in shortlisting
_LOSS = 100  # guesses
_NOTABLE = 0.02  # of the likeliest candidate's weight
_LIKELY = 0.15  # likewise; the words that are no answers weigh less
_MOST_TRIED = 1500  # guesses, in looking for a safe one
_MANY = 300  # candidates
_EPSILON = 1e-6  # of the weight; rounding must not reorder guesses that are equally good
_MOST_REMEMBERED = 200_000  # positions

_Shortlist = list[tuple[float, int]]
"""The most promising guesses, each after a lower bound on its cost."""


class _Effort(NamedTuple):
    first_breadth: int  # guesses weighed at the position that was asked about
    breadth: int  # and at each one beneath it
    notable: float  # the least weight of a candidate that is worth a wide search
    in_bulk: bool = False  # for thousands of small positions: no probes, and the smallest played greedily, all at once

    @staticmethod
    def at(position: Position) -> "_Effort":
        table, is_large = position.table, len(position.candidates) > _MANY
        notable = _NOTABLE * table.weights[position.candidates[0]]
        if position.demands is not None:
            # What a guess tells says little of the traps that its demands lead into, so many more are weighed.
            return _Effort(BREADTH, 6, notable) if is_large else _Effort(120, 50, notable)
        if is_large and table.packed.layout.win > _MANY:  # with so many codes, the outcomes are small
            return _Effort(BREADTH, 1, notable, in_bulk=True)
        return _Effort(BREADTH, 2 if is_large else 6, notable)

    def narrowed(self, position: Position, breadth: int) -> int:
        """A tail of long shots makes every bound loose, and is worth little: it earns no guesses of its own."""
        notable = sum(position.table.weights[number] >= self.notable for number in position.candidates)
        return breadth if notable == len(position.candidates) else min(breadth, max(1, notable - 1))


class _Cost(NamedTuple):
    total: float  # losses included
    lost: float = 0.0  # the weight of the games that are lost
    is_bound: bool = False  # whether it is only known to be at least this


def search(position: Position, count: int) -> list[Word]:
    """The guesses with the fewest expected guesses to finish."""
    if not position.candidates or (count == 1 and len(position.candidates) <= 2 and position.choices is None):
        return position.words(position.candidates[:1])
    effort, budget = _Effort.at(position), position.table.budget
    breadth = count if budget.is_spent else max(count, BREADTH, effort.narrowed(position, effort.first_breadth))
    for_safety = min(max(budget.left, 0), THE_OPENERS) / 3 if position.tries else 0
    budget.left -= for_safety
    ranked = _best_bets(position, count, breadth, effort) or _ranked(
        position, _promising(position, position.guesses, breadth), count, effort, inf
    )
    if for_safety and ranked:
        budget.left = max(budget.left, 0) + for_safety
        ranked = _safe_first(position, ranked, effort)[:count]
    for cost, guess in ranked:
        _remember(position, (effort, position.table.words[guess]), cost)
    return position.words([guess for _, guess in ranked])


def expected_guesses(position: Position, guess: Word) -> float:
    """To finish, this guess included, with the best play found after it."""
    cost = _cost_of(position, guess)
    return (cost.total - _LOSS * cost.lost) / position.weight


def cost_with_risk(position: Position, guess: Word) -> float:
    """In guesses, with what a lost game counts for. Rounded as it is shown, so that equals keep their order."""
    return round(_cost_of(position, guess).total / position.weight, 4)


def _cost_of(position: Position, guess: Word) -> _Cost:
    effort = _Effort.at(position)
    if not (cost := _recall(position, (effort, guess))):
        cost = _cost_after(position, guess, effort, inf)
        _remember(position, (effort, guess), cost)
    return cost


def _best_bets(position: Position, count: int, breadth: int, effort: _Effort) -> list[tuple[_Cost, int]]:
    """The best candidates, if no probe can do as well as the first. That saves scoring the whole list."""
    if len(position.candidates) > _MANY:
        return []
    bets, least_probe = _promising(position, position.bets, breadth), _least_probe(position)
    hopeful = [(bound, bet) for bound, bet in bets if bound <= least_probe]
    return _ranked(position, bets, count, effort, inf) if _ranked(position, hopeful, 1, effort, least_probe) else []


def _safe_first(position: Position, ranked: list[tuple[_Cost, int]], effort: _Effort) -> list[tuple[_Cost, int]]:
    """If the best guess seems to lose to a likely answer, one that is shown not to goes before it."""
    weights = position.table.weights
    least = _LIKELY * weights[position.candidates[0]]
    if ranked[0][0].lost < least:
        return ranked
    likely = replace(position, candidates=tuple(number for number in position.candidates if weights[number] >= least))
    others = (guess for _, guess in _promising(likely, position.guesses, _MOST_TRIED))
    if (safe := first_safe(likely, dict.fromkeys([*(guess for _, guess in ranked), *others]))) is None:
        return ranked
    cost = next((cost for cost, guess in ranked if guess == safe), None) or _cost_after(position, safe, effort, inf)
    return [(_Cost(cost.total - _LOSS * cost.lost), safe), *(pair for pair in ranked if pair[1] != safe)]


def _least_probe(position: Position) -> float:
    """A guess that cannot win costs two guesses at the least."""
    return 2 * position.weight * (1 - _EPSILON)


def _ranked(
    position: Position, shortlist: _Shortlist, count: int, effort: _Effort, limit: float
) -> list[tuple[_Cost, int]]:
    """The best guesses that cost less than `limit`."""
    best: list[tuple[_Cost, int]] = []
    step, tie = tr("Looking ahead", "向后推演"), _EPSILON * position.weight
    for done, (bound, guess) in enumerate(shortlist):
        position.progress(step, done, len(shortlist))
        if len(best) == count:
            if position.table.budget.is_spent:
                break
            limit = best[-1][0].total - tie
        if bound < limit and (cost := _cost_after(position, guess, effort, limit)).total < limit:
            place = sum(earlier.total <= cost.total + tie for earlier, _ in best)
            best = [*best[:place], (cost, guess), *best[place:]][:count]
    position.progress(step, 1, 1)
    return best


def _shortlist(position: Position, breadth: int, limit: float) -> _Shortlist:
    if len(position.candidates) <= position.table.few:
        bets, least_probe = _promising(position, position.bets, breadth), _least_probe(position)
        if limit <= least_probe or any(bound <= least_probe for bound, _ in bets):
            return bets
    return _promising(position, position.guesses, breadth)


def _promising(position: Position, guesses: Ids, breadth: int) -> _Shortlist:
    weight = position.weight

    def bounds(ratings: Ratings, winnings: Floats) -> Floats:
        saved = {1: winnings, 2: ratings.likeliest}.get(position.tries or 0, weight)
        return 3 * weight - ratings.likeliest - winnings + _LOSS * (weight - saved)

    def merit(ratings: Ratings, winnings: Floats) -> Floats:
        return ratings.bits / _BITS_A_GUESS - bounds(ratings, winnings) / weight

    best, ratings = best_guesses(position, guesses, breadth, merit)
    own = dict(zip(position.candidates, position.table.weight_array[position.answers].tolist(), strict=True))
    winnings = np.array([own.get(guess, 0.0) for guess in best.tolist()])
    return list(zip(bounds(ratings, winnings).tolist(), best.tolist(), strict=True))


def _cost_after(position: Position, guess: Word | int, effort: _Effort, limit: float) -> _Cost:
    """Gives up, with some cost past `limit`, as soon as that is certain."""
    in_haste = position.table.budget.is_spent and position.tries is None  # in bulk, no losses are counted
    most_in_bulk = inf if in_haste else position.table.few if effort.in_bulk else 0
    total, outcomes = _in_bulk(position, guess, most_in_bulk) if most_in_bulk else _one_by_one(position, guess)
    outcomes.sort(key=lambda outcome: -len(outcome.candidates))
    floors = [_least_cost(outcome, effort) for outcome in outcomes]
    total += position.weight + sum(floor.total for floor in floors)
    lost = 0.0
    for outcome, floor in zip(outcomes, floors, strict=True):
        if total >= limit:
            break
        cost = _cost(outcome, effort, limit - total + floor.total) if floor.is_bound else floor
        total, lost = total + cost.total - floor.total, lost + cost.lost
        if cost.is_bound:
            return _Cost(max(total, limit))
    return _Cost(total, lost)


def _one_by_one(position: Position, guess: Word | int) -> tuple[float, list[Position]]:
    """The cost of the outcomes that the next guess wins, which are most, and the other outcomes."""
    groups, weights, most = position.groups(guess), position.table.weights, 0 if position.tries in (0, 1) else 1
    others = [position.after(guess, code, tuple(group)) for code, group in groups.items() if len(group) > most]
    return sum(weights[group[0]] for group in groups.values() if len(group) <= most), others


def _in_bulk(position: Position, guess: Word | int, most: float) -> tuple[float, list[Position]]:
    """The cost of the outcomes with at most so many candidates, and the other outcomes."""
    table, answers, codes = position.table, position.answers, position.codes(guess)
    different, outcome, sizes = np.unique(codes, return_inverse=True, return_counts=True)
    small = (sizes[outcome] <= most) & (codes != table.packed.layout.win)
    large = [
        position.after(guess, code, tuple(answers[codes == code].tolist())) for code in different[sizes > most].tolist()
    ]
    return greedy_cost(table, answers[small], outcome[small]), large


def _least_cost(position: Position, effort: _Effort) -> _Cost:
    """As much as is known without a search, which for one candidate or two is all."""
    if len(position.candidates) > 2 and (known := _recall(position, effort)):
        return known
    weight = position.weight
    others = weight - position.table.weights[position.candidates[0]]
    lost = weight if position.tries == 0 else others if position.tries == 1 else 0.0
    return _Cost(weight + others + _LOSS * lost, lost, is_bound=len(position.candidates) > 2)


def _cost(position: Position, effort: _Effort, limit: float) -> _Cost:
    if position.tries == 0:
        played_on = _cost(replace(position, tries=None), effort, inf)
        return _Cost(played_on.total + _LOSS * position.weight, position.weight)
    breadth = effort.narrowed(position, effort.breadth)
    if position.table.budget.is_spent:
        shortlist = [(0.0, position.candidates[0])]
    elif effort.in_bulk:
        shortlist = _promising(position, position.answers, breadth)
    else:
        shortlist = _shortlist(position, breadth, limit)
    ranked = _ranked(position, shortlist, 1, effort, limit)
    cost = ranked[0][0] if ranked else _Cost(limit, is_bound=True)
    _remember(position, effort, cost)
    return cost


def _recall(position: Position, question: Hashable) -> _Cost | None:
    return position.table.remembered.get((position.candidates, position.demands, position.tries, question))


def _remember(position: Position, question: Hashable, cost: _Cost) -> None:
    known = position.table.remembered
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    known[position.candidates, position.demands, position.tries, question] = cost
