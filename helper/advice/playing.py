"""Plays answers to the end, with true marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from etl.chinese.words import Word
from graphstore import Progress, tr
from helper.advice.position import Position, Strategy

Guesses = tuple[Word, ...]
"""Those of one game. The last is its answer."""


def play_all(
    start: Position, strategy: Strategy, opener: Word, answers: Sequence[int], progress: Progress
) -> list[Guesses]:
    usual = frozenset(answers).intersection(start.candidates)
    unusual = (_play_unusual(start, strategy, opener, answer) for answer in answers if answer not in usual)
    step, games = tr("Playing", "对局"), []
    for game in chain(play_out(start, strategy, opener, usual), unusual):
        games.append(game)
        if len(games) % 100 == 0 or len(games) == len(answers):
            progress(step, len(games), len(answers))
    return games


def play_out(
    position: Position, strategy: Strategy, opener: Word, answers: frozenset[int] | None = None
) -> Iterator[Guesses]:
    """Games share their guesses until their colours differ."""
    answers = frozenset(position.candidates) if answers is None else answers
    pending: list[tuple[Position, Guesses]] = [(position, ())]
    while pending:
        position, earlier = pending.pop()
        guess = strategy(position, 1)[0] if earlier else opener
        guesses, winner = (*earlier, guess), position.table.number(guess, position.candidates)
        if winner in answers:
            yield guesses
        if len(position.candidates) > 1 or winner is None:
            outcomes = position.outcomes(guess)
            pending += [(outcome, guesses) for outcome in outcomes if not answers.isdisjoint(outcome.candidates)]


def _play_unusual(usual: Position, strategy: Strategy, opener: Word, answer: int) -> Guesses:
    """An answer outside the starting candidates: play on those while any fits, and then on the full list."""
    table = usual.table
    position, guesses = replace(usual, candidates=tuple(range(len(table.words)))), [opener]
    while guesses[-1].text != table.words[answer].text:
        position = next(outcome for outcome in position.outcomes(guesses[-1]) if answer in outcome.candidates)
        likely = tuple(number for number in position.candidates if number < table.possible)
        guesses += strategy(replace(position, candidates=likely or position.candidates), 1)
    return tuple(guesses)
