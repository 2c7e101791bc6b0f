"""Turns the odds into a position that a strategy can play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from graphstore import Progress
from helper.advice.budget import A_GUESS, A_HARD_GUESS, TO_WEIGH_A_WORD
from helper.advice.position import Position, Strategy
from helper.advice.table import Table
from helper.clues.evidence import Evidence
from helper.odds.chances import Odds, odds_of
from helper.odds.prior import Weights, weights_of
from helper.rules.hard import demands_of
from helper.rules.turns import Turn

_MANY = 100  # candidates; past these, those far behind would only slow the search
_FAR_BEHIND = 0.02
_WORTH_A_BAR = 500  # candidates


@dataclass(frozen=True)
class Settings:
    """How advice is asked for."""

    prior: str
    hard: bool  # whether a guess must use what earlier ones found
    progress: Progress
    strategy: str | Strategy = "search"
    strict: bool = False
    any_word: bool = False  # drops the preference for familiar words

    @property
    def work(self) -> float:
        """That choosing one guess may take."""
        return A_HARD_GUESS if self.hard else A_GUESS


def start_position(evidence: Evidence, settings: Settings) -> Position:
    table = _whole_list(evidence, weights_of(evidence.game.rules, evidence.vocabulary, settings.prior))
    if evidence.clues:
        table = _narrowed(table, odds_of(evidence, settings.prior, strict=settings.strict))
    else:
        table = table.afresh()
    table.budget.left = settings.work - TO_WEIGH_A_WORD * table.possible
    position = under_demands(Position.of(table), evidence.turns, settings)
    return replace(position, progress=settings.progress) if len(position.candidates) > _WORTH_A_BAR else position


def under_demands(position: Position, turns: Sequence[Turn], settings: Settings) -> Position:
    """In hard mode, with what these turns ask of the next guess, and the tries that they leave."""
    if not settings.hard:
        return position
    demands = frozenset().union(*map(demands_of, turns))
    return replace(position, demands=demands, tries=max(0, position.table.game.rules.tries - len(turns)))


def _whole_list(evidence: Evidence, weights: Weights) -> Table:
    """Every legal guess, the likely answers first."""

    def build() -> Table:
        legal = list(filter(weights.is_legal, evidence.vocabulary.words()))
        priors, is_answer = np.array(list(map(weights.of, legal))), np.array(list(map(weights.is_an_answer, legal)))
        order = np.lexsort((-priors, ~is_answer))
        words = [legal[index] for index in order.tolist()]
        return Table(evidence.game, words, priors[order].tolist(), int(is_answer.sum()))

    return evidence.vocabulary.lately((evidence.game, "table", weights), build)


def _narrowed(table: Table, odds: Odds) -> Table:
    """Its candidates are the words in the running, and its probes are neither doubtful nor guessed before."""
    turns, running = odds.evidence.turns, odds.in_the_running()
    if len(running) > _MANY:
        least = min(_FAR_BEHIND * running[0].weight, running[_MANY].weight)
        running = [one for one in running if one.weight >= least]
    is_probe = ~table.where(odds.weights.doubts)
    is_probe[[table.numbers[turn.guess.text] for turn in turns if turn.guess.text in table.numbers]] = False
    answers = [(one.read_as, one.weight) for one in running]
    return table.with_answers(answers, np.flatnonzero(is_probe))
