"""The odds as the lists that people read: candidates, likeliest words, near misses, and marks in doubt."""

from collections import defaultdict
from collections.abc import Iterable

from etl.chinese.words import Word
from graphstore.language import tr
from helper.odds.chances import NEAR_MISSES, Chance, Odds
from helper.odds.prior import Weights
from helper.odds.reasons import Slip, mended, reason, slips_of
from helper.results import Candidate, Doubt, Likely, NearMiss

_WORTH_NAMING = 1e-4
_WORTH_A_LONG_REASON = 0.01
_CLOSE = 2  # wrong marks
_WORTH_A_LOOK = 0.1  # the least chance of a slip that is pointed at
_MOST_DOUBTS = 3


def candidates(words: Iterable[Word], weights: Weights, *, strict: bool = False) -> list[Candidate]:
    """Each with its share of their weight."""
    weighed = weights.of_each(words, strict=strict)
    total = sum(weighed.values())
    return [
        Candidate(word.text, list(word.reading), word.frequency, weight / total, doubtful=weights.doubts(word))
        for word, weight in weighed.items()
    ]


def likeliest(odds: Odds) -> list[Likely]:
    """Every exact fit, the near misses that are worth naming, and the likeliest word whatever its chance."""
    return [_likely(odds, chance) for rank, chance in enumerate(odds.ranked()) if not rank or _is_worth_naming(chance)]


def near_misses(odds: Odds, count: int = NEAR_MISSES) -> list[NearMiss]:
    close = [chance for chance in odds.near if chance.account and chance.account.wrong_marks <= _CLOSE][:count]
    misses = ((chance.word, _likely(odds, chance)) for chance in close)
    return [
        NearMiss(word.text, miss.pinyin, word.frequency, 0.0, miss.reason or "", miss.listed, doubtful=miss.doubtful)
        for word, miss in misses
    ]


def doubts(odds: Odds) -> list[Doubt]:
    """The slips that the player may well have made, likeliest first. They name no word."""
    game, turns = odds.evidence.game, odds.evidence.turns
    chances: dict[Slip, float] = defaultdict(float)
    for chance in odds.near[:NEAR_MISSES]:
        for slip in _slips(odds, chance):
            chances[slip] += chance.probability
    likely = sorted((slip for slip in chances if chances[slip] >= _WORTH_A_LOOK), key=lambda slip: -chances[slip])

    def doubt(slip: Slip) -> Doubt:
        odds = f"{min(chances[slip], 0.99):.0%}"
        text = slip.doubted(game) + tr(f": it is {odds} likely to be off.", f"：出错的可能性为 {odds}。")
        return Doubt(text, slip.turn, slip.group, slip.position, chances[slip], mended(turns, [slip]))

    return list(map(doubt, likely[:_MOST_DOUBTS]))


def _is_worth_naming(chance: Chance) -> bool:
    if chance.account is None:
        return True
    return chance.probability >= (_WORTH_NAMING if chance.account.wrong_marks <= _CLOSE else _WORTH_A_LONG_REASON)


def _likely(odds: Odds, chance: Chance) -> Likely:
    word = chance.word
    doubtful = odds.weights.doubts(word) or not chance.listed
    if chance.account is None:
        return Likely(word.text, list(word.reading), chance.probability, doubtful=doubtful)

    slips = _slips(odds, chance)
    return Likely(
        word.text,
        list(word.reading),
        chance.probability,
        reason=reason(odds.evidence.game, chance.account, slips),
        doubtful=doubtful,
        listed=chance.listed,
        mended=mended(odds.evidence.turns, slips) if slips else None,
        rules=chance.account.rules,
    )


def _slips(odds: Odds, chance: Chance) -> list[Slip]:
    evidence, account = odds.evidence, chance.account
    if account is None:
        return []
    return evidence.once(account, lambda: list(slips_of(evidence.game, evidence.turns, account)))
