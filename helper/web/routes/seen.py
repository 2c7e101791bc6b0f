"""Makes turns of the tiles that the companion sees. A tile shows parts, in any input mode; a turn needs syllables."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import Field

from etl.chinese.characters import HAN, default_reading, readings, simplified
from etl.chinese.syllables import SOUNDS
from etl.chinese.words import Word
from graphstore import tr
from helper.rules.games import HANDLE, Game, ModeName
from helper.rules.notation import MAX_TURNS, write_turn
from helper.rules.turns import CYAN, Mark, Turn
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
    parts: list[SeenSymbol] = Field(max_length=3, description="As shown, with ü as v.")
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
    game = HANDLE[board.mode]
    turns = [_turn(game, row) for row in board.rows]
    notices = [
        tr(
            f"The sound of {character} could not be made out, so the colours that depend on it are left out.",
            f"无法确定“{character}”的读音，与它有关的颜色已略去。",
        )
        for character in {tile.character.text: None for row in board.rows for tile in row if not _syllable(game, tile)}
    ]
    hint = ""
    if board.hint:
        tile = board.hint.tile
        syllables = _syllables(HANDLE[board.hint.mode], tile)
        hint = f"{tile.character.text} {'/'.join(syllables)}".strip(f"{UNTOLD} ")
        if not hint:
            notices.append(tr("The hint could not be made out, so it is left out.", "无法识别提示，已略去。"))
    return Played(board.mode, [write_turn(turn) for turn in turns], hint, notices)


def _turn(game: Game, row: list[SeenTile]) -> Turn:
    """A sound that we do not know, such as that of 嗯, gets a stand-in without marks."""
    known = [_syllable(game, tile) for tile in row]
    reading = tuple(syllable or _stand_in(tile) for tile, syllable in zip(row, known, strict=True))
    # Any of its symbols may have used up an orange, as may shuangpin's unseen n and the stand-in's own.
    doubtful: set[str] = set()
    for tile, syllable in zip(row, known, strict=True):
        if not syllable:
            doubtful |= {"n", *(part.text for part in tile.parts), *_shown(game, _stand_in(tile))}
    by_tile = [_marks(game, tile, syllable, doubtful) for tile, syllable in zip(row, known, strict=True)]
    text = "".join(tile.character.text for tile in row)
    return Turn(Word(text, reading), tuple(zip(*by_tile, strict=True)), reading_given=True)


def _stand_in(tile: SeenTile) -> str:
    return (default_reading(tile.character.text) or "en0")[:-1] + tile.tone.text


def _marks(game: Game, tile: SeenTile, syllable: str | None, doubtful: set[str]) -> list[Mark]:
    marks = (None if part.text in doubtful and part.mark != CYAN else part.mark for part in tile.parts)
    in_slots = [next(marks) if syllable and symbol else None for symbol in _shown(game, syllable or _stand_in(tile))]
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
