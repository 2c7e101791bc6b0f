"""Makes our rows in a space those of a graph, and keeps the user's own tags, edge types and indexes.

Readers go on getting whole answers, though the server has no transactions and cannot rename a space. A small
difference is sent as one request, which they wait for, and for anything larger they are given a standby space. Each
step is safe to repeat, which is how a second run completes an interrupted one.
"""

import json
from dataclasses import replace

from graphstore.errors import Need, StoreError
from graphstore.language import tr
from graphstore.nebula import indexes
from graphstore.nebula.claim import Claim
from graphstore.nebula.difference import Difference
from graphstore.nebula.lock_space import made_in, note_made, open_lock_space
from graphstore.nebula.outline import Item, Outline, in_the_way, outline_of_schema, outline_of_space
from graphstore.nebula.rows import Batch, info_insert, inserts
from graphstore.nebula.space import CHANGING, VID_TYPE, RowByName, Sharding, Space, is_ours, poll
from graphstore.store import INFO, Graph, Progress

SMALL_LENGTH = 200_000  # characters of nGQL: a few hundred words, which keep readers waiting for about a second
SMALL_ROWS = 10_000  # where the counts differ by more, no difference is that short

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
    def __init__(self, space: Space, claim: Claim, graph: Graph, sharding: Sharding, progress: Progress) -> None:
        self._space, self._locks = replace(space, guard=claim.check), replace(claim.locks, guard=claim.check)
        self._standby = self._space.standby()
        self._graph, self._sharding, self._progress = graph, sharding, progress
        self._wanted = outline_of_schema(graph.schema)

    def run(self, *, discard: bool) -> None:
        """With `discard` the space is made again, without what the user has made in it."""
        if not (description := self._space.description()):
            self._space.create(self._sharding)
            self._fill(None)
        elif not is_ours(description):
            raise self._space.foreign()
        else:
            self._space.wait_for_earlier_jobs()
            fits = description["Vid Type"] == VID_TYPE and Sharding.of(description) == self._sharding
            self._reload(fits=fits, discard=discard)
        self._drop_standby()

    def _reload(self, *, fits: bool, discard: bool) -> None:
        info, present = self._space.info(), outline_of_space(self._space)
        # A table that the last load did not count is the user's, though a newer release may want its name.
        counted = json.loads(info or "{}").get("counts", self._graph.tables)
        added = self._graph.details.get("counts", {}).keys() - counted
        ours = {item for item in self._wanted if item.name not in added} | made_in(self._locks, self._space)
        theirs, changes = present - ours, None
        can_stay = fits and not discard and present & ours <= self._wanted
        if blocking := not discard and in_the_way(theirs, self._wanted):
            raise self._refusal(blocking)
        if can_stay:
            changes = self._changes(info, present, theirs)
        if changes is not None and info and self._wanted <= present and _is_small(changes):
            # The reason to load the same graph again is to mend its indexes.
            return self._change_in_place(changes) if changes else self._fill(changes)

        def require_no_loss() -> None:
            if changes is None and not discard and (lost := outline_of_space(self._space) - ours):
                raise self._refusal(lost)

        require_no_loss()
        if info:  # otherwise a standby that an interrupted load has left goes on answering
            self._fill_standby()
            require_no_loss()  # that took a while
            self._space.run(_UNMARK)
        if changes is not None:
            for item in self._missing_properties(present):
                self._space.run(f"ALTER {item.kind} `{item.name}` ADD (`{item.field}` {item.shape})")
        elif can_stay and not self._missing_properties(present):
            self._space.clear()
        else:
            roles = _roles(self._space)
            self._space.drop()
            self._space.create(self._sharding)
            _grant(self._space, roles)
        return self._fill(changes)

    def _changes(self, info: str | None, present: Outline, theirs: Outline) -> list[Batch] | None:
        """What makes the graph of the rows that are there. None if the space must be emptied, or that is quicker."""
        tables, altered = self._graph.tables, {item.name for item in self._missing_properties(present)}
        if not theirs and (altered or not info):
            return None
        self._progress(tr("Comparing with what is loaded", "与已导入的内容比较"), 0, 0)
        counts = self._space.counts()
        if not theirs and sum(abs(counts.get(name, 0) - len(table)) for name, table in tables.items()) > SMALL_ROWS:
            return None
        rewritten = altered if info else set(tables)  # a write that failed may have left half of an edge
        difference = Difference(self._space, self._graph, counts, rewritten, self._progress)
        return difference.batches if difference.is_complete else None

    def _missing_properties(self, present: Outline) -> list[Item]:
        return sorted(item for item in self._wanted - present if item.field and Item(item.kind, item.name) in present)

    def _refusal(self, items: Outline) -> StoreError:
        names = ", ".join(str(item) for item in sorted(items) if not item.field or Item(*item[:2]) not in items)
        space, location = self._space.name, self._space.location
        return StoreError(
            f"This load cannot keep what you have made in {space} at {location}: {names}. Nothing was changed. "
            "Drop that yourself, or load into another space.",
            f"这次导入无法保留你在 {location} 上的 {space} 中创建的内容：{names}。未作任何改动。"
            "请自行删除这些内容，或导入另一个图空间。",
            need=Need.DISCARD,
        )

    def _change_in_place(self, changes: list[Batch]) -> None:
        """One request, which the server finishes even if we are killed."""
        statements = (batch.statement for batch in changes)
        self._space.run("; ".join([_CHANGE_BEGINS, _UNMARK, *statements, info_insert(self._graph), _CHANGE_ENDS]))

    def _fill(self, changes: list[Batch] | None) -> None:
        note_made(self._locks, self._space, self._wanted)
        fill(self._space, self._graph, changes, self._progress)
        self._space.run(_CHANGE_ENDS)  # of a request that graphd did not live to finish

    def _fill_standby(self) -> None:
        def progress(step: str, done: int, total: int) -> None:
            self._progress(tr(f"{step} (standby)", f"{step}（备用图空间）"), done, total)

        self._drop_standby()
        self._standby.create(self._sharding)
        _grant(self._standby, _roles(self._space))
        fill(self._standby, self._graph, None, progress)

    def _drop_standby(self) -> None:
        if (description := self._standby.description()) and is_ours(description):
            self._standby.drop()


