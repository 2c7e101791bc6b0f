"""A turn is a guess and its marks, layer by layer."""

from dataclasses import dataclass
from typing import Literal

from etl.chinese.words import Word

GREY, ORANGE, CYAN = 0, 1, 2

Mark = int | None
"""A colour, or None for no information."""

Marks = tuple[tuple[Mark, ...], ...]
"""A group of marks for each visible slot of each layer, as the notation writes them."""

MarksFrom = Literal["typed", "screenshot", "page"]


@dataclass(frozen=True)
class Turn:
    guess: Word
    marks: Marks
    reading_given: bool = False
    marks_from: MarksFrom = "typed"

    @property
    def is_won(self) -> bool:
        return bool(self.marks) and set(self.marks[0]) == {CYAN}


@dataclass(frozen=True)
class Hint:
    text: str
    after: int | None = None  # how many guesses came before it; None if it was given apart from the turns
