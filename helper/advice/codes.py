"""A code is a turn's marks, read as one number in base 3."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helper.rules.packed import PAIRS_AT_ONCE, Packed, Packer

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

    def __init__(self, packer: Packer) -> None:
        self._packer, game = packer, packer.game
        rows = np.cumsum([1, *(layer.slots for layer in game.layers)]).tolist()
        self.layers = [
            LayerRows(row, layer.slots, layer.visible) for row, layer in zip(rows, game.layers, strict=False)
        ]
        self.length, self.borrows = game.length, game.rules.borrows
        # A win has a code of its own, after all the others: a variant spelling is all cyan too, and does not win.
        self.win: int = 3 ** (game.length * len(game.groups))
        self.dtype = np.min_scalar_type(self.win)

    def codes(self, guesses: Packed, ours: Ids, answers: Packed, theirs: Ids) -> Array:
        """Of each guess in `ours` against the answer at the same index of `theirs`."""
        codes = np.zeros(len(ours), self.dtype)
        for start in range(0, len(ours), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            for _, marks in self._packer.coloured(guesses.take(ours[part], axis=2), answers.take(theirs[part], axis=2)):
                self.append(codes[part], list(marks))
        return codes

    def append(self, codes: Array, marks: list[Array]) -> None:
        """Adds a group of marks, one array for each position, to the end of the codes."""
        group = marks[0]
        for mark in marks[1:]:
            group = group * 3 + mark
        codes *= 3**self.length
        codes += group
