"""Words as small integer arrays, and the scorer in plain NumPy, for many pairs at once."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, filterfalse, groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etl.chinese.syllables import Reading
from etl.chinese.words import Word
from helper.rules.games import Game
from helper.rules.layers import Layer
from helper.rules.scorer import telling_marks
from helper.rules.turns import Turn

Packed = NDArray[np.uint16]
"""Symbol numbers, indexed [row, position, word]. Row 0 is the text as typed; then a row for each slot of each layer.

A guess borrows the reading of the answer's first tile that has its number in row 0.
"""

EMPTY = 0
PAIRS_AT_ONCE = 8192  # so that the arrays in between stay in the cache
_AS_TYPED = Layer("as typed", lambda character: (character,), spoken=False)


class WordColumns(NamedTuple):
    """Words as indexes, each [position, word], into the characters and syllables that they use."""

    characters: list[str]
    character_at: NDArray[np.uint16]
    syllables: list[str]
    syllable_at: NDArray[np.uint16]  # empty for English words

    @classmethod
    def of(cls, words: Sequence[Word], length: int) -> "WordColumns":
        characters = "".join([word.text for word in words])
        syllables = [syllable for word in words for syllable in word.reading]
        return cls(*_indexed(characters, length), *_indexed(syllables, length))

    def spelled(self, index: int) -> tuple[str, Reading]:
        text = "".join([self.characters[at] for at in self.character_at[:, index].tolist()])
        return text, tuple([self.syllables[at] for at in self.syllable_at[:, index].tolist()] if self.syllables else ())


class Packer:
    """Numbers each layer's symbols as it meets them. Only what one packer packed can be compared."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._numbers: dict[Layer, dict[str, int]] = defaultdict(lambda: {"": EMPTY})
        self._tiles: dict[Layer, dict[str, list[int]]] = defaultdict(dict)
        self._numbering = threading.Lock()

    def guesses(self, words: Sequence[Word]) -> Packed:
        return self.pack(WordColumns.of(words, self.game.length))

    def pack(self, columns: WordColumns) -> Packed:
        return np.concatenate([self.pack_layer(layer, columns) for layer in (_AS_TYPED, *self.game.layers)])

    def pack_layer(self, layer: Layer, columns: WordColumns) -> Packed:
        units, unit_at = columns[2:] if layer.spoken else columns[:2]
        tiles = self._tiles[layer]
        for unit in filterfalse(tiles.__contains__, units):
            tiles[unit] = [self.number(layer, symbol) for symbol in layer.tile(unit)]
        numbers = np.fromiter(chain.from_iterable(map(tiles.__getitem__, units)), np.uint16)
        return numbers.reshape(-1, layer.slots).T.take(unit_at, axis=1)

    def number(self, layer: Layer, symbol: str) -> int:
        with self._numbering:
            numbers = self._numbers[layer]
            return numbers.setdefault(symbol, min(len(numbers), 0xFFFF))  # visitors may type any character

    def answers(self, words: Sequence[Word]) -> Packed:
        return self.as_answers(self.guesses(words))

    def as_answers(self, guesses: Packed) -> Packed:
        answers = guesses.copy()
        if self.game.rules.borrows:
            pairs = combinations(guesses[0], 2)
            repeating = np.flatnonzero(np.any([first == second for first, second in pairs], axis=0))
            theirs = guesses.take(repeating, axis=2)
            borrow(theirs, theirs.copy())
            answers[:, :, repeating] = theirs
        return answers

    def coloured(self, guesses: Packed, answers: Packed) -> Iterator[tuple[Packed, NDArray[np.uint8]]]:
        """Each group's symbols and marks, indexed [position, pair]. The guesses borrow their readings in place."""
        if self.game.rules.borrows:
            borrow(guesses, answers)
        row = 1
        # Neighbours of one shape are coloured together, since NumPy's calls cost more than a few pairs do.
        for (slots, visible), run in groupby(self.game.layers, key=lambda layer: (layer.slots, layer.visible)):
            rows = slice(row, row := row + len(list(run)) * slots)
            ours, theirs = (side[rows].reshape(-1, slots, *side.shape[1:]) for side in (guesses, answers))
            for symbols, marks in zip(ours, colour(ours, theirs), strict=True):
                yield from zip(symbols[:visible], marks, strict=False)

    def wrong_marks(self, turn: Turn, answers: Packed, guesses: Packed | None = None) -> NDArray[np.uint8]:
        """How many of the turn's marks each answer gives otherwise, indexed [group, answer].

        `guesses` are another way to read the turn's guess: one for all the answers, or one for each.
        """
        told = telling_marks(self.game, turn)
        shown = np.broadcast_to(self.guesses([turn.guess]) if guesses is None else guesses, answers.shape)
        wrong = np.zeros((len(told), answers.shape[2]), np.uint8)
        for start in range(0, answers.shape[2], PAIRS_AT_ONCE):
            part = np.s_[..., start : start + PAIRS_AT_ONCE]
            groups = self.coloured(shown[part].copy(), answers[part])
            for count, given, (symbols, marks) in zip(wrong[part], told, groups, strict=True):
                for at in (at for at, mark in enumerate(given) if mark is not None):
                    count += ((marks[at] != given[at]) & (symbols[at] != EMPTY)).view(np.uint8)
        return wrong


def borrow(guesses: Packed, answers: Packed) -> None:
    """Gives each guess, in place, the readings that its answer lends."""
    shared = guesses[0, :, None] == answers[0, None, :]
    # Backwards, since the last assignment stands and the first tile lends.
    ours, theirs, pair = np.unravel_index(np.flatnonzero(shared)[::-1], shared.shape)
    guesses[:, ours, pair] = answers[:, theirs, pair]


def colour(ours: Packed, theirs: Packed) -> NDArray[np.uint8]:
    """Layers of one shape, with GREY at an empty slot. All three are indexed [layer, slot, position, pair]."""
    _, slots, length, _ = ours.shape
    facing = ours[:, :, None] == theirs[:, None, :]
    cyan, matched = (facing.any(axis=2), facing.any(axis=1)) if slots > 1 else (facing[:, 0], facing[:, 0])
    unmatched, waiting = theirs * ~matched, ours * ~cyan  # EMPTY for the rest, and an empty slot has no colour anyway
    supply = np.zeros(ours.shape, np.int8)
    for position, slot in product(range(length), range(slots)):
        supply += (ours == unmatched[:, None, None, slot, position]).view(np.int8)
        # Each cell that is not cyan is served before the later tiles, and before the later slots of its own.
        for later in (np.s_[:, :, position + 1 :], np.s_[:, slot + 1 :, position : position + 1]):
            if ours[later].size:
                supply[later] -= (ours[later] == waiting[:, None, None, slot, position]).view(np.int8)
    present = ours != EMPTY
    coloured = ((supply > 0) | cyan) & present
    marks: NDArray[np.uint8] = coloured.view(np.uint8) + (cyan & present).view(np.uint8)
    return marks


def _indexed(units: Sequence[str], length: int) -> tuple[list[str], NDArray[np.uint16]]:
    """The different units, and each unit's index among them."""
    index = {unit: number for number, unit in enumerate(dict.fromkeys(units))}
    indexes = np.fromiter(map(index.__getitem__, units), np.uint16, len(units))
    return list(index), np.ascontiguousarray(indexes.reshape(-1, length).T)
