"""Puts figures on each guess of a game after it was played."""

from collections.abc import Iterable
from dataclasses import replace
from math import log2

import numpy as np

from etl.chinese.words import Word
from etl.errors import InputError
from graphstore.language import tr
from helper.advice.position import Position, Spread
from helper.advice.search import expected_guesses
from helper.advice.start_position import Settings, start_position
from helper.advice.suggestions import suggest
from helper.clues.evidence import Evidence
from helper.odds.near import wrong_marks
from helper.odds.notices import guess_notices
from helper.results import Review, ReviewedGuess, Suggestion
from helper.rules.games import Game
from helper.rules.notation import parse_guesses, parse_word, write_marks
from helper.rules.scorer import fits, score
from helper.rules.turns import Turn
from helper.rules.vocabulary import Vocabulary

_SAME = 1e-9  # of a chance


def review(evidence: Evidence, answer: str, guesses: Iterable[str], hint: str | None, settings: Settings) -> Review:
    """`evidence` holds the hint, and no turn."""
    game = evidence.game
    target, turns = _played(game, evidence.vocabulary, answer, guesses)
    if not all(clue.holds_for(game.as_answer(target)) for clue in evidence.hints):
        raise InputError(
            tr(f"The hint {hint} is not in {answer}. Check both.", f"“{answer}”里没有提示 {hint}，请核对。")
        )
    rows: list[ReviewedGuess] = []
    for turn in turns:
        before, evidence, won = evidence, evidence.then(turn), turn.guess.text == target.text
        position = start_position(before, settings)
        if not position.candidates:
            break
        counts = _count(before, settings), 1 if won else _count(evidence, settings)
        rows.append(_reviewed(position, turn, suggest(before, settings, 1)[0], won, counts))
    solved = any(turn.guess.text == target.text for turn in turns)
    return Review(target.text, solved, rows, [*guess_notices(evidence, settings.hard), *_misfits(game, turns, target)])


def _played(game: Game, vocabulary: Vocabulary, answer: str, guesses: Iterable[str]) -> tuple[Word, list[Turn]]:
    """The answer, and the turns up to the one that won. Marks that were not given are those that it gives."""
    typed, given = parse_word(game, answer), parse_guesses(game, guesses)
    target, *words = vocabulary.read([typed, *(turn.guess for turn in given)], game.rules.read)
    [listed] = vocabulary.listed([typed.text])
    if not (listed or any(turn.is_won and turn.guess.text == typed.text for turn in given)):
        cure = tr("Add it with `etl load --add FILE`.", "可以用 `etl load --add 文件` 添加。")
        if not game.has_readings:
            cure = tr("Check its spelling.", "请检查拼写。")
        raise InputError(
            tr(f"The answer {typed.text} is not in the list. {cure}", f"答案“{typed.text}”不在词表里。{cure}")
        )
    target = Word(listed.text if listed else target.text, target.reading)
    turns = []
    for turn, guess in zip(given, words, strict=True):
        turns.append(replace(turn, guess=guess, marks=turn.marks or score(game, guess, target)))
        if guess.text == target.text:
            break
    return target, turns


def _count(evidence: Evidence, settings: Settings) -> int:
    if evidence.clues or evidence.game.rules.answers_only:
        return len(evidence.fitting())
    return len(start_position(evidence, settings).table.words)


def _reviewed(position: Position, turn: Turn, best: Suggestion, won: bool, counts: tuple[int, int]) -> ReviewedGuess:
    """`counts` are those of the candidates before and after."""
    guess, spread = turn.guess, position.spread(turn.guess)
    kept = position.chance(guess) if won else _share_that_fits(position, turn)
    guesses_lost = 0.0
    if guess.text != best.word and best.expected_guesses is not None:
        guesses_lost = expected_guesses(position, guess) - best.expected_guesses
    return ReviewedGuess(
        word=guess.text,
        marks=write_marks(turn.marks),
        before=counts[0],
        after=counts[1],
        bits_expected=round(spread.bits, 4),
        bits_gained=round(-log2(kept), 4) if 0 < kept < 1 else 0.0,
        skill=round(100 * min(1.0, max(0.0, 1 - guesses_lost))),
        luck=_luck(spread, kept, won=won) if kept else 0,
        best=best.word,
    )


def _misfits(game: Game, turns: list[Turn], answer: Word) -> list[str]:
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


def _luck(spread: Spread, kept: float, *, won: bool) -> int:
    """The chance of an outcome that would have told less. One that tells as much counts half, unless this one won."""

    def worse(share: float, left: int) -> float:
        if abs(share - kept) > _SAME:
            return share > kept
        return 1 if won and left else 0.5

    return round(
        100
        * sum(
            share * worse(share, left) for share, left in zip(spread.shares.tolist(), spread.left.tolist(), strict=True)
        )
    )
