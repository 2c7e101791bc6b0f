"""Each kind of work has threads of its own, so that a slow kind never holds up another."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from graphstore.language import tr
from helper.web import limits
from helper.web.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")


class Lane:
    """Decorates a route to run it here."""

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="lane")
        self._requests = 0

    def __call__(self, work: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
        @wraps(work)
        async def queued(*arguments: P.args, **options: P.kwargs) -> T:
            return await self.run(lambda: work(*arguments, **options))

        return queued

    async def run(self, work: Callable[[], T]) -> T:
        if self._requests >= limits.WAITING:
            raise _busy()
        self._requests += 1
        try:
            async with asyncio.timeout(limits.SECONDS):
                return await asyncio.wrap_future(self._threads.submit(copy_context().run, work))
        except TimeoutError:
            raise _busy() from None
        finally:
            self._requests -= 1


def _busy() -> Refusal:
    return Refusal(429, "busy", tr("The helper is busy. Try again in a moment.", "助手正忙，请稍后再试。"))


TILES = Lane(4)
CANDIDATES = Lane(4)
ADVICE = Lane(3)
OPENERS = Lane(3)  # these may all be waiting for one computation
CONSOLE = Lane(4)
IMAGES = Lane(1)
