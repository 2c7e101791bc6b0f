"""Where things are on a tile's line of pinyin.

The game centres the line, with a gap between initial and final. A tone is a drawn mark above one vowel, or else a
small raised digit after the letters. Only the letters' width depends on the device's font, and a board has one font.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from etl.chinese.syllables import SOUNDS
from helper.screenshot.grid import TILE
from helper.screenshot.tile import ZOOM, Box, Cutout, Plane, blurred

TOP, BOTTOM = 7, 31  # of the whole line
MARK_BOTTOM = 17  # no tone mark reaches lower
MARK_WIDTH = 9
GAP = 2  # between initial and final
DIGIT_WIDTH = 7.5
BEARINGS = 1.8  # the first and last letters leave about this much of their width blank

# The page asks for a monospaced font, but some phones put their own on everything.
MONOSPACED: dict[str, float] = {}
PROPORTIONAL = {"i": 0.42, "j": 0.42, "l": 0.42, "f": 0.55, "t": 0.6, "r": 0.65, "m": 1.55, "w": 1.35} | dict.fromkeys(
    "cksxyz", 0.88
)


@dataclass(frozen=True)
class Line:
    """The ink of one tile's pinyin."""

    letters: Box
    digit: Box | None


Writing = tuple[Line, Plane, Cutout]
"""Where a tile's pinyin is; the ink of its letters alone; and the tile with its character where words are read."""


def has_tone_numbers(tiles: Sequence[Cutout]) -> bool:
    """Whether most tiles have raised ink well to the right of their letters."""
    overhangs = [_span(tile, 9, 17)[1] - _span(tile, 22, 27)[1] for tile in tiles]
    return bool(np.median(overhangs) > 4.5)


def middle_of_letters(tiles: Sequence[Cutout]) -> float:
    """On most tiles. Their end is measured below the tone's digit."""
    return float(np.median([_span(tile, 17, 27)[0] + _span(tile, 22, 27)[1] for tile in tiles])) / 2


def writing(tile: Cutout, numbered: bool) -> Writing:
    line = _find_line(tile, numbered)
    return line, with_margin(tile.ink[Box(line.letters.left - 1.5, TOP, line.letters.right + 1.5, BOTTOM).area]), tile


def with_margin(letters: Plane) -> Plane:
    return np.pad(letters, ((0, 0), (4 * ZOOM, 4 * ZOOM)))


def _find_line(tile: Cutout, numbered: bool) -> Line:
    left, right = _span(tile, 17, 27)
    end = _span(tile, 9, 20)[1]
    if not numbered or end - _span(tile, 22, 27)[1] < 3:  # a crop may have taken the digit
        return Line(Box(left, TOP, right, BOTTOM), None)
    start = end - DIGIT_WIDTH
    return Line(Box(left, TOP, _span(tile, 17, 27, until=start)[1], BOTTOM), Box(start, TOP, end + 1, 22))


def _span(tile: Cutout, top: float, bottom: float, until: float = TILE) -> tuple[float, float]:
    """From where to where a band of the tile has ink."""
    band = blurred(tile.ink[Box(0, top, until, bottom).area], ZOOM / 2)
    peaks = band.max(axis=0, initial=0)
    inked = np.flatnonzero(peaks > max(9, min(0.3 * peaks.max(initial=0), 60 if tile.solid else 17)))
    return (inked[0] / ZOOM, (inked[-1] + 1) / ZOOM) if len(inked) else (TILE / 2, TILE / 2)


@dataclass(frozen=True)
class Font:
    widths: dict[str, float]  # of the letters that are not as wide as an n, relative to it
    size: float  # the width of an n
    middle: float

    @classmethod
    def fitted(cls, lines: Sequence[Line], sounds: Sequence[str]) -> "Font":
        """The font in which these sounds come out as wide as these lines."""
        middle = float(np.median([(line.letters.left + line.letters.right) / 2 for line in lines]))
        pairs = list(zip(lines, sounds, strict=True))

        def sized(widths: dict[str, float]) -> Font:
            sizes = [_letters_width(line, sound) / sum(widths.get(x, 1) for x in sound) for line, sound in pairs]
            return cls(widths, float(np.median(sizes)), middle)

        def error(font: Font) -> float:
            benefit_of_doubt = 0.6 if font.widths is MONOSPACED else 1
            return benefit_of_doubt * sum(min(font.misfit(line, sound), 8) for line, sound in pairs)

        return min(sized(MONOSPACED), sized(PROPORTIONAL), key=error)

    def misfit(self, line: Line, sound: str) -> float:
        """By how much a line is wider or narrower than a sound would be."""
        return abs(_letters_width(line, sound) - sum(self._advances(sound)))

    def spell(self, tile: Cutout, sound: str) -> tuple[Box, Box, Box]:
        """Where its initial, final and tone mark would be. A missing initial has no width."""
        initial, final = SOUNDS[sound]
        advances, gap = self._advances(sound), GAP * bool(initial)
        start = self.middle - (sum(advances) + gap) / 2
        divide = 0.0
        if initial:
            expected = start + sum(advances[: len(initial)]) + gap / 2
            divide = _emptiest(tile.ink[Box(0, 15, TILE, 28).area].max(axis=0), expected - 2.5, expected + 2.5)

        marked = len(initial) + (1 if final == "iu" else next(final.index(x) for x in "aeoiuv" if x in final))
        middle = start + gap + sum(advances[:marked]) + advances[marked] / 2
        left, right = middle - advances[marked] / 2 - 0.7, middle + advances[marked] / 2 + 0.7
        heights = tile.ink[Box(left + 1, 0, right - 1, BOTTOM).area].max(axis=1, initial=0)
        dotted = (initial + final)[marked] == "v"  # the dots belong to the final, and leave the mark less room
        right = max(right, left + MARK_WIDTH)  # a mark may overhang a narrow letter
        mark = Box(max(left, divide), TOP, right, _emptiest(heights, *((13, 14.5) if dotted else (14, MARK_BOTTOM))))
        return Box(0, TOP, divide, BOTTOM), Box(divide, TOP, TILE, BOTTOM), mark

    def _advances(self, sound: str) -> list[float]:
        return [self.size * self.widths.get(letter, 1) for letter in sound.replace("v", "u")]


def _letters_width(line: Line, sound: str) -> float:
    return line.letters.right - line.letters.left + BEARINGS - GAP * bool(SOUNDS[sound][0])


def _emptiest(profile: Plane, start: float, end: float) -> float:
    """The middle of the stretch with least ink between two places."""
    first = max(0, round(start * ZOOM))
    part = profile[first : round(end * ZOOM)]
    return float(first + np.median(np.flatnonzero(part <= max(part.min(), 0) + 3)) + 0.5) / ZOOM if len(part) else start
