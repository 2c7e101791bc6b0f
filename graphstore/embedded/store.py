"""The embedded store: finds the file of a space, and runs each request on it."""

import json
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from lark import Tree

from graphstore.crashes import require_no_known_crash
from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.compile.clauses import compile_query
from graphstore.embedded.parse.parser import START, parse
from graphstore.embedded.refusals import execution_error, over_limit, unsupported
from graphstore.embedded.request import Request
from graphstore.embedded.storage import files
from graphstore.embedded.storage.database import Database
from graphstore.errors import MissingGraph, Need, QueryError, StoreError, Unsupported
from graphstore.hints import EMPTY_STATEMENT
from graphstore.language import tr
from graphstore.store import Graph, Progress, Store, checked_name, no_progress
from graphstore.values import Result


class EmbeddedStore(Store):
    """A space in the DuckDB file `<folder>/<space>.duckdb`."""

    kind = "embedded"

    def __init__(self, folder: Path, space: str) -> None:
        self.folder, self.space = Path(folder).absolute(), checked_name(space)
        self.location = str(self._file(space))
        self._opened: dict[str, tuple[object, Database]] = {}
        self._opening = threading.Lock()

    def _query(self, text: str, timeout: float | None) -> Result:
        try:
            return self._run(text, limits.SECONDS if timeout is None else timeout)
        except QueryError as error:
            if error.need is Need.SERVER:  # no cure for a statement that would take the server down
                require_no_known_crash(text, Unsupported)
            raise

    def _run(self, text: str, seconds: float) -> Result:
        database = self._database(self.space)
        if not (statements := parse(text)):
            raise QueryError("StatementEmpty: ", EMPTY_STATEMENT)
        deadline = time.monotonic() + seconds  # only now: the first parse may have had to make the parser's tables
        with ExitStack() as stack:
            request = Request(self.space, database, stack.enter_context(database.connect(START, deadline, seconds)))
            for statement in statements:
                if not isinstance(statement, s.Use):
                    result = _result(request, statement, last=statement is statements[-1])
                    continue
                if statement.space not in files.spaces(self.folder):
                    raise execution_error(statement.at, f"SpaceNotFound: SpaceName `{statement.space}`")
                if request.variables:
                    raise unsupported(statement.at, tr("USE after a `$variable`", "`$变量` 之后的 USE"))
                stack.close()
                database, result = self._database(statement.space), Result([], [])
                connection = stack.enter_context(database.connect(statement.at, deadline, seconds))
                request = Request(statement.space, database, connection)
        return result

    def details(self) -> dict[str, Any]:
        # Asked before each answer, and the same until the file is replaced.
        database = self._database(self.space)
        database.details = database.details or json.dumps(super().details())
        return dict(json.loads(database.details))

    def load(self, graph: Graph, progress: Progress = no_progress) -> None:
        from graphstore.embedded.storage.build import build

        self.close()  # on Windows an open file cannot be replaced
        build(self._file(self.space), graph, progress)

    def close(self) -> None:
        # A database closes with its last reference, so queries under way can finish.
        with self._opening:
            self._opened.clear()

    def _file(self, space: str) -> Path:
        return self.folder / f"{space}.duckdb"

    def _database(self, space: str) -> Database:
        """The space's file as it is now: opened again if a load has replaced it."""
        file = self._file(space)
        with self._opening:
            try:
                file, status = files.current(file)
            except (FileNotFoundError, NotADirectoryError):
                raise MissingGraph(f"There is no graph at {file}.", f"{file} 处还没有图。", need=Need.LOAD) from None
            except OSError as error:
                raise StoreError(
                    f"Cannot read {file}: {error.strerror}", f"无法读取 {file}：{error.strerror}"
                ) from None
            version = (file, status.st_ino, status.st_mtime_ns, status.st_size)
            if space not in self._opened or self._opened[space][0] != version:
                self._opened[space] = version, Database(file)
            return self._opened[space][1]


def _result(request: Request, statement: s.Query | s.About | Tree[Any], *, last: bool) -> Result:
    """What a plain MATCH does not need is imported late, for a quick first answer."""
    if isinstance(statement, s.About):
        from graphstore.embedded.about import about

        return about(statement, request)
    if not isinstance(statement, s.Query):
        from graphstore.embedded.native import run_native

        try:
            return run_native(request, statement, last=last)
        except RecursionError:  # the server's order of errors has some expressions read before their depth is checked
            raise over_limit(request.connection.at, limits.NESTING, "levels of nesting", "层嵌套") from None
    request.connection.at = statement.at
    query = request.checked(statement)
    if any(path.shortest for clause in query.clauses if isinstance(clause, s.Match) for path in clause.patterns):
        from graphstore.embedded.native.shortest import searched

        return request.result(compile_query(*searched(request, query)))
    return request.result(compile_query(request.start, query.clauses))
