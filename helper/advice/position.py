"""A game in progress, as a strategy sees it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from etl.chinese.words import Word
from graphstore import Progress, no_progress
from helper.advice.codes import Array, Floats, Ids
from helper.advice.table import Table
from helper.rules.hard import Demands, demands_of
from helper.rules.turns import Turn


class Spread(NamedTuple):
    """Every outcome of a guess, a win included."""

    shares: Floats  # its probability
    left: Ids  # how many candidates it leaves

    @property
    def bits(self) -> float:
        return max(0.0, -float(np.sum(self.shares * np.log2(self.shares))))


@dataclass(frozen=True)
class Position:
    table: Table
    candidates: tuple[int, ...]  # numbers in the table, ascending
    demands: Demands | None = None  # None outside hard mode
    tries: int | None = None  # the guesses left before the game is lost, if that is to be guarded against
    choices: Ids | None = field(default=None, compare=False)  # see `among`
    progress: Progress = field(default=no_progress, compare=False)

    @staticmethod
    def of(table: Table, demands: Demands | None = None) -> Position:
        """With all the table's candidates."""
        return Position(table, tuple(range(table.possible)), demands)

    @cached_property
    def weight(self) -> float:
        return sum(map(self.table.weights.__getitem__, self.candidates))

    @cached_property
    def answers(self) -> Ids:
        """The candidates, as an array."""
        return np.array(self.candidates, np.intp)

    @property
    def is_opening(self) -> bool:
        return len(self.candidates) >= self.table.origin.possible and not self.demands

    @property
    def guesses(self) -> Ids:
        """The words that may be guessed, ascending."""
        if not self.demands:
            return self.table.everything if self.choices is None else self.choices
        allowed = np.logical_and.reduce([self.table.meeting(demand) for demand in self.demands])
        allowed[self.answers] = True  # one that fails a demand says that the mark behind it was mistyped
        return np.flatnonzero(allowed) if self.choices is None else self.choices[allowed[self.choices]]

    @property
    def bets(self) -> Ids:
        """The candidates that may be guessed."""
        return self.answers if self.choices is None else self.answers[np.isin(self.answers, self.choices)]

    def among(self, guesses: Sequence[int] | Ids) -> Position:
        """With the next guess chosen from these numbers of `table` alone, candidates or not. Later guesses are free."""
        return replace(self, choices=np.flatnonzero(np.bincount(np.array(guesses, np.intp))))

    def words(self, numbers: Sequence[int] | Ids) -> list[Word]:
        return [self.table.words[number] for number in numbers]

    def chance(self, guess: Word) -> float:
        """That the guess is the answer."""
        number = self.table.number(guess, self.candidates)
        return 0.0 if number is None else self.table.weights[number] / self.weight

    def winnings(self, guesses: Ids) -> Floats:
        """For each of these ascending numbers, its weight if it is a candidate."""
        places = np.searchsorted(guesses[:-1], self.answers)
        found = guesses[places] == self.answers
        weights = np.zeros(len(guesses))
        weights[places[found]] = self.table.weight_array[self.answers[found]]
        return weights

    def codes(self, guess: Word | int) -> Array:
        """For each candidate. A guess is any word, or its number in the table."""
        codes = self.table.codes(guess, self.answers)
        if isinstance(guess, Word) and (winner := self.table.number(guess, self.candidates)) is not None:
            codes[self.candidates.index(winner)] = self.table.packed.layout.win
        return codes

    def groups(self, guess: Word | int) -> dict[int, list[int]]:
        """The candidates for each way that the guess can be coloured without being the answer."""
        groups = defaultdict(list)
        for number, code in zip(self.candidates, self.codes(guess).tolist(), strict=True):
            groups[code].append(number)
        groups.pop(self.table.packed.layout.win, None)
        return groups

    def outcomes(self, guess: Word | int) -> list[Position]:
        return [self.after(guess, code, tuple(group)) for code, group in self.groups(guess).items()]

    def after(self, guess: Word | int, code: int, candidates: tuple[int, ...]) -> Position:
        demands = self.demands
        if demands is not None:
            word = guess if isinstance(guess, Word) else self.table.words[guess]
            demands |= _demands_of_code(word.text, code)
        return Position(self.table, candidates, demands, self.tries and self.tries - 1)

    def spread(self, guess: Word) -> Spread:
        codes, outcome, sizes = np.unique(self.codes(guess), return_inverse=True, return_counts=True)
        masses = np.bincount(outcome, self.table.weight_array[self.answers])
        return Spread(masses / self.weight, sizes * (codes != self.table.packed.layout.win))


Strategy = Callable[[Position, int], list[Word]]
"""Gives up to so many guesses, best first. It must not pick a guess that can leave every candidate standing."""


@lru_cache(maxsize=20_000)
def _demands_of_code(text: str, code: int) -> Demands:
    """In a game of one layer."""
    marks = tuple(code // 3**place % 3 for place in reversed(range(len(text))))
    return demands_of(Turn(Word(text), (marks,)))
