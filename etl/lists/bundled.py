"""The lists that ship in etl/data/."""

import math
from functools import cache
from typing import NamedTuple

from etl.chinese.words import Word
from etl.files.paths import DATA
from etl.lists import Entry, WordList

_COUNT_AT_GRADE = (0, 1, 5, 25, 125)  # a usual count for a word of each grade


class NamedList(NamedTuple):
    name: str
    answers: list[str]
    guesses: list[str] | None = None  # all the graph's words, unless given


def listed(name: str) -> list[str]:
    """The words in one of the files."""
    return (DATA / name).read_text(encoding="utf-8").split()


def lines_of(name: str) -> list[list[str]]:
    """The words on each line."""
    return [line.split() for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


@cache
def _counts(name: str) -> dict[str, str]:
    _licence, _, table = (DATA / name).read_text(encoding="utf-8").partition("\n")
    cells = table.split()
    return dict(zip(cells[::2], cells[1::2], strict=True))


def _word_list(texts: list[str]) -> WordList:
    return WordList({text: Entry(text) for text in texts}, "bundled")


def bundled_idioms() -> WordList:
    return _word_list(listed("idioms.txt") + listed("expressions.txt"))


def bot_idioms() -> WordList:
    """What the chat bot takes in strict mode."""
    return _word_list(listed("idioms.txt"))


@cache
def bot_answers() -> list[Word]:
    """As the chat bot reads them."""
    return [Word(text, tuple(reading)) for text, *reading in lines_of("bot-answers.tsv")]


def bot_lists() -> list[NamedList]:
    return [NamedList("bot", [word.text for word in bot_answers()])]


@cache
def doubtful_words() -> frozenset[str]:
    """The expressions and the reserve: in everyday use, but more often than not unknown to the game."""
    return frozenset(listed("expressions.txt") + reserve_words())


def reserve_words() -> list[str]:
    """Rarer set phrases, and everyday words that are none. They are named only as near misses."""
    return listed("reserve.txt")


def blended(written: float, typed: float) -> float:
    """A word's count in written text and its count in input methods, as one. Roots let neither dominate."""
    return (math.sqrt(written) + math.sqrt(typed)) ** 2


def idiom_frequency(word: str) -> int:
    """How well known a four-character word is as an idiom: its count and its grade, half each. Most people know 15."""
    count = blended(*(float(_counts(name).get(word, 0)) for name in ("frequencies.tsv", "input-methods.tsv")))
    grade = int(_counts("grades.tsv").get(word, 0))
    return math.ceil(math.sqrt((count + 1) * (_COUNT_AT_GRADE[grade] + 1)) - 1)


@cache
def english_frequencies() -> dict[str, float]:
    """Today's legal guesses in Wordle, and how often each occurs in a billion words."""
    return {word: float(count) for word, count in _counts("wordle-guesses.tsv").items()}


@cache
def answers_of_2021() -> frozenset[str]:
    return frozenset(listed("wordle-common.txt"))


def wordle_words() -> WordList:
    """Today's legal guesses. A frequency of 1 marks the original game's answers."""
    return WordList(
        {text: Entry(text, (), int(text in answers_of_2021())) for text in english_frequencies()}, "bundled"
    )


def wordle_lists() -> list[NamedList]:
    original = listed("wordle-common.txt")
    return [
        NamedList("today", listed("wordle-likely.txt"), list(english_frequencies())),
        NamedList("2021", original, original + listed("wordle-others.txt")),
    ]
