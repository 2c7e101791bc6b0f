"""The statement to read: a commented graph pattern for each symbol that is there, then what no pattern can say.

A pattern finds one edge. That a symbol is absent, or occurs just twice, is a fact about all of a word's edges, so the
last step collects those and tests the lists. It also tests what depends on a borrowed reading.
"""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from etl.chinese.characters import reading_table
from graphstore import literal, tr
from helper.clues.clue import Clue, allowed_by, by_symbol, sounds_showing, values_showing
from helper.clues.implications import Implication, implication_sentence
from helper.clues.ngql.common import bounded, ending, is_in, open_positions
from helper.clues.sentences import sentence
from helper.rules.games import Game
from helper.rules.layers import CHARACTER, FINAL, INITIAL, LETTER, SPELLED_FINAL, SYLLABLE, TONE, TYPED_CHARACTER, Layer

_WIDTH = 110
_TILES = """[h.character0 + h.syllable0, h.character1 + h.syllable1,
         h.character2 + h.syllable2, h.character3 + h.syllable3] AS tiles"""


@dataclass(frozen=True)
class _Aspect:
    """Where the graph keeps some layers' symbols. In the templates, {n} tells one pattern's names from another's."""

    plural: str
    edge: str
    onward: str  # the rest of the path, after that edge
    value: str


_SYLLABLE = "(p{n}:character_pinyin)"
_PARTS = _Aspect("parts", "with_pinyin", f"{_SYLLABLE}-[:with_pinyin_part]->(q{{n}}:pinyin_part)", "id(q{n})")
_SOUNDS = _Aspect("sounds", "with_pinyin", _SYLLABLE, "left(id(p{n}), size(id(p{n})) - 1)")
_CHARACTERS = _Aspect("characters", "with_character", "(c{n}:character)", "id(c{n})")
_ASPECTS = {
    INITIAL: _PARTS,
    FINAL: _PARTS,
    SPELLED_FINAL: _PARTS,
    TONE: _Aspect("tones", "with_pinyin", _SYLLABLE, "p{n}.character_pinyin.tone"),
    SYLLABLE: _Aspect("syllables", "with_pinyin", _SYLLABLE, "id(p{n})"),
    CHARACTER: _CHARACTERS,
    TYPED_CHARACTER: _CHARACTERS,
    LETTER: _Aspect("letters", "with_letter", "(l{n}:letter)", "id(l{n})"),
}


def readable_statement(game: Game, clues: Sequence[Clue], implications: Sequence[Implication] = ()) -> str:
    lines = patterns(game, clues) or [f"MATCH (x:{game.rules.graph.tag})"]
    if clues:
        lines.append("WITH DISTINCT x")
    if rest := unsaid(clues, game.length):
        comment = tr(
            "What no pattern can say: what is absent, and how often. Positions count from 0",
            "图模式说不了的：哪些不出现、各几次。位置从 0 数起",
        )
        lines.append(f"/* {comment} */")
    return "\n".join([*lines, *last_steps(rest, implications, game.length), ending(game.rules)])


def patterns(game: Game, clues: Sequence[Clue]) -> list[str]:
    present = sorted((clue for clue in clues if clue.least), key=lambda clue: commonness(clue, clues))
    lines = []
    for number, clue in enumerate(present, 1):
        lines += _pattern(f"(x:{game.rules.graph.tag})" if number == 1 else "(x)", number, clue, clues, game.length)
    return lines


def _aspect(layer: Layer) -> _Aspect:
    return _ASPECTS.get(SYLLABLE if layer.name == SYLLABLE.name else layer, _SOUNDS)


def _values(clue: Clue) -> Sequence[object]:
    if clue.layer is TONE:
        return [int(clue.symbol)]
    return [clue.symbol] if _aspect(clue.layer) is _PARTS else values_showing(clue.layer, clue.symbol)


def _pattern(word: str, number: int, clue: Clue, clues: Sequence[Clue], length: int) -> list[str]:
    aspect, positions = _aspect(clue.layer), open_positions(clue, clues)
    onward, tests = aspect.onward.format(n=number), [is_in(aspect.value.format(n=number), _values(clue))]
    if clue.layer is TONE:
        onward, tests = f"(:character_pinyin{{tone: {clue.symbol}}})", []
    if aspect is _PARTS:
        onward = onward.replace(f"(p{number}:", "(:")
    start = []
    if aspect is _SOUNDS and number == 1:  # with no id to start from, a server would read every idiom
        start, onward, tests = [f"MATCH {onward}", *_where(tests)], f"(p{number})", []

    edge = f":{aspect.edge}"
    elsewhere = [position for position in range(length) if position not in positions]
    if len(positions) == 1:
        edge += f"{{position: {positions[0]}}}"
    elif elsewhere:
        edge, position = f"e{number}{edge}", f"e{number}.position"
        tests.append(f"{position} != {elsewhere[0]}" if len(elsewhere) == 1 else is_in(position, positions))

    bars = [other for other in by_symbol(clues)[clue.layer, clue.symbol] if other.rules_out and not clue.pins]
    comment = tr("; ", "；").join(sentence(told, length) for told in (clue, *bars))
    where = _where([" AND ".join(tests)] if tests else [])
    return [f"/* {comment} */", *start, f"MATCH {word}-[{edge}]->{onward}", *where]


