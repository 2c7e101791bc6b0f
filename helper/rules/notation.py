"""Reads and writes turns: `爱憎分明 0000 -000 1001 1102`, `爱0-11 憎0001 分0000 明0012`, `crane 00120`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from etl.chinese.characters import HAN, INVISIBLE
from etl.chinese.syllables import Reading, narrowed, parse_reading
from etl.chinese.words import Word
from etl.errors import InputError
from graphstore.language import tr
from helper.rules.games import Game
from helper.rules.grammar import SEPARATORS, turns_in
from helper.rules.palettes import SIGNS, with_emoji
from helper.rules.turns import CYAN, Marks, MarksFrom, Turn

MAX_TURNS = 50

_WIN = re.compile("(?<![a-z])win(?![a-z0-9])", re.IGNORECASE)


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


def parse_turns(game: Game, texts: Iterable[str] | str) -> list[Turn]:
    """Each text holds any number of whole turns. A guess has a reading only where the player gave one."""
    turns: list[Turn] = []
    for raw in [texts] if isinstance(texts, str) else texts:
        text = " ".join(with_emoji(INVISIBLE.sub("", narrowed(raw))).split())
        text = _WIN.sub(" " + str(CYAN) * game.length * len(game.groups), text)
        found = turns_in(game, text)
        turns += [_as_seen(turn, raw) for turn in found] if isinstance(raw, SeenTurn) else found
    if len(turns) > MAX_TURNS:
        raise InputError(
            tr(f"That is over {MAX_TURNS} turns. Give one game.", f"超过了 {MAX_TURNS} 轮，请只输入一局。")
        )
    return turns


def parse_guesses(game: Game, texts: Iterable[str]) -> list[Turn]:
    """Turns, and guesses alone, which get no marks. A shell may have split a turn anywhere."""
    wholes: list[str] = []
    for text in texts:
        start = narrowed(text).strip()[: game.length]
        is_word = re.match(f"[{HAN}]" if game.has_readings else "[a-zA-Z]{5}", start) and not set(start) <= set(SIGNS)
        if is_word or not wholes:
            wholes.append(text)
        else:
            wholes[-1] += f" {text}"
    turns = []
    for text in wholes:
        try:
            word = parse_word(game, text)
            turns.append(Turn(word, (), reading_given=bool(word.reading)))
        except InputError:
            turns += parse_turns(game, [text])
    return turns


def parse_word(game: Game, raw: str) -> Word:
    """A guess or an answer alone, with its reading if one follows."""
    text = INVISIBLE.sub("", narrowed(raw)).strip()
    if not game.has_readings:
        if re.fullmatch("[a-zA-Z]{5}", text):
            return Word(text.lower())
        raise InputError(
            tr(
                f"{text!r} is not five letters. Type a word like crane.",
                f"{text!r} 不是五个字母，请输入像 crane 这样的单词。",
            )
        )
    found = re.fullmatch(f"([{HAN}]{{4}})([^{HAN}]*)", re.sub(f"(?<=[{HAN}])[{SEPARATORS}]+(?=[{HAN}])", "", text))
    if found and (reading := parse_reading(found[2]) if found[2] else ()) is not None:
        return Word(found[1], reading)
    raise InputError(
        tr(
            f"{text!r} is not four Chinese characters. Type 爱憎分明, or 爱憎分明 ai4 zeng1 fen1 ming2.",
            f"{text!r} 不是四个汉字。请输入 爱憎分明，或 爱憎分明 ai4 zeng1 fen1 ming2。",
        )
    )


def _as_seen(turn: Turn, seen: SeenTurn) -> Turn:
    if seen.reading:
        turn = replace(turn, guess=turn.guess.read_as(seen.reading), reading_given=True)
    return replace(turn, marks_from=seen.marks_from)
