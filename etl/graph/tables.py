"""Words to the vertex and edge tables of a graph."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from etl.chinese.readings import to_property
from etl.chinese.syllables import tone
from etl.graph.kinds import WordGraph
from etl.graph.shelves import idiom_shelves, wordle_shelves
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
        **idiom_shelves(with_character, with_pinyin, pd.DataFrame([entry.spoken for entry in entries], index=words)),
    }


def _english_tables(entries: list[Entry]) -> Tables:
    words = [entry.text for entry in entries]
    with_letter = _positioned_edges(words, [letter for word in words for letter in word])
    return {
        "word": pd.DataFrame({"vid": words, "common": [bool(entry.frequency) for entry in entries]}),
        "letter": pd.DataFrame({"vid": sorted(with_letter["dst"].unique())}),
        "with_letter": with_letter,
        **wordle_shelves(with_letter),
    }


def _positioned_edges(words: list[str], targets: list[str]) -> pd.DataFrame:
    """An edge from each word to each of its targets. The rank keeps apart the edges of a repeated target."""
    length = len(words[0])
    positions = np.tile(np.arange(length), len(words))
    sources = np.repeat(np.array(words, dtype=object), length)
    return pd.DataFrame({"src": sources, "dst": targets, "rank": positions, "position": positions})
