"""What every store can do."""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self

from graphstore.errors import IncompleteGraph, InputError, Need, StoreError
from graphstore.hints import hinted
from graphstore.schema import Schema
from graphstore.values import Result

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 3
INFO = "graph_info"  # the tag, and the id, of the one vertex that says what is loaded

Progress = Callable[[str, int, int], None]
"""Called with a step's name, how much of it is done, and its total (0 when unknown)."""


def no_progress(step: str, done: int, total: int) -> None:
    """The Progress of callers that show none."""


def checked_name(space: str) -> str:
    """A name that is safe in nGQL and as a file's."""
    if not re.fullmatch(r"\w[\w-]{0,63}", space):
        raise InputError(
            f"{space!r} cannot name a space. Use up to 64 letters, digits, _ and -, as in chinese_idiom.",
            f"{space!r} 不能用作图空间名。请用至多 64 个字母、数字、_ 和 -，如 chinese_idiom。",
        )
    return space


@dataclass(frozen=True)
class Graph:
    """A table per tag (`vid`, then its properties) and per edge type (`src`, `dst`, `rank`, then its properties)."""

    schema: Schema
    tables: dict[str, pd.DataFrame]
    details: dict[str, Any]  # what Store.details() gives back

    def __post_init__(self) -> None:
        """A tag or edge type without a table is empty."""
        import pandas as pd

        missing = [name for name in self.schema.tags | self.schema.edges if name not in (INFO, *self.tables)]
        empty = {name: pd.DataFrame(columns=self.schema.columns(name)) for name in missing}
        object.__setattr__(self, "tables", self.tables | empty)

    def info_table(self) -> pd.DataFrame:
        """The table of the INFO tag. A store writes it last: without it a graph is incomplete."""
        import pandas as pd

        details = json.dumps(self.details, ensure_ascii=False)
        return pd.DataFrame({"vid": [INFO], "format_version": [FORMAT_VERSION], "details": [details]})


class Store(ABC):
    """One graph space. Safe to share between threads."""

    kind: Literal["embedded", "nebula"]
    space: str
    location: str  # a file or an address, to show to people

    def query(self, text: str, *, timeout: float | None = None) -> Result:
        """Run nGQL, for at most `timeout` seconds or the store's own limit. Raises MissingGraph before any load."""
        return hinted(lambda statement: self._query(statement, timeout), text)

    @abstractmethod
    def _query(self, text: str, timeout: float | None) -> Result: ...

    @abstractmethod
    def load(self, graph: Graph, progress: Progress = no_progress) -> None:
        """Replace whatever the space holds with `graph`."""

    @contextmanager
    def claimed(self, progress: Progress = no_progress) -> Iterator[None]:
        """Keep other loaders out, from before a load reads what is there until it has written."""
        yield

    @abstractmethod
    def close(self) -> None: ...

    def details(self) -> dict[str, Any]:
        """What the last load said of itself. Raises MissingGraph or IncompleteGraph if there is no whole graph."""
        rows = self.query(
            f'MATCH (v:{INFO}) WHERE id(v) == "{INFO}" RETURN v.{INFO}.format_version, v.{INFO}.details'
        ).rows
        if not rows:
            raise self._incomplete()
        version, details = rows[0]
        if version > FORMAT_VERSION:
            raise StoreError(
                f"The graph at {self.location} has format {version}, from a newer release: upgrade, or rebuild it.",
                f"{self.location} 上的图是较新版本的格式 {version}：请升级，或重建它。",
                need=Need.LOAD,
            )
        return dict(json.loads(details))

    def _incomplete(self) -> IncompleteGraph:
        return IncompleteGraph(
            f"The graph {self.space} at {self.location} is incomplete: a load is running or was interrupted. "
            "Let it finish, or repeat it with the same options.",
            f"{self.location} 上的图 {self.space} 不完整：导入正在进行或已中断。请等它完成，或用相同的选项重新导入。",
            need=Need.LOAD,
        )

    def index_problems(self, schema: Schema) -> list[str]:
        """A line for each of the schema's indexes that is missing or broken. A store that needs no index has none."""
        return []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
