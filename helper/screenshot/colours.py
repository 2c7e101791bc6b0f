"""Name the colour of each piece of ink, or own to not knowing.

There are two witnesses. Hue is the better, but JPEG can round a small mark's away. Weight survives that: the game's
grey is fainter than its colours, by how much the other ink of the same kind on the board tells. Each colour is given
a cost, as minus the log of its likelihood, and one is named only if it is clearly the cheapest.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from helper.screenshot.inks import Ink
from helper.screenshot.tile import Plane

GREY, MISPLACED, EXACT, UNSURE = "0", "1", "2", "?"

RgbPalette = dict[str, tuple[int, int, int]]
Costs = dict[str, float]

LIGHT: RgbPalette = {EXACT: (29, 156, 156), MISPLACED: (222, 117, 37)}
DARK: RgbPalette = {EXACT: (13, 142, 142), MISPLACED: (222, 117, 37)}
COLOUR_BLIND: RgbPalette = {EXACT: (91, 165, 84), MISPLACED: (255, 70, 255)}
GREY_HUE = np.array([0.035, -0.025])  # the page's grey leans to blue
GREY_CONTRAST = 64  # of grey pinyin with its tile, light or dark
TO_YCBCR = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]])

# How far a hue strays: always, by the fit's own error, and by JPEG's rounding.
HUE_SPREAD, BY_ERROR, BY_ROUNDING = 0.05, 2.0, 0.3
WEIGHT_SPREAD, MOST_FOR_WEIGHT = 0.13, 8.0
CLEAR_LEAD = 3.5
FOREIGN = 14.0  # a hue that costs more as every colour is none of the game's


@dataclass(frozen=True)
class Sample:
    ink: Ink
    fill: Plane  # the Y, Cb and Cr of its tile
    weight: float | None
    """A measure that goes with contrast among samples of its kind; None where contrast tells nothing."""


Samples = dict[int, Sample]  # of one tile, by layer


@dataclass(frozen=True)
class Judge:
    palette: RgbPalette
    rounding: float  # the step to which the file rounds chroma

    @classmethod
    def of(cls, tiles: Sequence[Samples], dark: bool, rounding: float) -> "Judge":
        """With the palette that explains the samples best."""
        samples = [sample for own in tiles for sample in own.values()]
        judges = (cls(palette, rounding) for palette in (DARK if dark else LIGHT, COLOUR_BLIND))
        return min(judges, key=lambda judge: sum(min(FOREIGN, *judge._by_hue(one).values()) for one in samples))

    def usual_weight(self, samples: Iterable[Sample], heaviest: float = np.inf) -> float | None:
        """Of samples of one kind, for each level of contrast."""
        weighed = ((one, one.weight, self._by_hue(one)) for one in samples if one.weight)
        weights = [weight / self._contrasts(one)[min(costs, key=costs.__getitem__)] for one, weight, costs in weighed]
        return min(float(np.median(weights)), heaviest) if len(weights) > 2 else None

    def fills_exactly(self, fill: Plane) -> bool:
        """Whether a solid tile has the colour of a right answer, in any palette."""
        chromas = [(TO_YCBCR @ palette[EXACT])[1:] for palette in (LIGHT, COLOUR_BLIND)]
        return any(fill[1:] @ own > 0.9 * np.linalg.norm(fill[1:]) * np.linalg.norm(own) for own in chromas)

    def mark(self, sample: Sample, usual: float | None) -> str:
        by_hue = self._by_hue(sample)
        costs = dict(by_hue)
        if usual and sample.weight:
            for mark, contrast in self._contrasts(sample).items():
                stray = np.log(sample.weight / (usual * contrast)) / WEIGHT_SPREAD
                costs[mark] += min(stray**2 / 2, MOST_FOR_WEIGHT)
        best, second, _ = sorted(costs, key=costs.__getitem__)
        return best if costs[second] - costs[best] > CLEAR_LEAD and by_hue[best] < FOREIGN else UNSURE

    def _contrasts(self, sample: Sample) -> dict[str, float]:
        lumas = {mark: float(TO_YCBCR[0] @ rgb) for mark, rgb in self.palette.items()}
        return {GREY: GREY_CONTRAST} | {mark: max(abs(luma - float(sample.fill[0])), 1) for mark, luma in lumas.items()}

    def _by_hue(self, sample: Sample) -> Costs:
        ink, contrasts = sample.ink, self._contrasts(sample)
        caution = 1 if sample.weight else 2  # with no second witness
        spread = HUE_SPREAD + BY_ERROR * ink.error + caution * BY_ROUNDING * self.rounding / max(ink.bulk, 0.01)
        strays = {GREY: ink.hue - GREY_HUE}
        for mark, rgb in self.palette.items():
            full = (TO_YCBCR @ rgb - sample.fill)[1:] / contrasts[mark]
            # A screen's profile or the fit can make a colour somewhat paler or much more vivid.
            vividness = float(np.clip(ink.hue @ full / (full @ full), 0.85, 2))
            strays[mark] = ink.hue / vividness - full if vividness > 1 else ink.hue - vividness * full
        return {mark: float(stray @ stray) / (2 * spread**2) for mark, stray in strays.items()}
