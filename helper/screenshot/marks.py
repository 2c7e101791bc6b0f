"""The four marks of each tile: character, initial, final and tone."""

from collections.abc import Sequence

from etl.syllables import split, tone
from helper.screenshot.colours import EXACT, UNSURE, Hue, Palette, hues, is_exact_fill, likeliest_palette, mark_of
from helper.screenshot.grid import TILE
from helper.screenshot.pinyin import BOTTOM, TOP
from helper.screenshot.syllables import Face
from helper.screenshot.tile import CHARACTER, Box

NOTHING = "-"
LINE = Box(0, TOP - 3, TILE, BOTTOM + 2)


def read_marks(faces: Sequence[Face], numbered: bool) -> list[str]:
    measured = [[] if face.tile.solid else _measure(face) for face in faces]
    palette = likeliest_palette([(hue, face.tile) for face, own in zip(faces, measured, strict=True) for hue in own])
    return [_marks(face, own, palette, numbered) for face, own in zip(faces, measured, strict=True)]


def _measure(face: Face) -> list[Hue]:
    return [*hues(face.tile, CHARACTER, [CHARACTER]), *hues(face.tile, LINE, [face.initial, face.final, face.tone])]


def _marks(face: Face, measured: list[Hue], palette: Palette, numbered: bool) -> str:
    if face.tile.solid:
        character = initial = final = accent = EXACT if is_exact_fill(face.tile) else UNSURE
    else:
        character, initial, final, accent = (mark_of(hue, face.tile, palette) for hue in measured)
    if not split(face.syllable)[0]:
        initial = NOTHING
    if not numbered and not tone(face.syllable):
        accent = NOTHING
    # A colour says nothing without the symbol that it is the colour of.
    if not face.sound_is_sure:
        initial = final = UNSURE
    if not face.tone_is_sure:
        accent = UNSURE
    return character + initial + final + accent
