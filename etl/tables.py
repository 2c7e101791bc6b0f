"""Words to the vertex and edge tables of a graph."""

import numpy as np
import pandas as pd

from etl.characters import simplified
from etl.lists.bundled import frequencies
from etl.readings import as_scored, to_property
from etl.syllables import Reading, split, tone

Tables = dict[str, pd.DataFrame]


def idiom_tables(readings: dict[str, Reading]) -> Tables:
    words = sorted(readings)
    counts = frequencies()
    with_character = _positioned_edges(words, [character for word in words for character in word])
    with_pinyin = _positioned_edges(words, [syllable for word in words for syllable in as_scored(word, readings[word])])
    syllables = sorted(with_pinyin["dst"].unique())
    with_part = pd.DataFrame(
        [
            (syllable, part, 0, part_type)
            for syllable in syllables
            for part, part_type in zip(split(syllable), ("initial", "final"), strict=True)
            if part
        ],
        columns=["src", "dst", "rank", "part_type"],
    )
    parts = with_part[["dst", "part_type"]].drop_duplicates().rename(columns={"dst": "vid"})
    return {
        "idiom": pd.DataFrame(
            {
                "vid": words,
                "pinyin": [to_property(readings[word]) for word in words],
                "frequency": [counts.get(word) or _borrowed_frequency(word, readings) for word in words],
            }
        ),
        "character": pd.DataFrame({"vid": sorted(with_character["dst"].unique())}),
        "character_pinyin": pd.DataFrame({"vid": syllables, "tone": [tone(syllable) for syllable in syllables]}),
        "pinyin_part": parts.sort_values("vid", ignore_index=True),
        "with_character": with_character,
        "with_pinyin": with_pinyin,
        "with_pinyin_part": with_part,
    }


def wordle_tables(is_common: dict[str, bool]) -> Tables:
    words = sorted(is_common)
    with_letter = _positioned_edges(words, [letter for word in words for letter in word])
    return {
        "word": pd.DataFrame({"vid": words, "common": [is_common[word] for word in words]}),
        "letter": pd.DataFrame({"vid": sorted(with_letter["dst"].unique())}),
        "with_letter": with_letter,
    }


def _borrowed_frequency(word: str, listed: dict[str, Reading]) -> int:
    """A traditional spelling is as common as the simplified one, unless that is listed as well."""
    return 0 if simplified(word) in listed else frequencies().get(simplified(word), 0)


def _positioned_edges(words: list[str], targets: list[str]) -> pd.DataFrame:
    """An edge from each word to each of its targets. The rank keeps apart the edges of a repeated target."""
    length = len(words[0])
    positions = np.tile(np.arange(length), len(words))
    sources = np.repeat(np.array(words, dtype=object), length)
    return pd.DataFrame({"src": sources, "dst": targets, "rank": positions, "position": positions})
