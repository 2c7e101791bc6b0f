"""Settle which syllable each tile shows, from its letters, its tone and what its character can sound like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from etl.chinese.syllables import Syllable, split, tone
from helper.screenshot.pinyin import Font, Line
from helper.screenshot.sounds import Letters
from helper.screenshot.tile import Box, Cutout, Plane
from helper.screenshot.tones import marked_tone, numbered_tones
from helper.screenshot.words import known_readings

# Logs of chances, against the reading that the helper would assume.
OTHER_READING = -2.5
NO_READING = -9.0
ILLEGIBLE = -8.0
CLEAR_LEAD = 2.0


@dataclass(frozen=True)
class Sighting:
    """A tile, with what the model made of it."""

    tile: Cutout
    line: Line
    letters: Letters
    character: str
    assumed: Syllable | None

    def priors(self) -> dict[Syllable, float]:
        known = known_readings(self.character)
        neutral = [syllable[:-1] + "0" for syllable in known]  # any character may lose its tone
        return dict.fromkeys([*known, *neutral], OTHER_READING) | ({self.assumed: 0} if self.assumed else {})


@dataclass(frozen=True)
class Face:
    """A tile whose pinyin has been read."""

    tile: Cutout
    parts: tuple[Box, Box, Box]  # where its initial, final and tone are
    syllable: Syllable
    sound_is_sure: bool
    tone_is_sure: bool

    def shown(self, *, neutral_tone: bool) -> tuple[bool, bool, bool, bool]:
        """Whether it shows a character, an initial, a final and a tone."""
        return True, bool(split(self.syllable)[0]), True, neutral_tone or tone(self.syllable) != 0


def read_faces(sightings: Sequence[Sighting], numbered: bool) -> list[Face]:
    lines = [seen.line for seen in sightings]
    font = Font.fitted(lines, [likeliest_sound(seen, seen.letters.fits) for seen in sightings])
    digits = numbered_tones([seen.tile for seen in sightings], lines) if numbered else [None] * len(lines)
    return [_face(seen, font, digit) for seen, digit in zip(sightings, digits, strict=True)]


def _face(seen: Sighting, font: Font, digit: Plane | None) -> Face:
    fits = sound_fits(
        seen,
        lambda sound: min(max(font.misfit(seen.line, sound) - 4.5, 0), 5),
        lambda sound: _odds_of_dots(seen.tile, font, sound),
    )
    sound = likeliest_sound(seen, fits)
    initial, final, mark = font.spell(seen.tile, sound)
    tone_fits = marked_tone(seen.tile, mark) if digit is None else digit
    syllable, sound_is_sure, tone_is_sure = settled(seen, sound, fits, tone_fits)
    cropped_off = digit is not None and seen.line.digit is None
    parts = initial, final, seen.line.digit or mark
    return Face(seen.tile, parts, syllable, sound_is_sure, tone_is_sure and not cropped_off)


def settled(seen: Sighting, sound: str, fits: dict[str, float], tone_fits: Plane) -> tuple[Syllable, bool, bool]:
    """The sound with its likeliest tone; whether the sound is sure; and whether the tone is."""
    priors = seen.priors()
    scores = {
        f"{other}{digit}": fit + tone_fit + priors.get(f"{other}{digit}", NO_READING)
        for other, fit in fits.items()
        for digit, tone_fit in enumerate(tone_fits.tolist())
    }
    best = max((f"{sound}{digit}" for digit in range(5)), key=scores.__getitem__)
    close = [syllable for syllable, score in scores.items() if score > scores[best] - CLEAR_LEAD]
    legible = fits[sound] > ILLEGIBLE
    return (
        best,
        legible and all(syllable[:-1] == sound for syllable in close),
        legible and all(syllable[-1] == best[-1] for syllable in close),
    )


def likeliest_sound(seen: Sighting, fits: dict[str, float]) -> str:
    priors = {syllable[:-1]: prior for syllable, prior in sorted(seen.priors().items(), key=lambda item: item[1])}
    return max(fits, key=lambda sound: fits[sound] + priors.get(sound, NO_READING))


def sound_fits(seen: Sighting, misfit: Callable[[str], float], dots: Callable[[str], float]) -> dict[str, float]:
    """The model's view, corrected by what it is weak at: counting letters, and telling lu from lü."""
    read = seen.letters.fits
    sounds = dict.fromkeys([*(syllable[:-1] for syllable in seen.priors()), *nlargest(12, read, key=read.__getitem__)])
    fits = {sound: read[sound] - misfit(sound) for sound in sounds}
    for sound in fits.keys() & {"lu", "lv", "nu", "nv"}:
        fits[sound] += min(0, dots(sound) if "v" in sound else -dots(sound))
    return fits


def _odds_of_dots(tile: Cutout, font: Font, sound: str) -> float:
    """The log-odds that a u is a ü: both dots are there, above where a u begins."""
    *_, mark = font.spell(tile, sound)
    middle = (mark.left + mark.right) / 2
    dots = [tile.ink[Box(at - 1.5, 14.5, at + 1.5, 15.5).area].max(initial=0) for at in (middle - 2.7, middle + 2.7)]
    stems = tile.ink[Box(middle - 5, 18, middle + 5, 24).area].max(initial=1)
    return float(np.clip(25 * (min(dots) / stems - 0.42), -7, 7))
