"""A tile, cut out and brought to one size. Lengths are in the page's CSS pixels, from the tile's top left corner."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from helper.screenshot.grid import TILE, Grid

ZOOM = 2  # samples to a CSS pixel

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
class Tile:
    ink: Plane
    """Brightness, as its distance from the tile's own towards the text's."""
    tint: Plane
    """Chroma (Cb, Cr), less the tile's own."""
    fill: Plane
    """The tile's own Y, Cb and Cr."""

    @property
    def solid(self) -> bool:
        """Whether the tile itself is coloured, as it is when all on it is right."""
        return _is_coloured(self.fill)


def cut_rows(image: Image.Image, grid: Grid) -> list[list[Tile]]:
    return [[_cut(image, grid, grid.left(column), top) for column in range(4)] for top in grid.tops]


def _cut(image: Image.Image, grid: Grid, left: float, top: float) -> Tile:
    x, y, span = int(left // 1), int(top // 1), int(grid.side) + 2
    patch = Image.new("RGB", (span, span), "black" if grid.dark else "white")  # where a crop has shaved the tile
    patch.paste(image, (-x, -y))
    box = (left - x, top - y, left - x + grid.side, top - y + grid.side)
    patch = patch.resize((TILE * ZOOM, TILE * ZOOM), Image.Resampling.BICUBIC, box)
    pixels = np.asarray(patch.convert("YCbCr"), dtype=np.float32) - np.float32([0, 128, 128])
    fill = np.median(pixels[::4, ::4], axis=(0, 1))
    pixels -= fill
    solid = _is_coloured(fill)
    ink = pixels[..., 0] if grid.dark or solid else -pixels[..., 0]
    # Neither the page nor a neighbour's edge is ink.
    page = np.zeros(ink.shape, dtype=bool)
    if solid:
        page |= (ink > 20).mean(axis=0) > 0.9
        page |= ((ink > 20).mean(axis=1) > 0.9)[:, None]
    return Tile(np.where(page, 0, np.maximum(ink, -8)), pixels[..., 1:], fill)


def _is_coloured(colour: Plane) -> bool:
    return bool(np.hypot(colour[1], colour[2]) > 15)


def blurred(plane: Plane, sigma: float) -> Plane:
    """A Gaussian blur of the last two axes, with `sigma` in CSS pixels."""

    def kernel(size: int) -> Plane:
        weights = np.exp(-0.5 * (np.subtract.outer(np.arange(size), np.arange(size)) / (sigma * ZOOM)) ** 2)
        return np.asarray(weights / weights.sum(axis=1).max(), dtype=np.float32)

    return kernel(plane.shape[-2]) @ plane @ kernel(plane.shape[-1])
