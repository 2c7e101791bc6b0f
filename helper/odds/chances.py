"""The one model: a word's chance is its prior times how likely the marks are if it is the answer."""

from dataclasses import dataclass

from helper.clues.evidence import Evidence
from helper.odds.explanations import Explanation, summed
from helper.odds.prior import Weights, weights_of
from helper.odds.slips import slip_odds

NEAR_MISSES = 10
CLOSE = 2  # wrong marks
_FAR_BEHIND = 0.01
_WORTH_NAMING = 1e-4
_WORTH_A_LONG_REASON = 0.01

# However odd the marks, a word that we never heard of may give them: say, a listed idiom with one character changed.
_LEAST_COINCIDENCE = 1e-6


@dataclass(frozen=True)
class Odds:
    """The chances add up to less than 1: the rest is that of words too unlikely to name, and of unknown ones."""

    evidence: Evidence
    weights: Weights
    exact: list[Explanation]  # in the order of the statement's rows
    near: list[Explanation]  # one for each word, likeliest first

    def ranked(self) -> list[Explanation]:
        return sorted([*self.exact, *self.near], key=lambda one: -one.weight)

    def ways(self) -> list[Explanation]:
        """The near misses' explanations, one by one."""
        return [way for one in self.near for way in one.ways]

    def named(self, *, near: bool = False) -> list[Explanation]:
        """Every exact fit, the near misses that are worth naming, and the likeliest word whatever its chance.

        With `near`, a word that comes close is named however unlikely it is.
        """

        def is_named(one: Explanation) -> bool:
            least = (0 if near else _WORTH_NAMING) if one.wrong_marks <= CLOSE else _WORTH_A_LONG_REASON
            return one.fits or one.weight >= least

        return [one for rank, one in enumerate(self.ranked()) if not rank or is_named(one)]

    def in_the_running(self) -> list[Explanation]:
        """Those named, without the near misses that are far behind the likeliest word."""
        ranked = self.named()
        return [one for one in ranked if one.fits or one.weight >= _FAR_BEHIND * ranked[0].weight]


def odds_of(evidence: Evidence, prior: str, *, strict: bool = False, count: int = NEAR_MISSES) -> Odds:
    """`strict` takes the answer to be a word that the game surely lists. `count` is the near misses wanted."""
    weights = weights_of(evidence.game.rules, evidence.vocabulary, prior)
    # The evidence keeps only the lists: were it to keep itself, only the garbage collector could free a large game.
    exact, near = evidence.once((prior, strict, count), lambda: _odds(evidence, weights, strict, count))
    return Odds(evidence, weights, exact, near)


def _odds(evidence: Evidence, weights: Weights, strict: bool, count: int) -> tuple[list[Explanation], ...]:
    exact = weights.of_each(evidence.fitting(), strict=strict)
    fitting = sum(exact.values())
    near, strangers = _near(evidence, weights, count, fitting) if evidence.clues else ([], fitting)
    if strict:
        near = [one for one in near if one.listed and not weights.doubts(one.word)]
    unknown = strangers * slip_odds(evidence.game.rules, evidence.vocabulary).unknown
    total = fitting + sum(one.weight for one in near) + unknown
    # Of unlisted words that do not even fit there is no end, so they go unnamed.
    named = [one for one in near if one.listed or not one.wrong_marks][:count]
    fits = [Explanation(word, word, weight / total, fits=True) for word, weight in exact.items()]
    return fits, [one.scaled(1 / total) for one in named]


def _near(evidence: Evidence, weights: Weights, count: int, fitting: float) -> tuple[list[Explanation], float]:
    """The near misses, and the weight that a whole list of other words would be expected to have among the fits."""
    from helper.odds.bot_fits import bot_fits
    from helper.odds.near import nearby  # these import NumPy
    from helper.odds.packed_list import packed_list

    game, vocabulary = evidence.game, evidence.vocabulary
    packed, odds = packed_list(game, vocabulary, weights), slip_odds(game.rules, vocabulary)
    found, coincidence = nearby(packed, evidence.turns, evidence.hint_clues, odds, count, fitting)
    total = float(packed.weight.sum())
    taken = {turn.guess.text for turn in evidence.turns if not turn.is_won} | {word.text for word in evidence.fitting()}
    others = (one for one in (*found, *bot_fits(evidence, total)) if one.word.text not in taken)
    return summed(others), max(coincidence, _LEAST_COINCIDENCE) * total
