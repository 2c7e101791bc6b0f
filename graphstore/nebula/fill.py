"""Writes a graph into one space, and verifies it. The INFO vertex, which says that it is whole, goes last."""

from collections.abc import Iterable

from graphstore.errors import StoreError
from graphstore.language import tr
from graphstore.nebula import indexes
from graphstore.nebula.rows import Batch, info_insert
from graphstore.nebula.space import Space
from graphstore.schema import Schema
from graphstore.store import Graph, Progress

_SERVER_TYPES = {"int": "int64"}


class Unverified(StoreError):
    """The space does not hold what was written to it."""


def fill(space: Space, graph: Graph, batches: Iterable[Batch], rows: int, progress: Progress) -> None:
    """`batches`, of so many `rows`, make `graph` of what the space holds."""
    for statement in graph.schema.definitions + [index.statement for index in graph.schema.indexes]:
        space.run(statement)
    write(space, batches, rows, progress)
    _rebuild_indexes(space, graph.schema, progress)
    verify(space, graph, progress)
    space.run(info_insert(graph))


def write(space: Space, batches: Iterable[Batch], rows: int, progress: Progress) -> None:
    step, done = tr("Inserting rows", "写入数据"), 0
    for batch in batches:
        space.run(batch.statement)
        progress(step, done := done + batch.rows, rows)


def verify(space: Space, graph: Graph, progress: Progress, *, with_indexes: bool = True) -> None:
    step = tr("Verifying counts", "核对数量")
    progress(step, 0, 2)
    space.run_job("SUBMIT JOB STATS")
    counts = space.counts()
    problems = [
        tr(
            f"{name} has {counts.get(name, 0):,} rows instead of {len(table):,}.",
            f"{name} 有 {counts.get(name, 0):,} 行，而不是 {len(table):,} 行。",
        )
        for name, table in graph.tables.items()
        if counts.get(name, 0) != len(table)
    ]
    progress(step, 1, 2)
    if with_indexes and not problems:
        problems = list(indexes.problems(space, graph.schema, counts))
    if problems:
        raise Unverified(
            tr(
                f"The load into {space.name} at {space.location} did not verify. {' '.join(problems)} "
                "Run it again, with nothing else writing to the space.",
                f"导入 {space.location} 上的 {space.name} 后核对失败。{''.join(problems)}请在没有其他写入时重新运行。",
            )
        )
    progress(step, 2, 2)


def outline_of_space(space: Space) -> set[object]:
    """Its tags, edge types and indexes, in a form that compares with a schema's."""
    outline: set[object] = {(name, owner, *columns) for name, (owner, columns) in indexes.existing(space).items()}
    for kind in indexes.KINDS:
        for name in (row["Name"] for row in space.run(f"SHOW {kind}S")):
            fields = frozenset((row["Field"], row["Type"]) for row in space.run(f"DESCRIBE {kind} `{name}`"))
            outline.add((kind, name, fields))
    return outline


def outline_of_schema(schema: Schema) -> set[object]:
    outline: set[object] = {(index.name, index.owner, *index.fields) for index in schema.indexes}
    for kind, definitions in (("TAG", schema.tags), ("EDGE", schema.edges)):
        for name, properties in definitions.items():
            fields = frozenset((field, _SERVER_TYPES.get(type_, type_)) for field, type_ in properties.items())
            outline.add((kind, name, fields))
    return outline


def _rebuild_indexes(space: Space, schema: Schema, progress: Progress) -> None:
    """Rows that storaged took before it had heard of an index are not in it."""
    step, jobs = tr("Rebuilding indexes", "重建索引"), indexes.rebuilds(schema)
    for done, statement in enumerate(jobs):
        progress(step, done, len(jobs))
        space.run_job(statement)
    progress(step, len(jobs), len(jobs))
