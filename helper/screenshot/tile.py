"""A tile, cut out and brought to one size. Lengths are in the page's CSS pixels, from the tile's top left corner."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from helper.screenshot.grid import TILE, Grid

ZOOM = 2  # samples to a CSS pixel
FAINTEST_INK = 15  # levels of brightness

Plane = NDArray[np.float32]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> tuple[slice, slice]:
        """The box as an index into a tile's planes."""
        left, top, right, bottom = (max(0, round(at * ZOOM)) for at in (self.left, self.top, self.right, self.bottom))
        return slice(top, bottom), slice(left, right)


CHARACTER = Box(20, 32, 60, 72)


@dataclass(frozen=True)
class Cutout:
    ink: Plane  # brightness, as its distance from the tile's own towards the text's
    tint: Plane  # chroma (Cb, Cr), less the tile's own
    fill: Plane  # the tile's own Y, Cb and Cr
    solid: bool  # whether the tile itself is coloured, as it is when all on it is right

    @property
    def empty(self) -> bool:
        return bool(blurred(self.ink[Box(8, 8, TILE - 8, TILE - 8).area], ZOOM / 2).max() < FAINTEST_INK)


def cut_rows(image: Image.Image, grid: Grid) -> list[list[Cutout]]:
    return [[_cut(image, grid, grid.left(column), top) for column in range(4)] for top in grid.tops]


def _cut(image: Image.Image, grid: Grid, left: float, top: float) -> Cutout:
    x, y, span = int(left // 1), int(top // 1), int(grid.side) + 2
    patch = Image.new("RGB", (span, span), "black" if grid.dark else "white")  # where a crop has shaved the tile
    patch.paste(image, (-x, -y))
    box = (left - x, top - y, left - x + grid.side, top - y + grid.side)
    patch = patch.resize((TILE * ZOOM, TILE * ZOOM), Image.Resampling.BICUBIC, box)
    pixels = np.array(patch.convert("YCbCr"), dtype=np.float32)
    pixels[..., 1:] -= 128
    fill = np.median(pixels[::4, ::4], axis=(0, 1))
    pixels -= fill
    solid = bool(np.hypot(fill[1], fill[2]) > 15)
    ink = np.maximum(pixels[..., 0] if grid.dark or solid else -pixels[..., 0], -8)
    if solid:  # where a crop or rounding lets the page in, it is as white as the text
        is_white = ink > 20
        ink[(is_white.mean(axis=0) > 0.9) | (is_white.mean(axis=1, keepdims=True) > 0.9)] = 0
    return Cutout(ink, pixels[..., 1:], fill, solid)


def blurred(planes: Plane, sigma: float) -> Plane:
    """A Gaussian blur of the last two axes, with `sigma` in samples."""
    # Sums of shifted copies. As matrix products these would wake BLAS's threads, which crawl on a busy machine.
    reach = int(2.5 * sigma) + 1
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1, dtype=np.float32) / sigma) ** 2)
    weights /= weights.sum()
    *stack, height, width = planes.shape
    padded = np.zeros((*stack, height + 2 * reach, width + 2 * reach), dtype=np.float32)
    padded[..., reach : reach + height, reach : reach + width] = planes
    down = np.asarray(sum(weight * padded[..., at : at + height, :] for at, weight in enumerate(weights)))
    return np.asarray(sum(weight * down[..., at : at + width] for at, weight in enumerate(weights)))
