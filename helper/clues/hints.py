"""The game's hint as clues."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from etl.chinese.characters import HAN, INVISIBLE
from etl.chinese.syllables import SOUNDS, narrowed
from graphstore import InputError, tr
from helper.clues.clue import Clue
from helper.clues.conditions import is_han, syllable_in
from helper.rules.games import Game
from helper.rules.layers import SOGOU, SOUND, SYLLABLE, XIAOHE, Layer, symbols_of
from helper.rules.turns import Hint, Turn

_BOARD_EXAMPLE = "?/j/?/1 世/sh/i/4 ?/?/?/? ?/?/u/?"
_HIDDEN, _NONE = "?", "-"
_TONE_DIGITS = str.maketrans("\u0304\u0301\u030c\u0300ˉˊˇˋ5ı", "123412340i")


def plain_hint(game: Game, hint: Hint) -> Hint:
    """Written so that it means the same in every input mode: `得 de2`, or `ju1/jun1` for keys that stand for either."""
    text = INVISIBLE.sub("", narrowed(hint.text)).strip()
    if not game.has_readings:
        raise InputError("Wordle has no hints. Leave it out.", "Wordle 没有提示功能，请去掉提示。")
    if text.count("/") > game.length:
        return replace(hint, text=" ".join(text.split()))
    characters = re.findall(f"[{HAN}]", text)
    spellings = re.sub(rf"[{HAN}\s,、。.!?()“”\"「」]", "", text).strip("/")
    syllables = [_syllables(game, spelling) for spelling in spellings.split("/") if spellings]
    sounds = sorted({syllable for some in syllables for syllable in some})
    if not (characters or sounds) or len(characters) > 1 or not all(syllables) or not _look_alike(sounds):
        raise InputError(
            f"The hint {hint.text!r} is not one syllable or one character. Type it as de2, dé, ㄉㄜˊ or 得.",
            f"提示 {hint.text!r} 不是一个音节或一个汉字。请写成 de2、dé、ㄉㄜˊ 或 得。",
        )
    return replace(hint, text=" ".join([*characters, "/".join(sounds)]).strip())


def hint_clues(game: Game, hint: Hint, turns: Sequence[Turn]) -> list[Clue]:
    """For a plain hint: a syllable, a character, or both, at no position; or the chat bot's row of tiles."""
    if hint.text.count("/") > game.length:
        return list(_board_clues(game, hint.text, turns))
    return [_anywhere(game, piece) for piece in hint.text.split()]


def _syllables(game: Game, spelling: str) -> list[str]:
    """In shuangpin, keys come before pinyin: `lo4` is what the game shows for luò."""
    if (layer := game.layers[1]) in (SOGOU, XIAOHE):
        keys, tones = _without_tones(spelling)
        if len(tones) <= 1 and (sounds := [sound for sound in SOUNDS if _keys(layer, sound) == keys]):
            return [sound + tones for sound in sounds]
    return syllable_in(spelling)


def _without_tones(spelling: str) -> tuple[str, str]:
    """The letters, and the digits of the tones that were written after them or over them."""
    signs = unicodedata.normalize("NFD", spelling.lower()).translate(_TONE_DIGITS)
    return re.sub("[0-4]", "", signs), re.sub("[^0-4]", "", signs)


def _look_alike(syllables: Sequence[str]) -> bool:
    """Whether some mode shows them all as the same keys and tone."""
    parts = list(map(_without_tones, syllables))
    return any(len({(_keys(layer, sound), tone) for sound, tone in parts}) <= 1 for layer in (SOGOU, XIAOHE))


def _keys(layer: Layer, sound: str) -> str:
    return "".join(layer.tile(f"{sound}1")[: layer.visible])


def _anywhere(game: Game, text: str) -> Clue:
    """A sound without a tone stands for any tone: it may be neutral, or the player may have left it out."""
    written, everywhere = game.layers[0], tuple(range(game.length))
    if is_han(text):
        return Clue(written, written.tile(text)[0], everywhere)
    layer = SYLLABLE if text[-1].isdigit() else SOUND
    return Clue(_joining(layer, text) if "/" in text else layer, text, everywhere)


@lru_cache(maxsize=1024)
def _joining(layer: Layer, either: str) -> Layer:
    """The layer, but that `ju1` and `jun1` are the one symbol `ju1/jun1`."""
    symbols: dict[tuple[str, ...], tuple[str, ...]] = {(symbol,): (either,) for symbol in either.split("/")}
    return replace(layer, tile=lambda syllable: symbols.get(layer.tile(syllable), layer.tile(syllable)))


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
    texts = hint.lower().replace("ü", "v").split()
    tiles = [re.sub("/-$", "/0", text).split("/") for text in texts]  # the neutral tone shows as nothing
    if game.rules.borrows:
        raise InputError(
            "That is the chat bot's hint, which needs its rules.",
            "这是聊天机器人的提示，需要改用它的规则。",
            terminal=tr("Add --rules bot.", "请加上 --rules bot。"),
        )
    if len(tiles) == game.length and all(len(tile) == len(layers) for tile in tiles):
        shown = dict(zip(layers, zip(*tiles, strict=True), strict=True))
        if all(_can_show(layer, symbol) for layer, symbols in shown.items() for symbol in symbols):
            return shown
    raise InputError(
        f"The hint {hint!r} is not four tiles of character/initial/final/tone. Type it as {_BOARD_EXAMPLE}.",
        f"提示 {hint!r} 应为四组“字/声母/韵母/声调”。请写成 {_BOARD_EXAMPLE}。",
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
