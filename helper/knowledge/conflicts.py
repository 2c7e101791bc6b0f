"""Finds conditions that nothing could meet together, whatever the word list."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, count, product

from etl.chinese.characters import simplified, variants
from etl.chinese.syllables import SOUNDS
from etl.knowledge.bundled import glyphs
from graphstore.language import tr
from helper.clues.conditions import POSITIONS, SPOKEN, Condition, Criteria, described, radicals_written
from helper.knowledge.search import Split, sounds_meeting

Tiles = tuple[frozenset[str], ...]
"""What each position may still hold: syllables, or characters."""

Meeting = dict[Condition, frozenset[str]]

_MOST_STEPS = 20_000  # a dozen conditions "somewhere" can be placed in millions of ways
_TONES = "01234"
_SYLLABLES = frozenset(map("".join, product(SOUNDS, _TONES)))
_OTHERS = frozenset("1234")  # stand for any characters that no condition speaks of


class _GaveUp(Exception):
    """Conditions that take too long to settle are taken to agree. The search then simply finds nothing."""


def contradiction(criteria: Criteria, split: Split) -> str | None:
    """Names a set of conditions that conflict, and would not without any one of them."""
    meeting = {condition: _meeting(condition, split) for condition in criteria}
    steps = count()

    def conflicting(some: Criteria) -> bool:
        try:
            return not _can_meet(some, meeting, steps)
        except _GaveUp:
            return False

    # Most conflicts are within one kind, where they are quick to find.
    kinds = dict.fromkeys(condition.kind for condition in criteria)
    of_each_kind = (Counter({c: times for c, times in criteria.items() if c.kind == kind}) for kind in kinds)
    conflict = next(filter(conflicting, [*of_each_kind, criteria]), None)
    if conflict is None:
        return None
    for condition in list(conflict):
        if conflicting(others := conflict - Counter({condition: criteria[condition]})):
            conflict = others
    names = [described(condition, times) for condition, times in conflict.items()]
    if len(names) == 1:
        return tr(f"No idiom can have {names[0]}.", f"四字成语不可能满足：{names[0]}。")
    return tr(f"These conditions contradict each other: {'; '.join(names)}.", f"这些条件互相矛盾：{'；'.join(names)}。")


def _meeting(condition: Condition, split: Split) -> frozenset[str]:
    """The syllables or characters that meet a condition on one position."""
    kind, symbol, _ = condition
    if kind in SPOKEN:
        tones = symbol[-1] if symbol[-1] in _TONES else _TONES
        return frozenset(sound + tone for sound in sounds_meeting(condition, split) for tone in tones)
    if kind == "radical":
        names = radicals_written(symbol)
        return frozenset(character for character, glyph in glyphs().items() if glyph.radical in names)
    return frozenset([symbol, *variants(simplified(symbol))] if kind == "character" else [])


def _can_meet(criteria: Criteria, meeting: Meeting, steps: Iterator[int]) -> bool:
    spoken = Counter({c: times for c, times in criteria.items() if c.kind in SPOKEN})
    written = Counter({c: times for c, times in criteria.items() if c.kind in ("character", "radical")})
    characters = _OTHERS.union(*(meeting[condition] for condition in written))
    has_shapes = _shape_test([condition for condition in criteria if condition.kind == "shape"])
    books = {symbol for kind, symbol, place in criteria if kind == "book" and place != "nowhere"}
    return (
        len(books) <= 1
        and not any(c.place == "nowhere" and c._replace(place="somewhere") in criteria for c in criteria)
        and any(_ways(spoken, meeting, _SYLLABLES, steps))
        and any(map(has_shapes, _ways(written, meeting, characters, steps)))
    )


def _ways(criteria: Criteria, meeting: Meeting, everything: frozenset[str], steps: Iterator[int]) -> Iterator[Tiles]:
    """Each way to give the conditions their positions that leaves something for every position."""
    allowed = everything.difference(*(meeting[c] for c in criteria if c.place == "nowhere"))
    wanted = [c for c in criteria if c.place != "nowhere"]
    wanted.sort(key=lambda c: (c.place == "somewhere", len(meeting[c])))  # the narrowest first, to fail early

    def place(tiles: Tiles, left: list[Condition]) -> Iterator[Tiles]:
        if next(steps) > _MOST_STEPS:
            raise _GaveUp
        if not all(tiles):
            return
        if not left:
            yield tiles
            return
        condition, *rest = left
        open_to_it = [condition.place] if isinstance(condition.place, int) else POSITIONS
        choices = combinations(open_to_it, criteria[condition])
        narrowed = (
            tuple(tile & meeting[condition] if at in chosen else tile for at, tile in enumerate(tiles))
            for chosen in choices
        )
        for way in narrowed:
            yield from place(way, rest)

    return place((allowed,) * len(POSITIONS), wanted)


def _shape_test(shapes: list[Condition]) -> Callable[[Tiles], bool]:
    """Whether some word of these tiles has the shapes that are wanted, and none that is not."""

    def has(word: tuple[int, ...], shape: str) -> bool:
        lettered = [at for at in POSITIONS if shape[at] != "?"]
        return all((shape[a] == shape[b]) == (word[a] == word[b]) for a, b in combinations(lettered, 2))

    if not shapes:
        return lambda tiles: True
    outlines = [
        word
        for word in product(POSITIONS, repeat=len(POSITIONS))
        if all(has(word, shape) != (place == "nowhere") for _, shape, place in shapes)
    ]

    def can_fill(tiles: Tiles, outline: tuple[int, ...]) -> bool:
        groups = ([tiles[at] for at in POSITIONS if outline[at] == name] for name in set(outline))
        choices = [frozenset.intersection(*group) for group in groups]
        settled = [choice for choice in choices if len(choice) == 1]
        return all(choices) and len(set(settled)) == len(settled)

    return lambda tiles: any(can_fill(tiles, outline) for outline in outlines)
