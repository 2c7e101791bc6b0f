"""Marks become clues.

A symbol's marks depend only on where the answer holds that symbol. So we try each placement of it on the scorer,
keep those that give the marks, and state what they have in common.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from etl.chinese.words import Word
from helper.clues.clue import Clue, Placement, every_placement
from helper.rules.games import Game
from helper.rules.layers import CHARACTER, Layer
from helper.rules.scorer import colour, marks_agree, telling_marks
from helper.rules.turns import Mark, Marks, Turn

Placements = dict[tuple[Layer, str], frozenset[Placement]]
"""For each symbol of a guess, where the answer may hold it."""

Tile = tuple[str, str]
"""A character and the syllable that it is read as."""

ReadingsOf = Callable[[list[str]], dict[str, list[str]]]
"""The syllables that each of some characters has in the list."""


class Told(NamedTuple):
    clues: list[Clue]
    is_whole: bool  # whether a word that meets the clues is sure to give the marks


def told_by(game: Game, turn: Turn, readings_of: ReadingsOf) -> Told:
    """All that a turn tells, and nothing that a borrowed reading could make untrue."""
    marks = telling_marks(game, turn)
    ways = [placements_for(game, way, marks) for way in _ways_shown(turn.guess, lendable_to(game, turn, readings_of))]
    possible = [way for way in ways if all(way.values())] or ways[:1]

    clues: list[Clue] = []
    is_whole = len(ways) == 1
    for layer, symbol in possible[0]:
        if all((layer, symbol) in way for way in possible):
            told = _summary(layer, game.length, frozenset().union(*(way[layer, symbol] for way in possible)))
            clues += (Clue(layer, symbol, clue.positions, clue.least, clue.most) for clue in told.clues)
            is_whole &= told.is_whole
    return Told(clues, is_whole)


def lendable_to(game: Game, turn: Turn, readings_of: ReadingsOf) -> list[Tile]:
    """Each reading that the guess might have borrowed from the answer."""
    if not game.rules.borrows:
        return []
    as_typed = placements_for(game, turn.guess, turn.marks)
    shared = [c for c in dict.fromkeys(turn.guess.text) if any(map(any, as_typed[CHARACTER, CHARACTER.tile(c)[0]]))]
    return [(character, syllable) for character, syllables in readings_of(shared).items() for syllable in syllables]


def _ways_shown(guess: Word, lendable: list[Tile]) -> list[Word]:
    """The guess as typed, then with every choice of those readings."""
    ways = {guess: None}
    for character, syllable in lendable:
        ways |= dict.fromkeys([way.borrowing_from(Word(character, (syllable,))) for way in ways])
    return list(ways)


def placements_for(game: Game, guess: Word, marks: Marks) -> Placements:
    groups = dict(zip(game.groups, marks, strict=True))
    unseen = (None,) * game.length
    found = {}
    for layer in game.layers:
        tiles = layer.tiles(guess)
        by_slot = [groups.get((layer, slot), unseen) for slot in range(layer.slots)]
        for symbol in dict.fromkeys(symbol for tile in tiles for symbol in tile if symbol):
            its_marks = tuple(
                tuple(by_slot[slot][position] for slot, shown in enumerate(tile) if shown == symbol)
                for position, tile in enumerate(tiles)
            )
            found[layer, symbol] = _placements_giving(layer, its_marks)
    return found


@lru_cache(maxsize=4096)
def _placements_giving(layer: Layer, marks: tuple[tuple[Mark, ...], ...]) -> frozenset[Placement]:
    """`marks` holds, for each tile of a guess, the marks of its copies of one symbol."""
    guess = [("*",) * len(tile) for tile in marks]

    def gives_them(placement: Placement) -> bool:
        return marks_agree(marks, colour(guess, [("*",) * copies for copies in placement]))

    return frozenset(filter(gives_them, every_placement(layer, len(marks))))


@lru_cache(maxsize=4096)
def _summary(layer: Layer, length: int, placements: frozenset[Placement]) -> Told:
    """Of a blank symbol, so that all symbols with these placements share it."""
    clues = list(common_to(layer, length, placements))
    allowed = (p for p in every_placement(layer, length) if all(clue.allows(p) for clue in clues))
    return Told(clues, is_whole=placements == set(allowed))


def common_to(layer: Layer, length: int, placements: frozenset[Placement]) -> Iterator[Clue]:
    everywhere = tuple(range(length))
    if not placements:  # marks that no answer can give
        yield Clue(layer, "", everywhere, least=1, most=0)
        return
    always = [position for position in everywhere if all(placement[position] for placement in placements)]
    never = tuple(position for position in everywhere if not any(placement[position] for placement in placements))
    yield from (Clue(layer, "", (position,)) for position in always)
    if never:
        yield Clue(layer, "", never, least=0, most=0)

    # Cyan does not tell whether a shuangpin tile holds its key once or twice, so such tiles are left out of the count.
    counted = tuple(position for position in everywhere if layer.copies == 1 or position not in always)
    counts = [sum(placement[position] for position in counted) for placement in placements]
    room = (len(counted) - len(never)) * layer.copies
    least, most = min(counts), max(counts) if max(counts) < room else None
    if least or most is not None:
        yield Clue(layer, "", counted, least, most)
