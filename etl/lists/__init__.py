"""Word lists, and where they come from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, Literal

from etl.chinese.words import Word

Source = Literal["bundled", "game", "file"]

Given = Path | str | Iterable[object]
"""A file's path, or what a JSON file could hold: a list of words, pairs or dicts, or a dict by word."""


@dataclass(frozen=True, slots=True)
class Entry(Word):
    """A word with what its list says of it. Whatever the list does not give is empty."""

    explanation: str = ""
    origin: str = ""
    example: str = ""
    synonyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()
    spoken: tuple[str, ...] = ()  # how people say it, where `reading` is what the game shows

    def notes(self) -> dict[str, Any]:
        """Those that it has."""
        return {name: value for name in NOTE_FIELDS if (value := getattr(self, name))}


NOTE_FIELDS = ("explanation", "origin", "example", "synonyms", "antonyms")

Entries = Mapping[str, Entry]
"""By their texts."""


class Loss(IntEnum):
    """How likely it is that the user wanted some skipped text."""

    NONE = 0  # it holds no word that was not loaded
    POSSIBLE = 1  # it holds something of a word's length
    LIKELY = 2  # it holds a word that the bundled list knows


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int  # in JSON, the number of the entry
    text: str
    reason: str
    loss: Loss = Loss.NONE


@dataclass(frozen=True)
class WordList:
    entries: Entries
    source: Source
    origin: str = ""  # the file, folder or address
    skipped: list[Skipped] = field(default_factory=list)
    doubted: list[Skipped] = field(default_factory=list)  # words that are loaded, but whose given reading is odd
    understood: str = ""  # how the file was read
    weights: dict[str, float] = field(default_factory=dict)  # where a list of answers gives them
