"""Words to the vertex and edge tables of a graph."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from etl.chinese.readings import to_property
from etl.chinese.syllables import tone
from etl.graph.answer_lists import LIST_PREFIX, AnswerList
from etl.graph.kinds import WordGraph
from etl.graph.shelves import HOLDS, SHELF, between_slashes, letter_shelf, tone_shelf
from etl.knowledge.dictionary import NO_DICTIONARY, Dictionary
from etl.knowledge.tables import Tables, knowledge_tables
from etl.lists import Entry


def tables_of(graph: WordGraph, entries: Iterable[Entry], dictionary: Dictionary = NO_DICTIONARY) -> Tables:
    """The words' table comes first. Each entry has its reading and frequency by now."""
    in_order = sorted(entries, key=lambda entry: entry.text)
    if graph.tag == "word":
        return _english_tables(in_order)
    in_order = [entry if entry.spoken else replace(entry, spoken=entry.reading) for entry in in_order]
    return _idiom_tables(graph, in_order) | knowledge_tables(in_order, dictionary)


def answer_list_tables(lists: dict[str, AnswerList]) -> Tables:
    edges = [(word, LIST_PREFIX + name, 0, *words[word]) for name, words in lists.items() for word in sorted(words)]
    in_list = pd.DataFrame(edges, columns=["src", "dst", "rank", "answer", "weight"])
    return {
        "word_list": pd.DataFrame({"vid": [LIST_PREFIX + name for name in lists], "name": list(lists)}, dtype=str),
        "in_list": in_list.astype({"src": str, "dst": str, "rank": int, "answer": bool, "weight": float}),
    }


def _idiom_tables(graph: WordGraph, entries: list[Entry]) -> Tables:
    words = [entry.text for entry in entries]
    scored = [syllable for entry in entries for syllable in graph.as_shown(entry, entry).reading]
    with_character = _positioned_edges(words, [character for word in words for character in word])
    with_pinyin = _positioned_edges(words, scored)
    syllables = sorted(with_pinyin["dst"].unique())
    with_part = pd.DataFrame(
        [
            (syllable, part, 0, part_type)
            for syllable in syllables
            for part, part_type in zip(graph.split(syllable), ("initial", "final"), strict=True)
            if part
        ],
        columns=["src", "dst", "rank", "part_type"],
    )
    parts = with_part[["dst", "part_type"]].drop_duplicates().rename(columns={"dst": "vid"})
    return {
        "idiom": pd.DataFrame(
            {
                "vid": words,
                "pinyin": [to_property(entry.reading) for entry in entries],
                "frequency": [entry.frequency for entry in entries],
            }
        ),
        "character": pd.DataFrame({"vid": sorted(with_character["dst"].unique())}),
        "character_pinyin": pd.DataFrame({"vid": syllables, "tone": [tone(syllable) for syllable in syllables]}),
        "pinyin_part": parts.sort_values("vid", ignore_index=True),
        "with_character": with_character,
        "with_pinyin": with_pinyin,
        "with_pinyin_part": with_part,
        **_idiom_shelves(with_character, with_pinyin, pd.DataFrame([entry.spoken for entry in entries], index=words)),
    }


def _english_tables(entries: list[Entry]) -> Tables:
    words = [entry.text for entry in entries]
    with_letter = _positioned_edges(words, [letter for word in words for letter in word])
    return {
        "word": pd.DataFrame({"vid": words, "common": [bool(entry.frequency) for entry in entries]}),
        "letter": pd.DataFrame({"vid": sorted(with_letter["dst"].unique())}),
        "with_letter": with_letter,
        **_wordle_shelves(with_letter),
    }


def _idiom_shelves(with_character: pd.DataFrame, with_pinyin: pd.DataFrame, spoken: pd.DataFrame) -> Tables:
    """`spoken` has a row for each idiom, and a column for each position."""
    syllables = _by_position(with_pinyin)
    sounds = syllables.map(cache(lambda syllable: between_slashes([syllable[:-1]])))
    shelves = [tone_shelf(syllable[-1] for syllable in reading) for reading in syllables.to_numpy()]
    return _shelved(shelves, character=_by_position(with_character), sound=sounds, syllable=syllables, spoken=spoken)


def _wordle_shelves(with_letter: pd.DataFrame) -> Tables:
    letters = _by_position(with_letter)
    return _shelved([letter_shelf(word) for word in letters.index], letter=letters)


def _by_position(edges: pd.DataFrame) -> pd.DataFrame:
    """A row for each word, and a column for each position."""
    return edges.pivot(index="src", columns="position", values="dst")


def _shelved(shelves: list[str], **shown: pd.DataFrame) -> Tables:
    properties = pd.concat([table.add_prefix(name) for name, table in shown.items()], axis="columns")
    keys = pd.DataFrame({"src": shelves, "dst": properties.index, "rank": 0})
    return {SHELF: pd.DataFrame({"vid": sorted(set(shelves))}), HOLDS: keys.join(properties, on="dst")}


def _positioned_edges(words: list[str], targets: list[str]) -> pd.DataFrame:
    """An edge from each word to each of its targets. The rank keeps apart the edges of a repeated target."""
    length = len(words[0])
    positions = np.tile(np.arange(length), len(words))
    sources = np.repeat(np.array(words, dtype=object), length)
    return pd.DataFrame({"src": sources, "dst": targets, "rank": positions, "position": positions})