def fill(space: Space, graph: Graph, changes: list[Batch] | None, progress: Progress) -> None:
    """`changes` make `graph` of what the space holds; without them it holds nothing. The INFO vertex goes last."""
    for statement in graph.schema.definitions + [index.statement for index in graph.schema.indexes]:
        space.run(statement)
    rows = sum(map(len, graph.tables.values())) if changes is None else sum(batch.rows for batch in changes)
    step, done = tr("Inserting rows", "写入数据"), 0
    everything = (batch for name, table in graph.tables.items() for batch in inserts(graph.schema, name, table))
    for batch in everything if changes is None else changes:
        space.run(batch.statement)
        progress(step, done := done + batch.rows, rows)
    progress(tr("Rebuilding indexes", "重建索引"), 0, 0)
    for statement in indexes.rebuilds(graph.schema):  # an index lacks the rows that storaged took before it heard of it
        space.run_job(statement)
    progress(tr("Verifying counts", "核对数量"), 0, 0)
    _verify(space, graph)
    space.run(info_insert(graph))


def _verify(space: Space, graph: Graph) -> None:
    counts = space.counts()
    problems = [
        tr(
            f"{name} has {counts.get(name, 0):,} rows instead of {len(table):,}.",
            f"{name} 有 {counts.get(name, 0):,} 行，而不是 {len(table):,} 行。",
        )
        for name, table in graph.tables.items()
        if counts.get(name, 0) != len(table)
    ]
    if problems := problems or list(indexes.problems(space, graph.schema, counts)):
        raise StoreError(
            f"The load into {space.name} at {space.location} did not verify. {' '.join(problems)} "
            "Run it again, with nothing else writing to the space.",
            f"导入 {space.location} 上的 {space.name} 后核对失败。{''.join(problems)}请在没有其他写入时重新运行。",
            need=Need.DISCARD,
        )


def _is_small(changes: list[Batch]) -> bool:
    return sum(len(batch.statement) for batch in changes) <= SMALL_LENGTH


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
        f"NebulaGraph at {space.location} has too few storage hosts online: {online}, for {replicas} replica(s). "
        "`SHOW HOSTS` lists them, and `ADD HOSTS` registers one.",
        f"{space.location} 上的 NebulaGraph 在线存储节点不足：只有 {online} 个，而副本数是 {replicas}。"
        "可用 `SHOW HOSTS` 查看，用 `ADD HOSTS` 注册。",
        need=Need.FEWER_REPLICAS if online else None,
    )
