"""Where the bot puts things on a tile, and how much ink each takes. A length of 1 is two of its pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from etl.chinese.syllables import SOUNDS
from helper.screenshot.grid import TILE, Grid
from helper.screenshot.pinyin import Line
from helper.screenshot.tile import ZOOM, Box, Cutout, Plane, blurred

PITCH = 90
LETTER, GAP, DIGIT = 9, 2.5, 6.6  # widths; the gap is between initial and final
BEFORE_DIGIT = 2.2
TOP, BASELINE, BOTTOM = 7, 26, 34  # of the pinyin with its digit and underline
CHARACTER = Box(20, BOTTOM, 60, 66)
LOWER_ON_THE_WEB = 3  # a character is

HIDDEN = "?"
# The area that each sign covers.
LETTER_AREAS = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz?",
        (29, 35, 20, 35, 29, 26, 40, 31, 24, 26, 31, 26, 37, 26, 27, 35, 35, 23, 23, 23, 27, 31, 34, 24, 27, 23, 19),
        strict=True,
    )
)
DIGIT_AREAS = {"1": 12, "2": 15, "3": 14, "4": 16, HIDDEN: 11}


@dataclass(frozen=True)
class Places:
    """The boxes of a line of pinyin, which is centred. Either part may be empty."""

    initial_text: str
    final_text: str

    @classmethod
    def of(cls, sound: str) -> "Places":
        initial = SOUNDS[sound][0]
        return cls(initial, sound.removeprefix(initial))

    @classmethod
    def unread(cls, tile: Cutout) -> "Places":
        """For letters that are counted, but not yet read."""
        return cls("n", "n" * min(max(count_letters(tile) - 1, 0), len("huang")))

    @property
    def left(self) -> float:
        gap = GAP if self.initial_text and self.final_text else 0
        return (TILE - LETTER * len(self.initial_text + self.final_text) - gap) / 2

    @property
    def right(self) -> float:
        return TILE - self.left

    @property
    def initial(self) -> Box:
        return Box(self.left - 1.5, 11, self._divide, self._foot)

    @property
    def final(self) -> Box:
        return Box(self._divide, 11, self.right + 1, self._foot)

    @property
    def tone(self) -> Box:
        return Box(self.right + 1, TOP, self.right + BEFORE_DIGIT + DIGIT + 1, 21)

    @property
    def underline(self) -> Box:
        return Box(self.left - 1, self._foot, self.right + 1, min(self._foot + 4, BOTTOM))

    @property
    def line(self) -> Line:
        return Line(Box(self.left, TOP, self.right, self._foot), self.tone)

    @property
    def _divide(self) -> float:
        return self.left + (LETTER * len(self.initial_text) + GAP / 2 if self.initial_text else -1.5)

    @property
    def _foot(self) -> float:
        """Between the letters and their underline."""
        return 30.5 if set(self.initial_text + self.final_text) & set("gjpqy") else 27


def mass(tile: Cutout, box: Box) -> float:
    """The ink in a box, as area times contrast. Blur leaves it as it is."""
    return float(tile.ink[box.area].sum()) / ZOOM**2


def count_letters(tile: Cutout) -> int:
    """By where the line starts, since a digit follows its end."""
    peaks = blurred(tile.ink[Box(0, 14, TILE / 2, BASELINE).area], ZOOM / 2).max(axis=0)
    inked = np.flatnonzero(peaks > np.clip(0.4 * peaks.max(), 10, 22))
    return round((TILE - 2 * inked[0] / ZOOM + 0.5) / LETTER) if len(inked) else 0


def character_span(tile: Cutout) -> tuple[float, float]:
    """Its middle and its width."""
    peaks = tile.ink[CHARACTER.area].max(axis=0)
    inked = CHARACTER.left + np.flatnonzero(peaks >= 0.2 * peaks.max()) / ZOOM
    return ((inked[0] + inked[-1] + 1 / ZOOM) / 2, inked[-1] + 1 / ZOOM - inked[0]) if len(inked) else (TILE / 2, 0)


def aligned(grid: Grid, rows: Sequence[Sequence[Cutout]]) -> Grid:
    """The bot's grid, from tiles cut as the web game's. JPEG moves their faint edges, but not their characters."""
    middles = np.median([[character_span(tile)[0] for tile in row] for row in rows], axis=0)
    return grid.through(middles - TILE / 2, PITCH)


def underline_ink(tile: Cutout, letters: Box) -> Plane:
    """For each line of samples under the letters, the ink that runs their whole width."""
    band = tile.ink[Box(letters.left + 1, BASELINE + 0.5, letters.right - 1, BOTTOM).area]
    return np.asarray(np.quantile(band, 0.2, axis=1))


def as_on_the_web(tile: Cutout) -> Cutout:
    """With only its character, where the web game would have it."""
    ink = np.zeros_like(tile.ink)
    ink[CHARACTER.area] = tile.ink[CHARACTER.area]
    return replace(tile, ink=np.roll(ink, LOWER_ON_THE_WEB * ZOOM, axis=0))
