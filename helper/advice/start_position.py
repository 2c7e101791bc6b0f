"""Turns the odds into a position that a strategy can play."""

from dataclasses import replace

import numpy as np

from helper.advice.position import Position
from helper.advice.table import Table
from helper.clues.evidence import Evidence
from helper.odds.chances import Odds
from helper.odds.prior import Weights
from helper.rules.hard import demands_of

_MANY = 100  # candidates; past these, those far behind would only slow the search
_FAR_BEHIND = 0.02


def table_of(evidence: Evidence, weights: Weights) -> Table:
    """Every legal guess, the likely answers first."""

    def build() -> Table:
        legal = list(filter(weights.is_legal, evidence.vocabulary.words()))
        priors, is_answer = np.array(list(map(weights.of, legal))), np.array(list(map(weights.is_an_answer, legal)))
        order = np.lexsort((-priors, ~is_answer))
        words = [legal[index] for index in order.tolist()]
        return Table(evidence.game, words, priors[order].tolist(), int(is_answer.sum()))

    return evidence.vocabulary.once((evidence.game, "table", weights), build)


def opening(evidence: Evidence, weights: Weights, *, hard: bool) -> Position:
    start = Position.of(table_of(evidence, weights))
    return _under_hard_mode(start, evidence) if hard else start


def position_of(odds: Odds, *, hard: bool) -> Position:
    """Its candidates are the words in the running, and its probes are neither doubtful nor guessed before."""
    evidence, table = odds.evidence, table_of(odds.evidence, odds.weights)
    running = odds.in_the_running()
    if len(running) > _MANY:
        least = min(_FAR_BEHIND * running[0].probability, running[_MANY].probability)
        running = [chance for chance in running if chance.probability >= least]
    is_probe = ~table.where(odds.weights.doubts)
    is_probe[[table.numbers[turn.guess.text] for turn in evidence.turns if turn.guess.text in table.numbers]] = False
    answers = [(chance.read_as, chance.probability) for chance in running]
    position = Position.of(table.with_answers(answers, np.flatnonzero(is_probe)))
    return _under_hard_mode(position, evidence) if hard else position


def _under_hard_mode(position: Position, evidence: Evidence) -> Position:
    demands = frozenset().union(*map(demands_of, evidence.turns))
    return replace(position, demands=demands, tries=max(0, evidence.game.rules.tries - len(evidence.turns)))
