"""Whether clues can hold together in any word at all, listed or not."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import TypeVar

from etl.chinese.syllables import SOUNDS, TONES
from etl.knowledge.bundled import glyphs
from helper.clues.clue import RADICAL, Clue, allowed_by, by_symbol, radicals_written, values_showing
from helper.rules.layers import SYLLABLE, TONE, Layer

T = TypeVar("T")

Choices = tuple[frozenset[str], ...]
"""What each position may still hold: syllables, or characters."""

_MOST_STEPS = 10_000  # a dozen symbols "somewhere" can be placed in millions of ways
_SYLLABLES = frozenset(map("".join, product(SOUNDS, TONES)))
_UNNAMED = frozenset("1234")  # stand for characters that no clue speaks of


def conflict(clues: Sequence[Clue], length: int) -> list[Clue]:
    """Clues that cannot all hold, or none. Conflicts within one symbol or layer go first: they are quick to find."""
    steps = iter(range(_MOST_STEPS))
    by_layer: dict[Layer, list[Clue]] = defaultdict(list)
    for own in by_symbol(clues).values():
        if not allowed_by(own, length):
            return fewest(own, partial(allowed_by, length=length))
        by_layer[own[0].layer] += own

    def agree(some: Sequence[Clue]) -> bool:
        return any(ways(some, length, steps))

    spoken, written = ([clue for clue in clues if clue.layer.spoken is side] for side in (True, False))
    return next((fewest(some, agree) for some in (*by_layer.values(), spoken, written) if not agree(some)), [])


def fewest(conflicting: list[T], agree: Callable[[list[T]], object]) -> list[T]:
    """Some of them that still conflict, and would not without any one."""
    for one in conflicting:
        others = [other for other in conflicting if other is not one]
        if others and not agree(others):
            conflicting = others
    return conflicting


def ways(clues: Sequence[Clue], length: int, steps: Iterator[int]) -> Iterator[Choices]:
    """Each way to place the symbols, all spoken or all written. Once `steps` run out, they are taken to fit."""
    groups = by_symbol(clues)
    is_spoken = any(clue.layer.spoken for clue in clues)
    start = [_SYLLABLES if is_spoken else _UNNAMED.union(*(_showing(*key, 1) for key in groups))] * length
    for at in range(length):
        barred = (clue for clue in clues if clue.rules_out and at in clue.positions)
        start[at] = start[at].difference(*(_showing(clue.layer, clue.symbol, 1) for clue in barred))

    def place(choices: Choices, left: list[tuple[tuple[Layer, str], list[tuple[int, ...]]]]) -> Iterator[Choices]:
        if not all(choices):
            return
        if not left or next(steps, None) is None:
            yield choices
            return
        (key, placements), *rest = left
        for placement in placements:
            pairs = zip(choices, placement, strict=True)
            yield from place(tuple(some & _showing(*key, times) if times else some for some, times in pairs), rest)

    needed = [(key, _leanest(own, length)) for key, own in groups.items() if any(clue.least for clue in own)]
    needed.sort(key=lambda item: (len(item[1]), len(_showing(*item[0], 1))))  # the narrowest first, to fail early
    return place(tuple(start), needed)


def _leanest(clues: Sequence[Clue], length: int) -> list[tuple[int, ...]]:
    """The placements of one symbol that have no copy to spare."""
    allowed = allowed_by(clues, length)
    return [p for p in allowed if not any((*p[:at], p[at] - 1, *p[at + 1 :]) in allowed for at in range(length))]


@lru_cache(maxsize=1024)
def _showing(layer: Layer, symbol: str, times: int) -> frozenset[str]:
    """The syllables or characters whose tile shows a symbol at least so many times."""
    if layer is RADICAL:
        names = radicals_written(symbol)
        return frozenset(character for character, glyph in glyphs().items() if glyph.radical in names)
    if layer is TONE:
        return frozenset(sound + symbol for sound in SOUNDS)
    values, are_toneless = values_showing(layer, symbol, times), layer.spoken and layer.name != SYLLABLE.name
    return frozenset(map("".join, product(values, TONES)) if are_toneless else values)
