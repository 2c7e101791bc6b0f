"""The reference scorer: how the game colours a guess. Everything faster is tested against it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from etl.chinese.words import Word
from helper.rules.games import Game
from helper.rules.layers import TONE, Slots
from helper.rules.turns import CYAN, GREY, ORANGE, Mark, Marks, Turn


def colour(guess: Sequence[Slots], answer: Sequence[Slots]) -> list[list[Mark]]:
    """One layer's marks, tile by tile. Cyan is settled first; then oranges go left to right while copies remain."""
    facing = list(zip(guess, answer, strict=True))
    unmatched = Counter(symbol for ours, theirs in facing for symbol in theirs if symbol not in ours)

    def mark(symbol: str, theirs: Slots) -> Mark:
        if not symbol:
            return None
        if symbol in theirs:
            return CYAN
        unmatched[symbol] -= 1
        return ORANGE if unmatched[symbol] >= 0 else GREY

    return [[mark(symbol, theirs) for symbol in ours] for ours, theirs in facing]


def score(game: Game, guess: Word, answer: Word) -> Marks:
    guess, answer = game.as_shown(guess, answer), game.as_answer(answer)
    groups = []
    for layer in game.layers:
        by_slot = zip(*colour(layer.tiles(guess), layer.tiles(answer)), strict=True)
        groups += list(by_slot)[: layer.visible]
    return tuple(groups)


def score_as_given(game: Game, guess: Word, answer: Word) -> Marks:
    """As the player gets them, where that is less than the game works out."""
    marks = list(_in_filled_tiles(game, score(game, guess, answer), CYAN))
    if not game.rules.colours_neutral_tone:
        tones = game.groups.index((TONE, 0))
        marks[tones] = tuple(
            None if tile == ("0",) else mark for tile, mark in zip(TONE.tiles(guess), marks[tones], strict=True)
        )
    return tuple(marks)


def telling_marks(game: Game, turn: Turn) -> Marks:
    """Those of the turn that say something of the answer."""
    return _in_filled_tiles(game, turn.marks, None)


def _in_filled_tiles(game: Game, marks: Marks, instead: Mark) -> Marks:
    if not game.rules.fills_tiles:
        return marks
    written, *spoken = marks

    def mark(own: Mark, character: Mark) -> Mark:
        return instead if character == CYAN and own is not None else own

    return written, *(tuple(map(mark, group, written)) for group in spoken)


def agrees(given: Mark, actual: Mark) -> bool:
    """An unknown mark agrees with any, and any mark at an empty slot is ignored."""
    return given is None or actual is None or given == actual


def marks_agree(given: Iterable[Sequence[Mark]], actual: Iterable[Sequence[Mark]]) -> bool:
    return all(all(map(agrees, ours, theirs)) for ours, theirs in zip(given, actual, strict=True))


def fits(game: Game, turn: Turn, answer: Word) -> bool:
    return marks_agree(telling_marks(game, turn), score(game, turn.guess, answer))
