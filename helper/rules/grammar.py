"""The grammar of turns: takes a line apart, and points at what is wrong with it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.cells import cell_len

from etl.chinese.characters import HAN
from etl.chinese.syllables import Reading, parse_reading, parse_sound
from etl.chinese.words import Word
from graphstore import InputError, tr
from helper.rules.games import BOT, Game
from helper.rules.palettes import SIGNS
from helper.rules.turns import CYAN, ORANGE, Mark, Marks, Turn

SEPARATORS = r"\s,/\\|;:.=+!、。·()\[\]【】《》「」\"'“”‘’"
_IDIOM_TOKEN = re.compile(f"[{HAN}]+|(?:[^{HAN}{SEPARATORS}]|(?<=[uU]):)+")
_ENGLISH_TOKEN = re.compile(f"[a-zA-Z]+(?<![0-9][a-zA-Z])(?=[^a-zA-Z{SEPARATORS}]{{5}})|[^{SEPARATORS}]+")


class OtherMode(InputError):
    """The turn is written for another input mode."""

    def __init__(self, message: str, mode: str) -> None:
        cure = tr(f"\nChoose --mode {mode} or --rules bot.", f"\n请选择 --mode {mode} 或 --rules bot。")
        super().__init__(message, terminal=cure)
        self.mode = mode


@dataclass(frozen=True)
class _Token:
    text: str
    start: int

    @property
    def is_han(self) -> bool:
        return re.match(f"[{HAN}]", self.text) is not None


class _Typo(Exception):
    """What is wrong, and the tokens to point at."""

    def __init__(self, problem: str, *tokens: _Token, mode: str = "") -> None:
        self.mode = mode
        self.problem, self.start, self.end = problem, tokens[0].start, tokens[-1].start + len(tokens[-1].text)


def turns_in(game: Game, text: str) -> list[Turn]:
    try:
        return list(_idiom_turns(game, text) if game.has_readings else _english_turns(game, text))
    except _Typo as typo:
        message = _pointing(game, text, typo)
        raise OtherMode(message, typo.mode) if typo.mode else InputError(message) from None


def _idiom_turns(game: Game, text: str) -> Iterator[Turn]:
    runs: list[list[_Token]] = []  # each run of characters, with what follows it
    for token in _tokens(_IDIOM_TOKEN, text):
        if token.is_han and runs and len(runs[-1]) == 1 and len(runs[-1][0].text + token.text) <= game.length:
            runs[-1] = [_Token(runs[-1][0].text + token.text, runs[-1][0].start)]  # 爱憎 分明
        elif token.is_han:
            runs.append([token])
        elif runs:
            runs[-1].append(token)
        else:
            raise _Typo(
                tr("A turn begins with the four characters of the guess", "每一轮都应以所猜的四个汉字开头"), token
            )
    while runs:
        tiles = runs[: game.length]
        if len(tiles) == game.length and all(len(tile[0].text) == 1 for tile in tiles):
            by_tile = [_tile_marks(game, *tile) for tile in tiles]
            yield Turn(Word("".join(tile[0].text for tile in tiles)), tuple(zip(*by_tile, strict=True)))
            del runs[: game.length]
        else:
            yield _whole_turn(game, *runs.pop(0))


def _whole_turn(game: Game, guess: _Token, *rest: _Token) -> Turn:
    if (count := len(guess.text)) != game.length:
        raise _Typo(tr(f"A guess has four characters, not {count}", f"所猜的词应为四个汉字，这里是 {count} 个"), guess)
    spoken = 0
    while spoken < len(rest) and _is_spoken(game, rest[spoken].text):
        spoken += 1
    reading = _reading(rest[:spoken]) if spoken else ()
    count = _groups_written(game, rest[spoken:], game.length)
    marks = _groups(game, guess, list(rest[spoken:]), count, game.length)
    marks += ((None,) * game.length,) * (len(game.groups) - count)
    return Turn(Word(guess.text, reading), marks, reading_given=bool(reading))


def _tile_marks(game: Game, character: _Token, *rest: _Token) -> tuple[Mark, ...]:
    count = _groups_written(game, rest, 1)
    return _groups(game, character, list(rest), 1, count)[0] + (None,) * (len(game.groups) - count)


def _groups_written(game: Game, tokens: Iterable[_Token], size: int) -> int:
    """All of the game's, unless the optional ones are left out."""
    needed = len(game.groups) - game.mode.optional_groups
    return len(game.groups) if sum(len(token.text) for token in tokens) >= (needed + 1) * size else needed


