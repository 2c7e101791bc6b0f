"""Finds a guess after which hard mode cannot be lost.

Such guesses can be rare, and need not be among those that tell the most. To show only that a game can be won is far
quicker than to find its best play, so hundreds of guesses can be tried. Most fall into the trap of an earlier one.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from helper.advice.codes import Ids
from helper.advice.position import Position

_BREADTH = 14  # guesses tried at each position
_COMMONEST = 600  # of the words that may be guessed there
_WORTH_KEEPING = 5  # candidates; a smaller trap says too little of the next guess


@dataclass
class _Known:
    traps: dict[Hashable, Position] = field(default_factory=dict)
    safe_guesses: dict[Position, int] = field(default_factory=dict)


def first_safe(position: Position, guesses: Iterable[int]) -> int | None:
    """The first of these that is shown to lose to no candidate before the budget is spent.

    Failing that, the guess by which an earlier turn was shown to be safe.
    """
    known = _Known()
    fatal: list[Position] = []  # candidates that were too much for some guess, the last to catch one first
    for guess in guesses:
        if position.table.budget.is_spent:
            break
        if caught := next((some for some in fatal if _lost_outcome(some, guess, known)), None):
            fatal.remove(caught)
        elif lost := _lost_outcome(position, guess, known):
            caught = replace(position, candidates=lost.candidates)
        else:
            return guess
        fatal.insert(0, caught)
    return None if _trap(position, afresh := _Known()) else afresh.safe_guesses.get(position)


def _lost_outcome(position: Position, guess: int, known: _Known) -> Position | None:
    """Those with many demands and many candidates are the likeliest to be lost, so they are tried first."""
    outcomes = sorted(position.outcomes(guess), key=lambda one: -len(one.demands or ()) * len(one.candidates) ** 0.3)
    return next((outcome for outcome in outcomes if _trap(outcome, known)), None)


def _trap(position: Position, known: _Known) -> Position | None:
    """None if it can be won. Otherwise the part of it that the best guess fails on."""
    if position.tries is None or len(position.candidates) <= position.tries:
        return None
    if position.tries <= 1:
        return position
    # A loss is taken to hold whatever the demands, which at worst passes over a safe guess.
    if position in known.safe_guesses:
        return None
    if (lost := (position.candidates, position.tries)) in known.traps:
        return known.traps[lost]
    guesses = position.guesses[:_COMMONEST]
    counts = _outcome_counts(position, guesses)
    is_hopeful = counts == len(position.candidates) if position.tries == 2 else counts > 1
    guesses, trap = guesses[is_hopeful][np.argsort(-counts[is_hopeful], kind="stable")], position
    for tried in range(_BREADTH):
        if not len(guesses):
            break
        if not (outcome := _lost_outcome(position, int(guesses[0]), known)):
            known.safe_guesses[position] = int(guesses[0])
            return None
        found = _trap(outcome, known) or outcome
        trap = found if not tried and len(found.candidates) >= _WORTH_KEEPING else trap
        guesses = guesses[1:][_outcome_counts(found, guesses[1:]) > 1]
    known.traps[lost] = trap
    return trap


def _outcome_counts(position: Position, guesses: Ids) -> Ids:
    codes = np.sort(position.table.columns(guesses, position.answers), axis=0)
    return np.asarray(1 + np.count_nonzero(codes[1:] != codes[:-1], axis=0))
