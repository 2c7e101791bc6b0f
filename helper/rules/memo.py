"""Keeps what has been worked out."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from math import inf
from operator import itemgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

T = TypeVar("T")


class Memo:
    """Of the latest things, up to `most` of them; or up to `most` bytes, if the callers give `bytes_of`."""

    def __init__(self, most: float = inf) -> None:
        self._kept: LRUCache[Hashable, tuple[Any, int]] = LRUCache(most, getsizeof=itemgetter(1))
        self._working: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._kept

    def __call__(self, key: Hashable, work_out: Callable[[], T], bytes_of: Callable[[T], int] | None = None) -> T:
        """Callers that ask together wait for one to work it out."""
        with self._lock:
            working = self._working.setdefault(key, threading.RLock())
        with working:
            with self._lock:
                kept: tuple[T, int] | None = self._kept.get(key)
            if not kept:
                value = work_out()
                kept = value, (bytes_of(value) + 4 * len(repr(key)) if bytes_of else 1)
                with self._lock, suppress(ValueError):  # too large to keep
                    self._kept[key] = kept
            return kept[0]
