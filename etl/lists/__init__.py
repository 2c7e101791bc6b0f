"""Word lists, and the places that they come from."""

from dataclasses import dataclass, field
from typing import Literal

from etl.syllables import Reading

Entries = dict[str, Reading | None]
"""Each word, with its reading where the list gives one."""

Source = Literal["bundled", "game", "file"]


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class WordList:
    entries: Entries
    source: Source
    origin: str = ""  # the file, folder or address
    skipped: list[Skipped] = field(default_factory=list)
