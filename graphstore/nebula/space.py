"""One space on the server, for work that must outlast a schema that is still spreading or a dropped connection."""

import re
import time
from collections.abc import Callable
from typing import Any, TypeVar

from graphstore.errors import QueryError, SlowServer, StoreError
from graphstore.language import tr
from graphstore.nebula.pool import Pool
from graphstore.nebula.session import Disconnected
from graphstore.values import Result

T = TypeVar("T")
Record = dict[str, Any]

MARK = "Made by handle-helper, which replaces all that it holds on each load"
"""The comment on a space that we may clear or drop. Spaces out there carry it: never reword it."""

POLL_SECONDS = 0.2

# graphd and storaged each learn of a change at their next heartbeat, and until then say one of these.
NO_SPACE = re.compile(r"SpaceNotFound|Space not (found|existed)")
NO_SCHEMA = re.compile(
    rf"{NO_SPACE.pattern}|No schema found|Unknown (tag|edge type)|(Tag|Edge|Index)NotFound"
    r"|(Part \d+|Tag|Edge|Index( \S+)?) not found|No valid index|There is no index"
    r"|Invalid space vid len|E_(SPACE|PART|TAG|EDGE|INDEX)_NOT_FOUND"
)
_PASSING = re.compile(
    rf"{NO_SCHEMA.pattern}|Not the leader|LeaderChanged|E_LEADER_|E_RAFT_|retry later|RPC failure|More than one request"
)


class Space:
    """Every statement sent through here must be safe to repeat."""

    def __init__(self, pool: Pool, name: str, timeout: float) -> None:
        self.name, self.location = name, pool.location
        self._pool = pool
        self.patience = 3 * timeout  # by default 90 s: several of the server's 10 s heartbeats
        self.job_patience = 20 * timeout

    def run(self, statement: str, *, inside: bool = True) -> list[Record]:
        """The rows by column name. With `inside` false the space need not exist."""
        deadline = time.monotonic() + self.patience
        while True:
            try:
                return records(self._pool.run(statement, self.name if inside else None, self.patience))
            except (QueryError, Disconnected) as error:
                lasting = isinstance(error, QueryError) and not _PASSING.search(error.message)
                if lasting or time.monotonic() > deadline:
                    raise
            time.sleep(POLL_SECONDS)

    def description(self) -> Record | None:
        """What DESCRIBE SPACE says, or None if there is no such space. It asks metad, so it is never out of date."""
        try:
            return records(self._pool.run(f"DESCRIBE SPACE `{self.name}`", None, self.patience))[0]
        except QueryError as error:
            if NO_SPACE.search(error.message):
                return None
            raise

    def run_job(self, statement: str) -> None:
        """Submit a job until it finishes: one that starts before storaged knows the schema is accepted, then fails."""
        deadline = time.monotonic() + self.patience
        while True:
            job = self.run(statement)[0]["New Job Id"]
            status = self.wait_for_job(job)
            if status == "FINISHED":
                return
            if time.monotonic() > deadline:
                raise StoreError(
                    tr(
                        f"`{statement}` keeps ending as {status}; `SHOW JOB {job}` says more",
                        f"`{statement}` 总是以 {status} 结束；详见 `SHOW JOB {job}`",
                    )
                )
            time.sleep(5 * POLL_SECONDS)

    def wait_for_job(self, job: int) -> str:
        """The status that it ends with."""

        def outcome() -> str | None:
            status: str = self.run(f"SHOW JOB {job}")[0]["Status"]
            return None if is_unfinished(status) else status

        if status := poll(outcome, self.job_patience):
            return status
        raise SlowServer(
            tr(
                f"Job {job} is still running after {self.job_patience:g} s",
                f"作业 {job} 在 {self.job_patience:g} 秒后仍在运行",
            )
        )

    def counts(self) -> dict[str, int]:
        """The rows of each tag and edge type, as of the last STATS job, which scans the data and uses no index."""
        return {row["Name"]: row["Count"] for row in self.run("SHOW STATS") if row["Type"] != "Space"}


def is_ours(description: Record) -> bool:
    return description.get("Comment") == MARK


def is_unfinished(status: str) -> bool:
    return status in ("QUEUE", "RUNNING")


def records(result: Result) -> list[Record]:
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]


def poll(look: Callable[[], T], seconds: float) -> T:
    """The first true thing that `look` gives; or, when the time is up, the last."""
    deadline = time.monotonic() + seconds
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return seen
