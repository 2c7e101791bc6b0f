"""The statement to run: it names the shelves that can hold the answer, and tests each word on its one edge."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from etl.chinese.syllables import SOUNDS, TONES
from etl.graph.shelves import HOLDS, SHELF, SHELVED_LETTERS, between_slashes, letter_shelf, tone_shelf
from graphstore import literal
from helper.clues.clue import Clue, allowed_by, by_symbol, sounds_showing, values_showing
from helper.clues.implications import Implication
from helper.clues.ngql.common import bounded, ending, is_in, open_positions
from helper.clues.ngql.readable import last_steps
from helper.rules.games import Game
from helper.rules.layers import CHARACTER, LETTER, SYLLABLE, TONE, TYPED_CHARACTER, Layer

_PROPERTIES = {
    CHARACTER: "character",
    TYPED_CHARACTER: "character",
    LETTER: "letter",
    TONE: "tone",
}
"""Any other layer is of the sound."""

Among = Callable[[str, int, Sequence[str], str], str]
"""Writes the test that one of those, at a position, has one of some values; or with "NOT ", none."""


def fast_statement(game: Game, clues: Sequence[Clue], implications: Sequence[Implication] = ()) -> str:
    graph, end = game.rules.graph, ending(game.rules)
    if implications:
        end = "\n".join(["WITH x", *last_steps([], implications, game.length), end])
    if not clues:
        return f"MATCH (x:{graph.tag})\n{end}"
    if game.has_readings:
        shelves = _tone_shelves(tuple(clue for clue in clues if clue.layer is TONE), game.length)
    else:
        shelves = _letter_shelves(clues, game.length)
    others = [clue for clue in clues if clue.layer is not TONE]  # the shelves have settled the tones
    where = "\n  AND ".join([is_in("id(s)", shelves or [""]), *tests(others, on_edge)])
    return f"MATCH (s:{SHELF})-[h:{HOLDS}]->(x:{graph.tag})\nWHERE {where}\n{end}"


def tests(clues: Sequence[Clue], among: Among) -> list[str]:
    return [*_at_each_position(clues, among), *_across_positions(clues, among)]


@lru_cache(maxsize=128)
def _tone_shelves(clues: tuple[Clue, ...], length: int) -> list[str]:
    barred = {(clue.symbol, position) for clue in clues if clue.rules_out for position in clue.positions}
    kept = list(product(*([tone for tone in TONES if (tone, position) not in barred] for position in range(length))))
    for (_, tone), group in by_symbol(clues).items():
        allowed = set(allowed_by(group, length))
        kept = [tones for tones in kept if tuple(map(tone.__eq__, tones)) in allowed]
    return list(map(tone_shelf, kept))


def _letter_shelves(clues: Sequence[Clue], length: int) -> list[str]:
    groups = by_symbol(clues)

    def choices(letter: str) -> set[str]:
        group = groups.get((LETTER, letter))
        return {letter if any(placement) else "" for placement in allowed_by(group, length)} if group else {letter, ""}

    held = ("".join(letters) for letters in product(*map(choices, SHELVED_LETTERS)))
    return sorted(letter_shelf(letters) for letters in held if len(letters) <= length)


def _is_local(clue: Clue) -> bool:
    """Whether it can be tested a position at a time."""
    return clue.rules_out or (clue.pins and clue.least == 1 and clue.most is None)


def _at_each_position(clues: Sequence[Clue], among: Among) -> Iterator[str]:
    """One test for each property, however many clues speak of it. Those that few words pass come first."""
    needed: dict[tuple[str, int], set[str]] = {}
    barred: dict[tuple[str, int], set[str]] = defaultdict(set)
    for clue in filter(_is_local, clues):
        values = set(values_showing(clue.layer, clue.symbol))
        for position in clue.positions:
            key = _property(clue.layer), position
            if clue.rules_out:
                barred[key] |= values
            else:
                needed[key] = needed.get(key, values) & values
    for key, values in needed.items():
        yield among(*key, sorted(values - barred.pop(key, set())), "")
    for key, values in sorted(barred.items(), key=lambda item: -len(item[1])):
        if key[0] == "sound" and 2 * len(values) > len(SOUNDS):
            yield among(*key, sorted(SOUNDS.keys() - values), "")
        else:
            yield among(*key, sorted(values), "NOT ")


def _across_positions(clues: Sequence[Clue], among: Among) -> Iterator[str]:
    for clue in clues:
        if _is_local(clue):
            continue
        name, positions = _property(clue.layer), open_positions(clue, clues)
        each = [among(name, position, values_showing(clue.layer, clue.symbol), "") for position in positions]
        if (clue.least, clue.most) == (1, None):
            yield "(" + "\n    OR ".join(each) + ")"
            continue
        if clue.layer.copies > 1 and (twice := sounds_showing(clue.layer, clue.symbol, 2)):
            each += [among(name, position, twice, "") for position in positions]
        yield from bounded("\n    + ".join(f"(CASE WHEN {test} THEN 1 ELSE 0 END)" for test in each), clue)


def _property(layer: Layer) -> str:
    return "syllable" if layer.name == SYLLABLE.name else _PROPERTIES.get(layer, "sound")


def on_edge(name: str, position: int, values: Sequence[str], negation: str) -> str:
    """One text to search is quicker than a list, for a store both to parse and to test."""
    if name == "syllable":
        return f"h.{name}{position} {negation}IN {literal(values or [''])}"
    text = between_slashes(values) if name == "sound" else "".join(values)
    return f"{literal(text)} {negation}CONTAINS h.{name}{position}"
