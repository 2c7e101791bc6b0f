"""成语接龙: each idiom begins where the last one ended."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from etl.chinese.characters import HAN, IDIOM, readings, simplified
from etl.chinese.readings import spoken_reading
from etl.knowledge.ids import LINKINGS, Linking
from graphstore import InputError, literal, one_of, tr
from helper.clues.conditions import is_han
from helper.clues.ngql.common import is_in
from helper.clues.ngql.search import SPOKEN
from helper.knowledge.meanings import summaries, summaries_by, summary_statement
from helper.knowledge.results import By, Chain
from helper.knowledge.typed import idiom_text, not_listed, plain_text, probably_meant, readable
from helper.results import Listing
from helper.rules.vocabulary import Vocabulary

MOST_LINKS = 40  # of two steps each


class _End(NamedTuple):
    """An idiom, which the list need not have, or one character."""

    text: str
    listed: bool
    first: list[str]  # the ids of the links that it begins with: several, for a character with several readings
    last: list[str]


def chain(
    vocabulary: Vocabulary, start: str, end: str | None, by: By, *, backwards: bool, used: Iterable[str] | str
) -> Chain:
    linking, barred = one_of(by, LINKINGS, "by"), _used(used)
    first = _character(vocabulary, start, linking) or _idiom(vocabulary, start, linking)
    last = None if end is None else _idiom(vocabulary, end, linking)
    missing = dict.fromkeys(one.text for one in (first, last) if one and not one.listed and len(one.text) > 1)
    notices = [not_listed(text, probably_meant(vocabulary, text)) for text in missing]
    if last is None:
        statement = _next_statement(first, linking, barred, backwards)
        found = summaries_by(vocabulary, statement)
    else:
        if last.text in barred and last != first:
            raise InputError(f"{last.text} is used, so no chain may end on it.", f"“{last.text}”已用过，不能再接。")
        ends = (last, first) if backwards else (first, last)
        words, statement = _shortest(vocabulary, *ends, linking, sorted(barred - {first.text, last.text}))
        found = summaries(vocabulary, words[::-1] if backwards else words)
    words = Listing(summary.word for summary in found)
    return Chain(first.text, last.text if last else None, by, words, Listing(found), notices, statement, backwards)


def _used(given: Iterable[str] | str) -> set[str]:
    """Each text may hold several, with anything but Chinese characters between them. Both spellings are barred."""
    texts = [given] if isinstance(given, str) else given
    runs = [run for text in texts if text.strip() for run in re.findall(f"[{HAN}]+", text) or [text]]
    return {spelling for idiom in map(idiom_text, runs) for spelling in (idiom, simplified(idiom))}


def _idiom(vocabulary: Vocabulary, typed: str, linking: Linking) -> _End:
    text = idiom_text(typed)
    listed = next((one for one in summaries(vocabulary, [text, simplified(text)]) if one.pinyin), None)
    if listed:
        written, reading = listed.word, tuple(listed.pinyin)
    else:
        written, reading = simplified(text), spoken_reading(readable(text))
    first, last = ([linking.link(written[at], reading[at])] for at in (0, -1))
    return _End(written if listed else text, listed is not None, first, last)


def _character(vocabulary: Vocabulary, typed: str, linking: Linking) -> _End | None:
    """It is read in each way that the list's idioms read it, which leaves out a dictionary's rare readings."""
    if not is_han(text := plain_text(typed)):
        return None
    forms = sorted({text, simplified(text)})
    rows = vocabulary.store.query(
        f"MATCH (c:character)<-[e:with_character]-()<-[h:holds]-() WHERE {is_in('id(c)', forms)} "
        f"WITH {SPOKEN} AS reading, e.position AS position RETURN DISTINCT reading[position] AS syllable"
    ).rows
    syllables = [syllable for (syllable,) in rows] or readings(readable(text))[:1]
    links = sorted({linking.link(form, syllable) for form in forms for syllable in syllables})
    return _End(text, False, links, links)


def _next_statement(start: _End, linking: Linking, barred: set[str], backwards: bool) -> str:
    if backwards:
        comment = tr("The idioms that end where it begins", "能接在它前面的成语")
        way_in, links = f"(link)<-[:{linking.leaving}]-", start.first
    else:
        comment = tr("The idioms that begin where it ends", "能接在它后面的成语")
        way_in, links = f"(link)-[:{linking.entering}]->", start.last
    test = f"{is_in('id(link)', links)} AND id(x) NOT IN {literal(sorted({start.text, *barred}))}"
    return f"/* {comment} */\n{summary_statement(way_in, test)}"


def _shortest(
    vocabulary: Vocabulary, first: _End, last: _End, linking: Linking, barred: list[str]
) -> tuple[list[str], str]:
    """The idioms of the chain, and the statement. What has no vertex is left by its link, and so is a loop's start."""
    sources = [first.text] if first.listed and first != last else first.last
    targets = [last.text] if last.listed else last.first
    word = f"{linking.entering}.word"
    avoiding = f"\nWHERE {word} IS EMPTY OR {word} NOT IN {literal(barred)}\n" if barred else " "
    statement = f"""/* {tr("Every shortest chain. A link takes two steps", "所有最短的接龙；每接一个成语走两步")} */
FIND SHORTEST PATH FROM {", ".join(map(literal, sources))} TO {", ".join(map(literal, targets))}
OVER {linking.leaving}, {linking.entering}{avoiding}UPTO {2 * MOST_LINKS} STEPS YIELD path AS p
| YIELD [v IN nodes($-.p) | id(v)] AS chain"""
    paths = [[]] if set(first.last) & set(last.first) else [path for (path,) in vocabulary.store.query(statement).rows]
    ways = [[text for text in path[1:-1] if IDIOM.fullmatch(text)] for path in paths]
    words = [first.text, *_most_familiar(vocabulary, ways), last.text] if ways else []
    return list(filter(IDIOM.fullmatch, words)), statement


def _most_familiar(vocabulary: Vocabulary, ways: list[list[str]]) -> list[str]:
    """Of the shortest. A chain is as familiar as its rarest idiom. Between equals, the others decide."""
    texts = sorted({text for way in ways for text in way})
    frequency = {word.text: word.frequency for word in vocabulary.listed(texts) if word}

    def merit(way: list[str]) -> tuple[int, int, int]:
        frequencies = [frequency[text] for text in way]
        return -len(way), min(frequencies, default=0), math.prod(count + 1 for count in frequencies)

    return max(sorted(ways), key=merit)
