"""Each client's share of a public server."""

import asyncio
import ipaddress
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar
from weakref import WeakValueDictionary

from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from graphstore import tr
from helper.web.errors import Refusal
from helper.web.hosting import limits

T = TypeVar("T")


class Client:
    def __init__(self, network: str, spent: FixedWindowRateLimiter) -> None:
        self.locks: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)  # one for each kind of work
        self._network, self._spent, self._open = network, spent, 0

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """For as long as one of its requests is being answered. Refuses one that is over its limits."""
        shares = (limits.CLIENT_REQUESTS, limits.CLIENT_WORK_MILLISECONDS)
        windows = (self._spent.get_window_stats(share, self._network) for share in shares)
        waits = [math.ceil(window.reset_time - time.time()) for window in windows if not window.remaining]
        if waits or self._open >= limits.CLIENT_OPEN_REQUESTS:
            raise _over_limit(max([1, *waits]))
        self._spent.hit(limits.CLIENT_REQUESTS, self._network)
        self._open += 1
        token = asking.set(self)
        try:
            yield
        finally:
            asking.reset(token)
            self._open -= 1

    def paying_for(self, work: Callable[[], T]) -> T:
        began = time.monotonic()
        try:
            return work()
        finally:
            milliseconds = math.ceil(1000 * (time.monotonic() - began))
            self._spent.hit(limits.CLIENT_WORK_MILLISECONDS, self._network, cost=milliseconds)


asking: ContextVar[Client | None] = ContextVar("asking", default=None)
"""Whose request is being answered, if clients have limits."""


class Clients:
    def __init__(self) -> None:
        self._spent = FixedWindowRateLimiter(MemoryStorage())
        self._active: WeakValueDictionary[str, Client] = WeakValueDictionary()

    def at(self, address: str) -> Client:
        network = _network(address)
        return self._active.setdefault(network, Client(network, self._spent))


def _network(text: str) -> str:
    """In IPv6 one household has a whole /64 to choose from."""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _over_limit(seconds: int) -> Refusal:
    message = tr(
        f"Too many requests from your address. Try again in {seconds} s.", f"你的地址请求过多，请 {seconds} 秒后再试。"
    )
    return Refusal(429, "busy", message, {"Retry-After": str(seconds)})
