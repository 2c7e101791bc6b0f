"""Turns as rows of tiles, so that the page needs to know no syllable and no input mode."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from etl.chinese.characters import readings, simplified
from etl.chinese.syllables import tone_marked, with_umlaut, zhuyin_marked
from helper.clues.sentences import layer_name
from helper.handle import Helper
from helper.rules.games import Game
from helper.rules.layers import FINAL, SOUND, SYLLABLE, TONE, ZHUYIN, Layer
from helper.rules.notation import parse_game, write_game, write_marks, write_turn
from helper.rules.turns import CYAN, GREY, Hint, Mark, Turn

Spellings = dict[str, str]
"""Each syllable of a reply as people read it: `jing1` is `jīng`, or `ㄐㄧㄥ` in zhuyin mode."""


@dataclass(frozen=True)
class Cell:
    """One thing on a tile that takes a colour."""

    group: int  # of the row's marks
    layer: str
    name: str  # the layer's, in words
    label: str


@dataclass(frozen=True)
class Tile:
    cells: list[Cell]
    readings: dict[str, str]  # every syllable that the character may have, and how it is spelled


@dataclass(frozen=True)
class Row:
    word: str
    pinyin: list[str]
    reading_given: bool
    marks: list[str]  # the groups of the notation
    groups: list[str]  # their names; one that two modes or rules share has the same colours in both
    tiles: list[Tile]
    coloured: bool  # False for a guess alone, whose grey marks are no clue yet
    covered: str  # the mark of what a cyan character covers: unknown where it may be read otherwise than the answer's


@dataclass(frozen=True)
class Rows:
    rows: list[Row]
    hints: list[Hint]


def rows(helper: Helper, texts: Iterable[str], hint: str | None) -> Rows:
    """A text holds whole turns and hints, or a guess alone, which comes back grey."""
    game, given, written = helper.game, list[Turn](), list[str]()
    for text in texts:  # each by itself, so that a half-typed row never joins the one before
        turns, hints = parse_game(game, [text], marks_optional=True)
        given += turns
        written += write_game([turn if turn.marks else _grey(helper, turn) for turn in turns], hints)
    evidence = helper.evidence(written, hint)
    shown = [row(game, turn, bool(typed.marks)) for turn, typed in zip(evidence.turns, given, strict=True)]
    return Rows(shown, evidence.hints)


def spelling(game: Game, syllable: str) -> str:
    return zhuyin_marked(syllable) if ZHUYIN in game.layers else tone_marked(syllable)


def spellings(game: Game, said: Iterable[Iterable[str]]) -> Spellings:
    return {syllable: spelling(game, syllable) for syllable in dict.fromkeys(chain.from_iterable(said))}


def label(game: Game, layer: Layer, symbol: str) -> str:
    if layer is SYLLABLE:
        return spelling(game, symbol)
    return with_umlaut(symbol) if layer.name in (FINAL.name, SOUND.name) else symbol


def _grey(helper: Helper, turn: Turn) -> Turn:
    guess, groups = helper.word(write_turn(turn)), helper.game.groups
    marks = tuple(tuple(_first_mark(layer, tile[slot]) for tile in layer.tiles(guess)) for layer, slot in groups)
    return replace(turn, marks=marks)


def _first_mark(layer: Layer, symbol: str) -> Mark:
    """An empty slot and a neutral tone show no colour, and an underline is easily overlooked."""
    return None if not symbol or (layer, symbol) == (TONE, "0") or layer is SOUND else GREY


def row(game: Game, turn: Turn, coloured: bool) -> Row:
    text, reading = turn.guess.text, turn.guess.reading

    def cells(position: int) -> Iterator[Cell]:
        for group, (layer, slot) in enumerate(game.groups):
            if symbol := layer.tiles(turn.guess)[position][slot] if layer.spoken else text[position]:
                yield Cell(group, layer.name, layer_name(layer), label(game, layer, symbol))

    def choices(position: int) -> list[str]:
        character = text[position]
        return [*readings(simplified(character)), *readings(character), reading[position]] if reading else []

    tiles = [Tile(list(cells(position)), spellings(game, [choices(position)])) for position in range(game.length)]
    groups = [f"{layer.name} {slot}" for layer, slot in game.groups]
    marks, covered = write_marks(turn.marks).split(), write_marks(((CYAN if game.rules.borrows else None,),))
    return Row(text, list(reading), turn.reading_given, marks, groups, tiles, coloured, covered)
