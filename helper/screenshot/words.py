"""Choose a row's four characters from their shapes, the pinyin above them and the idiom list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from etl.characters import IDIOM, default_reading, readings, simplified
from helper.screenshot.board import Lexicon, Reading
from helper.screenshot.ocr import Recogniser
from helper.screenshot.sounds import Letters
from helper.screenshot.tile import CHARACTER, Box, Tile

# All are logs of chances.
LISTED = 4.5  # for a word of the list; small enough that a clearly written other word still wins
AS_LISTED = 1.0  # for the list's own spelling of it, over a traditional one
FAMILIAR = 3.0  # for a character that some idiom has, over its rare or foreign lookalikes
UNKNOWN_SHAPE = -5.0  # for a character that the model was never taught
WORST_SHAPE = -11.0
WORST_SOUND = -10.0  # the game reads some characters as no dictionary does
CLEAR_LEAD = 2.5

# A row that is not plain at first sight is shown to the model again, larger and smaller.
OTHER_VIEWS = (Box(22, 34, 58, 70), Box(18, 30, 62, 74))


Shapes = NDArray[np.float64]  # for each of four tiles, how well each of the model's symbols fits


@dataclass(frozen=True)
class Word:
    text: str
    rival: str | None
    """Another word that the row could nearly as well be."""
    chances: tuple[float, ...]
    """For each character, how much its shape alone speaks for it."""


class WordReader:
    def __init__(self, lexicon: Lexicon, recogniser: Recogniser) -> None:
        self._lexicon, self._recogniser = lexicon, recogniser
        self._idioms = [word for word in lexicon if len(word) == 4]
        self._symbols = self._indexes("".join(self._idioms)).reshape(-1, 4)
        self._familiar = set("".join(self._idioms))

    def read(self, row: Sequence[Tile], letters: Sequence[Letters]) -> Word:
        shapes = self._shapes(row, CHARACTER)
        word = self._choose(shapes, letters)
        if word.text in self._lexicon and min(word.chances) > 0.95:
            return word
        views = [shapes, *(self._shapes(row, box) for box in OTHER_VIEWS)]
        return self._choose(np.mean(views, axis=0), letters)

    def _shapes(self, row: Sequence[Tile], box: Box) -> Shapes:
        inks = [tile.ink[box.area] for tile in row]
        chances = self._recogniser.cells([ink / max(ink.max(), 1) for ink in inks]) * _is_han(self._recogniser)
        shapes = np.log(chances + np.exp(WORST_SHAPE))
        shapes[:, 0] = UNKNOWN_SHAPE  # the blank's place stands for all that the model lacks
        return np.asarray(shapes)

    def _choose(self, shapes: Shapes, letters: Sequence[Letters]) -> Word:
        scores = {word: self._score(word, shapes, letters) for word in self._shortlist(shapes)}
        best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
        rival = second if scores[best] - scores[second] < CLEAR_LEAD else None
        return Word(best, rival, tuple(np.exp(shapes[range(4), self._indexes(best)]).tolist()))

    def _shortlist(self, shapes: Shapes) -> list[str]:
        listed = np.argsort(-shapes[range(4), self._symbols].sum(axis=1))[:20]
        likeliest = [[self._recogniser.symbols[at + 1] for at in np.argsort(-tile[1:])[:3]] for tile in shapes]
        return [*(self._idioms[at] for at in listed), *map("".join, product(*likeliest))]

    def _score(self, word: str, shapes: Shapes, letters: Sequence[Letters]) -> float:
        listed = listed_reading(word, self._lexicon) or ()
        score = float(shapes[range(4), self._indexes(word)].sum())
        score += LISTED * bool(listed) + AS_LISTED * (word in self._lexicon)
        for place, (character, seen) in enumerate(zip(word, letters, strict=True)):
            syllables = (*known_readings(character), *listed[place : place + 1])
            score += FAMILIAR * (simplified(character) in self._familiar or character in self._familiar)
            score += max([WORST_SOUND, *(seen.fits.get(syllable[:-1], WORST_SOUND) for syllable in syllables)])
        return score

    def _indexes(self, text: str) -> NDArray[np.intp]:
        return _symbol_table(self._recogniser)[np.frombuffer(text.encode("utf-32-le"), dtype="<u4")]


def listed_reading(word: str, lexicon: Lexicon) -> Reading | None:
    return lexicon.get(word) or lexicon.get(simplified(word))


def known_readings(character: str) -> tuple[str, ...]:
    return tuple(filter(None, (default_reading(character), *readings(character))))


@cache
def _symbol_table(recogniser: Recogniser) -> NDArray[np.intp]:
    """Each code point's place among the model's symbols, or 0."""
    table = np.zeros(0x110000, dtype=np.intp)
    for index, symbol in enumerate(recogniser.symbols):
        if len(symbol) == 1:
            table[ord(symbol)] = index
    return table


@cache
def _is_han(recogniser: Recogniser) -> NDArray[np.bool_]:
    return np.array([bool(IDIOM.fullmatch(symbol * 4)) for symbol in recogniser.symbols])
