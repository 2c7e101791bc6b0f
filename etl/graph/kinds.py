"""The graphs that the ETL makes, each as a value, and what a loaded one says of itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypedDict, cast

from etl.chinese.readings import bot_reading, from_property, shown_reading
from etl.chinese.syllables import Reading, Syllable, split, split_as_spelled
from etl.chinese.words import Word
from etl.files.paths import shipped
from etl.lists import Given, Source, WordList
from etl.lists import bundled as packaged
from etl.migrations import current_details
from graphstore import InputError, Store, one_of
from graphstore.schema import Schema, parse_schema

INPUT = "graph_input"  # the tag of the rows that hold what a graph was built from


class Details(TypedDict):
    game: str  # the name of its WordGraph
    source: Source
    origin: str
    added: int
    counts: dict[str, int]
    fingerprint: str
    loaded_at: str
    lists: list[str]  # the names of its lists of answers, the default first
    answers: dict[str, int]  # how many each has
    dictionary: str  # where it came from, if there is one
    schema: str  # its stamp
    has_inputs: bool  # whether it keeps what it was built from


@dataclass(frozen=True)
class WordGraph:
    name: str
    space: str  # unless another is named
    schema_file: str
    tag: str  # of its words
    properties: tuple[str, ...]  # of that tag
    word_of: Callable[..., Word]  # from a vid and those properties
    bundled: Callable[[], WordList]
    frequency: Callable[[str], int]  # as a Word has it
    commonness: Callable[[str], float]  # what orders the guesses that are no likely answers
    named_lists: Callable[[], list[packaged.NamedList]] = list  # that come with the bundled words
    read: Callable[[str], Reading] = lambda text: ()  # where a list gives no reading
    split: Callable[[Syllable], tuple[str, str]] = split
    rules: str = "web"  # as --rules names them
    borrows: bool = False  # whether a character takes the reading that it first has in the answer
    space_variable: str = ""  # the environment variable that names another space
    loads_unasked: bool = False  # on a server too, being small

    def schema(self) -> Schema:
        return _parsed_schema(self.schema_file)

    def read_list(self, given: Given, **options: Any) -> WordList:
        """The words of this graph's language in a file. `options` are those of `etl.lists.files.read_list`."""
        from etl.lists.alphabets import HANZI, LATIN
        from etl.lists.files import read_list

        return read_list(given, HANZI if self.tag == "idiom" else LATIN, **options)

    def as_shown(self, word: Word, answer: Word) -> Word:
        """As the game reads a word beside that answer. An answer borrows from itself: 好善恶恶 is wu4 wu4."""
        return word.borrowing_from(answer) if self.borrows else word


IDIOMS = WordGraph(
    name="handle",
    space="chinese_idiom",
    schema_file="chinese_idiom.ngql",
    tag="idiom",
    properties=("pinyin", "frequency"),
    word_of=lambda text, pinyin, frequency: Word(text, from_property(pinyin), frequency),
    bundled=packaged.bundled_idioms,
    frequency=packaged.idiom_frequency,
    commonness=packaged.idiom_frequency,
    read=shown_reading,
    borrows=True,
    space_variable="HANDLE_NEBULA_SPACE",
)
BOT = replace(
    IDIOMS,
    name="bot",
    rules="bot",
    space="chinese_idiom_bot",
    bundled=packaged.bot_idioms,
    named_lists=packaged.bot_lists,
    read=bot_reading,
    split=split_as_spelled,
    borrows=False,
    space_variable="",
)
ENGLISH = WordGraph(
    name="wordle",
    space="wordle",
    schema_file="wordle.ngql",
    tag="word",
    properties=("common",),
    word_of=lambda text, common: Word(text, (), int(common)),
    bundled=packaged.wordle_words,
    frequency=lambda text: int(text in packaged.answers_of_2021()),
    commonness=lambda text: packaged.english_frequencies().get(text, 0),
    named_lists=packaged.wordle_lists,
    loads_unasked=True,
)
GRAPHS = {graph.name: graph for graph in (IDIOMS, BOT, ENGLISH)}


@cache
def _parsed_schema(name: str) -> Schema:
    return parse_schema((shipped("schema") / name).read_text(encoding="utf-8"))


def graph_for(wordle: bool, rules: str | None = None) -> WordGraph:
    """What `wordle` and `rules` stand for, in the public functions and commands."""
    if wordle and rules not in (None, "web"):
        raise InputError("Only Handle has a choice of rules. Leave it out.", "只有汉兜可以选择规则，请去掉这一项。")
    return ENGLISH if wordle else one_of(rules or "web", {graph.rules: graph for graph in (IDIOMS, BOT)}, "rules")


def graph_named_for(space: str) -> WordGraph:
    """The graph that an empty space of this name is meant for."""
    return next((graph for graph in GRAPHS.values() if graph.space == space), IDIOMS)


def details_of(store: Store) -> Details:
    return cast("Details", current_details(store.details()))
