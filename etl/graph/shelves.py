"""Sorts the words onto shelves, so that the candidates are found by reading a few of them.

A shelf has one edge to each of its words, and the edge carries all that the word's tiles show. A server tests an
edge's properties as it reads them, so only the words that fit ever leave its storage.
"""

from collections.abc import Iterable

SHELF, HOLDS = "shelf", "holds"
SHELVED_LETTERS = "aeilorst"  # the commonest, so that almost any guess tells of several


def tone_shelf(tones: Iterable[str]) -> str:
    """Tones sort idioms well because every turn marks them, whatever the rules and the input mode."""
    return "".join(tones)


def letter_shelf(letters: Iterable[str]) -> str:
    """The sign keeps a shelf's id apart from a letter's or a word's."""
    return "+" + "".join(sorted(set(letters) & set(SHELVED_LETTERS)))


def between_slashes(sounds: Iterable[str]) -> str:
    """Written so, a sound is among others just when their text contains its own: /an/ is not in /ang/ban/."""
    return f"/{'/'.join(sounds)}/"
