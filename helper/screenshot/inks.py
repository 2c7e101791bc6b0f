"""Measure the ink of each thing on a tile.

JPEG keeps brightness sharp but smears colour, so a thin tone mark takes on the hue of the letter under it. The
shapes are therefore taken from brightness, smeared in the same way, and each is given the hue that best explains
the colour seen. Hue is chroma for each level of ink, so it does not depend on how thin a stroke is.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helper.screenshot.tile import ZOOM, Box, Cutout, Plane, blurred

SMEARS = (0.05, 0.7, 1.2, 1.8, 2.6)
SOFTENING = 0.8  # evens out the coloured fringes of subpixel text


@dataclass(frozen=True)
class Ink:
    hue: NDArray[np.float64]  # Cb and Cr for each level of brightness
    error: float  # the hue's standard error, by how well the fit went
    bulk: float  # how much ink there is to carry a colour through JPEG's rounding, in the units of its coefficients
    peak: float
    mass: float
    width: float


def measure(tile: Cutout, region: Box, shapes: Sequence[Box], scale: float) -> list[Ink]:
    """The ink in each box. Where boxes overlap, the later has it. `scale` is the image's pixels to a CSS pixel."""
    owner = np.full(tile.ink.shape, -1)
    for index, box in enumerate(shapes):
        owner[box.area] = index
    planes = np.array([tile.ink[region.area] * (owner[region.area] == index) for index in range(len(shapes))])
    coarse, tint = _coarse(planes), _coarse(np.moveaxis(tile.tint[region.area], -1, 0))
    seen = _samples(blurred(tint, SOFTENING))

    fits = []
    for smear in SMEARS if len(shapes) > 1 else SMEARS[1:2]:  # a lone shape has no neighbour to be told from
        model = _samples(blurred(coarse, float(np.hypot(smear, SOFTENING))))
        model = np.column_stack([model, np.ones(len(model))])  # for any error in the tile's own colour
        inverse = np.linalg.inv(model.T @ model + np.eye(model.shape[1]))
        hues = inverse @ model.T @ seen
        fits.append((float(np.mean((seen - model @ hues) ** 2)), hues, np.diag(inverse)))
    variance, hues, spreads = min(fits, key=lambda fit: fit[0])
    return [
        Ink(
            hues[index],
            error=float(np.sqrt(variance * spreads[index])),
            bulk=float(np.linalg.norm(blurred(_coarse(plane), 2.5 / scale))) * scale / 2,  # chroma has half the pixels
            peak=float(blurred(plane, ZOOM / 2).max()),
            mass=float(plane.sum()) / ZOOM**2,
            width=np.count_nonzero(plane.max(axis=0) > plane.max() / 3) / ZOOM,
        )
        for index, plane in enumerate(planes)
    ]


def _coarse(planes: Plane) -> Plane:
    """At one sample to a CSS pixel."""
    *stack, height, width = planes.shape
    return np.asarray(planes.reshape(*stack, height // ZOOM, ZOOM, width // ZOOM, ZOOM).mean(axis=(-3, -1)))


def _samples(planes: Plane) -> NDArray[np.float64]:
    return planes.reshape(len(planes), -1).T.astype(np.float64)
