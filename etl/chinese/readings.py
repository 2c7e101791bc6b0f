"""Readings of whole words."""

import sys

from etl.chinese.characters import default_reading
from etl.chinese.syllables import Reading, parse_syllable

_WITHOUT_SANDHI = {("一", "yi"): "yi1", ("不", "bu"): "bu4"}


def pypinyin_reading(word: str) -> Reading:
    """As pypinyin reads it, less the tone changes of 一 and 不, which the game does not make."""
    paired = zip(word, bot_reading(word), strict=True)
    return tuple(_WITHOUT_SANDHI.get((character, syllable[:-1]), syllable) for character, syllable in paired)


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
