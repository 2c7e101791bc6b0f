"""Words to the vertex and edge tables of a graph. A row has the columns that the schema gives its table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from sys import intern

import pandas as pd

from etl.chinese.readings import to_property
from etl.chinese.syllables import tone
from etl.graph.answer_lists import LIST_PREFIX, AnswerList
from etl.graph.kinds import WordGraph
from etl.graph.shelves import HOLDS, SHELF, between_slashes, letter_shelf, tone_shelf
from etl.knowledge.dictionary import NO_DICTIONARY
from etl.knowledge.tables import RowsByTable, knowledge_rows, vertices
from etl.lists import Entry, WordList

Tables = dict[str, pd.DataFrame]


def tables_of(graph: WordGraph, entries: Iterable[Entry], dictionary: WordList = NO_DICTIONARY) -> Tables:
    """The words' table comes first. Each entry has its reading and frequency by now."""
    in_order = sorted(entries, key=lambda entry: entry.text)
    if graph.tag == "word":
        return _tables(graph, _english_rows(in_order))
    in_order = [entry if entry.spoken else replace(entry, spoken=entry.reading) for entry in in_order]
    return _tables(graph, _idiom_rows(graph, in_order)) | _tables(graph, knowledge_rows(in_order, dictionary))


def answer_list_tables(graph: WordGraph, lists: dict[str, AnswerList]) -> Tables:
    edges = ((word, LIST_PREFIX + name, 0, *words[word]) for name, words in lists.items() for word in sorted(words))
    return _tables(graph, {"word_list": ((LIST_PREFIX + name, name) for name in lists), "in_list": edges})


def _tables(graph: WordGraph, rows: RowsByTable) -> Tables:
    return {name: pd.DataFrame(list(own), columns=graph.schema().columns(name)) for name, own in rows.items()}


def _idiom_rows(graph: WordGraph, entries: list[Entry]) -> RowsByTable:
    words, scored = [entry.text for entry in entries], [graph.as_shown(entry, entry).reading for entry in entries]
    syllables = sorted({syllable for reading in scored for syllable in reading})
    with_part = [
        (syllable, part, 0, part_type)
        for syllable in syllables
        for part, part_type in zip(graph.split(syllable), ("initial", "final"), strict=True)
        if part
    ]
    shelves = [tone_shelf(syllable[-1] for syllable in reading) for reading in scored]
    sound = cache(lambda syllable: between_slashes([syllable[:-1]]))
    return {
        "idiom": ((entry.text, to_property(entry.reading), entry.frequency) for entry in entries),
        "character": vertices("".join(words)),
        "character_pinyin": ((syllable, tone(syllable)) for syllable in syllables),
        "pinyin_part": sorted({(part, part_type) for _, part, _, part_type in with_part}),
        "with_character": _positioned_edges(words, words),
        "with_pinyin": _positioned_edges(words, scored),
        "with_pinyin_part": with_part,
        SHELF: vertices(shelves),
        HOLDS: (
            (shelf, entry.text, 0, *map(intern, entry.text), *map(sound, reading), *reading, *entry.spoken)
            for shelf, entry, reading in zip(shelves, entries, scored, strict=True)
        ),
    }


def _english_rows(entries: list[Entry]) -> RowsByTable:
    words = [entry.text for entry in entries]
    return {
        "word": ((entry.text, bool(entry.frequency)) for entry in entries),
        "letter": vertices("".join(words)),
        "with_letter": _positioned_edges(words, words),
        SHELF: vertices(map(letter_shelf, words)),
        HOLDS: ((letter_shelf(word), word, 0, *word) for word in words),
    }


def _positioned_edges(words: list[str], targets: Sequence[Sequence[str]]) -> Iterator[tuple[str, str, int, int]]:
    """An edge from each word to each of its targets. The rank keeps apart the edges of a repeated target."""
    for word, own in zip(words, targets, strict=True):
        yield from ((word, intern(target), position, position) for position, target in enumerate(own))
