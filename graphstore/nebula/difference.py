"""Reads our rows back from a space, to find how they differ from a graph's, whoever has changed them.

A row is compared as one text that the server joins, since decoding its values one by one takes several times as long.
"""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from decimal import Decimal
from functools import cached_property

from graphstore.language import tr
from graphstore.nebula.rows import BATCH_ROWS, Batch, deletes, inserts
from graphstore.nebula.space import Space
from graphstore.store import Graph, Progress
from graphstore.values import literal

_BETWEEN = "\x1f"
_READERS = 4


class Difference:
    """`counts` gives the rows that each table has in the space. Of those in `rewritten`, only the keys are read."""

    def __init__(
        self, space: Space, graph: Graph, counts: dict[str, int], rewritten: set[str], progress: Progress
    ) -> None:
        self._space, self._graph, self._rewritten = space, graph, rewritten
        self.batches: list[Batch] = []  # they make the graph of what the space holds
        self.is_complete = True  # no statement finds an edge whose ends are both missing

        removals: list[Batch] = []
        for done, (name, table) in enumerate(graph.tables.items()):
            progress(tr("Comparing with what is loaded", "与已导入的内容比较"), done, len(graph.tables))
            held = self._held(name, counts.get(name, 0))
            columns = (map(_as_text, table[column].tolist()) for column in graph.schema.columns(name))
            rows = list(map(_BETWEEN.join, zip(*columns, strict=True)))
            new = [name in rewritten or row not in held for row in rows]
            self.batches += inserts(graph.schema, name, table.loc[new])
            if stale := held.difference(rows):
                gone = self._keys(name, stale) - self._keys(name, set(rows))
                removals[:0] = deletes(graph.schema, name, sorted(gone))  # edges before their vertices
        self.batches += removals

    def _keys(self, name: str, rows: set[str]) -> set[tuple[str, ...]]:
        width = 1 if name in self._graph.schema.tags else 3
        return {tuple(row.split(_BETWEEN)[:width]) for row in rows}

    def _held(self, name: str, count: int) -> set[str]:
        """Rows are read from ids, since a scan is slow and skips dangling edges. The likeliest ids are tried first."""
        if not count:
            return set()
        is_tag = name in self._graph.schema.tags
        starts = set(self._graph.tables[name]["vid" if is_tag else "src"])
        held = self._read(name, starts)
        if len(held) < count:
            held |= self._read(name, self._other_ids)
        if len(held) < count:
            held |= self._read(name, self._ids - starts)
        if len(held) < count and not is_tag:
            held |= self._read(name, self._ids | self._other_ids, reversely=True)
        self.is_complete &= len(held) >= count
        return held

    @cached_property
    def _ids(self) -> set[str]:
        return {vid for table in self._graph.tables.values() for vid in table.get("vid", ())}

    @cached_property
    def _other_ids(self) -> set[str]:
        return set(self._space.run("MATCH (v) RETURN collect(id(v)) AS ids")[0]["ids"]) - self._ids

    def _read(self, name: str, starts: set[str], *, reversely: bool = False) -> set[str]:
        schema, ids = self._graph.schema, list(map(literal, starts))
        if name in schema.tags:
            before, after, keys = f"FETCH PROP ON `{name}`", "", ["id(vertex)"]
        else:
            before, after = "GO FROM", f"OVER `{name}`{' REVERSELY' * reversely}"
            keys = [f"`{name}`._{key}" for key in (("dst", "src", "rank") if reversely else ("src", "dst", "rank"))]
        fields = [] if name in self._rewritten else list((schema.tags | schema.edges)[name])
        row = f"concat_ws({', '.join([literal(_BETWEEN), *keys, *(f'`{name}`.`{field}`' for field in fields)])})"
        if name in schema.tags:  # FETCH gives a row for a vertex that has only other tags, too
            row = f"CASE WHEN {literal(name)} IN tags(vertex) THEN {row} END"
        statements = (
            f"{before} {', '.join(ids[at : at + BATCH_ROWS])} {after} YIELD {row} AS r | YIELD collect($-.r) AS texts"
            for at in range(0, len(ids), BATCH_ROWS)
        )
        context = copy_context()  # it holds the language of errors
        with ThreadPoolExecutor(_READERS) as readers:
            replies = readers.map(lambda statement: context.copy().run(self._space.run, statement), statements)
            return {text for reply in replies for found in reply for text in found["texts"]}


def _as_text(value: object) -> str:
    """As the server writes it. Where it would not, the row is merely sent again."""
    if isinstance(value, str):
        return value
    return str(Decimal(repr(value))).removesuffix(".0") if isinstance(value, float) else literal(value)
