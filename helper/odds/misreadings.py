"""The other ways in which the game might read a word."""

from functools import cache

from etl.chinese.characters import other_readings, reading_table
from etl.chinese.syllables import TONES, Reading
from etl.chinese.words import Word
from helper.odds.slips import ReadingOdds


def default_way(text: str) -> Reading:
    """As the web game reads a word that it has no reading for. Empty if its dictionary lacks a character."""
    reading = tuple(map(_first_reading, text))
    return reading if all(reading) else ()


def other_ways(word: Word, odds: ReadingOdds) -> dict[Word, float]:
    """With one character read otherwise, and the odds of each."""
    ways = {}
    for character, own in zip(word.text, word.reading, strict=False):
        others = dict.fromkeys((own[:-1] + tone for tone in TONES), odds.other_tone)
        others |= dict.fromkeys(other_readings().get(character, "").split(), odds.elsewhere)
        others |= dict.fromkeys(reading_table().get(character, "").split(), odds.in_dictionary)
        del others[own]
        for other, its_odds in others.items():
            pairs = zip(word.text, word.reading, strict=True)
            ways[word.read_as(tuple(other if each == character else usual for each, usual in pairs))] = its_odds
    return ways


def likely_ways(word: Word, odds: ReadingOdds) -> dict[Word, float]:
    """As we read it, and by default."""
    by_default = default_way(word.text)
    return {word: 1.0} | ({word.read_as(by_default): odds.by_default} if by_default not in ((), word.reading) else {})


@cache
def _first_reading(character: str) -> str:
    return reading_table().get(character, "").partition(" ")[0]
