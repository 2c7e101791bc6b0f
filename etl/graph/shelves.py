"""Sorts the words onto shelves, so that the candidates are found by reading a few of them.

A shelf has one edge to each of its words, and the edge carries all that the word's tiles show. A server tests an
edge's properties as it reads them, so only the words that fit ever leave its storage.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

SHELF, HOLDS = "shelf", "holds"
SHELVED_LETTERS = "aeilorst"  # the commonest, so that almost any guess tells of several


def tone_shelf(tones: Iterable[str]) -> str:
    """Tones sort idioms well because every turn marks them, whatever the rules and the input mode."""
    return "".join(tones)


def letter_shelf(letters: Iterable[str]) -> str:
    """The sign keeps a shelf's id apart from a letter's or a word's."""
    return "+" + "".join(sorted(set(letters) & set(SHELVED_LETTERS)))


def between_slashes(sounds: Iterable[str]) -> str:
    """Written so, a sound is among others just when their text contains its own: /an/ is not in /ang/ban/."""
    return f"/{'/'.join(sounds)}/"


def idiom_shelves(
    with_character: pd.DataFrame, with_pinyin: pd.DataFrame, spoken: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """`spoken` has a row for each idiom, and a column for each position."""
    syllables = _by_position(with_pinyin)
    sounds = syllables.map(cache(lambda syllable: between_slashes([syllable[:-1]])))
    shelves = [tone_shelf(syllable[-1] for syllable in reading) for reading in syllables.to_numpy()]
    return _shelved(shelves, character=_by_position(with_character), sound=sounds, syllable=syllables, spoken=spoken)


def wordle_shelves(with_letter: pd.DataFrame) -> dict[str, pd.DataFrame]:
    letters = _by_position(with_letter)
    return _shelved([letter_shelf(word) for word in letters.index], letter=letters)


def _by_position(edges: pd.DataFrame) -> pd.DataFrame:
    """A row for each word, and a column for each position."""
    return edges.pivot(index="src", columns="position", values="dst")


def _shelved(shelves: list[str], **shown: pd.DataFrame) -> dict[str, pd.DataFrame]:
    import pandas as pd

    properties = pd.concat([table.add_prefix(name) for name, table in shown.items()], axis="columns")
    keys = pd.DataFrame({"src": shelves, "dst": properties.index, "rank": 0})
    return {SHELF: pd.DataFrame({"vid": sorted(set(shelves))}), HOLDS: keys.join(properties, on="dst")}
