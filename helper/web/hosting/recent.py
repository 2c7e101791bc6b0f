"""What was worked out lately, up to so many bytes."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from operator import itemgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

T = TypeVar("T")


class Recent:
    def __init__(self, most_bytes: int) -> None:
        self._kept: LRUCache[Hashable, tuple[Any, int]] = LRUCache(most_bytes, getsizeof=itemgetter(1))
        self._working: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: tuple[Hashable, ...], work_out: Callable[[], T], bytes_of: Callable[[T], int]) -> T:
        """Callers that ask together wait for one to work it out."""
        with self._lock:
            working = self._working.setdefault(key, threading.RLock())
        with working:
            with self._lock:
                kept: tuple[T, int] | None = self._kept.get(key)
            if not kept:
                value = work_out()
                kept = value, bytes_of(value) + 4 * len(repr(key))
                with self._lock, suppress(ValueError):  # too large to keep
                    self._kept[key] = kept
            return kept[0]
