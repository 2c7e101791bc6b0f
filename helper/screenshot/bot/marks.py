"""The five marks of each of the bot's tiles: character, initial, final, tone and underline."""

from collections.abc import Sequence
from itertools import product

from helper.screenshot.bot import layout
from helper.screenshot.bot.layout import DIGIT_AREAS, LETTER_AREAS, Places, underline_ink
from helper.screenshot.colours import EXACT, GREY, MISPLACED, UNSURE, Judge, Sample, Samples
from helper.screenshot.grid import TILE, Grid
from helper.screenshot.inks import measure
from helper.screenshot.marks import CHARACTERS, FINALS, INITIALS, NOTHING, TONES
from helper.screenshot.syllables import Face
from helper.screenshot.tile import ZOOM, Box

UNDERLINES = 4
LINE = Box(0, layout.TOP - 1, TILE, layout.BOTTOM)
# An underline's ink for each unit of its length is about 100. Between these, it is in doubt.
MOST_WITHOUT, LEAST_WITH = 30, 50


def read_marks(faces: Sequence[Face], grid: Grid, rounding: float) -> list[str]:
    samples = [{} if face.tile.solid else _samples(face, grid.scale) for face in faces]
    judge = Judge.of(samples, False, rounding)
    return [_marks(face, own, judge) for face, own in zip(faces, samples, strict=True)]


def _samples(face: Face, scale: float) -> Samples:
    """Each weighs its contrast, as the area of its signs is known."""
    tile, places = face.tile, Places.of(face.syllable[:-1])
    [character] = measure(tile, layout.CHARACTER, [layout.CHARACTER], scale)
    *parts, underline = measure(tile, LINE, [*face.parts, places.underline], scale)
    letters = (sum(LETTER_AREAS[letter] for letter in text) for text in (places.initial_text, places.final_text))
    areas = *letters, DIGIT_AREAS.get(face.syllable[-1])
    samples = {CHARACTERS: Sample(character, tile.fill, None)}
    for layer, ink, area in zip((INITIALS, FINALS, TONES), parts, areas, strict=True):
        if area:
            samples[layer] = Sample(ink, tile.fill, max(ink.mass, 1) / area)
    if _underline_weight(face) > MOST_WITHOUT:
        samples[UNDERLINES] = Sample(underline, tile.fill, None)
    return samples


def _underline_weight(face: Face) -> float:
    places = Places.of(face.syllable[:-1])
    below_the_letters = round((places.underline.top - layout.BASELINE - 0.5) * ZOOM)
    return float(underline_ink(face.tile, places.line.letters)[below_the_letters:][: 4 * ZOOM].sum()) / ZOOM


def _marks(face: Face, samples: Samples, judge: Judge) -> str:
    shows = face.shown(neutral_tone=False)
    if face.tile.solid:
        filled = EXACT if judge.fills_exactly(face.tile.fill) else UNSURE
        return "".join(filled if shown else NOTHING for shown in (*shows, True))
    colours = {layer: judge.mark(sample, usual=1) for layer, sample in samples.items()}
    character, initial, final, tone = (colours[layer] if shown else NOTHING for layer, shown in enumerate(shows))
    initial, final, underline = _agreed(initial, final, _underline(face, colours))
    # A colour says nothing without the symbol that it is the colour of.
    if not face.sound_is_sure:
        initial = final = underline = UNSURE
    if character == EXACT:  # it would have filled its tile
        character = UNSURE
    return character + initial + final + (tone if face.tone_is_sure else UNSURE) + underline


def _underline(face: Face, colours: dict[int, str]) -> set[str]:
    """The marks that the underline may have. Grey is no underline at all."""
    if UNDERLINES not in colours:
        return {GREY}
    seen = colours[UNDERLINES]
    coloured = {seen} if seen in (MISPLACED, EXACT) else {MISPLACED, EXACT}
    return coloured if _underline_weight(face) > LEAST_WITH else {GREY, *coloured}


def _agreed(initial: str, final: str, underlines: set[str]) -> tuple[str, str, str]:
    """A syllable is in place just when its initial and final are. That settles doubts, and shows up misreadings."""
    options = (GREY + MISPLACED + EXACT if mark == UNSURE else mark for mark in (initial, final))
    possible = [
        (first, second, underline)
        for first, second, underline in product(*options, underlines)
        if (underline == EXACT) == (first in (EXACT, NOTHING) and second == EXACT)
        or (first == NOTHING and underline != EXACT)  # the answer may have an initial there
    ]
    marks = ({own[at] for own in possible} for at in range(3))
    first, second, underline = (own.pop() if len(own) == 1 else UNSURE for own in marks)
    return (initial if initial == NOTHING else first), second, underline
