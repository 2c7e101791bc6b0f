"""The lists that ship in etl/data/."""

from functools import cache

from etl.lists import WordList
from etl.places import DATA


def _words(name: str) -> list[str]:
    return (DATA / name).read_text(encoding="utf-8").split()


def bundled_idioms() -> WordList:
    return WordList(dict.fromkeys(_words("idioms.txt") + _words("expressions.txt")), "bundled")


def reserve_words() -> list[str]:
    """Words that might be expressions but did not make the list, likeliest first."""
    return _words("reserve.txt")


@cache
def frequencies() -> dict[str, int]:
    """How often each four-character word occurs, on the scale of jieba's counts."""
    cells = _words("frequencies.tsv")
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


def wordle_words() -> dict[str, bool]:
    """Every legal guess, and whether it is one of the common words that the original game drew on."""
    return dict.fromkeys(_words("wordle-others.txt"), False) | dict.fromkeys(_words("wordle-common.txt"), True)
