"""How likely a word is to be the answer, before any guess."""

from collections.abc import Callable
from typing import Literal

from etl.chinese.words import Word

Prior = Callable[[Word], float]
PriorName = Literal["frequency", "uniform"]

# A word with this count is about the 4,000th commonest idiom: the edge of what a well-read player knows.
_HALF_KNOWN = 15


def familiarity(word: Word) -> float:
    """A puzzle uses words that people know, and past a point being commoner makes a word no better known."""
    odds = ((word.frequency + 1) / _HALF_KNOWN) ** 2
    return odds / (1 + odds)


def uniform(word: Word) -> float:
    return 1.0
