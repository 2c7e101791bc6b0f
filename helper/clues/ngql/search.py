"""The statement of a search: its clues as a game's are written, and a step for each thing that no game tells.

Sounds must hold of the reading that people say, which is on the edge from an idiom's shelf.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonprefix

from etl.chinese.characters import IDIOM
from etl.chinese.syllables import SOUNDS, TONES
from etl.knowledge.ids import book_vid, vid
from etl.knowledge.keywords import keyword_vid
from etl.knowledge.names import topic_called
from graphstore import literal, tr
from helper.clues.clue import RADICAL, Clue, radicals_written
from helper.clues.conditions import LEAST_FREQUENCY, Trait, pairs_in
from helper.clues.ngql.common import is_in
from helper.clues.ngql.fast import on_edge, tests
from helper.clues.ngql.readable import patterns, unsaid
from helper.clues.sentences import sentence
from helper.rules.games import Game
from helper.rules.layers import CHARACTER

SPOKEN = "[h.spoken0, h.spoken1, h.spoken2, h.spoken3]"
"""The reading that people say, given the edge `h` that holds the idiom."""


def search_statement(game: Game, clues: Sequence[Clue], traits: Sequence[Trait]) -> str:
    """Every step leaves one row for each idiom `x`. A server starts from the first, so those that name ids lead."""
    characters = [clue for clue in clues if clue.layer is CHARACTER]
    spoken = [clue for clue in clues if clue.layer.spoken]
    steps = [*found, "WITH DISTINCT x"] if (found := patterns(game, characters)) else []
    barred = defaultdict(list)
    for path, test, times in _paths(clues, traits):
        if times and not steps and "(m:meaning)" in path:  # or a server follows every meaning before it tests one
            steps.append(f"MATCH (m:meaning)\nWHERE {test}\nWITH m\nMATCH {path}(x)\nWITH DISTINCT x")
        elif times:
            kept = "WITH DISTINCT x" if times == 1 else f"WITH x, count(*) AS times\nWHERE times >= {times}"
            steps.append(f"MATCH {path}(x)\nWHERE {test}\n{kept}")
        else:
            barred[path].append(test)

    on_shelf = _commented(tests(rest := unsaid(characters, game.length), on_edge), rest)
    on_shelf += _commented(tests(spoken, _of_syllable), spoken)
    on_shelf += [test for trait in traits for test in _own_test(trait)]
    where = "\nWHERE " + "\n  AND ".join(on_shelf) if on_shelf else ""
    steps.append(f"MATCH (:shelf)-[h:holds]->(x){where}\nWITH x, {SPOKEN} AS pinyin")
    for path, group in barred.items():  # a pattern can only say that something is there, so absence is counted
        count = "sum(CASE WHEN " + "\n    OR ".join(group) + "\n    THEN 1 ELSE 0 END)"
        steps.append(f"OPTIONAL MATCH {path}(x)\nWITH x, pinyin, {count} AS ruled_out\nWHERE ruled_out == 0")
    ending = "RETURN id(x) AS word, pinyin, x.idiom.frequency AS frequency ORDER BY frequency DESC, word"
    return "\n".join([*steps, ending])


def _paths(clues: Sequence[Clue], traits: Sequence[Trait]) -> Iterator[tuple[str, str, int]]:
    """For each book, topic, meaning and radical: a path to an idiom, the test of its start, and how many must pass."""
    for trait in sorted(traits, key=lambda trait: (trait.kind == "meaning", not trait.symbol.isascii(), trait)):
        symbol, said, times = trait.symbol, _comment(trait.sentence()), int(trait.wanted)
        if trait.kind == "book":
            yield "(b:book)<-[:from_book]-", f"id(b) == {literal(book_vid(symbol))} {said}", times
        elif trait.kind == "topic":
            yield "(t:topic)<-[:with_topic]-", f"id(t) == {literal(vid('topic', symbol))} {said}", times
        elif trait.kind == "meaning":
            path, test = _meaning_path(symbol)
            yield path + "()-[:with_synonym*0..1]-" * times, f"{test} {said}", times
    for clue in clues:
        if clue.layer is RADICAL:
            where = f"{{position: {clue.positions[0]}}}" if clue.pins else ""
            [test] = _commented([is_in("id(r)", [vid("radical", n) for n in radicals_written(clue.symbol)])], [clue])
            yield f"(r:radical)<-[:with_radical]-(:character)<-[:with_character{where}]-", test, clue.least


def _meaning_path(term: str) -> tuple[str, str]:
    """To the idioms that have the term in their meaning or as their topic, or that are the term."""
    topic = topic_called(term)
    if term.isascii():
        vids = [keyword_vid(term), *([vid("topic", topic)] if topic else [])]
        return "(k)<-[:with_keyword|with_topic]-", is_in("id(k)", vids)
    ways = [f"m.meaning.explanation CONTAINS {literal(term)}"]
    ways += [f'{literal(topic)} IN split(m.meaning.topics, "、")'] if topic else []
    ways += [f"id(m) == {literal(vid('meaning', term))}"] if IDIOM.fullmatch(term) else []
    return "(m:meaning)<-[:with_meaning]-", " OR ".join(ways)


def _own_test(trait: Trait) -> list[str]:
    """For a shape or a familiarity. None for a shape such as A???, which every idiom has."""
    pairs = pairs_in(trait.symbol) if trait.kind == "shape" else set()
    in_order = sorted(pairs, key=lambda pair: (not pair[2], pair))  # few idioms repeat a character
    test = " AND ".join(f"h.character{a} {'==' if same else '!='} h.character{b}" for a, b, same in in_order)
    if trait.kind == "familiarity":
        test = f"x.idiom.frequency >= {LEAST_FREQUENCY[trait.symbol]}"
    return [f"{test if trait.wanted else f'NOT ({test})'} {_comment(trait.sentence())}"] if test else []


def _of_syllable(name: str, position: int, values: Sequence[str], negation: str) -> str:
    """Avoids ==, which on an edge would have a server look for an index."""
    syllable, start = f"h.spoken{position}", commonprefix(values)  # noqa: RUF071 - these are no paths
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
