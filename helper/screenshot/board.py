"""What a screenshot gives, and what reading one takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from etl.chinese.syllables import Reading

Lexicon = Mapping[str, Reading]  # {"惊世骇俗": ("jing1", "shi4", "hai4", "su2"), ...}

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 40_000_000


@dataclass(frozen=True)
class Board:
    """The guesses on a board, first to last."""

    turns: list[str]  # each in the text notation, with `?` for a mark that could not be made out
    notices: list[str] = field(default_factory=list)  # what the player should check
    readings: list[Reading | None] = field(default_factory=list)
    """For each turn, the syllables on its tiles where they differ from the list's; otherwise None."""
    rules: Literal["web", "bot"] = "web"
    """Whose board it is. The chat bot's turns have a fifth group of marks, the underline's."""
    hint: str | None = None
    """The chat bot's hint, if that is what the image shows. There are then no turns."""
