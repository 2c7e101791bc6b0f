"""Conditions become one nGQL statement, with a step for each. Every step leaves one row for each idiom `x`.

Sounds are tested on the `pinyin` property, which is the reading that is printed. The `with_pinyin` edges hold the
reading as the game scores it, and so give 板上钉钉 the same tone twice.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from etl.chinese.characters import variants
from etl.chinese.syllables import SOUNDS, Syllable
from etl.knowledge.ids import book_vid, vid
from etl.knowledge.keywords import keyword_vid
from graphstore import literal
from graphstore.language import tr
from helper.clues.conditions import POSITIONS, SPOKEN, Condition, Criteria, criteria_of, described, radicals_written
from helper.clues.ngql.common import ending, is_in
from helper.knowledge.shortfalls import shortfalls
from helper.odds.listing import candidates
from helper.odds.prior import weights_of
from helper.results import Report
from helper.rules.games import Game, Rules
from helper.rules.vocabulary import Vocabulary

Split = Callable[[Syllable], tuple[str, str]]
"""A syllable's initial and final, by the rules of a game."""

_FROM_SHELVES = "MATCH (:shelf)-[h:holds]->(x)"

# Each from the kind that leaves the fewest idioms, since a server starts from the first step.
_ROUTED = ("book", "character", "meaning", "radical")
_HEARD = ("syllable", "final", "initial", "letter", "tone")


class _Route(NamedTuple):
    """A way from an idiom to a vertex, and what that vertex must be."""

    pattern: str
    test: str


def search_statement(criteria: Criteria, rules: Rules, *, has_shelves: bool) -> str:
    split = rules.graph.split
    routed = sorted((c for c in criteria if c.kind in _ROUTED), key=lambda c: _ROUTED.index(c.kind))
    narrowing = [
        *(_wanted(condition, criteria[condition]) for condition in routed if condition.place != "nowhere"),
        *(_shaped(condition) for condition in criteria if condition.kind == "shape" and _comparisons(condition.symbol)),
    ]
    steps = [
        *(narrowing or [_start(criteria if has_shelves else (), split)]),
        *_reading(criteria, split),
        *_barred([condition for condition in routed if condition.place == "nowhere"]),
    ]
    return "\n".join([*steps, ending(rules)])


def sounds_meeting(condition: Condition, split: Split) -> list[str]:
    """The toneless syllables that can meet a spoken condition."""
    kind, symbol, _ = condition

    def shown(sound: str) -> str:
        initial, final = split(f"{sound}1")
        return {"initial": initial, "final": final, "letter": sound[0], "syllable": sound, "tone": ""}[kind]

    return [sound for sound in sorted(SOUNDS) if shown(sound) == symbol.rstrip("01234")]


def _route(condition: Condition) -> _Route:
    kind, symbol, place = condition
    to_character = f"-[:with_character{f'{{position: {place}}}' if isinstance(place, int) else ''}]->"
    if kind == "character":
        return _Route(f"{to_character}(c:character)", is_in("id(c)", variants(symbol) or [symbol]))
    if kind == "radical":
        vids = [vid("radical", name) for name in radicals_written(symbol)]
        return _Route(f"{to_character}(:character)-[:with_radical]->(r:radical)", is_in("id(r)", vids))
    if kind == "book":
        return _Route("-[:from_book]->(b:book)", is_in("id(b)", [book_vid(symbol)]))
    if symbol.isascii():
        return _Route("-[:with_keyword]->(k:keyword)", is_in("id(k)", [keyword_vid(symbol)]))
    return _Route("-[:with_meaning]->(m:meaning)", f"m.meaning.explanation CONTAINS {literal(symbol)}")


def _wanted(condition: Condition, times: int) -> str:
    pattern, test = _route(condition)
    kept = "WITH DISTINCT x" if times == 1 else f"WITH x, count(*) AS times\nWHERE times >= {times}"
    return f"{_comment(condition, times)}\nMATCH (x:idiom){pattern}\nWHERE {test}\n{kept}"


def _barred(conditions: Sequence[Condition]) -> Iterator[str]:
    """A pattern can only say that something is there, so absence is counted."""
    for pattern in dict.fromkeys(_route(condition).pattern for condition in conditions):
        group = [condition for condition in conditions if _route(condition).pattern == pattern]
        tests = "\n    OR ".join(f"{_route(condition).test} {_comment(condition)}" for condition in group)
        yield (
            f"OPTIONAL MATCH (x){pattern}\n"
            f"WITH x, sum(CASE WHEN {tests}\n    THEN 1 ELSE 0 END) AS ruled_out\n"
            "WHERE ruled_out == 0"
        )


