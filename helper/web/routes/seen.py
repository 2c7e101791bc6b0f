"""Makes turns of the tiles that the companion sees. A tile shows parts, in any input mode; a turn needs syllables."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import Field

from etl.chinese.characters import HAN, readings, simplified
from etl.chinese.syllables import SOUNDS
from etl.chinese.words import Word
from graphstore.language import tr
from helper.rules.games import HANDLE, Game, ModeName
from helper.rules.notation import MAX_TURNS, write_turn
from helper.rules.turns import Mark, Turn
from helper.web.models.requests import Asked

UNTOLD = "?"  # the hint's character, until the player asks for it


class SeenSymbol(Asked):
    text: str = Field(min_length=1, max_length=6)
    mark: int | None = Field(None, ge=0, le=2)


class SeenCharacter(SeenSymbol):
    text: str = Field(pattern=f"^[{HAN}{UNTOLD}]$")


class Tone(SeenSymbol):
    text: str = Field(pattern="^[0-4]$")


class SeenTile(Asked):
    character: SeenCharacter
    parts: list[SeenSymbol] = Field(min_length=1, max_length=3, description="As shown, with ü as v.")
    tone: Tone


class SeenHint(Asked):
    mode: ModeName = Field(description="The input mode in which it was seen.")
    tile: SeenTile


class SeenBoard(Asked):
    mode: ModeName
    rows: list[Annotated[list[SeenTile], Field(min_length=4, max_length=4)]] = Field(max_length=MAX_TURNS)
    hint: SeenHint | None = None


@dataclass(frozen=True)
class Played:
    mode: ModeName
    turns: list[str]
    hint: str
    notices: list[str]


def played(board: SeenBoard) -> Played:
    turns = [_turn(HANDLE[board.mode], row) for row in board.rows]
    notices = [
        tr(
            f"The reading of {turn.guess.text} could not be made out, so only its characters count.",
            f"无法确定“{turn.guess.text}”的读音，这一行只按汉字的颜色计算。",
        )
        for turn in turns
        if not turn.reading_given
    ]
    hint = ""
    if board.hint:
        tile = board.hint.tile
        syllables = _syllables(HANDLE[board.hint.mode], tile)
        hint = f"{tile.character.text} {syllables[0] if len(syllables) == 1 else ''}".strip(f"{UNTOLD} ")
        if not hint:
            notices.append(_unclear_hint(syllables))
    return Played(board.mode, [write_turn(turn) for turn in turns], hint, notices)


def _unclear_hint(syllables: list[str]) -> str:
    if not syllables:
        return tr("The hint could not be made out, so it is left out.", "无法识别提示，已略去。")
    return tr(
        f"The hint's keys stand for {' or '.join(syllables)}, so it is left out. Open it in pinyin mode to tell which.",
        f"提示的按键可能是 {' 或 '.join(syllables)}，已略去。在拼音模式下打开提示即可分辨。",
    )


def _turn(game: Game, row: list[SeenTile]) -> Turn:
    text = "".join(tile.character.text for tile in row)
    reading = tuple(filter(None, (_syllable(game, tile) for tile in row)))
    if len(reading) < len(row):
        # One unknown syllable may have used up an orange, so no other sound in the row can be trusted.
        unknown = [(None,) * len(row) for _ in game.groups[1:]]
        return Turn(Word(text), (tuple(tile.character.mark for tile in row), *unknown))
    by_tile = [_marks(game, tile, syllable) for tile, syllable in zip(row, reading, strict=True)]
    return Turn(Word(text, reading), tuple(zip(*by_tile, strict=True)), reading_given=True)


def _marks(game: Game, tile: SeenTile, syllable: str) -> list[Mark]:
    parts = iter(tile.parts)
    in_slots = [next(parts).mark if symbol else None for symbol in _shown(game, syllable)]
    return [tile.character.mark, *in_slots, tile.tone.mark]


def _syllable(game: Game, tile: SeenTile) -> str | None:
    """Any of those that the tile may stand for, provided that they are all scored alike."""
    syllables = _syllables(game, tile)
    scored = {tuple(layer.tile(syllable) for layer in game.layers[1:]) for syllable in syllables}
    return syllables[0] if len(scored) == 1 else None


def _syllables(game: Game, tile: SeenTile) -> list[str]:
    """In shuangpin two sounds may look the same, as ju and jun do. The character then tells them apart."""
    sounds = _sounds_by_parts(game).get(tuple(part.text for part in tile.parts), [])
    character = tile.character.text
    if len(sounds) > 1:
        own = {syllable[:-1] for syllable in (*readings(character), *readings(simplified(character)))}
        sounds = [sound for sound in sounds if sound in own] or sounds
    return [sound + tile.tone.text for sound in sounds]


@cache
def _sounds_by_parts(game: Game) -> dict[tuple[str, ...], list[str]]:
    sounds: dict[tuple[str, ...], list[str]] = {}
    for sound in SOUNDS:
        sounds.setdefault(tuple(filter(None, _shown(game, f"{sound}1"))), []).append(sound)
    return sounds


def _shown(game: Game, syllable: str) -> list[str]:
    """The slots between the character and the tone."""
    return [layer.tile(syllable)[slot] for layer, slot in game.groups[1:-1]]
