"""Interrupts the requests that take too long or too much memory. One thread watches them all.

DuckDB's own limit overlooks the lists and texts that an expression builds, so the process's memory is watched too.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import duckdb

from graphstore.embedded import limits

_PAUSE = 0.02  # seconds between two looks
_FREE_LOOKS = 2  # before memory is measured, so a quick request never pays for that


@dataclass(eq=False)
class Watch:
    database: duckdb.DuckDBPyConnection
    cursor: duckdb.DuckDBPyConnection
    deadline: float
    looks: int = 0
    too_large: bool = False
    memory_before: int | None = None

    def forgive(self) -> None:
        """Memory taken so far no longer counts: it holds rows of the result, which have limits of their own."""
        self.memory_before = None


_watches: set[Watch] = set()
_changed = threading.Condition()
_thread: threading.Thread | None = None


@contextmanager
def watched(database: duckdb.DuckDBPyConnection, deadline: float) -> Iterator[Watch]:
    """A new cursor of `database`, under watch."""
    global _thread
    watch = Watch(database, database.cursor(), deadline)
    with _changed:
        _watches.add(watch)
        _changed.notify()
        if not (_thread and _thread.is_alive()):
            _thread = threading.Thread(target=_keep_watch, name="embedded store's limits", daemon=True)
            _thread.start()
    try:
        yield watch
    finally:
        with _changed:
            _watches.remove(watch)
        watch.cursor.close()


def _keep_watch() -> None:
    while True:
        time.sleep(_PAUSE)
        with _changed:
            _changed.wait_for(lambda: _watches)
            _look()


def _look() -> None:
    """Apart from the loop above, whose variable would keep a database open while the thread waits."""
    for watch in _watches:
        watch.looks += 1
        watch.too_large = watch.too_large or (watch.looks > _FREE_LOOKS and _is_too_large(watch))
        if watch.too_large or time.monotonic() > watch.deadline:
            watch.cursor.interrupt()  # again at each look: an interrupt that comes between two queries is lost


def _is_too_large(watch: Watch) -> bool:
    import psutil

    memory, limit = int(psutil.Process().memory_info().rss), limits.MEGABYTES * 2**20
    if (before := watch.memory_before) is None:
        watch.memory_before = memory
    elif (grown := memory - before) > limit / 3:
        # What DuckDB overlooks grows by doubling, which no interrupt can stop halfway: so leave room for it.
        with suppress(duckdb.Error), watch.database.cursor() as cursor:
            [(counted,)] = cursor.execute("SELECT sum(memory_usage_bytes) FROM duckdb_memory()").fetchall()
            return bool(grown + 1.5 * (grown - counted) > limit)
    return False
