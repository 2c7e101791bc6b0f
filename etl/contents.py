"""Reads the words back out of a loaded graph."""

from dataclasses import dataclass

from etl.readings import from_property
from etl.syllables import Reading
from graphstore import Store


@dataclass(frozen=True)
class Idiom:
    word: str
    reading: Reading
    frequency: int


def stored_idioms(store: Store) -> list[Idiom]:
    """In the order of their characters, so that every store gives the same list."""
    rows = store.query("MATCH (x:idiom) RETURN id(x), x.idiom.pinyin, x.idiom.frequency", timeout=120).rows
    return [Idiom(word, from_property(pinyin), frequency) for word, pinyin, frequency in sorted(rows)]


def stored_wordle_words(store: Store) -> dict[str, bool]:
    rows = store.query("MATCH (x:word) RETURN id(x), x.word.common", timeout=120).rows
    return {word: common for word, common in sorted(rows)}  # noqa: C416 - rows are lists, not pairs
