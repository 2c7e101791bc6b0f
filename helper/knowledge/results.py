"""What `explain` and `chain` answer with. `dataclasses.asdict` of each is its JSON."""

from dataclasses import dataclass
from typing import Literal

from helper.clues.conditions import Familiarity
from helper.results import short_repr

By = Literal["character", "sound", "tone"]
Relation = Literal["meant", "synonym", "antonym", "shares a character"]


@dataclass(frozen=True)
class Summary:
    word: str
    pinyin: list[str]  # as people say it; empty for a word that the list lacks
    frequency: int
    meaning: str  # one line, in the reader's language where there is one


@dataclass(frozen=True)
class Character:
    character: str
    pinyin: str  # in this word
    readings: list[str]
    radical: str  # all its forms, its name first: 心忄
    strokes: int | None
    components: list[str]
    gloss: str


@dataclass(frozen=True)
class Group:
    relation: Relation  # to the idiom of the card
    title: str
    summaries: list[Summary]


@dataclass(frozen=True)
class Explanation:
    """A text that no source gives is empty."""

    word: str
    pinyin: list[str]  # as people say it
    game_pinyin: list[str]  # as the game shows it
    listed: bool
    frequency: int
    familiarity: Familiarity
    english: str
    explanation: str
    origin: str
    example: str
    book: str
    attitude: str  # praise, blame or neutral
    topics: list[str]  # in the reader's language
    written: list[str]  # the names of the fields that are model-written
    link: str  # to an online dictionary, where the explanation is missing or model-written
    characters: list[Character]
    synonyms: list[str]
    antonyms: list[str]
    related: list[str]  # the synonyms, or else the idioms that share a character
    summaries: list[Summary]  # of the related idioms
    groups: list[Group]  # all the idioms that the card names
    credits: list[str]
    notices: list[str]  # that it is not listed
    remarks: list[str]  # that the game reads it otherwise, or that it has no meaning
    needs_dictionary: bool  # it has no meaning for this reader, and no dictionary is loaded
    ngql: str

    __repr__ = short_repr


@dataclass(frozen=True)
class Chain:
    start: str  # an idiom or a character
    end: str | None
    by: By
    chain: list[str]  # from start to end; with no end, the idioms that can follow start, commonest first
    summaries: list[Summary]  # of the same idioms
    notices: list[str]
    ngql: str
    backwards: bool  # each idiom ends where the one before it begins

    __repr__ = short_repr
