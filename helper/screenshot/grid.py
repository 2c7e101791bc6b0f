"""Find the board: four faint squares in a row, a tenth of their size apart, and the rows like it above and below."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

TILE, PITCH = 80, 88  # a tile's side, and from one tile to the next, in the page's CSS pixels
LEAST_PITCH = 20  # in the image's pixels; under this, nothing is taken for a board
FEW_ROWS = 3  # are too few to measure their own pitch
FAINT = 4  # a tile is 7 to 12 levels of brightness off the page, so half of that divides them
PAGES = (255, 18)  # the page's brightness, light and dark

Levels = NDArray[np.int16]


@dataclass(frozen=True)
class Grid:
    """Where the rows of filled tiles are, in the image's pixels."""

    middle: float
    scale: float
    dark: bool
    tops: Sequence[float] = ()
    left_out: bool = False
    """Whether something like a row was passed over, being cut off, unfinished or apart from the others."""
    pitch: float = PITCH

    @property
    def side(self) -> float:
        return TILE * self.scale

    def left(self, column: int) -> float:
        return self.middle + ((column - 2) * self.pitch + (self.pitch - TILE) / 2) * self.scale

    def through(self, offsets: Sequence[float], pitch: float) -> "Grid":
        """For a game with this pitch, whose columns are found so many CSS pixels from where they were taken to be."""
        stretch, shift = np.polyfit((np.arange(4) - 1.5) * self.pitch, offsets, 1)
        scale, centre = self.scale * (1 + stretch) * self.pitch / pitch, float(np.mean(self.tops)) + self.side / 2
        spread = 1 + stretch if len(self.tops) <= FEW_ROWS else 1
        tops = [centre + (top + self.side / 2 - centre) * spread - TILE * scale / 2 for top in self.tops]
        return replace(self, middle=self.middle + shift * self.scale, scale=scale, tops=tops, pitch=pitch)


def find_grids(image: Image.Image) -> list[Grid]:
    """Every board in the image, the one with the most rows first."""
    if min(image.size) < LEAST_PITCH:
        return []
    luma = np.asarray(image.convert("L"), dtype=np.int16)
    # A screen's colour profile or a filter can shift the page's brightness, so the commonest levels are tried too.
    commonest = np.argsort(-np.bincount(luma[::4, ::4].ravel(), minlength=256))[:3]
    grids: list[Grid] = []
    for page in dict.fromkeys([*PAGES, *map(int, commonest)]):
        dark = page < 128
        contrast = luma - page if dark else page - luma
        for middle, scale in _columns(contrast):
            known = any(abs(grid.middle - middle) < grid.side for grid in grids)
            if not known and (grid := _with_rows(Grid(middle, scale, dark), contrast)):
                grids.append(grid)
    return sorted(grids, key=lambda grid: (len(grid.tops), grid.scale), reverse=True)


