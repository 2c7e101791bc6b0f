"""Each kind of work has threads of its own, so that a slow kind never holds up another."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from graphstore.language import tr
from helper.web.errors import Refusal
from helper.web.hosting import limits
from helper.web.hosting.clients import Client, asking

P = ParamSpec("P")
T = TypeVar("T")


class Lane:
    """Decorates a route to run it here."""

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="lane")
        self._jobs: set[Future[Any]] = set()

    def __call__(self, work: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
        @wraps(work)
        async def queued(*arguments: P.args, **options: P.kwargs) -> T:
            return await self.run(lambda: work(*arguments, **options))

        return queued

    async def run(self, work: Callable[[], T]) -> T:
        client = asking.get()
        try:
            async with asyncio.timeout(limits.SECONDS):
                job = await self._submit_in_turn(client, work) if client else self._submit(work)
                return await asyncio.wrap_future(job)
        except TimeoutError:
            raise _busy() from None

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        if len(self._jobs) >= limits.WAITING:
            raise _busy()
        job = self._threads.submit(copy_context().run, work)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    async def _submit_in_turn(self, client: Client, work: Callable[[], T]) -> Future[T]:
        """A client has one job in a lane at a time, and pays for it to its end, even if it has left by then."""
        loop, turn = asyncio.get_running_loop(), client.turns[self]

        def paid_work() -> T:
            began = time.monotonic()
            try:
                return work()
            finally:
                loop.call_soon_threadsafe(client.work.spend, time.monotonic() - began)

        await turn.acquire()
        try:
            job = self._submit(paid_work)
        except Refusal:
            turn.release()
            raise
        job.add_done_callback(lambda _: loop.call_soon_threadsafe(turn.release))
        return job


def _busy() -> Refusal:
    return Refusal(429, "busy", tr("The helper is busy. Try again in a moment.", "助手正忙，请稍后再试。"))


TILES = Lane(4)
CANDIDATES = Lane(4)
ADVICE = Lane(3)
OPENERS = Lane(3)  # these may all be waiting for one computation
CONSOLE = Lane(4)
IMAGES = Lane(1)
HEALTH = Lane(1)
