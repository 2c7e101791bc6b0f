"""What can go wrong in a store. Each message is one line, fit to show as it is."""

from graphstore.cures import CurableError, Need
from graphstore.language import tr

SYNTAX_ERROR = -1004
EXECUTION_ERROR = -1005
SEMANTIC_ERROR = -1009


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


class BadSetting(CurableError, ValueError):
    """No store can be opened with such an address, name or number."""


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
        super().__init__(message, need)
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
