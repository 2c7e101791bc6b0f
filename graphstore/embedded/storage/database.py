"""Stage 5: runs SQL on a graph's file, read-only and within the limits."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
from lark import Token

from graphstore.embedded import limits
from graphstore.embedded.catalog import LAYOUT_VERSION, Catalog, text
from graphstore.embedded.compile.values import ABSENT, OUT_OF_RANGE, TOO_LARGE, UNUSUAL
from graphstore.embedded.refusals import over_limit, unsupported
from graphstore.embedded.storage.migration import from_layout_2
from graphstore.embedded.storage.watch import Watch, watched
from graphstore.errors import Need, StoreError
from graphstore.language import tr

_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": f"{limits.MEGABYTES}MiB",
    "temp_directory": "",
    "threads": 1,  # each query runs on the thread that asked, so a slow one holds up no other
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
_REASONS = {
    "Division by zero": ("Division by zero", "除以零"),
    "Overflow": ("Overflow", "溢出"),
    "Failure in decode": (
        "Cutting a character in two (text counts bytes: 惊 has 3)",
        "把字切开（文本按字节计，“惊”占 3 个）",
    ),
    OUT_OF_RANGE: ("An index, a length or an argument out of range", "超出范围的下标、长度或参数"),
    ABSENT: (
        "Computing with a property that is missing (test it with IS NOT EMPTY first)",
        "用缺失的属性做计算（请先用 IS NOT EMPTY 判断）",
    ),
    UNUSUAL: ("This use of such text or such a number", "对这种文本或数字的这种用法"),
}


class Database:
    """One version of a file. It stays readable after a load has replaced the file."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.details = ""  # as JSON, kept here by the store
        try:
            # Attached to an instance of its own: duckdb.connect(file) would hand back one that holds the old file.
            self._connection = duckdb.connect(config=_SETTINGS)
            self._connection.execute(
                f"ATTACH {text(str(file))} AS space (TYPE duckdb, READ_ONLY);"
                "SET enable_external_access = false; SET lock_configuration = true"
            )
            [(version, catalog)] = self._connection.execute("SELECT version, json FROM space.catalog").fetchall()
        except (duckdb.Error, ValueError) as error:
            raise _damaged(file) from error
        fields = json.loads(catalog)
        if version == 2:
            fields = from_layout_2(fields)
        elif version != LAYOUT_VERSION:
            raise StoreError(f"{file} was written by another release.", f"{file} 由另一个版本写入。", need=Need.LOAD)
        self.catalog = Catalog(**fields)

    @contextmanager
    def connect(self, at: Token, deadline: float, seconds: float) -> Iterator["Connection"]:
        """A connection with temporary tables of its own. Its time is up at `deadline`, after `seconds` in all."""
        with watched(self._connection, deadline) as watch:
            yield Connection(watch, self.file, at, seconds)


@dataclass
class Connection:
    watch: Watch
    file: Path
    at: Token  # the start of the statement under way
    seconds: float

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        try:
            if time.monotonic() > self.watch.deadline:
                raise duckdb.InterruptException
            return _fetch(self.watch, sql, self.at)
        except duckdb.Error as error:
            raise self._explain(error) from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # how DuckDB passes on Ctrl-C
                raise KeyboardInterrupt from None
            raise

    def _explain(self, error: duckdb.Error) -> StoreError:
        at, reason = self.at, str(error).partition("\n")[0].partition("Error: ")[2]
        match error:
            case duckdb.InterruptException() if not self.watch.too_large:
                return over_limit(at, self.seconds, "seconds", "秒")
            case duckdb.InterruptException() | duckdb.OutOfMemoryException():
                return over_limit(at, limits.MEGABYTES, "MB of memory", "MB 内存")
            case duckdb.IOException() | duckdb.SerializationException() | duckdb.FatalException():
                return _damaged(self.file)
            case _ if reason == TOO_LARGE:
                return over_limit(at, limits.VALUE_SIZE, "items or bytes in a value", "项或字节（单个值）")
        # NebulaGraph has kinds of NULL, and of text, that SQL lacks.
        for sign, (english, chinese) in _REASONS.items():
            if reason.startswith(sign):
                return unsupported(at, tr(english, chinese))
        return unsupported(at, tr(f"This computation ({reason[:120]})", f"这项计算（{reason[:120]}）"))


def _damaged(file: Path) -> StoreError:
    return StoreError(f"{file} is damaged or unreadable.", f"{file} 已损坏或无法读取。", need=Need.LOAD)


def _fetch(watch: Watch, sql: str, at: Token) -> list[tuple[Any, ...]]:
    cursor, size = watch.cursor.execute(sql), 0
    rows: list[tuple[Any, ...]] = []
    while batch := cursor.fetchmany(256):
        if rows:
            watch.forgive()
        rows += batch
        size += len(str(batch))
        if len(rows) > limits.ROWS:
            raise over_limit(at, limits.ROWS, "rows", "行")
        if size > limits.RESULT_CHARACTERS:
            raise over_limit(at, limits.RESULT_CHARACTERS, "characters in a result", "个字符的结果")
    return rows
