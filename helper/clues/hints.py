"""The game's hint as clues."""

import re
from collections.abc import Iterator, Sequence

from etl.chinese.characters import HAN
from etl.chinese.syllables import narrowed, parse_sound
from etl.errors import InputError
from graphstore.language import tr
from helper.clues.clue import Clue
from helper.clues.conditions import is_han
from helper.rules.games import Game
from helper.rules.layers import SOUND, SYLLABLE, Layer, symbols_of
from helper.rules.turns import Turn

_BOARD_EXAMPLE = "?/j/?/1 世/sh/i/4 ?/?/?/? ?/?/u/?"
_HIDDEN, _NONE = "?", "-"


def hint_clues(game: Game, hint: str | None, turns: Sequence[Turn] = ()) -> list[Clue]:
    """A syllable, a character, or both, at no position; or the chat bot's row of tiles."""
    if hint and not game.has_readings:
        raise InputError(tr("Wordle has no hints. Leave it out.", "Wordle 没有提示功能，请去掉提示。"))
    if hint and narrowed(hint).count("/") > game.length:
        return list(_board_clues(game, hint, turns))
    pieces = re.findall(rf"[{HAN}]|[^{HAN}\s,、/()]+", narrowed(hint or ""))
    clues = [clue for piece in pieces if (clue := _anywhere(game, piece))]
    if len({clue.layer.spoken for clue in clues}) < len(pieces) or (hint and hint.strip() and not pieces):
        raise InputError(
            tr(
                f"The hint {hint!r} is not one syllable or one character. Type it as de2, dé, ㄉㄜˊ or 得.",
                f"提示 {hint!r} 不是一个音节或一个汉字。请写成 de2、dé、ㄉㄜˊ 或 得。",
            )
        )
    return clues


def _anywhere(game: Game, text: str) -> Clue | None:
    """Pinyin without a tone stands for any tone: it may be neutral, or the player may have left it out."""
    written, everywhere = game.layers[0], tuple(range(game.length))
    if is_han(text):
        return Clue(written, written.tile(text)[0], everywhere)
    parsed = parse_sound(text)
    return parsed and Clue(SYLLABLE if parsed[1] else SOUND, "".join(parsed), everywhere)


def _board_clues(game: Game, hint: str, turns: Sequence[Turn]) -> Iterator[Clue]:
    """The row shows, in the answer's own positions, every symbol that had been guessed, and hides the others."""
    shown = _board(game, hint)
    guessed = _guessed_by_then(shown, turns)
    for layer, symbols in shown.items():
        for position, symbol in enumerate(symbols):
            if symbol not in (_HIDDEN, _NONE):
                yield Clue(layer, symbol, (position,))
            else:
                barred = guessed[layer] if symbol == _HIDDEN else symbols_of(layer)
                yield from (Clue(layer, other, (position,), least=0, most=0) for other in sorted(barred - {"", _NONE}))


def _board(game: Game, hint: str) -> dict[Layer, tuple[str, ...]]:
    layers = [layer for layer in game.layers if layer is not SOUND]
    texts = narrowed(hint).lower().replace("ü", "v").split()
    tiles = [re.sub("/-$", "/0", text).split("/") for text in texts]  # the neutral tone shows as nothing
    if game.rules.borrows:
        raise InputError(
            tr("That is the chat bot's hint. Add --rules bot.", "这是聊天机器人的提示，请加上 --rules bot。")
        )
    if len(tiles) == game.length and all(len(tile) == len(layers) for tile in tiles):
        shown = dict(zip(layers, zip(*tiles, strict=True), strict=True))
        if all(_can_show(layer, symbol) for layer, symbols in shown.items() for symbol in symbols):
            return shown
    raise InputError(
        tr(
            f"The hint {hint!r} is not four tiles of character/initial/final/tone. Type it as {_BOARD_EXAMPLE}.",
            f"提示 {hint!r} 应为四组“字/声母/韵母/声调”。请写成 {_BOARD_EXAMPLE}。",
        )
    )


def _can_show(layer: Layer, symbol: str) -> bool:
    if symbol == _HIDDEN:
        return True
    return ("" if symbol == _NONE else symbol) in symbols_of(layer) if layer.spoken else is_han(symbol)


def _guessed_by_then(shown: dict[Layer, tuple[str, ...]], turns: Sequence[Turn]) -> dict[Layer, set[str]]:
    """Guesses may have followed the hint, so only as many count as it takes to account for what it shows."""
    visible = {layer: set(symbols) - {_HIDDEN, _NONE} for layer, symbols in shown.items()}
    guessed: dict[Layer, set[str]] = {layer: set() for layer in shown}
    remaining = iter(turns)
    while not all(visible[layer] <= guessed[layer] for layer in shown):
        if (turn := next(remaining, None)) is None:
            return visible
        for layer in shown:
            guessed[layer] |= {symbol for tile in layer.tiles(turn.guess) for symbol in tile}
    return guessed
