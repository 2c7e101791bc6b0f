"""Writes a graph into one space, and verifies it. The INFO vertex, which says that it is whole, goes last."""

from graphstore.errors import Need, StoreError
from graphstore.language import tr
from graphstore.nebula import indexes
from graphstore.nebula.rows import Batch, info_insert, inserts
from graphstore.nebula.space import Space
from graphstore.store import Graph, Progress


def fill(space: Space, graph: Graph, changes: list[Batch] | None, progress: Progress) -> None:
    """`changes` make `graph` of what the space holds. Without them it holds nothing."""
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
