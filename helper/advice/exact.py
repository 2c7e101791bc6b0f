"""The fewest total guesses when all answers weigh alike, with the proof. Every cost is an integer.

Of n candidates, a guess with k outcomes, a win among them, needs 3n - k - 1 guesses at the least: n for itself, and in
each other outcome one more for one word and two more for the rest. A probe has no win, and needs 3n - k. Guesses are
tried in the order of that bound, and none is passed over unless a bound shows that it cannot beat the best so far.
"""

import time
from dataclasses import replace

import numpy as np

from etl.chinese.words import Word
from graphstore import Progress, tr
from helper.advice.codes import Ids
from helper.advice.playing import Guesses, play_all
from helper.advice.position import Position
from helper.advice.search import search
from helper.advice.tally import likeliest
from helper.rules.hard import Demands

_Key = tuple[tuple[int, ...], Demands | None]


def best_play(start: Position, opener: Word | None, seconds: float, progress: Progress) -> tuple[list[Guesses], int]:
    """The games with the fewest guesses that can be found in time, and a total that no strategy can beat."""
    prover = Prover(seconds)
    first_guess = opener or search(replace(start, progress=progress), 1)[0]
    games = play_all(start, search, first_guess, start.candidates, progress)
    lower_bound, better = prover.prove(start, sum(map(len, games)), opener, progress)
    if better:
        games = play_all(start, prover.strategy, better, start.candidates, progress)
    return games, lower_bound


class Prover:
    def __init__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self._bounds: dict[_Key, int] = {}
        self._best_guesses: dict[_Key, int] = {}  # of the positions whose bound is attained

    def prove(self, start: Position, total: int, opener: Word | None, progress: Progress) -> tuple[int, Word | None]:
        """A total that no strategy (from `opener`) can beat, and the opener of the best, if that is under `total`."""
        if opener:
            hopeful = [(len(start.candidates) + sum(map(self._known, start.outcomes(opener))), opener)]
        else:
            outcomes = start.table.ratings(start.guesses, start.answers, progress=progress).outcomes
            ranked = _by_bound(start, start.guesses, outcomes.astype(np.intp), total)
            hopeful = [(bound, start.table.words[guess]) for bound, guess in ranked]
        best, step = None, tr("Proving", "证明")
        try:
            for done, (bound, guess) in enumerate(hopeful):
                progress(step, done, len(hopeful))
                if bound < total and (cost := self._total_after(start, guess, total)) < total:
                    total, best = cost, guess
        except TimeoutError:
            total = bound  # the openers before this one are settled, and those after it have no lower bound
        progress(step, 1, 1)
        return total, best

    def strategy(self, position: Position, count: int) -> list[Word]:
        """For the positions that follow the proof's opener."""
        if len(position.candidates) <= 2:
            return position.words(position.candidates[:1])
        return position.words([self._best_guesses[_key(position)]])

    def _total_after(self, position: Position, guess: Word | int, limit: int) -> int:
        """Exact if it is under `limit`, and otherwise a lower bound."""
        outcomes = sorted(position.outcomes(guess), key=lambda outcome: -len(outcome.candidates))
        floors = list(map(self._known, outcomes))
        total = len(position.candidates) + sum(floors)
        for outcome, floor in zip(outcomes, floors, strict=True):
            if total >= limit:
                break
            total += self._fewest(outcome, limit - total + floor) - floor
        return total

    def _fewest(self, position: Position, limit: int) -> int:
        """Exact if it is under `limit`, and otherwise a lower bound."""
        size, key = len(position.candidates), _key(position)
        if size <= 2 or key in self._best_guesses or self._known(position) >= limit:
            return self._known(position)
        if time.monotonic() > self._deadline:
            raise TimeoutError
        # Most positions are settled by a candidate that needs no more than 2n, which is the least for any probe.
        fewest, best = self._best_of(position, position.answers, min(limit, 2 * size + 1))
        if best is None and limit > 2 * size:
            fewest, best = self._best_of(position, position.guesses, limit)
        self._bounds[key] = fewest
        if best is not None:
            self._best_guesses[key] = best
        return fewest

    def _best_of(self, position: Position, guesses: Ids, limit: int) -> tuple[int, int | None]:
        best = None
        for bound, guess in _by_bound(position, guesses, _count_outcomes(position, guesses), limit):
            if bound >= limit:
                break
            if (total := self._total_after(position, guess, limit)) < limit:
                limit, best = total, guess
        return limit, best

    def _known(self, position: Position) -> int:
        return self._bounds.get(_key(position), 2 * len(position.candidates) - 1)


def _key(position: Position) -> _Key:
    return position.candidates, position.demands


def _count_outcomes(position: Position, guesses: Ids) -> Ids:
    table, answers = position.table, position.answers
    if len(answers) <= table.few and len(guesses) > len(answers):
        return likeliest(table.columns(guesses, answers), np.ones(len(answers))).astype(np.intp)
    return table.ratings(guesses, answers).outcomes.astype(np.intp)


def _by_bound(position: Position, guesses: Ids, outcomes: Ids, limit: int) -> list[tuple[int, int]]:
    """The guesses that may need less than `limit`, each after its bound, lowest first."""
    can_win = position.winnings(guesses) > 0
    bounds = 3 * len(position.candidates) - outcomes - can_win
    # A probe with one outcome tells nothing, and in hard mode it can only add demands.
    hopeful = np.flatnonzero((bounds < limit) & (can_win | (outcomes > 1)))
    order = hopeful[np.argsort(bounds[hopeful], kind="stable")]
    return list(zip(bounds[order].tolist(), guesses[order].tolist(), strict=True))
