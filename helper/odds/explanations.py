"""How a word could be the answer: as it stands, or by some slips."""

from typing import NamedTuple

from etl.chinese.words import Word


class Explanation(NamedTuple):
    word: Word  # as we read it
    read_as: Word  # as the game would
    weight: float  # its prior times the odds of the slips; in `Odds`, its probability
    fits: bool = False  # exactly, so that the rest is not needed
    listed: bool = True
    guesses: tuple[Word, ...] = ()  # as the game would have read them
    wrong_marks: int = 0
    rules: str | None = None  # the other rules that it fits under
