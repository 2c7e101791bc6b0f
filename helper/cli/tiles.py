"""Draws the guesses as the game does. Without colour, brackets stand in for it."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from etl.chinese.syllables import with_umlaut
from etl.chinese.words import Word
from etl.terminal.shell import out
from graphstore import tr
from helper.practice.host import Column
from helper.rules.games import Game
from helper.rules.layers import SOUND, TONE
from helper.rules.turns import CYAN, GREY, ORANGE, Mark, Turn

_INK: dict[Mark, str] = {CYAN: "bold #1d9c9c", ORANGE: "bold #de7525", GREY: "#8a8f98", None: "italic"}
_UNDERLINE = "────"
_BRACKETS: dict[Mark, str] = {CYAN: "[{}]", ORANGE: "({})", GREY: "{}", None: "{}?"}


def print_tiles(game: Game, turns: Sequence[Turn], candidates: Sequence[Word] = ()) -> None:
    if not turns:
        return
    coloured = out.color_system is not None and not out.no_color
    table = Table(box=box.ROUNDED, show_header=False, show_lines=True, border_style="dim")
    for _ in range(game.length):
        table.add_column(justify="center", min_width=10 if game.has_readings else 3)
    for turn in turns:
        guess = _as_seen(game, turn.guess, candidates)
        table.add_row(*(_tile(game, guess, turn, position, coloured) for position in range(game.length)))
    out.print(table)
    if not coloured:
        cyan, orange, grey = (game.rules.palette.name(mark) for mark in (CYAN, ORANGE, GREY))
        out.print(f"[{cyan}]  ({orange})  {grey}  " + tr("unknown?", "未知?"))


def print_sheet(columns: Sequence[Column]) -> None:
    """A symbol that is ruled out is faint, or without colour a dot."""
    coloured = out.color_system is not None and not out.no_color
    plain, inks = _BRACKETS | {GREY: "·", None: "{}"}, _INK | {GREY: f"dim strike {_INK[GREY]}", None: ""}
    for column in columns:
        symbols = (
            Text(s.label, inks[s.mark]) if coloured else Text(plain[s.mark].format(s.label)) for s in column.symbols
        )
        out.print(Text(" ").join([Text(f"{column.name.capitalize()}:", "bold"), *symbols]))


def _as_seen(game: Game, guess: Word, candidates: Sequence[Word]) -> Word:
    """With the readings that it borrowed, if every candidate lends the same."""
    ways = {game.as_shown(guess, candidate) for candidate in candidates}
    return ways.pop() if len(ways) == 1 else guess


def _tile(game: Game, guess: Word, turn: Turn, position: int, coloured: bool) -> Text:
    def painted(symbol: str, mark: Mark, style: str) -> Text:
        return Text.assemble((symbol, style)) if coloured else Text(_BRACKETS[mark].format(symbol.strip()))

    written, *spoken = (group[position] for group in turn.marks)
    face = painted(f" {guess.text[position].upper()} ", written, game.rules.palette.colours[written or GREY].fill)
    parts: list[Text] = []
    underline: list[Text] = []
    for (layer, slot), mark in zip(game.groups[1:], spoken, strict=True):
        symbol = layer.tiles(guess)[position][slot]
        if layer is SOUND:
            underline = [painted(_UNDERLINE, mark, _INK[mark])] if mark else []
        elif symbol and (layer, symbol) != (TONE, "0"):
            parts.append(painted(with_umlaut(symbol) if layer.name == "final" else symbol, mark, _INK[mark]))
    return Text("\n").join([Text(" ").join(parts), *underline, face]) if parts else face
