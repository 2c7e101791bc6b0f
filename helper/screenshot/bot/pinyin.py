"""Read the pinyin on the bot's tiles."""

from collections.abc import Sequence

import numpy as np

from helper.screenshot.bot import layout
from helper.screenshot.bot.layout import BASELINE, BOTTOM, LETTER, TOP, Places, count_letters, mass, underline_ink
from helper.screenshot.grid import TILE
from helper.screenshot.pinyin import Writing, with_margin
from helper.screenshot.syllables import Face, Sighting, likeliest_sound, settled, sound_fits
from helper.screenshot.tile import Box, Cutout, Plane
from helper.screenshot.tones import numbered_tones

FAINTEST_DIGIT = 330  # of mass: half that of a grey 1
MISCOUNT = 4.0  # minus the log of the chance that the letters were counted wrong


def writing(tile: Cutout) -> Writing:
    line = Places.unread(tile).line
    return line, letters_alone(tile, line.letters), layout.as_on_the_web(tile)


def letters_alone(tile: Cutout, letters: Box) -> Plane:
    """Without their underline, and with a blank margin."""
    ink = tile.ink.copy()
    ink[Box(0, BASELINE + 0.5, TILE, BOTTOM).area] -= 1.3 * underline_ink(tile, letters).clip(0)[:, None]
    return with_margin(ink[Box(letters.left - 1, TOP + 2, letters.right + 1, 32).area].clip(0))


def read_faces(sightings: Sequence[Sighting]) -> list[Face]:
    fits = list(map(_sound_fits, sightings))
    sounds = list(map(likeliest_sound, sightings, fits))
    places = list(map(Places.of, sounds))
    tones = tone_fits([seen.tile for seen in sightings], places)
    return [
        Face(seen.tile, (own.initial, own.final, own.tone), *settled(seen, sound, fit, tone))
        for seen, own, sound, fit, tone in zip(sightings, places, sounds, fits, tones, strict=True)
    ]


def tone_fits(tiles: Sequence[Cutout], places: Sequence[Places]) -> list[Plane]:
    """The log-likelihoods of tones 0 to 4 on each tile. The neutral tone has no digit."""
    fits = numbered_tones(tiles, [own.line for own in places])
    for fit, tile, own in zip(fits, tiles, places, strict=True):
        absence = float(np.clip((FAINTEST_DIGIT - mass(tile, own.tone)) / 25, -12, 12))
        fit[1:] += min(-absence, 0) - fit[1:].max()
        fit[0] = min(absence, 0)
    return fits


def odds_of_dots(tile: Cutout, places: Places) -> float:
    """The log-odds that the final begins with ü rather than u."""
    return float(np.clip(70 * (_raised_ink(tile, places.final.left + 1.5) - 0.085), -7, 7))


def odds_of_a_stem(tile: Cutout, places: Places) -> float:
    """The log-odds that the first letter is as tall as an l."""
    return float(np.clip(40 * (_raised_ink(tile, places.left) - 0.17), -7, 7))


def _raised_ink(tile: Cutout, left: float) -> float:
    """A letter's ink above the height of an n, against that below."""
    above, below = (mass(tile, Box(left, top, left + LETTER, bottom)) for top, bottom in ((12.5, 17), (17, 27)))
    return above / max(below, 1)


def _sound_fits(seen: Sighting) -> dict[str, float]:
    count = count_letters(seen.tile)
    return sound_fits(
        seen, lambda sound: MISCOUNT * (len(sound) != count), lambda sound: odds_of_dots(seen.tile, Places.of(sound))
    )