def _start(conditions: Iterable[Condition], split: Split) -> str:
    """Every idiom, or only those that may have one of the sounds. A shelf has the reading as it is scored."""
    heard = [condition for condition in conditions if condition.kind in SPOKEN and condition.place != "nowhere"]
    if not heard:
        return "MATCH (x:idiom)\nWITH x"
    rarest = min(heard, key=lambda condition: (condition.place == "somewhere", _HEARD.index(condition.kind)))
    positions = [rarest.place] if isinstance(rarest.place, int) else POSITIONS
    sounds = [f"({_syllable_test(rarest, f'h.syllable{at}', split)})" for at in positions]
    repeats = [f"h.character{at} == h.character{before}" for at in positions for before in range(at)]
    comment = tr(
        "Start from one sound. A repeated character may be read another way, so keep those too",
        "从一个读音出发；重复的字可能另有读法，也先留下",
    )
    return f"/* {comment} */\n{_FROM_SHELVES}\nWHERE " + "\n   OR ".join(sounds + repeats) + "\nWITH x"


def _reading(criteria: Criteria, split: Split) -> Iterator[str]:
    tests = [
        f"{_reading_test(condition, times, split)} {_comment(condition, times)}"
        for condition, times in criteria.items()
        if condition.kind in SPOKEN
    ]
    if tests:
        comment = tr("The four syllables stand between the quotes of pinyin", "四个音节就在 pinyin 属性的引号之间")
        yield (
            f"/* {comment} */\n"
            'WITH x, split(x.idiom.pinyin, "\'") AS pieces\n'
            "WITH x, [pieces[1], pieces[3], pieces[5], pieces[7]] AS reading\n"
            "WHERE " + "\n  AND ".join(tests)
        )


def _reading_test(condition: Condition, times: int, split: Split) -> str:
    if isinstance(condition.place, int):
        return _syllable_test(condition, f"reading[{condition.place}]", split)
    each = f"s IN reading WHERE {_syllable_test(condition, 's', split)}"
    if times > 1:
        return f"size([{each}]) >= {times}"
    return f"none({each})" if condition.place == "nowhere" else f"any({each})"


def _syllable_test(condition: Condition, syllable: str, split: Split) -> str:
    kind, symbol, _ = condition
    if kind == "tone":
        return f"{syllable} ENDS WITH {literal(symbol)}"
    if kind == "initial" and symbol in ("z", "c", "s"):
        return f'{syllable} STARTS WITH "{symbol}" AND {syllable} NOT STARTS WITH "{symbol}h"'
    if kind in ("initial", "letter") or symbol[-1].isdigit():  # == on an edge would have a server look for an index
        return f"{syllable} STARTS WITH {literal(symbol)}"
    sounds = sounds_meeting(condition, split)
    if len(sounds) > 1:
        return is_in(f"left({syllable}, size({syllable}) - 1)", sounds)
    return is_in(syllable, [sound + tone for sound in sounds for tone in "12340"])


def _shaped(condition: Condition) -> str:
    """The edge from a shelf has all four characters, and a server tests it as it reads."""
    pairs = _comparisons(condition.symbol)
    test = " AND ".join(f"h.character{a} {'==' if same else '!='} h.character{b}" for a, b, same in pairs)
    where = f"NOT ({test})" if condition.place == "nowhere" else test
    return f"{_comment(condition)}\n{_FROM_SHELVES}\nWHERE {where}\nWITH x"


def _comparisons(shape: str) -> list[tuple[int, int, bool]]:
    """The pairs of positions that settle a shape, and whether each holds the same character twice."""
    firsts = [shape.index(letter) for letter in dict.fromkeys(shape) if letter != "?"]
    repeats = [(shape.index(letter), at) for at, letter in enumerate(shape) if letter != "?" and at not in firsts]
    return [(a, b, True) for a, b in repeats] + [(a, b, False) for a, b in combinations(firsts, 2)]


def _comment(condition: Condition, times: int = 1) -> str:
    """A title is the user's text, which must not end the comment, nor the statement in a console."""
    return f"/* {described(condition, times).translate(dict.fromkeys(b'*;'))} */"


def search_ngql(game: Game, conditions: Iterable[Condition]) -> str:
    return search_statement(criteria_of(conditions), game.rules, has_shelves=True)


def search_report(game: Game, vocabulary: Vocabulary, conditions: Iterable[Condition], prior: str) -> Report:
    from helper.knowledge.conflicts import contradiction

    criteria, graph = criteria_of(conditions), vocabulary.graph
    weights = weights_of(game.rules, vocabulary, prior)
    if conflict := contradiction(criteria, graph.split):
        return Report(0, [], [], [conflict], [])
    rows = vocabulary.store.query(search_statement(criteria, game.rules, has_shelves=True)).rows
    found = candidates((graph.word_of(*row) for row in rows), weights)
    return Report(len(found), found, [], list(shortfalls(vocabulary, criteria)), [])
