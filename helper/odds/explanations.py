"""How a word could be the answer although it does not fit."""

from typing import NamedTuple

from etl.chinese.words import Word


class PossibleAnswer(NamedTuple):
    """A way that the answer might be."""

    word: Word  # as we read it
    read_as: Word  # as the game would
    weight: float  # its prior, times the odds of that reading
    listed: bool


class Explanation(NamedTuple):
    """A possible answer, and the slips by which it would have given the marks."""

    answer: PossibleAnswer
    guesses: tuple[Word, ...]  # as the game would have read them
    wrong_marks: int
    weight: float  # the answer's, times the odds of those slips
    rules: str | None = None  # the other rules that it fits under
