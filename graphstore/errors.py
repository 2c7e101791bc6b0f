"""What can go wrong. A message states the cause, in words that suit every surface, and each adds its cure.

Python shows a note under the traceback, a terminal names a flag or a command, and a web page adds nothing.
"""

from enum import Enum
from typing import TypeVar

from graphstore.language import tr

T = TypeVar("T")

SYNTAX_ERROR = -1004
EXECUTION_ERROR = -1005
SEMANTIC_ERROR = -1009


class Need(Enum):
    """What would cure a store's error, with its name in Python. The store knows of no commands."""

    LOAD = "Store.load"
    SERVER = "NebulaStore"
    RUNNING_SERVER = "NebulaStore(addresses=…)"
    OTHER_SPACE = "NebulaStore(space=…)"
    LOGIN = "NebulaStore(user=…, password=…)"
    AUTHORITY = "NebulaStore(tls=ssl.create_default_context(cafile=…))"
    FEWER_REPLICAS = "NebulaStore(replicas=…)"
    DISCARD = "NebulaStore(discard_mine=True)"


class CurableError(Exception):
    """Its cause is given in both languages, as to `tr`, unless it is in the reader's already.

    A store gives its `need`. Code that knows the commands gives a sentence for the `terminal` and for `python`.
    """

    def __init__(
        self, cause: str, chinese: str = "", *, need: Need | None = None, terminal: str = "", python: str = ""
    ) -> None:
        super().__init__(tr(cause, chinese or cause))
        self.need, self.terminal = need, terminal
        if note := python or (need and tr(f"See {need.value}.", f"参见 {need.value}。")):
            self.add_note(note)


class InputError(CurableError, ValueError):
    """Bad input. The message names the cause and what to type instead."""


class StoreError(CurableError):
    """The store failed, or cannot be reached."""


class MissingGraph(StoreError):
    """Nothing has been loaded into this space."""


class MissingSpace(MissingGraph):
    """The server at `address` has no such space."""

    address: str
    space: str


class IncompleteGraph(StoreError):
    """A load has begun and not finished."""


class QueryError(StoreError):
    """A statement was refused. `code` is NebulaGraph's; `line` and `column` count from 1."""

    hints: tuple[str, ...] = ()  # help with the usual traps, in the user's language

    def __init__(
        self,
        message: str,
        code: int = EXECUTION_ERROR,
        line: int | None = None,
        column: int | None = None,
        need: Need | None = None,
    ) -> None:
        super().__init__(message, need=need)
        self.message, self.code, self.line, self.column = message, code, line, column

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        return self.message + tr(
            f" (line {self.line}, column {self.column})", f"（第 {self.line} 行第 {self.column} 列）"
        )


class Unsupported(QueryError):
    """NebulaGraph may run this statement, but the embedded store does not."""


class LimitExceeded(QueryError):
    """The statement is too long, too deep, too slow or too large."""


class SlowServer(LimitExceeded):
    """A server did not answer in time, which may be no fault of the statement's."""


def one_of(name: str, choices: dict[str, T], what: str) -> T:
    """The choice of that name, or an error that lists them all."""
    if name not in choices:
        names = ", ".join(choices)
        raise InputError(f"{what} {name!r} is unknown. Use one of: {names}.", f"没有 {what} {name!r}，可选：{names}。")
    return choices[name]
