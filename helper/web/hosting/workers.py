"""Each kind of work has threads of its own, so that a slow kind never holds up another."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from anyio import CancelScope, CapacityLimiter, from_thread, to_thread

from graphstore import tr
from helper.advice.budget import stop_if_unwanted
from helper.web.errors import Refusal
from helper.web.hosting import limits
from helper.web.hosting.clients import asking

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """Decorates a route to run it on these threads."""

    def __init__(self, threads: int) -> None:
        self._threads = CapacityLimiter(threads)

    def __call__(self, work: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
        @wraps(work)
        async def queued(*arguments: P.args, **options: P.kwargs) -> T:
            return await self.run(lambda: work(*arguments, **options))

        return queued

    async def run(self, work: Callable[[], T]) -> T:
        if self._threads.borrowed_tokens + self._threads.statistics().tasks_waiting >= limits.WAITING:
            raise _busy()
        wanted = CancelScope()
        try:
            return await asyncio.wait_for(asyncio.shield(self._in_turn(work, wanted)), limits.SECONDS)
        except TimeoutError:
            raise _busy() from None
        finally:
            wanted.cancel()

    async def _in_turn(self, work: Callable[[], T], wanted: CancelScope) -> T:
        """Unwanted work is dropped if it waits. If begun, it holds its thread and its client's turn until it stops."""
        stop_if_unwanted.set(from_thread.check_cancelled)
        with wanted:
            if not (client := asking.get()):
                return await to_thread.run_sync(work, limiter=self._threads)
            async with client.locks[self]:
                return await to_thread.run_sync(client.paying_for, work, limiter=self._threads)
        raise asyncio.CancelledError


def _busy() -> Refusal:
    return Refusal(429, "busy", tr("The helper is busy. Try again in a moment.", "助手正忙，请稍后再试。"))


TILES = Workers(4)
CANDIDATES = Workers(4)
ADVICE = Workers(3)
OPENERS = Workers(3)  # these may all be waiting for one computation
REVIEWS = Workers(2)
CONSOLE = Workers(4)
IMAGES = Workers(1)
HEALTH = Workers(1)