def unsaid(clues: Sequence[Clue], length: int) -> list[Clue]:
    """The clues that do not follow from the patterns and from each other."""
    rest = []
    for group in by_symbol(clues).values():
        said = [Clue(clue.layer, clue.symbol, open_positions(clue, group)) for clue in group if clue.least]
        for clue in sorted(group, key=lambda clue: clue.rules_out):
            if not said or not all(map(clue.allows, allowed_by(said, length))):
                said.append(clue)
                rest.append(clue)
    return rest


def last_steps(clues: Sequence[Clue], implications: Sequence[Implication], length: int) -> Iterator[str]:
    """One for each type of edge that they speak of."""
    spoken_of = dict.fromkeys(map(_aspect, [clue.layer for clue in clues] + [one.layer for one in implications]))
    for edge in ("with_pinyin", "with_character", "with_letter"):
        if not (aspects := [aspect for aspect in spoken_of if aspect.edge == edge]):
            continue
        implied = [one for one in implications if _aspect(one.layer) in aspects]
        word, onward = "(x)", max((aspect.onward for aspect in aspects), key=len).format(n="")
        lists = [f"collect(DISTINCT {{at: e.position, value: {a.value.format(n='')}}}) AS {a.plural}" for a in aspects]
        if any(one.having or one.lacking for one in implied):
            word = "(:shelf)-[h:holds]->(x)"
            lists.append(_TILES)
        by_aspect = (_conditions(a, [clue for clue in clues if _aspect(clue.layer) is a], length) for a in aspects)
        yield f"MATCH {word}-[e:{edge}]->{onward}"
        yield "WITH x, " + ",\n        ".join(lists)
        yield from _where([*chain(*by_aspect), *(_implied(one, length) for one in implied)])


def _implied(implication: Implication, length: int) -> str:
    either = [f"{literal(''.join(tile))} NOT IN tiles" for tile in implication.having]
    either += [f"{literal(''.join(tile))} IN tiles" for tile in implication.lacking]
    either += [" AND ".join(_conditions(_aspect(clue.layer), [clue], length)) for clue in implication.either]
    return f"/* {implication_sentence(implication, length)} */\n      ({' OR '.join(either) or 'false'})"


def _conditions(aspect: _Aspect, clues: Sequence[Clue], length: int) -> Iterator[str]:
    def test(values: Sequence[object], positions: Sequence[int]) -> str:
        return is_in("t.value", values) + (f" AND {is_in('t.at', positions)}" if len(positions) < length else "")

    barred: dict[tuple[int, ...], list[object]] = {}
    for clue in clues:
        if clue.rules_out:
            barred.setdefault(clue.positions, []).extend(_values(clue))
    tests = [test(list(dict.fromkeys(values)), positions) for positions, values in barred.items()]
    yield from (f"none(t IN {aspect.plural} WHERE {forbidden})" for forbidden in tests)

    for clue in clues:
        if not clue.rules_out:
            twice = sounds_showing(clue.layer, clue.symbol, 2) if clue.layer.copies > 1 else ()
            counted = filter(None, (_values(clue), twice))
            sizes = [f"size([t IN {aspect.plural} WHERE {test(values, clue.positions)}])" for values in counted]
            yield from bounded(" + ".join(sizes) or "0", clue)


def _where(conditions: Sequence[str]) -> list[str]:
    lines = ("WHERE " + "\n  AND ".join(conditions)).splitlines() if conditions else []
    return [textwrap.fill(line, _WIDTH, subsequent_indent=" " * 6, break_on_hyphens=False) for line in lines]


def commonness(clue: Clue, clues: Sequence[Clue]) -> tuple[bool, float]:
    """NebulaGraph starts from the ids in the first WHERE, so the rarest clue that names a vertex goes first."""
    if clue.layer is LETTER:
        spread = "qjxzvfwkbghmpcyudntliroaes".index(clue.symbol) + 1
    elif clue.layer in (SYLLABLE, TONE) or not clue.layer.spoken:
        spread = 10 if clue.layer.spoken else 1
    else:
        spread = sum(_characters_by_sound()[sound] for sound in sounds_showing(clue.layer, clue.symbol))
    return clue.layer is TONE, spread * len(open_positions(clue, clues))


@cache
def _characters_by_sound() -> Counter[str]:
    return Counter(readings.partition(" ")[0][:-1] for readings in reading_table().values())
