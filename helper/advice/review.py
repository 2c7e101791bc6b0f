"""Puts figures on a guess after it was played."""

from math import log2

import numpy as np

from etl.chinese.words import Word
from graphstore.language import tr
from helper.advice.position import Position
from helper.advice.search import expected_guesses
from helper.odds.near import wrong_marks
from helper.results import ReviewedGuess, Suggestion
from helper.rules.games import Game
from helper.rules.notation import write_marks
from helper.rules.scorer import fits, score
from helper.rules.turns import Turn

_SAME = 1e-9  # of a chance


def reviewed(position: Position, turn: Turn, best: Suggestion, *, won: bool, counts: tuple[int, int]) -> ReviewedGuess:
    """`counts` are those of the candidates before and after."""
    guess = turn.guess
    kept = position.chance(guess) if won else _share_that_fits(position, turn)
    guesses_lost = 0.0
    if guess.text != best.word and best.expected_guesses is not None:
        guesses_lost = expected_guesses(position, guess) - best.expected_guesses
    return ReviewedGuess(
        word=guess.text,
        marks=write_marks(turn.marks),
        before=counts[0],
        after=counts[1],
        bits_expected=round(position.bits(guess), 4),
        bits_gained=round(-log2(kept), 4) if 0 < kept < 1 else 0.0,
        skill=round(100 * min(1.0, max(0.0, 1 - guesses_lost))),
        luck=_luck(position, guess, kept, won=won) if kept else 0,
        best=best.word,
    )


def misfits(game: Game, turns: list[Turn], answer: Word) -> list[str]:
    """A notice for each turn whose colours the answer would not give."""
    return [
        tr(
            f"The answer {answer.text} does not fit the colours of guess {number}, {turn.guess.text}: "
            f"it gives {marks}. A mark may be mistyped, or the game may read a character otherwise.",
            f"答案“{answer.text}”与第 {number} 次猜测“{turn.guess.text}”的颜色不符，按它应是 {marks}。"
            "可能是标记输错了，或游戏对某个字的读音不同。",
        )
        for number, turn in enumerate(turns, 1)
        if not fits(game, turn, answer) and (marks := write_marks(score(game, turn.guess, answer)))
    ]


def _share_that_fits(position: Position, turn: Turn) -> float:
    table = position.table
    answers = table.packed.answers.take(position.answers, axis=2)
    fitting = ~wrong_marks(table.packer, turn, table.packer.guesses([turn.guess]), answers).any(axis=0)
    return float(np.sum(table.weight_array[position.answers[fitting]])) / position.weight


def _luck(position: Position, guess: Word, kept: float, *, won: bool) -> int:
    """The chance of an outcome that would have told less. One that tells as much counts half, unless this one won."""

    def worse(share: float, left: int) -> float:
        if abs(share - kept) > _SAME:
            return share > kept
        return 1 if won and left else 0.5

    return round(100 * sum(share * worse(share, left) for share, left in position.shares(guess)))
