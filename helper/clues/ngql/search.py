"""The statement of a search: its clues as a game's are written, and a step for each thing that no game tells.

Sounds must hold of the `pinyin` property, which is the reading that is printed. The edges hold the reading as the game
scores it, and so give 板上钉钉 the same tone twice.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from os.path import commonprefix

from etl.chinese.syllables import SOUNDS, TONES
from etl.knowledge.ids import book_vid, vid
from etl.knowledge.keywords import keyword_vid
from graphstore import literal
from graphstore.language import tr
from helper.clues.clue import RADICAL, Clue, radicals_written
from helper.clues.conditions import Trait, pairs_in
from helper.clues.ngql.common import ending, is_in
from helper.clues.ngql.fast import on_edge, tests
from helper.clues.ngql.readable import commonness, patterns, unsaid
from helper.clues.sentences import sentence
from helper.rules.games import Game
from helper.rules.layers import CHARACTER


def search_statement(game: Game, clues: Sequence[Clue], traits: Sequence[Trait]) -> str:
    """Every step leaves one row for each idiom `x`. A server starts from the first, so those that name ids lead."""
    characters = [clue for clue in clues if clue.layer is CHARACTER]
    spoken = [clue for clue in clues if clue.layer.spoken]
    steps = [*found, "WITH DISTINCT x"] if (found := patterns(game, characters)) else []
    barred = defaultdict(list)
    for path, test, times in _paths(clues, traits):
        if times:
            kept = "WITH DISTINCT x" if times == 1 else f"WITH x, count(*) AS times\nWHERE times >= {times}"
            steps.append(f"MATCH (x:idiom){path}\nWHERE {test}\n{kept}")
        else:
            barred[path].append(test)

    on_shelf = _commented(tests(rest := unsaid(characters, game.length), on_edge), rest)
    on_shelf += [test for trait in traits if trait.kind == "shape" for test in _shape_test(trait)]
    if not steps:
        heard = sorted((clue for clue in spoken if clue.least), key=lambda clue: commonness(clue, spoken))
        on_shelf += map(_may_be_heard, heard[:1])
    if on_shelf:
        steps.append("MATCH (:shelf)-[h:holds]->(x)\nWHERE " + "\n  AND ".join(on_shelf) + "\nWITH x")
    steps = steps or ["MATCH (x:idiom)\nWITH x"]

    if spoken:
        comment = tr("The four syllables stand between the quotes of pinyin", "四个音节就在 pinyin 属性的引号之间")
        steps += [
            f'/* {comment} */\nWITH x, split(x.idiom.pinyin, "\'") AS pieces',
            "WITH x, [pieces[1], pieces[3], pieces[5], pieces[7]] AS reading",
            "WHERE " + "\n  AND ".join(_commented(tests(spoken, partial(_of_syllable, "reading[{}]")), spoken)),
        ]
    for path, group in barred.items():  # a pattern can only say that something is there, so absence is counted
        count = "sum(CASE WHEN " + "\n    OR ".join(group) + "\n    THEN 1 ELSE 0 END)"
        steps.append(f"OPTIONAL MATCH (x){path}\nWITH x, {count} AS ruled_out\nWHERE ruled_out == 0")
    return "\n".join([*steps, ending(game.rules)])


def _paths(clues: Sequence[Clue], traits: Sequence[Trait]) -> Iterator[tuple[str, str, int]]:
    """For each book, meaning and radical: the path from an idiom, the test of its end, and how many must pass."""
    for trait in sorted(traits):
        symbol, said, times = trait.symbol, _comment(trait.sentence()), int(trait.wanted)
        if trait.kind == "book":
            yield "-[:from_book]->(b:book)", f"id(b) == {literal(book_vid(symbol))} {said}", times
        elif trait.kind == "meaning" and symbol.isascii():
            yield "-[:with_keyword]->(k:keyword)", f"id(k) == {literal(keyword_vid(symbol))} {said}", times
        elif trait.kind == "meaning":
            yield "-[:with_meaning]->(m:meaning)", f"m.meaning.explanation CONTAINS {literal(symbol)} {said}", times
    for clue in clues:
        if clue.layer is RADICAL:
            where = f"{{position: {clue.positions[0]}}}" if clue.pins else ""
            [test] = _commented([is_in("id(r)", [vid("radical", n) for n in radicals_written(clue.symbol)])], [clue])
            yield f"-[:with_character{where}]->(:character)-[:with_radical]->(r:radical)", test, clue.least


def _shape_test(trait: Trait) -> list[str]:
    """None for a shape such as A???, which every idiom has."""
    pairs = sorted(pairs_in(trait.symbol), key=lambda pair: (not pair[2], pair))  # few idioms repeat a character
    test = " AND ".join(f"h.character{a} {'==' if same else '!='} h.character{b}" for a, b, same in pairs)
    return [f"{test if trait.wanted else f'NOT ({test})'} {_comment(trait.sentence())}"] if test else []


def _may_be_heard(clue: Clue) -> str:
    """Narrows the idioms on the edge. Only a repeated character can be printed with another reading."""
    repeats = [f"h.character{at} == h.character{before}" for at in clue.positions for before in range(at)]
    return "(" + "\n    OR ".join([*tests([clue], partial(_of_syllable, "h.syllable{}")), *repeats]) + ")"


def _of_syllable(template: str, name: str, position: int, values: Sequence[str], negation: str) -> str:
    """Avoids ==, which on an edge would have a server look for an index."""
    syllable, start = template.format(position), commonprefix(values)  # noqa: RUF071 - these are no paths
    if name != "sound":
        operator = "ENDS WITH" if name == "tone" else "STARTS WITH"
        each = [f"{syllable} {negation}{operator} {literal(value)}" for value in values or ["?"]]
        return " AND ".join(each)  # only what is ruled out has several values
    if len(values) <= 1:
        return f"{syllable} {negation}IN {literal([start + tone for tone in TONES])}"
    if start and len(values) == sum(sound.startswith(start) for sound in SOUNDS):
        return f"{syllable} {negation}STARTS WITH {literal(start)}"
    return f"left({syllable}, size({syllable}) - 1) {negation}IN {literal(values)}"


def _commented(conditions: list[str], clues: Sequence[Clue]) -> list[str]:
    said = _comment(tr(", ", "，").join(sentence(clue, 4) for clue in clues))
    return [*conditions[:-1], f"{conditions[-1]} {said}"] if conditions else []


def _comment(text: str) -> str:
    """A title is the user's text, which must not end the comment, nor the statement in a console."""
    return f"/* {text.translate(dict.fromkeys(b'*;'))} */"
