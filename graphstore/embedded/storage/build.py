"""Writes a graph's file: beside the old one first, so that a load that fails or is killed changes nothing."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import duckdb
import pandas as pd
from filelock import FileLock

from graphstore.embedded import catalog
from graphstore.embedded.catalog import SQL_TYPES, edge_column, edge_table, quoted, tag_column, tag_table, text
from graphstore.embedded.storage.files import publish
from graphstore.errors import StoreError
from graphstore.language import tr
from graphstore.schema import Schema
from graphstore.store import INFO, Graph, Progress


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
                publish(workshop / file.name, file)
            finally:
                shutil.rmtree(workshop, ignore_errors=True)
    except (OSError, duckdb.Error) as error:
        reason = str(error).partition("\n")[0]
        raise StoreError(f"Cannot write {file}: {reason}", f"无法写入 {file}：{reason}") from error


def _write(file: Path, graph: Graph, progress: Progress) -> None:
    schema, tables = graph.schema, graph.tables | {INFO: graph.info_table()}
    step, total, done = tr("Writing the graph", "写入图"), sum(map(len, tables.values())), 0
    with duckdb.connect(config={"temp_directory": str(file.with_suffix(".tmp"))}) as sql:
        # Small row groups let a look-up by id skip most of a table.
        sql.execute(f"ATTACH {text(str(file))} AS space (ROW_GROUP_SIZE 8192)")
        progress(step, done, total)
        for number, tag in enumerate(schema.tags):
            sql.register(f"tag_{number}", _plain(tables[tag]))
        sql.execute(_create_vertices(schema))
        sql.execute("CREATE TABLE tagged AS SELECT key, vertex.tags AS tags FROM space.vertices")
        counts, dangling = {name: len(table) for name, table in tables.items()}, []
        for name in [*schema.tags, *schema.edges]:
            if name in schema.tags:
                sql.execute(_create_tag(schema, name))
            else:
                sql.register("source", _plain(tables[name]))
                [(kept,)] = sql.execute(_create_edge(schema, name, first_id=done)).fetchall()
                dangling += [name] * (kept < counts[name])
            progress(step, done := done + counts[name], total)
        ends = {edge: {end: _tags_at(sql, schema, edge, end) for end in ("src", "dst")} for edge in schema.edges}
        indexes = [index.statement for index in schema.indexes]
        fields = text(json.dumps(asdict(catalog.Catalog(schema.tags, schema.edges, ends, counts, indexes, dangling))))
        sql.execute(f"CREATE TABLE space.catalog AS SELECT {catalog.LAYOUT_VERSION} AS version, {fields} AS json")
        sql.execute("CHECKPOINT space")


def _plain(table: pd.DataFrame) -> pd.DataFrame:
    """DuckDB would make an ENUM of a categorical column, and reads plain objects without pyarrow."""
    return table.astype({name: object for name, dtype in table.dtypes.items() if dtype.kind == "O" and dtype != "O"})


def _create_vertices(schema: Schema) -> str:
    selects, fields = [], []
    for number, (tag, properties) in enumerate(schema.tags.items()):
        names = {name: quoted(tag_column(tag, name)) for name in properties}
        columns = "".join(f", {quoted(name)}::{SQL_TYPES[properties[name]]} AS {names[name]}" for name in names)
        selects.append(f"SELECT vid::VARCHAR AS vid, {text(tag)} AS tag {columns} FROM tag_{number}")
        fields += [f", any_value({column}) AS {column}" for column in names.values()]
    return f"""CREATE TABLE space.vertices AS SELECT key, vid, vertex FROM (
        SELECT row_number() OVER (ORDER BY vid)::INT AS key, vid, list_sort(list(tag)) AS tags {"".join(fields)}
        FROM ({" UNION ALL BY NAME ".join(selects)}) GROUP BY vid) vertex ORDER BY key"""


def _create_tag(schema: Schema, tag: str) -> str:
    columns = "".join(f", vertex.{quoted(tag_column(tag, name))}" for name in schema.tags[tag])
    return f"""CREATE TABLE {tag_table(tag)} AS
        SELECT key, vid {columns} FROM space.vertices WHERE list_contains(vertex.tags, {text(tag)})"""


def _create_edge(schema: Schema, edge: str, first_id: int) -> str:
    columns = "".join(
        f", {'source.' + quoted(name) if schema.edges[edge].get(name) == kind else 'NULL'}::{SQL_TYPES[kind]}"
        f" AS {quoted(edge_column(name, kind))}"
        for name, kind in catalog.every_edge_property(schema.edges)
    )
    # The joins drop an edge to a missing vertex, which MATCH never sees.
    return f"""CREATE TABLE {edge_table(edge)} AS
        SELECT {first_id} + row_number() OVER () AS id, {text(edge)} AS type, * FROM (
            SELECT a.key AS src_key, b.key AS dst_key, a.vid AS src, b.vid AS dst, rank::BIGINT AS rank {columns}
            FROM source JOIN space.vertices a ON a.vid = src::VARCHAR JOIN space.vertices b ON b.vid = dst::VARCHAR
            ORDER BY src_key, rank, dst_key)"""


def _tags_at(sql: duckdb.DuckDBPyConnection, schema: Schema, edge: str, end: str) -> list[str]:
    tag_lists = sql.execute(
        f"SELECT DISTINCT tags FROM tagged SEMI JOIN {edge_table(edge)} ON key = {end}_key"
    ).fetchall()
    return [tag for tag in schema.tags if all(tag in tags for (tags,) in tag_lists)]
