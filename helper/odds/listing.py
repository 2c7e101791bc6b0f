"""The odds as the lists that people read: candidates, likeliest words, near misses, and marks in doubt."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from etl.chinese.words import Word
from graphstore import tr
from graphstore.language import language
from helper.clues.contradictions import contradictions
from helper.clues.evidence import Evidence
from helper.clues.known import known_by_position, sounds_in, still_possible
from helper.odds.chances import CLOSE, NEAR_MISSES, Odds, odds_of
from helper.odds.explanations import Explanation
from helper.odds.notices import guess_notices
from helper.odds.prior import Weights
from helper.odds.reasons import Slip, condition, mended, reason, slips_of
from helper.results import Candidate, Doubt, Likely, Listing, Report, Way
from helper.rules.games import Game

_WORTH_A_LOOK = 0.1  # the least chance of a slip that is pointed at
_MOST_DOUBTS = 3
_CLOSE_SECOND = 0.2  # of the chance of a word's likeliest explanation
_MOST_WAYS = 3


def report(evidence: Evidence, prior: str, *, near: bool, strict: bool, hard: bool) -> Report:
    odds = odds_of(evidence, prior, strict=strict)
    found, ranked = candidates(evidence.fitting(), odds.weights, strict=strict), likeliest(odds, near=near)
    # Colours that look impossible may be true, if the game reads a character otherwise.
    may_be_true = sum(way.weight for way in odds.ways() if not way.wrong_marks) >= _WORTH_A_LOOK
    conflicts = [] if found or may_be_true else contradictions(evidence)
    is_missing = not (found or conflicts or any(one.listed and one.wrong_marks <= CLOSE for one in odds.near))
    return Report(
        len(found),
        found,
        near_misses(odds) if near or not found else [],
        [*guess_notices(evidence, hard), *conflicts, *([_may_be_missing(evidence.game)] if is_missing else [])],
        known_by_position(evidence.game, evidence.clues) if is_missing else [],
        likeliest=ranked,
        none_of_these=1 - sum(likely.probability for likely in ranked),
        doubts=_doubts(odds),
        possible=still_possible(evidence.game, evidence.clues),
        likely_sounds=sounds_in(evidence.game, {unit for one in odds.in_the_running() for unit in one.read_as.reading}),
    )


def candidates(words: Iterable[Word], weights: Weights, *, strict: bool = False) -> list[Candidate]:
    """Each with its share of their weight."""
    weighed = weights.of_each(words, strict=strict)
    total = sum(weighed.values())
    return Listing(
        Candidate(word.text, list(word.reading), word.frequency, weight / total, doubtful=weights.doubts(word))
        for word, weight in weighed.items()
    )


def likeliest(odds: Odds, *, near: bool = False) -> list[Likely]:
    def told_once(one: Explanation) -> Likely:  # the list and the advice both give a near miss's reason
        return odds.evidence.once((one, odds.weights, language()), lambda: _likely(odds, one))

    return Listing(_likely(odds, one) if one.fits else told_once(one) for one in odds.named(near=near))


def near_misses(odds: Odds) -> list[Likely]:
    return Listing(likely for likely in likeliest(odds, near=True) if likely.reason)


def _doubts(odds: Odds) -> list[Doubt]:
    """The slips that the player may well have made, likeliest first. They name no word."""
    game = odds.evidence.game
    chances: dict[Slip, float] = defaultdict(float)
    for one in odds.near:
        for way in _close_ways(one) if one.weight >= _WORTH_A_LOOK / NEAR_MISSES else ():
            for slip in _slips(odds, way):
                chances[slip] += way.weight
    likely = sorted((slip for slip in chances if chances[slip] >= _WORTH_A_LOOK), key=lambda slip: -chances[slip])

    def doubt(slip: Slip) -> Doubt:
        text = slip.doubted(game, f"{min(chances[slip], 0.99):.0%}")
        return Doubt(text, slip.turn, slip.group, slip.position, chances[slip], mended(odds.evidence, [slip]))

    return list(map(doubt, likely[:_MOST_DOUBTS]))


def _may_be_missing(game: Game) -> str:
    if not game.has_readings:
        return tr("Nothing in the list is close. Check the marks.", "词表里没有接近的词，请核对标记。")
    return tr(
        "Nothing in the list is close, so the answer may be missing from it.",
        "词表里没有接近的成语，答案可能不在其中。",
    )


def _likely(odds: Odds, one: Explanation) -> Likely:
    word, evidence = one.word, odds.evidence
    likely = Likely(word.text, list(word.reading), word.frequency, one.weight, doubtful=odds.weights.doubts(word))
    if one.fits:
        return likely
    conditions, ways = [], []
    for way in _close_ways(one):
        slips = _slips(odds, way)
        conditions.append(condition(evidence.game, way, slips))
        put_right = mended(evidence, slips) if slips else None
        ways.append(Way(reason(conditions[-1:], way.listed), way.weight, put_right, way.rules))
    return replace(
        likely,
        reason=reason(conditions, one.listed),
        doubtful=likely.doubtful or not one.listed,
        listed=one.listed,
        mended=ways[0].mended,
        rules=one.rules,
        explanations=ways,
    )


def _close_ways(one: Explanation) -> list[Explanation]:
    return [way for way in one.ways[:_MOST_WAYS] if way.weight >= _CLOSE_SECOND * one.ways[0].weight]


def _slips(odds: Odds, one: Explanation) -> list[Slip]:
    evidence = odds.evidence
    return evidence.once(one, lambda: list(slips_of(evidence.game, evidence.turns, one)))
