"""Lets one loader at a time change a space, from whichever machine. A claim that is not renewed expires."""

import os
import secrets
import socket
import threading
import time
from contextlib import suppress
from typing import Self

from graphstore.errors import StoreError
from graphstore.language import tr
from graphstore.nebula import space as spaces
from graphstore.nebula.lock_space import vid_for
from graphstore.nebula.space import RowByName, Space
from graphstore.store import Progress
from graphstore.values import literal

LEASE_SECONDS = 20
RENEWAL_SECONDS = 2.0


class Claim:
    """Held inside `with`. The server sets and tests it in one step, by its own clock."""

    def __init__(self, locks: Space, space: Space, progress: Progress) -> None:
        self.locks, self._space, self._progress = locks, space, progress
        self._holder = f"{socket.gethostname()}, pid {os.getpid()}, {secrets.token_hex(4)}"
        self._held_here = f"holder == {literal(self._holder)}"
        self._renewed_at = 0.0
        self._released = threading.Event()

    def __enter__(self) -> Self:
        """Refuses as soon as the holder shows a sign of life; a dead one is waited out."""
        free = f'holder == "" OR renewed < timestamp() - {LEASE_SECONDS} OR {self._held_here}'
        first = found = self._sign(free)
        while found["holder"] != self._holder:
            if found != first:
                raise self._busy(found["holder"])
            self._progress(tr("Checking on another load", "确认另一次导入是否仍在进行"), 0, 0)
            time.sleep(spaces.POLL_SECONDS)
            found = self._sign(free)
        threading.Thread(target=self._keep_renewing, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._released.set()
        with suppress(StoreError):  # it will expire
            release = f'UPDATE VERTEX ON claim "{vid_for(self._space)}" SET holder = "" WHEN {self._held_here}'
            self.locks.run(release, patience=RENEWAL_SECONDS)

    def check(self) -> None:
        """Raises if the claim has passed to another, as it may while this machine sleeps."""
        recent = time.time() - self._renewed_at < LEASE_SECONDS / 2  # the monotonic clock sleeps with the machine
        if not recent and (holder := self._sign(self._held_here)["holder"]) != self._holder:
            raise self._busy(holder or tr("finished since", "现已结束"))

    def _keep_renewing(self) -> None:
        while not self._released.wait(RENEWAL_SECONDS):
            with suppress(StoreError):  # check() says so, if it lasts
                self._sign(self._held_here)

    def _sign(self, condition: str) -> RowByName:
        """Take the claim if `condition` holds or there is none. Gives the claim as it then stands."""
        started = time.time()
        [claim] = self.locks.run(
            f'UPSERT VERTEX ON claim "{vid_for(self._space)}" SET holder = {literal(self._holder)}, '
            f"renewed = timestamp() WHEN {condition} YIELD holder AS holder, renewed AS renewed"
        )
        if claim["holder"] == self._holder:
            self._renewed_at = started
        return claim

    def _busy(self, holder: str) -> StoreError:
        name, location = self._space.name, self._space.location
        return StoreError(
            f"Another load ({holder}) has claimed {name} at {location}. Run this one again when that has ended.",
            f"另一次导入（{holder}）已占用 {location} 上的 {name}。请等它结束后再运行。",
        )