def _runs(flags: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The line, start and end of every stretch of true along the lines of a matrix."""
    lines, edges = np.nonzero(np.diff(flags, prepend=False, append=False))
    return lines[::2], edges[::2], edges[1::2]


def _columns(contrast: Levels) -> Iterator[tuple[float, float]]:
    """The middle and scale of each place where many lines of pixels cross four equal runs, the likeliest first."""
    step = max(3, min(contrast.shape) // 400)
    bands = contrast[: len(contrast) // step * step].reshape(-1, step, contrast.shape[1])
    runs = _runs(bands.mean(axis=1, dtype=np.float32) > FAINT)
    wide = runs[2] - runs[1] > 5  # specks in a gap are JPEG's ringing
    if wide.sum() < 4:
        return
    lines, starts, ends = (sliding_window_view(values[wide], 4) for values in runs)
    gaps = (ends[:, :3] + starts[:, 1:]) / 2
    pitches = (gaps[:, 2] - gaps[:, 0]) / 2
    widths = (ends - starts) / np.maximum(pitches, 1)[:, None]
    fits = (
        (lines[:, 0] == lines[:, 3])
        & (pitches > LEAST_PITCH)
        & (np.abs(gaps[:, 1] - gaps[:, 0] - pitches) < 1 + 0.02 * pitches)
        & (np.ptp(starts[:, 1:] - ends[:, :3], axis=1) < 2 + 0.04 * pitches)  # a wider gap is the margin of a picture
        & (widths[:, 1:3].min(axis=1) > 0.85)
        & (widths.min(axis=1) > 0.78)  # a crop may shave the outer tiles
        & (widths.max(axis=1) < 0.97)
    )
    middles, pitches = gaps[fits].mean(axis=1), pitches[fits]
    for _ in range(6):
        if not len(middles):
            return
        places, votes = np.unique(np.round([middles / 2, pitches / 2]), axis=1, return_counts=True)
        middle, pitch = 2 * places[:, votes.argmax()]
        near = np.maximum(np.abs(middles - middle), np.abs(pitches - pitch)) < 2 + 0.02 * pitch
        yield float(middles[near].mean()), float(pitches[near].mean()) / PITCH
        middles, pitches = middles[~near], pitches[~near]


def _with_rows(grid: Grid, contrast: Levels) -> Grid | None:
    """The rows of filled tiles in four columns. The row being typed has only outlines, so it is not among them."""
    side, pitch = grid.side, PITCH * grid.scale
    lefts = [grid.left(column) for column in range(4)]
    columns = [contrast[:, max(0, round(left + 0.05 * side)) : round(left + 0.95 * side)] for left in lefts]
    gaps = contrast[:, [round(left - (pitch - side) / 2) for left in lefts[1:]]]
    shares = np.min([(column > FAINT).mean(axis=1) for column in columns], axis=0)
    reach = round(1.5 * grid.scale)  # a line or two lost to noise must not split a row
    filled = np.median(sliding_window_view(np.pad(shares, reach, "edge"), 2 * reach + 1), axis=1) > 0.4

    tops, middles = [], []  # of whole rows, and of all that is like a row
    for start, end in zip(*_runs(filled[None])[1:], strict=True):
        height = (end - start) / side
        if not 0.25 < height < 1.08 or np.median(gaps[start:end]) > FAINT:
            continue
        middles.append((start + end) / 2)
        if start == 0 and 0.9 < height < 1:
            tops.append(float(end - side))
        elif end == len(filled) and 0.85 < height < 1:
            tops.append(float(start))
        elif height > 0.93:
            tops.append(float(start + end - side) / 2)
    if not tops:
        return None

    def cover(top: float) -> list[float]:
        """How much of each tile is filled, in a row that would be here."""
        band = slice(round(top), round(top + side))
        if not 0 <= top <= len(filled) - side or np.median(gaps[band]) > FAINT:
            return [0]
        return [float((column[band] > FAINT).mean()) for column in columns]

    rows = _evened(tops, pitch)
    # Hard compression frays a row's edges, or runs two rows together.
    while min(cover(rows[0] - pitch)) > 0.85:
        rows.insert(0, rows[0] - pitch)
    while min(cover(rows[-1] + pitch)) > 0.85:
        rows.append(rows[-1] + pitch)
    # A row that is still turning over, or partly covered, has only some of its tiles filled.
    turning = max(*cover(rows[0] - pitch), *cover(rows[-1] + pitch)) > 0.8
    apart = any(not rows[0] < at < rows[-1] + side for at in middles)
    return replace(grid, tops=rows, left_out=turning or apart)


def _evened(tops: list[float], pitch: float) -> list[float]:
    """The rows of one game follow each other at one pitch, which also evens out the error in each edge."""
    breaks = np.flatnonzero(np.abs(np.diff(tops) / pitch - 1) > 0.05) + 1
    rows = max(np.split(np.array(tops), breaks), key=len)
    steps = np.arange(len(rows))
    step = np.polyfit(steps, rows, 1)[0] if len(rows) > FEW_ROWS else pitch
    return [float(top) for top in np.mean(rows - steps * step) + steps * step]
