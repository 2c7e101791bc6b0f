"""One space on the server, for work that must outlast a schema that is still spreading or a host that is restarting."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from graphstore.errors import Need, QueryError, StoreError
from graphstore.nebula.pool import NO_PERMISSION, SessionPool, Unreachable
from graphstore.nebula.session import MetadDown
from graphstore.store import INFO
from graphstore.values import Result, literal

T = TypeVar("T")
RowByName = dict[str, Any]

MARK = "Made by handle-helper, which replaces all that it holds on each load"
"""The comment on a space that we may clear or drop. Spaces out there carry it: never reword it."""

VID_TYPE = "FIXED_STRING(32)"  # bytes: four characters take up to 16
POLL_SECONDS = 0.2
_UNFINISHED = ("QUEUE", "RUNNING")

CHANGING = "graph_changing"  # the vertex that stands in for INFO during a change that is worth waiting for
FETCH_INFO = f'FETCH PROP ON {INFO} "{INFO}", "{CHANGING}" YIELD id(vertex) AS vid, {INFO}.details AS details'

# graphd and storaged each learn of a change at their next heartbeat, and until then say one of these.
NO_SPACE = re.compile(r"SpaceNotFound|Space not (found|existed)")
NO_SCHEMA = re.compile(
    rf"{NO_SPACE.pattern}|No schema found|Unknown (tag|edge type)|(Tag|Edge|Index)NotFound"
    r"|(Part \d+|Tag|Edge|Index( \S+)?) not found|No valid index|There is no index"
    r"|Invalid space vid len|E_(SPACE|PART|TAG|EDGE|INDEX)_NOT_FOUND"
)
# A host is down, or its partitions have no leader yet.
OUTAGE = re.compile(
    r"Not the leader|LeaderChanged|Leader not found|E_LEADER_|E_RAFT_|retry later|RPC failure|E_FAIL_TO_CONNECT"
    r"|Request to storage failed|Got partial result"
)
_PASSING = re.compile(
    rf"{NO_SCHEMA.pattern}|{OUTAGE.pattern}|More than one request|high watermark|Unknown column|prop not found"
)


@dataclass(frozen=True)
class Sharding:
    """Fixed when a space is made."""

    partitions: int = 5
    replicas: int = 1

    @classmethod
    def of(cls, description: RowByName | None) -> Sharding:
        return cls(description["Partition Number"], description["Replica Factor"]) if description else cls()

    def changed(self, partitions: int | None, replicas: int | None) -> Sharding:
        return Sharding(partitions or self.partitions, replicas or self.replicas)


@dataclass(frozen=True)
class Space:
    """Every statement sent through here must be safe to repeat."""

    pool: SessionPool
    name: str
    timeout: float
    guard: Callable[[], None] = lambda: None  # called before each statement, which it may forbid by raising

    @property
    def location(self) -> str:
        return self.pool.location

    @property
    def patience(self) -> float:
        return 3 * self.timeout  # by default 90 s: several of the server's 10 s heartbeats

    def standby(self) -> Space:
        """Where the graph is read while a load rewrites this space."""
        return replace(self, name=f"{self.name}-standby")

    def run(self, statement: str, *, inside: bool = True, patience: float | None = None) -> list[RowByName]:
        """The rows by column name. With `inside` false the space need not exist."""
        patience = patience or self.patience
        deadline = time.monotonic() + patience
        while True:
            self.guard()
            try:
                return records(self.pool.run(statement, self.name if inside else None, patience))
            except (QueryError, Unreachable, MetadDown) as error:
                lasting = isinstance(error, QueryError) and not _PASSING.search(error.message)
                if lasting or time.monotonic() > deadline:
                    raise
            time.sleep(POLL_SECONDS)

    def create(self, sharding: Sharding) -> None:
        self.run(
            f"CREATE SPACE IF NOT EXISTS `{self.name}` (partition_num = {sharding.partitions}, "
            f"replica_factor = {sharding.replicas}, vid_type = {VID_TYPE}) COMMENT = {literal(MARK)}",
            inside=False,
        )
        if not is_ours(self.run(f"DESCRIBE SPACE `{self.name}`", inside=False)[0]):  # someone made it before us
            raise self.foreign()

    def clear(self) -> None:
        self.run(f"CLEAR SPACE `{self.name}`")

    def drop(self) -> None:
        with suppress(QueryError):  # or its files would stay on disk until storaged restarts
            self.pool.run(f"CLEAR SPACE `{self.name}`", None, self.patience)
        self.run(f"DROP SPACE IF EXISTS `{self.name}`", inside=False)

    def foreign(self) -> StoreError:
        return StoreError(
            f"The space {self.name} at {self.location} was not made by handle-helper, so it is left alone.",
            f"{self.location} 上的图空间 {self.name} 不是 handle-helper 创建的，不会改动它。",
            need=Need.OTHER_SPACE,
        )

    def info(self) -> str | None:
        """What the load of the graph said of it, or None if the graph is not whole."""
        if {"Name": INFO} not in self.run("SHOW TAGS"):
            return None
        return next((row["details"] for row in self.run(FETCH_INFO) if row["vid"] == INFO), None)

    def description(self) -> RowByName | None:
        """What DESCRIBE SPACE says, or None if there is no such space. It asks metad, so it is never out of date."""
        try:
            return next(iter(records(self.pool.run(f"DESCRIBE SPACE `{self.name}`", None, self.patience))), None)
        except QueryError as error:
            if NO_SPACE.search(error.message):
                return None
            raise

    def run_job(self, statement: str) -> None:
        """Submit a job until it finishes: one that starts before storaged knows the schema is accepted, then fails."""
        deadline = time.monotonic() + self.patience
        while True:
            job = self.run(statement)[0]["New Job Id"]
            status = self._wait_for_job(job, 20 * self.timeout)
            if status == "FINISHED":
                return
            if time.monotonic() > deadline:
                raise StoreError(
                    f"`{statement}` keeps ending as {status}; `SHOW JOB {job}` says more",
                    f"`{statement}` 总是以 {status} 结束；详见 `SHOW JOB {job}`",
                )
            time.sleep(5 * POLL_SECONDS)

    def wait_for_earlier_jobs(self) -> None:
        """A space runs one job at a time, and an interrupted load's rebuild would index rows that are gone."""
        for job in self.run("SHOW JOBS"):
            if job["Status"] in _UNFINISHED:
                self._wait_for_job(job["Job Id"], self.timeout)

    def _wait_for_job(self, job: int, seconds: float) -> str:
        """The status that it ends with."""

        def outcome() -> str | None:
            status: str = self.run(f"SHOW JOB {job}")[0]["Status"]
            return None if status in _UNFINISHED else status

        if status := poll(outcome, seconds):
            return status
        raise StoreError(
            f"Job {job} in {self.name} has not ended after {seconds:g} s. If it is stuck, run `STOP JOB {job}` in "
            "that space, restart storaged with --rebuild_index_batch_size at its default, and load again.",
            f"{self.name} 中的作业 {job} 在 {seconds:g} 秒后仍未结束。如果它卡住了，请在该图空间中运行 "
            f"`STOP JOB {job}`，把 storaged 的 --rebuild_index_batch_size 恢复为默认值并重启，然后重新导入。",
        )

    def counts(self) -> dict[str, int]:
        """The rows of each tag and edge type, by a job that scans the data and uses no index."""
        try:
            self.run_job("SUBMIT JOB STATS")
        except QueryError as error:
            if error.code != NO_PERMISSION:  # a login that may only read gets the counts of the last job
                raise
        return {row["Name"]: row["Count"] for row in self.run("SHOW STATS") if row["Type"] != "Space"}


def is_ours(description: RowByName) -> bool:
    return description.get("Comment") == MARK


def records(result: Result) -> list[RowByName]:
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]


def poll(look: Callable[[], T], seconds: float) -> T:
    """The first true thing that `look` gives; or, when the time is up, the last."""
    deadline = time.monotonic() + seconds
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return seen
