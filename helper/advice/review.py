"""Puts figures on each guess of a game after it was played."""

from collections.abc import Iterator
from dataclasses import replace
from math import log2

import numpy as np

from etl.chinese.words import Word
from graphstore import InputError, tr
from helper.advice.budget import THE_OPENERS, TO_WEIGH_A_TURN, TO_WEIGH_A_WORD
from helper.advice.position import Position, Spread
from helper.advice.search import BREADTH, expected_guesses, search
from helper.advice.start_position import Settings, start_position, under_demands
from helper.advice.suggestions import figures, next_guesses, suggest
from helper.clues.clue import Clue
from helper.clues.evidence import Evidence
from helper.clues.hints import hint_clues
from helper.odds.chances import odds_of
from helper.odds.notices import guess_notices
from helper.odds.prior import Weights, weights_of
from helper.results import Review, ReviewedGuess, Suggestion
from helper.rules.games import Game
from helper.rules.notation import parse_word, write_marks
from helper.rules.scorer import fits, score
from helper.rules.turns import Hint, Turn
from helper.rules.vocabulary import Vocabulary

_SAME = 1e-9  # of a chance
_GUESSES_IN_FULL = 2  # a review may take the work of so many suggestions


def review(start: Evidence, answer: str, given: list[Turn], hints: list[Hint], settings: Settings) -> Review:
    """`start` is the empty game. A hint that has no place among the turns is taken to come before the last."""
    game = start.game
    target, turns = _played(game, start.vocabulary, answer, given)
    whole = Evidence(game, start.vocabulary, turns, hints)
    placed = [replace(hint, after=max(len(turns) - 1, 0)) if hint.after is None else hint for hint in whole.hints]
    for hint in placed:
        if not all(clue.holds_for(game.as_answer(target)) for clue in hint_clues(game, hint, turns)):
            text = hint.text
            raise InputError(
                f"The hint {text} is not in {answer}. Check both.", f"“{answer}”里没有提示 {text}，请核对。"
            )
    rows = list(_rated(start, target, turns, placed, settings))
    notices = [*guess_notices(whole, settings.hard), *_misfits(game, turns, target)]
    if placed != whole.hints and len(turns) > 1:
        notices.append(
            tr(
                "The hint has no place among the guesses, so it is counted as known only for the last.",
                "不知道提示是在哪一次猜测之前看的，因此只在最后一次猜测时算作已知。",
            )
        )
    return Review(target.text, any(turn.guess.text == target.text for turn in turns), rows, notices)


def _played(game: Game, vocabulary: Vocabulary, answer: str, given: list[Turn]) -> tuple[Word, list[Turn]]:
    """The answer, and the turns up to the one that won. Marks that were not given are those that it gives."""
    typed = parse_word(game, answer)
    target, *words = vocabulary.read([typed, *(turn.guess for turn in given)], game.rules.read)
    [listed] = vocabulary.listed([typed.text])
    if not (listed or any(turn.is_won and turn.guess.text == typed.text for turn in given)):
        raise InputError(
            f"The answer {typed.text} is not in the list. Check its spelling.",
            f"答案“{typed.text}”不在词表里，请检查写法。",
            terminal=tr("`etl load --add FILE` adds idioms.", "`etl load --add 文件` 可添加成语。") * game.has_readings,
        )
    target = Word(listed.text if listed else target.text, target.reading)
    turns = []
    for turn, guess in zip(given, words, strict=True):
        turns.append(replace(turn, guess=guess, marks=turn.marks or score(game, guess, target)))
        if guess.text == target.text:
            break
    return target, turns


def _rated(
    start: Evidence, answer: Word, turns: list[Turn], hints: list[Hint], settings: Settings
) -> Iterator[ReviewedGuess]:
    """Once the budget is spent, a position is not weighed anew: it is what the colours leave of the one before."""
    game, position, left = start.game, start_position(start, settings), _GUESSES_IN_FULL * settings.work
    fitting = _every_candidate(position, weights_of(game.rules, start.vocabulary, settings.prior), settings)
    for count, turn in enumerate(turns):
        taken = [hint for hint in hints if hint.after == count]
        clues = [clue for hint in taken for clue in hint_clues(game, hint, turns)]
        if left > 0:
            before = Evidence(game, start.vocabulary, turns[:count], [h for h in hints if (h.after or 0) <= count])
            position = start_position(before, settings)
        else:
            narrowed = _meeting(_fitting(position, turns[count - 1]), clues)
            position = under_demands(narrowed if narrowed.candidates else position, turns[:count], settings)
        if not position.candidates:
            return
        work = position.table.budget.left = min(left, settings.work) if count else THE_OPENERS / BREADTH
        best = _best(before, position, settings) if left > 0 else figures(position, search(position, 1)[0], search)
        fitted, won = _meeting(fitting, clues), turn.guess.text == answer.text
        fitting = _fitting(fitted, turn)
        row = _reviewed(position, turn, best, won, (len(fitted.candidates), 1 if won else len(fitting.candidates)))
        yield replace(row, hint=" ".join(hint.text for hint in taken) or None)
        left -= work - position.table.budget.left if count else 0  # the first guess has an opener's share
        left -= TO_WEIGH_A_TURN * count + TO_WEIGH_A_WORD * row.after


def _best(evidence: Evidence, position: Position, settings: Settings) -> Suggestion:
    if not evidence.clues:
        return suggest(evidence, settings, 1)[0]
    return next_guesses(position, odds_of(evidence, settings.prior, strict=settings.strict), settings, BREADTH)[0]


def _every_candidate(start: Position, weights: Weights, settings: Settings) -> Position:
    table = start.table
    numbers = start.answers if table.game.rules.answers_only else table.everything
    counted = numbers[~table.where(weights.doubts)[numbers]] if settings.strict else numbers
    return Position(table, tuple(counted.tolist()))


def _meeting(position: Position, clues: list[Clue]) -> Position:
    table = position.table
    for clue in clues:
        met = (number for number in position.candidates if clue.holds_for(table.game.as_answer(table.words[number])))
        position = replace(position, candidates=tuple(met))
    return position


def _fitting(position: Position, turn: Turn) -> Position:
    packed = position.table.packed
    is_off = packed.packer.wrong_marks(turn, packed.answers.take(position.answers, axis=2)).any(axis=0)
    return replace(position, candidates=tuple(position.answers[~is_off].tolist()))


def _reviewed(position: Position, turn: Turn, best: Suggestion, won: bool, counts: tuple[int, int]) -> ReviewedGuess:
    """`counts` are those of the candidates before and after."""
    guess, spread = turn.guess, position.spread(turn.guess)
    kept = position.chance(guess) if won else _fitting(position, turn).weight / position.weight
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


def _luck(spread: Spread, kept: float, *, won: bool) -> int:
    """The chance of an outcome that would have told less. One that tells as much counts half, unless this one won."""
    even = np.where(won & (spread.left > 0), 1, 0.5)
    worse = np.where(np.abs(spread.shares - kept) > _SAME, spread.shares > kept, even)
    return round(100 * float(sum((spread.shares * worse).tolist())))
