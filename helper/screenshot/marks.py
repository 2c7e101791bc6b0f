"""The four marks of each tile: character, initial, final and tone."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from graphstore import tr
from helper.screenshot.colours import EXACT, UNSURE, Judge, Sample, Samples
from helper.screenshot.grid import TILE, Grid
from helper.screenshot.inks import measure
from helper.screenshot.pinyin import BOTTOM, TOP
from helper.screenshot.syllables import Face
from helper.screenshot.tile import CHARACTER, Box

NOTHING = "-"
LINE = Box(0, TOP - 3, TILE, BOTTOM + 2)
LAYERS = CHARACTERS, INITIALS, FINALS, TONES = range(4)
SHRUNKEN_MARK = 4.5  # no wider than this, it has shrunk with a narrow letter and its weight tells nothing
LARGEST_MARK = 12.5  # the area of a tone mark, in square CSS pixels


def name_unsure(tiles: Iterable[Iterable[str | None]], unsure: str | None) -> str:
    """Names each part of a row that has the value `unsure`."""
    names = tr("character initial final tone underline", "字 声母 韵母 声调 下划线").split()
    return tr(", ", "、").join(
        tr(f"the {name} of tile {place}", f"第 {place} 格的{name}")
        for place, tile in enumerate(tiles, 1)
        for name, part in zip(names, tile, strict=False)
        if part == unsure
    )


def read_marks(faces: Sequence[Face], numbered: bool, grid: Grid, rounding: float) -> list[str]:
    samples = [{} if face.tile.solid else dict(_samples(face, numbered, grid.scale)) for face in faces]
    judge = Judge.of(samples, grid.dark, rounding)
    letters = judge.usual_weight(own[layer] for own in samples for layer in (INITIALS, FINALS) if layer in own)
    tones = judge.usual_weight((own[TONES] for own in samples if TONES in own), inf if numbered else LARGEST_MARK)

    def mark(face: Face, own: Samples, layer: int) -> str:
        # A colour says nothing without the symbol that it is the colour of.
        if not (True, face.sound_is_sure, face.sound_is_sure, face.tone_is_sure)[layer]:
            return UNSURE
        if not face.shown(neutral_tone=numbered)[layer]:
            return NOTHING
        if face.tile.solid:
            return EXACT if judge.fills_exactly(face.tile.fill) else UNSURE
        return judge.mark(own[layer], tones if layer == TONES else letters)  # a character has no weight

    return ["".join(mark(face, own, layer) for layer in LAYERS) for face, own in zip(faces, samples, strict=True)]


def _samples(face: Face, numbered: bool, scale: float) -> Iterator[tuple[int, Sample]]:
    [character] = measure(face.tile, CHARACTER, [CHARACTER], scale)
    initial, final, accent = measure(face.tile, LINE, face.parts, scale)
    # Letters and digits differ in size but not in stroke; tone marks are all of a size. A grey character is not faint.
    weights = (
        None,
        initial.peak,
        final.peak,
        accent.peak if numbered else accent.mass * (accent.width > SHRUNKEN_MARK),
    )
    for layer, ink, weight in zip(LAYERS, (character, initial, final, accent), weights, strict=True):
        if face.shown(neutral_tone=numbered)[layer]:
            yield layer, Sample(ink, face.tile.fill, weight if weight and weight > 0 else None)
