"""Writes a graph's file: beside the old one first, so that a load that fails or is killed changes nothing."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
from filelock import FileLock

from graphstore.embedded.catalog import (
    LAYOUT_VERSION,
    Catalog,
    edge_column,
    edge_table,
    quoted,
    tag_column,
    tag_table,
    text,
)
from graphstore.errors import StoreError
from graphstore.language import tr
from graphstore.schema import Schema
from graphstore.store import INFO, Graph, Progress

if TYPE_CHECKING:
    import pandas as pd

_SQL_TYPES = {"string": "VARCHAR", "int": "BIGINT", "double": "DOUBLE", "bool": "BOOLEAN"}


def build(file: Path, graph: Graph, progress: Progress) -> None:
    workshop = file.with_suffix(".loading")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # Loads take turns, so whatever is in the workshop was left by one that was killed.
        with FileLock(file.with_suffix(".lock")):
            shutil.rmtree(workshop, ignore_errors=True)
            workshop.mkdir()
            try:
                _write(workshop / file.name, graph, progress)
                (workshop / file.name).replace(file)
            finally:
                shutil.rmtree(workshop, ignore_errors=True)
    except (OSError, duckdb.Error) as error:
        reason = str(error).partition("\n")[0]
        raise StoreError(tr(f"Cannot write {file}: {reason}", f"无法写入 {file}：{reason}")) from error


def _write(file: Path, graph: Graph, progress: Progress) -> None:
    schema, tables = graph.schema, graph.tables | {INFO: graph.info_table()}
    step, total, done = tr("Writing the graph", "写入图"), sum(map(len, tables.values())), 0
    with duckdb.connect(config={"temp_directory": str(file.with_suffix(".tmp"))}) as sql:
        sql.execute(f"ATTACH {text(str(file))} AS space")
        for name in [*schema.tags, *schema.edges]:
            progress(step, done, total)
            sql.register("source", _plain(tables[name]))
            if name in schema.tags:
                sql.execute(_create_tag(schema, name))
            else:
                sql.execute(_create_vertices(schema))
                sql.execute(_create_edge(schema, name, first_id=done))
            done += len(tables[name])
        sql.execute(_create_vertices(schema))
        ends = {edge: {end: _tags_at(sql, schema, edge, end) for end in ("src", "dst")} for edge in schema.edges}
        catalog = json.dumps(asdict(Catalog(schema.tags, schema.edges, ends)))
        sql.execute(f"CREATE TABLE space.catalog AS SELECT {LAYOUT_VERSION} AS version, {text(catalog)} AS json")
        sql.execute("CHECKPOINT space")
    progress(step, total, total)


def _plain(table: "pd.DataFrame") -> "pd.DataFrame":
    """DuckDB would make an ENUM of a categorical column, and reads plain objects without pyarrow."""
    return table.astype({name: object for name, dtype in table.dtypes.items() if dtype.kind == "O"})


def _create_tag(schema: Schema, tag: str) -> str:
    columns = [
        f"{quoted(name)}::{_SQL_TYPES[kind]} AS {quoted(tag_column(tag, name))}"
        for name, kind in schema.tags[tag].items()
    ]
    return f"CREATE TABLE {tag_table(tag)} AS SELECT {', '.join(['vid::VARCHAR AS vid', *columns])} FROM source"


def _create_vertices(schema: Schema) -> str:
    rows = " UNION ALL BY NAME ".join(f"SELECT *, {text(tag)} AS tag FROM {tag_table(tag)}" for tag in schema.tags)
    columns = [quoted(tag_column(tag, name)) for tag, properties in schema.tags.items() for name in properties]
    fields = ["vid := vid", "tags := list_sort(list(tag))", *(f"{name} := any_value({name})" for name in columns)]
    return f"""CREATE TABLE IF NOT EXISTS space.vertices AS
        SELECT vid, struct_pack({", ".join(fields)}) AS vertex FROM ({rows}) GROUP BY vid ORDER BY vid"""


def _create_edge(schema: Schema, edge: str, first_id: int) -> str:
    every_property = dict.fromkeys(item for properties in schema.edges.values() for item in properties.items())
    columns = "".join(
        f", {quoted(name) if schema.edges[edge].get(name) == kind else 'NULL'}::{_SQL_TYPES[kind]}"
        f" AS {quoted(edge_column(name, kind))}"
        for name, kind in every_property
    )
    # MATCH never sees an edge to a missing vertex.
    return f"""CREATE TABLE {edge_table(edge)} AS
        SELECT {first_id} + row_number() OVER () AS id, {text(edge)} AS type, * FROM (
            SELECT src::VARCHAR AS src, dst::VARCHAR AS dst, rank::BIGINT AS rank {columns} FROM source
            WHERE src::VARCHAR IN (SELECT vid FROM space.vertices) AND dst::VARCHAR IN (SELECT vid FROM space.vertices)
            ORDER BY src, rank, dst)"""


def _tags_at(sql: duckdb.DuckDBPyConnection, schema: Schema, edge: str, end: str) -> list[str]:
    tag_lists = sql.execute(
        f"SELECT DISTINCT vertex.tags FROM space.vertices WHERE vid IN (SELECT {end} FROM {edge_table(edge)})"
    ).fetchall()
    return [tag for tag in schema.tags if all(tag in tags for (tags,) in tag_lists)]
