"""How much work advice may take, and how whoever asked can call it off.

Work is counted and not timed, so that a question has the same answer on every machine. A unit is about a microsecond.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf

A_GUESS = 1_000_000
A_HARD_GUESS = 9_000_000  # hard mode has traps to look out for
TO_WEIGH_A_TURN, TO_WEIGH_A_WORD = 10_000, 100  # what a position costs before any search
THE_OPENERS = 45_000_000  # they are worked out once for a list

stop_if_unwanted: ContextVar[Callable[[], None]] = ContextVar("stop_if_unwanted", default=lambda: None)
"""Called at every step of the work. A server sets it to something that raises once the client has left."""


@dataclass
class Budget:
    left: float = inf

    def spend(self, work: float) -> None:
        stop_if_unwanted.get()()
        self.left -= work

    @property
    def is_spent(self) -> bool:
        """The search then finishes in haste."""
        return self.left <= 0
