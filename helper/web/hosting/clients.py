"""Each client's share of a public server. All of it is used from the event loop alone."""

import asyncio
import ipaddress
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from graphstore.language import tr
from helper.web.errors import Refusal
from helper.web.hosting import limits


class Allowance:
    """A token bucket that can be overdrawn, as the cost of work is known only afterwards."""

    def __init__(self, most: float, a_second: float) -> None:
        self._a_second, self._seconds_to_fill = a_second, most / a_second
        self._full_at = time.monotonic()

    def spend(self, amount: float) -> None:
        self._full_at = max(self._full_at, time.monotonic()) + amount / self._a_second

    def wait(self) -> float:
        """The seconds until it is no longer overdrawn."""
        return max(0.0, self._full_at - self._seconds_to_fill - time.monotonic())


class Client:
    def __init__(self) -> None:
        self.work = Allowance(limits.CLIENT_WORK_SECONDS, limits.CLIENT_WORK_A_SECOND)
        self.turns: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)  # one for each lane
        self._requests = Allowance(limits.CLIENT_REQUESTS, limits.CLIENT_REQUESTS_A_SECOND)
        self._open = 0

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """For as long as one of its requests is being answered. Refuses one that is over its limits."""
        wait = max(self._requests.wait(), self.work.wait())
        if wait or self._open >= limits.CLIENT_OPEN_REQUESTS:
            raise _over_limit(math.ceil(wait) or 1)
        self._requests.spend(1)
        self._open += 1
        token = asking.set(self)
        try:
            yield
        finally:
            asking.reset(token)
            self._open -= 1


asking: ContextVar[Client | None] = ContextVar("asking", default=None)
"""Whose request is being answered, if clients have limits."""


class Clients:
    def __init__(self) -> None:
        self._of_network = lru_cache(limits.CLIENTS_REMEMBERED)(lambda network: Client())

    def at(self, address: str) -> Client:
        return self._of_network(_network(address))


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
