"""What the API answers: the dataclasses of helper.results, with what a page needs to show them."""

from dataclasses import dataclass
from typing import Literal

from helper.results import Nudge, Suggestion

Spellings = dict[str, str]
"""Each syllable of a reply as people read it: `jing1` is `jīng`, or `ㄐㄧㄥ` in zhuyin mode."""


@dataclass(frozen=True)
class Status:
    store: Literal["embedded", "nebula"]
    location: str
    space: str
    source: str
    idioms: int


@dataclass(frozen=True)
class Feedback:
    marks: str


@dataclass(frozen=True)
class Statement:
    ngql: str
    clues: list[str]  # in plain words
    fast_ngql: str  # with the same rows: the one that is run


@dataclass(frozen=True)
class Suggestions:
    suggestions: list[Suggestion]
    spellings: Spellings


@dataclass(frozen=True)
class Nudges:
    nudges: list[Nudge]


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    description: str
    text: str


@dataclass(frozen=True)
class Library:
    queries: list[LibraryQuery]
