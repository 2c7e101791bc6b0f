"""Choose a row's four characters from their shapes, the pinyin above them and the idiom list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from etl.chinese.characters import IDIOM, default_reading, readings, simplified
from etl.chinese.syllables import Reading
from helper.screenshot.board import Lexicon
from helper.screenshot.ocr import recogniser
from helper.screenshot.pinyin import with_margin
from helper.screenshot.sounds import Letters
from helper.screenshot.tile import CHARACTER, Box, Cutout, Plane

# All are logs of chances.
LISTED = 3.5  # for a word of the list; small enough that a clearly written other word still wins
AS_LISTED = 2.0  # for the list's own spelling of it, over a traditional one
FAMILIAR = 3.0  # for a character that some idiom has, over its rare or foreign lookalikes
UNKNOWN_SHAPE = -5.0  # for a character that the model was never taught
# As far as the model is unsure, it may be any character, and most of all a rare one: some of those it never names.
RARE_SHAPE, COMMON_SHAPE = -5.5, -11.0
WORST_SHAPE = -13.0
WORST_SOUND = -12.0
WORST_LISTED_SOUND = -5.0  # in some of its idioms, the game reads a character as no dictionary does
CLEAR_LEAD = 2.5
TWIN_LEAD = 5.0

FAINT = 0.1  # the chance under which a character outside the list is in doubt
RARE_USES = 8  # a rare character occurs no more often in the whole list
AROUND_THE_CHARACTER = Box(18, 30, 62, 74)

Shapes = NDArray[np.float64]  # for each of four tiles, how well each of the model's symbols fits


@dataclass(frozen=True)
class ReadWord:
    text: str
    runner_up: str | None  # another word that the row could nearly as well be
    chances: tuple[float, ...]  # for each character, how much its shape alone speaks for it
    doubtful: tuple[bool, ...]  # for each character, whether it may well be another


class WordReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._idioms = [word for word in lexicon if len(word) == 4]
        self._symbols = recogniser().indexes("".join(self._idioms)).reshape(-1, 4)
        self._uses = np.bincount(self._symbols.ravel(), minlength=len(recogniser().symbols))
        self._familiar = set("".join(self._idioms))

    def read(self, row: Sequence[Cutout], letters: Sequence[Letters]) -> ReadWord:
        cells = _cells(row, CHARACTER)
        first = recogniser().cells(cells)
        word = self._choose([first], letters)
        if word.text in self._lexicon and min(word.chances) > 0.95 and not word.runner_up:
            return word
        # Look again: smaller, and one by one, where the model cannot lean on the words that it knows.
        smaller = recogniser().cells(_cells(row, AROUND_THE_CHARACTER))
        alone = np.vstack([recogniser().cells([with_margin(cell)]) for cell in cells])
        return self._choose([first, smaller, alone], letters)

    def _choose(self, views: Sequence[Plane], letters: Sequence[Letters]) -> ReadWord:
        shapes = self._shapes(views)
        scores = {word: self._score(word, shapes, letters) for word in self._shortlist(shapes)}
        best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
        lead, listed = scores[best] - scores[second], bool(listed_reading(best, self._lexicon))
        chances = tuple(np.exp(shapes[range(4), recogniser().indexes(best)]).tolist())
        # The list has many idioms in two spellings, and the model favours the commoner character of a pair.
        enough = CLEAR_LEAD if second not in self._lexicon else TWIN_LEAD if listed else 2 * TWIN_LEAD
        runner_up = second if lead < enough else None
        # The game colours a traditional form as the simplified, so which of the two it is casts no doubt.
        doubtful = [
            (ours != theirs and lead < CLEAR_LEAD) or (chance < FAINT and not listed)
            for ours, theirs, chance in zip(simplified(best), simplified(second), chances, strict=True)
        ]
        return ReadWord(best, runner_up, chances, tuple(doubtful))

    def _shapes(self, views: Sequence[Plane]) -> Shapes:
        seen = np.array(views) * _is_han()
        unexplained = 1 - seen.max(axis=-1, keepdims=True)
        overlooked = np.exp(np.where(self._uses > RARE_USES, COMMON_SHAPE, RARE_SHAPE))
        shapes = np.log(seen + unexplained * overlooked + np.exp(WORST_SHAPE)).mean(axis=0)
        shapes[:, 0] = UNKNOWN_SHAPE  # the blank's place stands for all that the model lacks
        return np.asarray(shapes)

    def _shortlist(self, shapes: Shapes) -> list[str]:
        listed = np.argsort(-shapes[range(4), self._symbols].sum(axis=1))[:20]
        likeliest = [[recogniser().symbols[at + 1] for at in np.argsort(-tile[1:])[:3]] for tile in shapes]
        return [*(self._idioms[at] for at in listed), *map("".join, product(*likeliest))]

    def _score(self, word: str, shapes: Shapes, letters: Sequence[Letters]) -> float:
        listed = listed_reading(word, self._lexicon) or ()
        score = float(shapes[range(4), recogniser().indexes(word)].sum())
        score += LISTED * bool(listed) + AS_LISTED * (word in self._lexicon)
        worst_sound = WORST_LISTED_SOUND if listed else WORST_SOUND
        for place, (character, seen) in enumerate(zip(word, letters, strict=True)):
            syllables = (*known_readings(character), *listed[place : place + 1])
            score += FAMILIAR * (simplified(character) in self._familiar or character in self._familiar)
            score += max([worst_sound, *(seen.fits[syllable[:-1]] for syllable in syllables)])
        return score


def _cells(row: Sequence[Cutout], box: Box) -> list[Plane]:
    return [ink / max(ink.max(), 1) for ink in (tile.ink[box.area] for tile in row)]


def listed_reading(word: str, lexicon: Lexicon) -> Reading | None:
    return lexicon.get(word) or lexicon.get(simplified(word))


@cache
def known_readings(character: str) -> tuple[str, ...]:
    return tuple(filter(None, (default_reading(character), *readings(character))))


@cache
def _is_han() -> NDArray[np.bool_]:
    return np.array([bool(IDIOM.fullmatch(symbol * 4)) for symbol in recogniser().symbols])
