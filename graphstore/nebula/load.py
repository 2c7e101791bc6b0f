"""Replaces what a space holds with a graph, while its readers go on getting whole answers.

The server has no transactions and cannot rename a space. So a small difference is sent as one request, which readers
wait for, and for anything larger they are given a standby space. Each step is safe to repeat, which is how a second
run completes an interrupted one.
"""

from contextlib import suppress

from graphstore.cures import Need
from graphstore.errors import StoreError
from graphstore.language import tr
from graphstore.nebula import row_checksums
from graphstore.nebula.claim import Claim
from graphstore.nebula.fill import Unverified, fill, outline_of_schema, outline_of_space, verify, write
from graphstore.nebula.lock_space import open_lock_space
from graphstore.nebula.rows import Batch, all_inserts, info_insert
from graphstore.nebula.space import CHANGING, VID_TYPE, RowByName, Sharding, Space, is_ours, poll
from graphstore.store import INFO, Graph, Progress

SMALL_LENGTH = 200_000  # characters of nGQL: a few hundred words, which keep readers waiting for about a second

_UNMARK = f'DELETE VERTEX "{INFO}"'
_CHANGE_BEGINS = f'INSERT VERTEX {INFO}() VALUES "{CHANGING}":()'
_CHANGE_ENDS = f'DELETE VERTEX "{CHANGING}"'


def claim_on(space: Space, replicas: int | None, progress: Progress) -> Claim:
    """A claim to enter. What would stop a load is raised first, with nothing changed."""
    progress(tr("Preparing the space", "准备图空间"), 0, 0)
    description = space.description()
    if description and not is_ours(description):
        raise space.foreign()
    replicas = Sharding.of(description).changed(None, replicas).replicas
    _wait_for_hosts(space, replicas)
    return Claim(open_lock_space(space, replicas), space, progress)


class Load:
    """`partitions` and `replicas` stay as they are where None."""

    def __init__(
        self, space: Space, claim: Claim, graph: Graph, partitions: int | None, replicas: int | None, progress: Progress
    ) -> None:
        self._space, self._locks = space.guarded(claim.check), claim.locks.guarded(claim.check)
        self._standby = self._space.standby()
        self._graph, self._progress = graph, progress
        self._sharding = Sharding.of(space.description()).changed(partitions, replicas)
        self._rows = sum(map(len, graph.tables.values()))

    def run(self) -> None:
        if exists := self._space.description():
            if not is_ours(exists):
                raise self._space.foreign()
            self._space.wait_for_earlier_jobs()
        self._progress(tr("Comparing with what is loaded", "与已导入的内容比较"), 0, 0)
        new = row_checksums.checksums_of(self._graph)
        if exists and self._space.info():
            self._replace(new)
        else:  # a standby that an interrupted load has left goes on answering
            self._fill_anew()
        row_checksums.put(self._locks, self._space, new)
        self._drop_standby()

    def _replace(self, new: row_checksums.Checksums) -> None:
        old = row_checksums.take(self._locks, self._space)
        changes = None
        if old is not None and old.keys() <= new.keys() and self._can_keep():
            changes = list(row_checksums.difference(old, new, self._graph))
        if changes is not None and self._is_small(changes):
            with suppress(Unverified):  # someone else has written to the space
                return self._change_in_place(changes)
            changes = None
        self._fill_standby()
        self._space.run(_UNMARK)
        if changes is not None:
            with suppress(Unverified):
                return fill(self._space, self._graph, changes, sum(batch.rows for batch in changes), self._progress)
        return self._fill_anew()

    def _is_small(self, changes: list[Batch]) -> bool:
        """Whether they fit in one request, and need no tag or index that must spread first."""
        length = sum(len(batch.statement) for batch in changes)
        return length <= SMALL_LENGTH and outline_of_space(self._space) == outline_of_schema(self._graph.schema)

    def _change_in_place(self, changes: list[Batch]) -> None:
        """One request, which the server finishes even if we are killed."""
        if not changes:  # the reason to load the same graph again is to mend it
            write(self._space, all_inserts(self._graph), self._rows, self._progress)
        statements = (batch.statement for batch in changes)
        self._space.run("; ".join([_CHANGE_BEGINS, _UNMARK, *statements, info_insert(self._graph), _CHANGE_ENDS]))
        verify(self._space, self._graph, self._progress, with_indexes=not changes)

    def _fill_standby(self) -> None:
        def progress(step: str, done: int, total: int) -> None:
            self._progress(tr(f"{step} (standby)", f"{step}（备用图空间）"), done, total)

        self._drop_standby()
        self._standby.create(self._sharding)
        _grant(self._standby, _roles(self._space))
        fill(self._standby, self._graph, all_inserts(self._graph), self._rows, progress)

    def _drop_standby(self) -> None:
        if (description := self._standby.description()) and is_ours(description):
            self._standby.drop()

    def _fill_anew(self) -> None:
        space = self._space
        if not space.description():
            space.create(self._sharding)
        elif self._can_keep():
            space.clear()
        else:
            roles = _roles(space)
            space.drop()
            space.create(self._sharding)
            _grant(space, roles)
        fill(space, self._graph, all_inserts(self._graph), self._rows, self._progress)

    def _can_keep(self) -> bool:
        """Whether CREATE ... IF NOT EXISTS is enough to give the space its sharding and schema."""
        description = self._space.description() or {}
        same_sharding = description.get("Vid Type") == VID_TYPE and Sharding.of(description) == self._sharding
        return same_sharding and outline_of_space(self._space) <= outline_of_schema(self._graph.schema)


def _roles(space: Space) -> list[RowByName]:
    return space.run(f"SHOW ROLES IN `{space.name}`", inside=False)


def _grant(space: Space, roles: list[RowByName]) -> None:
    for role in roles:
        space.run(f"GRANT ROLE {role['Role Type']} ON `{space.name}` TO `{role['Account']}`", inside=False)


def _wait_for_hosts(space: Space, replicas: int) -> None:
    """Checked first, since a space that is dropped for a new sharding could otherwise not be made again."""

    def statuses() -> list[str]:
        return [host["Status"] for host in space.run("SHOW HOSTS", inside=False)]

    if len(statuses()) >= replicas and poll(lambda: statuses().count("ONLINE") >= replicas, space.patience):
        return
    online = statuses().count("ONLINE")
    raise StoreError(
        tr(
            f"NebulaGraph at {space.location} has too few storage hosts online: {online}, for {replicas} replica(s). "
            "`SHOW HOSTS` lists them, and `ADD HOSTS` registers one.",
            f"{space.location} 上的 NebulaGraph 在线存储节点不足：只有 {online} 个，而副本数是 {replicas}。"
            "可用 `SHOW HOSTS` 查看，用 `ADD HOSTS` 注册。",
        ),
        Need.FEWER_REPLICAS if online else None,
    )
