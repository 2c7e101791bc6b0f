"""The one model: a word's chance is its prior times how likely the marks are if it is the answer."""

from dataclasses import dataclass
from typing import NamedTuple

from etl.chinese.words import Word
from helper.clues.evidence import Evidence
from helper.odds.explanations import Explanation
from helper.odds.prior import Weights, weights_of
from helper.odds.slips import slip_odds

NEAR_MISSES = 10
_FAR_BEHIND = 0.01

# However odd the marks, a word that we never heard of may give them: say, a listed idiom with one character changed.
_LEAST_COINCIDENCE = 1e-6


class Chance(NamedTuple):
    word: Word
    probability: float
    explanation: Explanation | None = None  # None if it fits exactly

    @property
    def read_as(self) -> Word:
        return self.explanation.answer.read_as if self.explanation else self.word

    @property
    def listed(self) -> bool:
        return self.explanation is None or self.explanation.answer.listed


@dataclass(frozen=True)
class Odds:
    """The chances add up to less than 1: the rest is that of words too unlikely to name, and of unknown ones."""

    evidence: Evidence
    weights: Weights
    exact: list[Chance]  # in the order of the statement's rows
    near: list[Chance]  # likeliest first

    def ranked(self) -> list[Chance]:
        return sorted([*self.exact, *self.near], key=lambda chance: -chance.probability)

    def in_the_running(self) -> list[Chance]:
        """Without the near misses that are far behind the likeliest word."""
        ranked = self.ranked()
        least = _FAR_BEHIND * ranked[0].probability if ranked else 0
        return [chance for chance in ranked if chance.explanation is None or chance.probability >= least]


def odds_of(evidence: Evidence, prior: str, *, strict: bool = False, count: int = NEAR_MISSES) -> Odds:
    """`strict` takes the answer to be a word that the game surely lists. `count` is the near misses wanted."""
    weights = weights_of(evidence.game.rules, evidence.vocabulary, prior)
    return evidence.once((prior, strict, count), lambda: _odds(evidence, weights, strict, count))


def _odds(evidence: Evidence, weights: Weights, strict: bool, count: int) -> Odds:
    exact = weights.of_each(evidence.fitting(), strict=strict)
    near, strangers = _near(evidence, weights, count) if evidence.clues else ([], sum(exact.values()))
    if strict:
        near = [found for found in near if found.answer.listed and not weights.doubts(found.answer.word)]
    unknown = strangers * slip_odds(evidence.game.rules, evidence.vocabulary).unknown
    total = sum(exact.values()) + sum(found.weight for found in near) + unknown
    return Odds(
        evidence,
        weights,
        exact=[Chance(word, weight / total) for word, weight in exact.items()],
        # Of unlisted words that do not even fit there is no end, so they go unnamed.
        near=[
            Chance(found.answer.word, found.weight / total, found)
            for found in near
            if found.answer.listed or not found.wrong_marks
        ][:count],
    )


def _near(evidence: Evidence, weights: Weights, count: int) -> tuple[list[Explanation], float]:
    """The near misses, and the weight that a whole list of other words would be expected to have among the fits."""
    from helper.odds.bot_fits import bot_fits
    from helper.odds.near import nearby  # these import NumPy
    from helper.odds.packed_list import packed_list

    game, vocabulary = evidence.game, evidence.vocabulary
    packed = packed_list(game, vocabulary, weights)
    found = nearby(packed, evidence.turns, evidence.hints, slip_odds(game.rules, vocabulary), count)
    total = float(packed.weight.sum())
    taken = {turn.guess.text for turn in evidence.turns if not turn.is_won} | {word.text for word in evidence.fitting()}
    best: dict[str, Explanation] = {}
    for explanation in sorted(
        [*found.explanations, *bot_fits(evidence, total)], key=lambda explanation: -explanation.weight
    ):
        if explanation.answer.word.text not in taken:
            best.setdefault(explanation.answer.word.text, explanation)
    return list(best.values()), max(found.coincidence, _LEAST_COINCIDENCE) * total
