"""A game's words, numbered, weighed and packed once."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from etl.chinese.words import Word
from graphstore import Progress, no_progress
from helper.advice.budget import Budget
from helper.advice.codes import Array, Floats, Ids
from helper.advice.matchup import PackedWords
from helper.advice.tally import Ratings, tally
from helper.rules.games import Game
from helper.rules.hard import Demand

_BYTES_OF_COLUMNS = 48 * 2**20
_MOST_IN_SQUARE = 300
_LEAST_SHARE = 1e-30  # of the likeliest answer's weight: any less would vanish in single precision


class Table:
    """Words are numbered likeliest first, so a sorted list of numbers begins with the best bet.

    The first `possible` of them are the candidates before any guess.
    """

    def __init__(self, game: Game, words: Sequence[Word], weights: Sequence[float], possible: int) -> None:
        """Words past the last weight can only be guessed."""
        self.game, self.words, self.weights, self.possible = game, words, weights, possible
        self.everything: Ids = np.arange(len(words))
        self.weight_array: Floats = np.array(weights, np.float64)
        self.remembered: dict[Hashable, Any] = {}  # what strategies work out once for these words
        self.budget = Budget()
        if isinstance(words, _Joined):
            self.packed: PackedWords = PackedWords(game, words.first, (words.table.packed, words.numbers))
        else:
            self.packed = PackedWords(game, words)
        self._columns: dict[int, Array] = {}
        self._wanted: dict[Callable[[Word], bool] | Demand, NDArray[np.bool_]] = {}

    @property
    def origin(self) -> Table:
        """The whole list."""
        return self.words.table.origin if isinstance(self.words, _Joined) else self

    @cached_property
    def numbers(self) -> dict[str, int]:
        """A table that is drawn from another lives too briefly to index more than its candidates."""
        words = self.words.first if isinstance(self.words, _Joined) else self.words
        return {word.text: number for number, word in enumerate(words)}

    @cached_property
    def _square(self) -> Array:
        """The codes among the first candidates, indexed [answer, guess]. Most searches need no others."""
        first = self.everything[: self.possible if self.possible <= _MOST_IN_SQUARE else 0]
        return self.packed.columns(first, first) if len(first) else np.empty((0, 0))

    def afresh(self) -> Table:
        """The same words for one question, so that what is worked out for it goes when it is answered."""
        table = copy.copy(self)
        table.numbers, table.remembered, table.budget, table._columns = self.numbers, {}, Budget(), {}
        return table

    def with_answers(self, answers: Sequence[tuple[Word, float]], guesses: Ids) -> Table:
        """A table whose candidates are any different words, listed or not, and whose probes are those of this one."""
        ranked = sorted(answers, key=lambda answer: -answer[1])
        candidates, least = [word for word, _ in ranked], ranked[0][1] * _LEAST_SHARE if ranked else 0
        is_probe = np.zeros(len(self.words), np.bool_)
        is_probe[guesses] = True
        is_probe[[self.numbers[word.text] for word in candidates if word.text in self.numbers]] = False
        probes, weights = np.flatnonzero(is_probe), [max(weight, least) for _, weight in ranked]
        return Table(self.game, _Joined(candidates, self, probes), weights, len(candidates))

    def number(self, word: Word, among: Sequence[int]) -> int | None:
        """Of the word that is written so, if it is among these."""
        number = self.numbers.get(word.text)
        return number if number is not None and number in among else None

    def codes(self, guess: Word | int, answers: Ids) -> Array:
        """The marks that each answer gives, each as one number. A guess is any word, or the number of one."""
        self.budget.spend(60 + 2 * len(answers))
        packed = self.packed
        if isinstance(guess, Word):
            number = self.numbers.get(guess.text)
            if number is None or self.words[number] != guess:
                alone = np.zeros(len(answers), np.intp)
                return packed.layout.codes(packed.packer.guesses([guess]), alone, packed.answers, answers)
            guess = number
        if max(guess, answers[-1]) < len(self._square):
            return np.asarray(self._square[answers, guess])
        if columns := self._known_columns(answers):
            return np.array([column[guess] for column in columns])
        return packed.codes(np.full(len(answers), guess), answers)

    def columns(self, guesses: Ids, answers: Ids) -> Array:
        """Codes, indexed [answer, guess]. Those of every guess are kept, since later positions share answers."""
        self.budget.spend(50 + len(guesses) * len(answers) / 200)
        columns = self._known_columns(answers) or self._new_columns(answers)
        if len(guesses) == len(self.words):
            return np.array(columns)
        return np.array([column.take(guesses) for column in columns])

    def ratings(
        self, guesses: Ids, answers: Ids, weights: Floats | None = None, progress: Progress = no_progress
    ) -> Ratings:
        """Both ascend. The weights are the answers' own, unless given."""
        self.budget.spend(300 + len(guesses) * len(answers) / 30)
        weights = self.weight_array[answers] if weights is None else weights
        if max(guesses[-1], answers[-1]) < len(self._square):
            return Ratings(*tally(self._square[answers[:, None], guesses].T, weights))
        if len(answers) <= self.few and self._known_columns(answers):
            return Ratings(*tally(self.columns(guesses, answers).T, weights))
        return self.packed.ratings(guesses, answers, weights, progress)

    @property
    def few(self) -> int:
        """The most answers whose columns are worth comparing two by two."""
        return 256 // self.packed.layout.dtype.itemsize

    def where(self, is_wanted: Callable[[Word], bool]) -> NDArray[np.bool_]:
        """For each word. The whole list's are kept, so pass the same function or method each time."""
        words = self.words
        if isinstance(words, _Joined):
            first = np.fromiter(map(is_wanted, words.first), np.bool_)
            return np.concatenate([first, words.table.where(is_wanted)[words.numbers]])
        if is_wanted not in self._wanted:
            self._wanted[is_wanted] = np.fromiter(map(is_wanted, words), np.bool_)
        return self._wanted[is_wanted]

    def meeting(self, demand: Demand) -> NDArray[np.bool_]:
        """For each word, whether it does what hard mode asks."""
        if demand not in self._wanted:
            position, letter, count = demand
            typed = self.packed.packer.guesses([Word(letter * self.game.length)])[0, 0, 0]
            found = self.packed.guesses[0] == typed
            self._wanted[demand] = found.sum(axis=0) >= count if position is None else found[position]
        return self._wanted[demand]

    def _known_columns(self, answers: Ids) -> list[Array]:
        """All of them, or none."""
        known = self._columns
        try:
            return [known[answer] for answer in answers.tolist()]
        except KeyError:
            return []

    def _new_columns(self, answers: Ids) -> list[Array]:
        known = self._columns
        if len(known) * len(self.words) * self.packed.layout.dtype.itemsize > _BYTES_OF_COLUMNS:
            known.clear()
        if missing := [answer for answer in answers.tolist() if answer not in known]:
            self.budget.spend(len(self.words) * len(missing) / 60)
            found = self.packed.columns(self.everything, np.array(missing))
            known.update(zip(missing, np.ascontiguousarray(found), strict=True))
        return [known[answer] for answer in answers.tolist()]


class _Joined(Sequence[Word]):
    """Some words, and then those numbers of a table. To copy thousands of them would cost more than all the rest."""

    def __init__(self, first: Sequence[Word], table: Table, numbers: Ids) -> None:
        self.first, self.table, self.numbers = first, table, numbers

    def __len__(self) -> int:
        return len(self.first) + len(self.numbers)

    def __getitem__(self, index: Any) -> Any:  # a number from 0, never a slice
        later = index - len(self.first)
        return self.first[index] if later < 0 else self.table.words[self.numbers[later]]
