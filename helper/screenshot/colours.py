"""Tell the colour of each thing on a tile.

JPEG keeps brightness sharp but smears colour, so a thin tone mark takes on the hue of the letter under it. The
shapes are therefore taken from brightness, smeared in the same way, and each is given the hue that best explains
the colour seen. Hue is measured as chroma for each level of ink, so it does not depend on how thin a stroke is.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helper.screenshot.tile import Box, Plane, Tile, blurred

GREY, MISPLACED, EXACT, UNSURE = "0", "1", "2", "?"

Palette = dict[str, tuple[int, int, int]]
PALETTES: tuple[Palette, ...] = (
    {EXACT: (25, 150, 150), MISPLACED: (222, 117, 37)},
    {EXACT: (91, 165, 84), MISPLACED: (255, 70, 255)},  # for the colour-blind
)
GREY_HUE = np.array([0.035, -0.025])  # the page's grey leans to blue
TO_YCBCR = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]])

SMEARS = (0.05, 0.7, 1.2, 1.8, 2.6)
SOFTENING = 0.8  # evens out the coloured fringes of subpixel text
SURELY_GREY, SURELY_COLOURED = 0.32, 0.5  # shares of a colour's full strength


@dataclass(frozen=True)
class Hue:
    chroma: NDArray[np.float64]
    """Cb and Cr for each level of ink, less grey's."""
    doubt: float
    """Its standard error."""


def hues(tile: Tile, region: Box, shapes: Sequence[Box]) -> list[Hue]:
    """The hue of the ink in each box. Where boxes overlap, the later has the ink."""
    owner = np.full(tile.ink.shape, -1)
    for index, box in enumerate(shapes):
        owner[box.area] = index
    inks = np.array([tile.ink[region.area] * (owner[region.area] == index) for index in range(len(shapes))])
    seen = _samples(blurred(np.moveaxis(tile.tint[region.area], -1, 0), SOFTENING))

    fits = []
    for smear in SMEARS:
        model = _samples(blurred(inks, float(np.hypot(smear, SOFTENING))))
        model = np.column_stack([model, np.ones(len(model))])  # for any error in the tile's own colour
        inverse = np.linalg.inv(model.T @ model + np.eye(model.shape[1]))
        chromas = inverse @ model.T @ seen
        fits.append((float(np.mean((seen - model @ chromas) ** 2)), chromas, np.diag(inverse)))
    variance, chromas, spreads = min(fits, key=lambda fit: fit[0])
    return [
        Hue(chroma - GREY_HUE, float(np.sqrt((variance + 0.1) * spread)))
        for chroma, spread in zip(chromas[:-1], spreads[:-1], strict=True)
    ]


def _samples(planes: Plane) -> NDArray[np.float64]:
    return planes[:, ::2, ::2].reshape(len(planes), -1).T.astype(np.float64)


def strengths(hue: Hue, tile: Tile, palette: Palette) -> dict[str, tuple[float, float]]:
    """For each mark, how much of its colour a hue has, and how much of any other."""
    found = {}
    for mark, rgb in palette.items():
        luma, *chroma = TO_YCBCR @ rgb - tile.fill
        full = np.array(chroma) / max(abs(luma), 1) - GREY_HUE
        along = float(hue.chroma @ full / (full @ full))
        found[mark] = along, float(np.linalg.norm(hue.chroma - along * full) / np.linalg.norm(full))
    return found


def likeliest_palette(seen: Sequence[tuple[Hue, Tile]]) -> Palette:
    def unexplained(palette: Palette) -> float:
        fits = (max(strengths(hue, tile, palette).values(), key=lambda fit: fit[0] - fit[1]) for hue, tile in seen)
        return sum(min(fit[1], 1) ** 2 for fit in fits)

    return min(PALETTES, key=unexplained)


def mark_of(hue: Hue, tile: Tile, palette: Palette) -> str:
    fits = strengths(hue, tile, palette)
    mark, (along, across) = max(fits.items(), key=lambda fit: fit[1][0] - fit[1][1])
    if along > SURELY_COLOURED and across < 0.5 * along:
        return mark
    return GREY if max(along for along, _ in fits.values()) < SURELY_GREY and across < SURELY_COLOURED else UNSURE


def is_exact_fill(tile: Tile) -> bool:
    """Whether a solid tile has the colour of a right answer, in either palette."""
    chromas = [(TO_YCBCR @ palette[EXACT])[1:] for palette in PALETTES]
    return any(tile.fill[1:] @ own > 0.9 * np.linalg.norm(tile.fill[1:]) * np.linalg.norm(own) for own in chromas)
