"""Writes a graph's rows as nGQL."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import NamedTuple

import pandas as pd

from graphstore.schema import Schema
from graphstore.store import INFO, Graph
from graphstore.values import literal

BATCH_ROWS = 1000
BATCH_LENGTH = 500_000  # characters, of up to four bytes; the server takes 4 MiB a request


class Batch(NamedTuple):
    statement: str
    rows: int


def inserts(schema: Schema, name: str, table: pd.DataFrame) -> Iterator[Batch]:
    kind, key = ("VERTEX", "{}") if name in schema.tags else ("EDGE", "{}->{}@{}")
    properties = (schema.tags | schema.edges)[name]
    head = f"INSERT {kind} `{name}`({', '.join(f'`{column}`' for column in properties)}) VALUES "
    row = f"{key}:({', '.join('{}' for _ in properties)})"
    cells = zip(*(map(literal, table[column].tolist()) for column in schema.columns(name)), strict=True)
    return _batches(head, starmap(row.format, cells))


def deletes(schema: Schema, name: str, keys: Iterable[tuple[str, ...]]) -> Iterator[Batch]:
    """A vertex loses only this tag, since it may have another."""
    if name in schema.tags:
        return _batches(f"DELETE TAG `{name}` FROM ", (literal(vid) for (vid,) in keys))
    return _batches(f"DELETE EDGE `{name}` ", (f"{literal(src)}->{literal(dst)}@{rank}" for src, dst, rank in keys))


def info_insert(graph: Graph) -> str:
    [batch] = inserts(graph.schema, INFO, graph.info_table())
    return batch.statement


def _batches(head: str, items: Iterable[str]) -> Iterator[Batch]:
    batch: list[str] = []
    length = 0
    for item in items:
        batch.append(item)
        length += len(item)
        if len(batch) == BATCH_ROWS or length > BATCH_LENGTH:
            yield Batch(head + ", ".join(batch), len(batch))
            batch, length = [], 0
    if batch:
        yield Batch(head + ", ".join(batch), len(batch))
