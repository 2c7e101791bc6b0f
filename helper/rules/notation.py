"""Reads and writes turns: `爱憎分明 0000 -000 1001 1102`, `爱0-11 憎0001 分0000 明0012`, `hint de2`, `crane 00120`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from etl.chinese.characters import HAN, INVISIBLE
from etl.chinese.syllables import Reading, narrowed, parse_reading
from etl.chinese.words import Word
from graphstore import InputError
from helper.rules.games import Game
from helper.rules.grammar import SEPARATORS, turns_in
from helper.rules.palettes import SIGNS, with_emoji
from helper.rules.turns import CYAN, Hint, Marks, MarksFrom, Turn

MAX_TURNS = 50

_WIN = re.compile(f"(?<![a-z])win(?![a-z0-9])|(?:(?<![{HAN}])|(?<=[{HAN}]{{4}}))猜中了?(?![{HAN}])", re.IGNORECASE)
_HINT_WORD = f"(?:(?<![a-z])hint(?![a-z])|(?<![{HAN}])提示(?![{SEPARATORS}]*[{HAN}]{{2}}))"
_GUESS = f"[{HAN}](?:[{HAN}]|[{SEPARATORS}]*[{re.escape(''.join(SIGNS))}]{{4}})"  # how one begins, whole or by tile
_HINT = re.compile(f"{_HINT_WORD}:?(.*?)(?={_GUESS}|{_HINT_WORD}|$)", re.IGNORECASE)
_AROUND_A_WORD = re.compile(rf"^[{SEPARATORS}]+|[{SEPARATORS}…~]{{0,9}}\??$")


class SeenTurn(str):
    """A turn's text that remembers where it was read, and the reading that was shown there."""

    reading: Reading
    marks_from: MarksFrom
    rules: str | None  # whose board it was, if that is known

    def __new__(
        cls, text: str, marks_from: MarksFrom = "screenshot", reading: Reading = (), rules: str | None = None
    ) -> Self:
        turn = super().__new__(cls, text)
        turn.marks_from, turn.reading, turn.rules = marks_from, reading, rules
        return turn


def write_marks(marks: Marks) -> str:
    return " ".join("".join("-" if mark is None else str(mark) for mark in group) for group in marks)


def write_turn(turn: Turn) -> str:
    return " ".join([turn.guess.text, *(turn.guess.reading if turn.reading_given else ()), write_marks(turn.marks)])


def write_game(turns: Sequence[Turn], hints: Sequence[Hint]) -> list[str]:
    """A text for each turn, and for each hint that has a place among them."""
    texts: list[str] = []
    for count in range(len(turns) + 1):
        texts += [f"hint {hint.text}" for hint in hints if hint.after == count]
        texts += [SeenTurn(write_turn(turn), turn.marks_from) for turn in turns[count : count + 1]]
    return texts


def parse_game(
    game: Game, texts: Iterable[str] | str, *, marks_optional: bool = False
) -> tuple[list[Turn], list[Hint]]:
    """Each text holds any number of whole turns and hints. A guess has a reading only where the player gave one.

    With `marks_optional` a guess may stand alone, and then has no marks.
    """
    texts = [texts] if isinstance(texts, str) else texts
    turns: list[Turn] = []
    hints: list[Hint] = []
    for raw in _rejoined(game, texts) if marks_optional else texts:
        for index, piece in enumerate(_HINT.split(_plain(raw))):
            if index % 2:
                hints.append(Hint(piece.strip(), len(turns)))
            else:
                found = _turns(game, piece, marks_optional)
                turns += [_as_seen(turn, raw) for turn in found] if isinstance(raw, SeenTurn) else found
    if len(turns) + len(hints) > MAX_TURNS:
        raise InputError(f"That is over {MAX_TURNS} turns. Give one game.", f"超过了 {MAX_TURNS} 轮，请只输入一局。")
    return turns, hints


def parse_turns(game: Game, texts: Iterable[str] | str) -> list[Turn]:
    return parse_game(game, texts)[0]


def parse_word(game: Game, raw: str) -> Word:
    """A guess or an answer alone, with its reading if one follows."""
    text = _AROUND_A_WORD.sub("", _plain(raw))
    if not game.has_readings:
        if re.fullmatch("[a-zA-Z]{5}", text):
            return Word(text.lower())
        raise InputError(
            f"{text!r} is not five letters. Type a word like crane.",
            f"{text!r} 不是五个字母，请输入像 crane 这样的单词。",
        )
    found = re.fullmatch(f"([{HAN}]{{4}})([^{HAN}]*)", re.sub(f"(?<=[{HAN}])[{SEPARATORS}]+(?=[{HAN}])", "", text))
    if found and (reading := parse_reading(found[2]) if found[2] else ()) is not None:
        return Word(found[1], reading)
    raise InputError(
        f"{text!r} is not four Chinese characters. Type 爱憎分明, or 爱憎分明 ai4 zeng1 fen1 ming2.",
        f"{text!r} 不是四个汉字。请输入 爱憎分明，或 爱憎分明 ai4 zeng1 fen1 ming2。",
    )


def _plain(text: str) -> str:
    return " ".join(with_emoji(INVISIBLE.sub("", narrowed(text))).split())


def _rejoined(game: Game, texts: Iterable[str]) -> list[str]:
    """A shell may have split a turn or a hint anywhere."""
    wholes: list[str] = []
    for text in texts:
        start = _AROUND_A_WORD.sub("", _plain(text))
        word = f"(?!猜中了?$)[{HAN}]" if game.has_readings else "[a-z]{5}"
        if wholes and _HINT.fullmatch(_plain(wholes[-1])):
            word = _GUESS
        begins = re.match(f"{word}|{_HINT_WORD}", start, re.IGNORECASE) and not set(start[: game.length]) <= set(SIGNS)
        if begins or not wholes:
            wholes.append(text)
        else:
            wholes[-1] += f" {text}"
    return wholes


def _turns(game: Game, text: str, marks_optional: bool) -> list[Turn]:
    if marks_optional:
        with suppress(InputError):
            word = parse_word(game, text)
            return [Turn(word, (), reading_given=bool(word.reading))]
    return turns_in(game, _WIN.sub(" " + str(CYAN) * game.length * len(game.groups), text.strip()))


def _as_seen(turn: Turn, seen: SeenTurn) -> Turn:
    if seen.reading:
        turn = replace(turn, guess=turn.guess.read_as(seen.reading), reading_given=True)
    return replace(turn, marks_from=seen.marks_from)
