"""The other ways in which the game might read a word."""

from functools import cache, lru_cache
from typing import NamedTuple

from etl.chinese.characters import other_readings, reading_table
from etl.chinese.syllables import Reading
from etl.chinese.words import Word
from etl.files.paths import DATA
from helper.odds.slips import BY_DEFAULT, BY_ITS_SHARE, UNUSED_READING

_RARE = 20  # a character that the bundled list has fewer times than this


class Alternative(NamedTuple):
    syllable: str
    share: float  # of the character's uses in the bundled list
    kind: str  # a key of UNUSED_READING
    is_rare: bool

    @property
    def odds(self) -> float:
        return max(BY_ITS_SHARE * self.share, UNUSED_READING[self.kind][self.is_rare])


@lru_cache(maxsize=4096)
def alternatives(character: str, own: str) -> list[Alternative]:
    """The character's readings in any dictionary, and its own sound in the other full tones."""
    cells = _counts().get(character, "").split()
    counts = dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
    total = sum(counts.values())
    kinds = dict.fromkeys((own[:-1] + tone for tone in "1234"), "unlisted tone")
    for listed in [*reading_table().get(character, "").split(), *other_readings().get(character, "").split()]:
        kinds[listed] = "tone" if listed[:-1] == own[:-1] else "sound"
    kinds.pop(own, None)
    return [Alternative(one, counts.get(one, 0) / max(total, 1), kind, total < _RARE) for one, kind in kinds.items()]


def default_way(text: str) -> Reading:
    """As the web game reads a word that it has no reading for. Empty if its dictionary lacks a character."""
    reading = tuple(map(_first_reading, text))
    return reading if all(reading) else ()


def other_ways(word: Word, doubt: float, least: float) -> dict[Word, float]:
    """With one character read otherwise, and the odds of each, scaled by `doubt`, if they come to `least`."""
    return {
        word.borrowing_from(Word(character, (other.syllable,))): odds
        for character, own in zip(word.text, word.reading, strict=False)
        for other in alternatives(character, own)
        if (odds := doubt * other.odds) >= least
    }


def likely_ways(word: Word, doubt: float) -> dict[Word, float]:
    """As we read it, and by default."""
    way = default_way(word.text)
    return {word: 1.0} | ({word.read_as(way): doubt * BY_DEFAULT} if way not in ((), word.reading) else {})


@cache
def _counts() -> dict[str, str]:
    return {line[0]: line[2:] for line in (DATA / "reading-counts.tsv").read_text(encoding="utf-8").splitlines()}


@cache
def _first_reading(character: str) -> str:
    return reading_table().get(character, "").partition(" ")[0]
