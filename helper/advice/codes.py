"""A code is a turn's marks, read as one number in base 3."""

from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helper.rules.games import Game
from helper.rules.packed import PAIRS_AT_ONCE, Packed, borrow, colour

Array = NDArray[Any]
Ids = NDArray[np.intp]
Floats = NDArray[np.float64]


class LayerRows(NamedTuple):
    """Where a layer lies in a packed word."""

    row: int
    slots: int
    visible: int

    def cells(self, words: Packed) -> Packed:
        """Indexed [cell, word]. Cells are numbered tile by tile, the order in which oranges are given out."""
        return words[self.row : self.row + self.slots].swapaxes(0, 1).reshape(-1, words.shape[2])


class Layout:
    """A game's layers as rows of a packed word."""

    def __init__(self, game: Game) -> None:
        rows = np.cumsum([1, *(layer.slots for layer in game.layers)]).tolist()
        self.layers = [
            LayerRows(row, layer.slots, layer.visible) for row, layer in zip(rows, game.layers, strict=False)
        ]
        self.length, self.borrows = game.length, game.rules.borrows
        # A win has a code of its own, after all the others: a variant spelling is all cyan too, and does not win.
        self.win: int = 3 ** (game.length * len(game.groups))
        self.dtype = np.min_scalar_type(self.win)
        # Neighbours of one shape are coloured together, since NumPy's calls cost more than a few pairs do.
        self._runs = [list(run) for _, run in groupby(self.layers, key=lambda layer: (layer.slots, layer.visible))]

    def codes(self, guesses: Packed, ours: Ids, answers: Packed, theirs: Ids) -> Array:
        """Of each guess in `ours` against the answer at the same index of `theirs`."""
        codes = np.zeros(len(ours), self.dtype)
        for start in range(0, len(ours), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            self._colour(guesses.take(ours[part], axis=2), answers.take(theirs[part], axis=2), codes[part])
        return codes

    def append(self, codes: Array, marks: list[Array]) -> None:
        """Adds a group of marks, one array for each position, to the end of the codes."""
        group = marks[0]
        for mark in marks[1:]:
            group = group * 3 + mark
        codes *= 3**self.length
        codes += group

    def _colour(self, guesses: Packed, answers: Packed, codes: Array) -> None:
        if self.borrows:
            borrow(guesses, answers)
        for run in self._runs:
            row, slots, visible = run[0]
            rows, shape = slice(row, row + len(run) * slots), (len(run), slots, self.length, len(codes))
            for layer in colour(guesses[rows].reshape(shape), answers[rows].reshape(shape)):
                for group in layer[:visible]:
                    self.append(codes, list(group))
