"""A strategy's guesses, narrowed to those that a person would type, with their figures."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

import numpy as np
from numpy.typing import NDArray

from etl.chinese.characters import simplified
from etl.chinese.words import Word
from helper.advice.budget import THE_OPENERS
from helper.advice.openers import cached_openers
from helper.advice.position import Position, Strategy
from helper.advice.search import BREADTH, cost_with_risk, expected_guesses, search
from helper.advice.start_position import Settings, start_position
from helper.advice.strategies import strategy_of
from helper.clues.evidence import Evidence
from helper.odds.chances import Odds, odds_of
from helper.odds.listing import likeliest
from helper.odds.prior import Weights, weights_of
from helper.results import Suggestion

_OPENERS_KEPT = (BREADTH, 30, 100)  # so that a few files serve every count
_FAMILIARITY_IS_WORTH = 0.05  # guesses
_WORTH_A_BET = 0.25  # the least chance of a doubtful word that is offered; with less it would be a probe


def suggest(evidence: Evidence, settings: Settings, count: int) -> list[Suggestion]:
    breadth = max(count, BREADTH)
    if evidence.clues:
        odds = odds_of(evidence, settings.prior, strict=settings.strict)
        return next_guesses(start_position(evidence, settings), odds, settings, breadth)[:count]
    if callable(settings.strategy):
        return _openers(evidence, settings, breadth)[:count]
    breadth = next(kept for kept in _OPENERS_KEPT if kept >= count)
    game, details = evidence.game, evidence.vocabulary.details
    played = (details["source"], game.rules.name, game.mode.name)
    asked = (*played, settings.prior, settings.hard, settings.strategy, settings.any_word, breadth)
    return cached_openers(details["fingerprint"], asked, lambda: _openers(evidence, settings, breadth))[:count]


def _openers(evidence: Evidence, settings: Settings, count: int) -> list[Suggestion]:
    strategy, start = strategy_of(settings.strategy), start_position(evidence, settings)
    weights = weights_of(evidence.game.rules, evidence.vocabulary, settings.prior)
    start.table.budget.left = THE_OPENERS
    sure = _narrowed(start, ~start.table.where(weights.doubts))
    familiar = _familiar(start, weights) if strategy is search and not settings.any_word else start
    prefers = familiar is not start
    # Where a familiar opener is wanted, the best of all only shows what that costs.
    guesses = [*strategy(familiar, count), *strategy(sure, 1)] if prefers else strategy(sure, count)
    return [figures(start, guess, strategy) for guess in _ranked(start, guesses, weights, prefers)[:count]]


def next_guesses(position: Position, odds: Odds, settings: Settings, count: int) -> list[Suggestion]:
    strategy, weights = strategy_of(settings.strategy), odds.weights
    if not position.candidates:
        return []
    prefers = strategy is search and not settings.any_word and not settings.hard  # there, safety sets the order
    chances = {likely.word: likely for likely in likeliest(odds)}
    [best_bet] = position.words(position.candidates[:1])

    def may_be_offered(guess: Word) -> bool:
        likely = chances.get(guess.text)
        return not (likely and likely.doubtful) or guess == best_bet or likely.probability >= _WORTH_A_BET

    searched = position
    if prefers and len(position.candidates) > position.table.few:  # the rare words would hardly ever earn their place
        searched = position.among(np.append(position.answers, _familiar(position, weights).guesses))
    guesses = list(filter(may_be_offered, strategy(searched, count))) or [best_bet]
    if prefers and not weights.is_familiar(guesses[0]):
        familiar = _familiar(position, weights)
        beats_any_probe = cost_with_risk(position, guesses[0]) < 2
        guesses += strategy(familiar.among(familiar.bets) if beats_any_probe else familiar, 3)
    if strategy is search:
        guesses.append(best_bet)  # the probes are held against it
    offered = _without_poor_probes(position, _ranked(position, guesses, weights, prefers), strategy)
    suggestions = [figures(position, guess, strategy) for guess in offered[:count]]
    return [
        replace(one, probability=likely.probability, doubtful=likely.doubtful, reason=likely.reason)
        if (likely := chances.get(one.word))
        else one
        for one in suggestions
    ]


def _familiar(position: Position, weights: Weights) -> Position:
    return _narrowed(position, position.table.where(weights.is_familiar))


def _narrowed(position: Position, is_wanted: NDArray[np.bool_]) -> Position:
    """As it is, if that would leave every word, or none."""
    return position.among(np.flatnonzero(is_wanted)) if is_wanted.any() and not is_wanted.all() else position


def _ranked(position: Position, guesses: Iterable[Word], weights: Weights, prefers: bool) -> list[Word]:
    def cost(guess: Word) -> float:
        return cost_with_risk(position, guess) + _FAMILIARITY_IS_WORTH * (not weights.is_familiar(guess))

    by_idiom: dict[str, Word] = {}  # a list may have one in both scripts
    for guess in sorted(guesses, key=cost) if prefers else guesses:
        by_idiom.setdefault(simplified(guess.text), guess)
    return list(by_idiom.values())


def _without_poor_probes(position: Position, ranked: list[Word], strategy: Strategy) -> list[Word]:
    """A probe has to do as well as the best guess that could win: by its cost, or else by its rank."""
    costs = {guess: cost_with_risk(position, guess) if strategy is search else at for at, guess in enumerate(ranked)}
    best_bet = min((costs[guess] for guess in ranked if position.chance(guess)), default=inf)
    return [guess for guess in ranked if position.chance(guess) or costs[guess] <= best_bet]


def figures(position: Position, guess: Word, strategy: Strategy) -> Suggestion:
    spread = position.spread(guess)
    return Suggestion(
        word=guess.text,
        pinyin=list(guess.reading),
        bits=round(spread.bits, 4),
        probability=position.chance(guess),
        expected_remaining=round(float(np.sum(spread.shares * spread.left)), 4),
        expected_guesses=round(expected_guesses(position, guess), 4) if strategy is search else None,
    )
