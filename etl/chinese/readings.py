"""Readings of whole words."""

import sys
from functools import cache, lru_cache

from etl.chinese.characters import default_reading, simplified
from etl.chinese.syllables import Reading, parse_syllable
from etl.files.paths import DATA

_WITHOUT_SANDHI = {("一", "yi"): "yi1", ("不", "bu"): "bu4"}


def spoken_reading(word: str) -> Reading:
    """As people say it."""
    return _readings(word)[0]


def shown_reading(word: str) -> Reading:
    """As the web game probably shows it. That is the spoken reading, but for a few mistakes that its sources have."""
    return _readings(word)[-1]


def _readings(word: str) -> list[Reading]:
    return _corrections().get(word) or _corrections().get(simplified(word)) or [pypinyin_reading(word)]


@cache
def _corrections() -> dict[str, list[Reading]]:
    _licence, *lines = (DATA / "readings.tsv").read_text(encoding="utf-8").splitlines()
    return {line[:4]: [tuple(reading.split()) for reading in line[5:].split("\t")] for line in lines}


def pypinyin_reading(word: str) -> Reading:
    return without_sandhi(word, bot_reading(word))


def without_sandhi(word: str, reading: Reading) -> Reading:
    """Less the tone changes of 一 and 不, which neither the game nor a dictionary makes."""
    paired = zip(word, reading, strict=True)
    return tuple(_WITHOUT_SANDHI.get((character, syllable[:-1]), syllable) for character, syllable in paired)


@lru_cache(1)  # a load asks twice in a row, for the shown reading and the spoken one
def bot_reading(word: str) -> Reading:
    """As the chat bot reads it: whole, by pypinyin, with whatever tones that gives."""
    from pypinyin import Style, lazy_pinyin

    spellings = lazy_pinyin(word, Style.TONE)
    if len(spellings) != len(word):  # it runs together the characters that it cannot read
        spellings = [lazy_pinyin(character, Style.TONE)[0] for character in word]
    reading = []
    for character, spelling in zip(word, spellings, strict=True):
        syllable = parse_syllable(spelling) or default_reading(character)
        assert syllable, "lists hold only characters that some dictionary reads"
        reading.append(syllable)
    return tuple(reading)


def to_property(reading: Reading) -> str:
    """The text of an idiom's `pinyin` property."""
    return str(list(reading))


def from_property(text: str) -> Reading:
    return tuple(map(sys.intern, text.split("'")[1::2]))  # a list has few different syllables