def _is_spoken(game: Game, text: str) -> bool:
    """Syllables have a vowel or zhuyin, which marks never do; `0o00` is a typo among the marks."""
    signs = game.rules.palette.signs
    if all(sign in signs for sign in text) or not (text[0].isalpha() or text[0] == "˙"):
        return False
    return bool(parse_sound(text)) or sum(sign not in signs for sign in text) > 1


def _reading(tokens: tuple[_Token, ...]) -> Reading:
    if reading := parse_reading(" ".join(token.text for token in tokens)):
        return reading
    problem = tr(
        "A reading is four syllables with their tones, like yi1 fan2 feng1 shun4",
        "读音应是四个带声调的音节，例如 yi1 fan2 feng1 shun4",
    )
    raise _Typo(problem, *([token for token in tokens if not parse_sound(token.text)][:1] or tokens))


def _english_turns(game: Game, text: str) -> Iterator[Turn]:
    tokens = _tokens(_ENGLISH_TOKEN, text)
    while tokens:
        guess, *tokens = tokens
        if not re.fullmatch("[a-zA-Z]{5}", guess.text):
            raise _Typo(tr("A guess is five letters", "所猜的词应为五个字母"), guess)
        taken = 1
        while taken < len(tokens) and all(sign in game.rules.palette.signs for sign in tokens[taken].text):
            taken += 1
        yield Turn(Word(guess.text.lower()), _groups(game, guess, tokens[:taken], 1, game.length))
        del tokens[:taken]


def _tokens(pattern: re.Pattern[str], text: str) -> list[_Token]:
    tokens = [_Token(found[0], found.start()) for found in pattern.finditer(text)]
    for token in tokens:
        # Unknown options reach us as text, because a group of marks may begin with dashes too.
        if re.match("--[a-z]", token.text) and not all(sign in SIGNS for sign in token.text):
            raise _Typo(
                tr("That is no word or marks, and there is no such option", "这不是词或标记，也没有这个选项"), token
            )
    return tokens


def _groups(game: Game, guess: _Token, tokens: list[_Token], count: int, size: int) -> Marks:
    """`count` groups of `size` marks: written apart, run together, or one by one."""
    runs = [_marks(game, token, size) for token in tokens]
    marks = [mark for run in runs for mark in run]
    if any(len(run) > 1 for run in runs):
        for token, run in zip(tokens, runs, strict=True):
            if len(run) % size and len(runs) > 1:
                english = f"This group has {len(run)} marks, not {size}; type - where there is no colour"
                raise _Typo(tr(english, f"这一组有 {len(run)} 个标记，应为 {size} 个；没有颜色的位置请写 -"), token)
    if len(marks) != count * size:
        problem = tr(
            f"{guess.text} needs {count * size} marks, not {len(marks)}",
            f"“{guess.text}”需要 {count * size} 个标记，这里是 {len(marks)} 个",
        )
        modes = [mode.name for mode in game.rules.modes if len(Game(game.rules, mode).groups) * size == len(marks)]
        if modes and count > 1:
            problem += tr(f"; that is a turn in {modes[0]} mode", f"；这是 {modes[0]} 模式的写法")
            if len(BOT.groups) * size == len(marks):
                problem += tr(", or the chat bot's", "，或聊天机器人的写法")
            raise _Typo(problem, *tokens, mode=modes[0])
        raise _Typo(problem, *(tokens or [guess]))
    return tuple(tuple(marks[start : start + size]) for start in range(0, len(marks), size))


def _marks(game: Game, token: _Token, size: int) -> list[Mark]:
    palette = game.rules.palette
    for offset, sign in enumerate(token.text):
        if sign not in palette.signs:
            right, elsewhere = palette.name(CYAN), palette.name(ORANGE)
            problem = tr(
                f"{sign!r} is not a mark; type 2 for {right}, 1 for {elsewhere}, 0 for grey or - for unknown",
                f"{sign!r} 不是标记；请写 2 {right}、1 {elsewhere}、0 灰色或 - 未知",
            )
            raise _Typo(problem, _Token(sign, token.start + offset))
    # A Chinese keyboard types two dashes for one underscore.
    text = token.text.replace("——", "-") if len(token.text) % size else token.text
    return [palette.signs[sign] for sign in text]


def _pointing(game: Game, text: str, typo: _Typo) -> str:
    before, at, after = text[: typo.start][-40:], text[typo.start : typo.end][:60], text[typo.end :][:20]
    line = "".join(sign if sign.isprintable() else "?" for sign in before + at + after)
    arrows = " " * cell_len(line[: len(before)]) + "^" * max(cell_len(at), 1)
    return f"{typo.problem}{tr(':', '：')}\n  {line}\n  {arrows}\n{tr('Example: ', '示例：')}{game.mode.example}"
