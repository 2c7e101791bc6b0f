"""The knowledge that ships in etl/data/knowledge/."""

from functools import cache
from typing import NamedTuple

from etl.chinese.characters import simplified
from etl.chinese.syllables import Reading
from etl.files.paths import DATA

FOLDER = DATA / "knowledge"


class Meaning(NamedTuple):
    """Whatever no source gives is empty."""

    english: str = ""
    explanation: str = ""
    origin: str = ""
    example: str = ""
    attitude: str = ""  # praise, blame or neutral
    synonyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()  # by their English names, the most fitting first
    own: tuple[str, ...] = ()  # the fields that the user's list gave
    written: tuple[str, ...] = ()  # the fields that are model-written
    book: str = ""


class Glyph(NamedTuple):
    readings: Reading
    radical: str  # by its name, the first of its forms
    strokes: int
    gloss: str


def rows_of(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]


@cache
def _glosses() -> dict[str, Meaning]:
    rows = rows_of("cedict.tsv")
    return {word: Meaning(english, synonyms=tuple(others.split()), book=book) for word, english, others, book in rows}


def gloss_of(word: str) -> Meaning:
    return _glosses().get(word) or _glosses().get(simplified(word), Meaning())


@cache
def radicals() -> dict[str, str]:
    """Each of the 214 radicals by its name, with all its forms: 心 has 心忄. In the order of their numbers."""
    return {forms[0]: forms for _, forms in rows_of("radicals.tsv")}


@cache
def glyphs() -> dict[str, Glyph]:
    names = list(radicals())
    return {
        character: Glyph(tuple(readings.split()), names[int(radical) - 1], int(strokes), gloss)
        for character, readings, radical, strokes, gloss in rows_of("unihan.tsv")
    }


@cache
def components() -> dict[str, str]:
    """名 is 夕口."""
    return {character: pieces for character, pieces in rows_of("chaizi.tsv")}  # noqa: C416 - rows are lists, not pairs


@cache
def plain_words() -> dict[str, int]:
    """Everyday two-character words, each with its rank: the commonest has 0."""
    return {word: rank for rank, (word,) in enumerate(rows_of("plain-words.txt"))}
