"""成语接龙: each idiom begins where the last one ended."""

import math
from collections.abc import Callable
from typing import NamedTuple

from etl.chinese.words import Word
from etl.errors import one_of
from etl.knowledge.ids import vid
from graphstore import literal
from graphstore.language import tr
from helper.knowledge.meanings import idiom_text, not_listed, summaries, summaries_in, summary_statement
from helper.knowledge.results import By, Chain
from helper.rules.vocabulary import Vocabulary

MOST_LINKS = 40  # of two steps each


class _Linking(NamedTuple):
    leaving: str  # the edge type from an idiom to a link
    entering: str  # and from a link to an idiom
    link: Callable[[Word, int], str]  # the id of the link at a position


_LINKINGS = {
    "character": _Linking("ends_with", "begins", lambda word, at: word.text[at]),
    "sound": _Linking("ends_with_sound", "sound_begins", lambda word, at: vid("sound", word.reading[at][:-1])),
}


def chain(vocabulary: Vocabulary, start: str, end: str | None, by: By) -> Chain:
    linking = one_of(by, _LINKINGS, "by")
    first, first_listed = _look_up(vocabulary, start)
    notices = [] if first_listed else [not_listed(first)]
    if end is None:
        statement = _followers_statement(first, linking)
        found = summaries_in(vocabulary.store.query(statement).rows)
        return Chain(first.text, None, by, [summary.word for summary in found], found, notices, statement)

    last, last_listed = _look_up(vocabulary, end)
    notices += [] if last_listed or last == first else [not_listed(last)]
    # A word that the list lacks has no vertex, so the search runs from its link.
    source = first.text if first_listed else linking.link(first, -1)
    target = last.text if last_listed else linking.link(last, 0)
    statement = _path_statement(source, target, linking)
    if first == last:
        words = [first.text]
    elif source == target:
        words = [first.text, last.text]
    else:
        paths = vocabulary.store.query(statement).rows
        ways = [path[1 + first_listed : -1 - last_listed : 2] for (path,) in paths]  # idioms and links take turns
        words = [first.text, *_most_familiar(vocabulary, ways), last.text] if ways else []
    return Chain(first.text, last.text, by, words, summaries(vocabulary, words), notices, statement)


def _look_up(vocabulary: Vocabulary, typed: str) -> tuple[Word, bool]:
    """The word with its reading, and whether the list has it."""
    text = idiom_text(typed)
    [listed] = vocabulary.listed([text])
    return listed or vocabulary.read([Word(text)])[0], listed is not None


def _followers_statement(word: Word, linking: _Linking) -> str:
    test = f"id(link) == {literal(linking.link(word, -1))} AND id(x) != {literal(word.text)}"
    comment = tr("The idioms that begin where it ends", "能接在它后面的成语")
    return f"/* {comment} */\n{summary_statement(f'(link)-[:{linking.entering}]->', test)}"


def _path_statement(source: str, target: str, linking: _Linking) -> str:
    return f"""/* {tr("Every shortest chain. A link takes two steps", "所有最短的接龙；每接一个成语走两步")} */
FIND SHORTEST PATH FROM {literal(source)} TO {literal(target)}
OVER {linking.leaving}, {linking.entering} UPTO {2 * MOST_LINKS} STEPS YIELD path AS p
| YIELD [v IN nodes($-.p) | id(v)] AS chain"""


def _most_familiar(vocabulary: Vocabulary, ways: list[list[str]]) -> list[str]:
    """A chain is as familiar as its rarest idiom. Between equals, the others decide."""
    texts = sorted({text for way in ways for text in way})
    frequency = {word.text: word.frequency for word in vocabulary.listed(texts) if word}

    def familiarity(way: list[str]) -> tuple[int, int]:
        frequencies = [frequency[text] for text in way]
        return min(frequencies, default=0), math.prod(count + 1 for count in frequencies)

    return max(sorted(ways), key=familiarity)
