"""Tell which tone a tile shows. Each function gives the log-likelihoods of tones 0 to 4, the best at 0."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product

import numpy as np

from helper.screenshot.ocr import recogniser
from helper.screenshot.pinyin import MARK_BOTTOM, TOP, Line
from helper.screenshot.tile import ZOOM, Box, Cutout, Plane, blurred

# The game draws its marks rather than taking them from a font. Their strokes, about the middle of the vowel:
STROKES = (
    ((-2.7, 11.9), (2.7, 11.9)),
    ((-2.2, 13.6), (2.4, 10.1)),
    ((-2.8, 10.7), (0, 13.5), (2.8, 10.7)),
    ((-2.2, 10.1), (2.4, 13.6)),
)
THICKNESS = 1.4
SIZES = (1, 0.85, 0.55)  # a mark shrinks with its letter, towards MARK_FOOT
MARK_FOOT = 16.5
REACH = 6  # how far to each side of the vowel's middle a mark is looked for
FAINTEST = 7  # levels of brightness above the noise; a grey mark has about 60, less when blurred or small


def marked_tone(tile: Cutout, mark: Box) -> Plane:
    middle = round((mark.left + mark.right) / 2)
    window = Box(middle - REACH, TOP, middle + REACH, MARK_BOTTOM)
    inside = np.zeros(tile.ink.shape, dtype=bool)
    inside[mark.area] = True
    seen = (tile.ink * inside)[window.area]
    if seen.shape != _templates().shape[-2:]:
        return np.zeros(5, dtype=np.float32)
    templates = _templates()[..., inside[window.area]]
    overlaps = (templates * seen[inside[window.area]]).sum(axis=-1) / (np.linalg.norm(templates, axis=-1) + 0.01)
    likeness = overlaps.max(axis=1) / max(float(np.linalg.norm(seen)), 1)
    smooth = blurred(seen, ZOOM / 2)
    absence = FAINTEST + 2 * -smooth.min() - smooth.max()  # noise goes both ways, and ink only one
    scores = np.array([absence, *(100 * (likeness - likeness.max()))], dtype=np.float32)
    return np.asarray(scores - scores.max())


def numbered_tones(tiles: Sequence[Cutout], lines: Sequence[Line]) -> list[Plane]:
    cells = [np.zeros((18 * ZOOM, 12 * ZOOM), dtype=np.float32) for _ in tiles]
    for cell, tile, line in zip(cells, tiles, lines, strict=True):
        if line.digit:
            ink = tile.ink[line.digit.area]
            cell[2 * ZOOM :, 2 * ZOOM :][: ink.shape[0], : ink.shape[1]] = ink / ink.max(initial=1)
    chances = np.vstack([recogniser().cells(cells[start : start + 4]) for start in range(0, len(cells), 4)])
    forms = map(recogniser().indexes, ("0oOØθ", "1lI", "2Z", "3", "4"))
    scores = np.log(np.array([chances[:, same].sum(axis=1) for same in forms]).T + 1e-6)
    return [row - row.max() for row in scores]


@cache
def _templates() -> Plane:
    """For each tone, its mark at several sizes, shifts and blurs."""
    xs, ys = np.arange(-REACH * ZOOM, REACH * ZOOM), np.arange(TOP * ZOOM, MARK_BOTTOM * ZOOM)
    shifts = np.array(list(product(np.arange(-2, 2.1, 0.5), np.arange(-2, 0.6, 0.5))))
    points = (np.stack(np.meshgrid(xs, ys), axis=-1) + 0.5) / ZOOM - shifts[:, None, None]

    def drawn(stroke: tuple[tuple[float, float], ...], size: float) -> Plane:
        distances = []
        for start, end in pairwise(np.subtract(stroke, (0, MARK_FOOT)) * size + (0, MARK_FOOT)):
            along = ((points - start) @ (end - start) / np.sum((end - start) ** 2)).clip(0, 1)
            distances.append(np.linalg.norm(points - start - along[..., None] * (end - start), axis=-1))
        cover = ((THICKNESS * size / 2 - np.min(distances, axis=0)) * ZOOM + 0.5).clip(0, 1)
        return np.concatenate([blurred(cover, 0.3 * ZOOM), blurred(cover, 0.7 * ZOOM)])

    return np.array([np.concatenate([drawn(stroke, size) for size in SIZES]) for stroke in STROKES], dtype=np.float32)
