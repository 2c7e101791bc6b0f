"""Writes a loaded graph's tables as CSV."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from etl.graph.contents import PATIENCE
from etl.graph.kinds import INPUT
from graphstore import InputError, Result, Store
from graphstore.printing import csv_text
from graphstore.store import INFO


def export_csv(store: Store, folder: Path) -> dict[Path, int]:
    """One UTF-8 file for each tag and edge type in the store. Returns how many rows each holds."""
    store.details()  # raises unless the graph is whole
    tables = {folder / f"{name}.csv": table for name, table in _tables(store)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, table in tables.items():
            path.write_text(csv_text(table.columns, table.rows), encoding="utf-8", newline="")
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}. Name another folder.",
            f"无法写入 {folder}：{error.strerror}。请换一个文件夹。",
        ) from error
    return {path: len(table.rows) for path, table in tables.items()}


def _tables(store: Store) -> Iterator[tuple[str, Result]]:
    def names(statement: str) -> list[str]:
        return [row[0] for row in store.query(statement).rows if row[0] not in (INFO, INPUT)]

    def rows(pattern: str, columns: list[str]) -> list[list[Any]]:
        return store.query(f"MATCH {pattern} RETURN {', '.join(columns)}", timeout=PATIENCE).rows

    for tag in names("SHOW TAGS"):
        properties = names(f"DESCRIBE TAG `{tag}`")
        found = rows(f"(v:`{tag}`)", ["id(v)", *(f"v.`{tag}`.`{name}`" for name in properties)])
        yield tag, Result(["vid", *properties], sorted(found))
    for edge in names("SHOW EDGES"):
        properties = names(f"DESCRIBE EDGE `{edge}`")
        found = rows(f"()-[e:`{edge}`]->()", ["src(e)", "dst(e)", "rank(e)", *(f"e.`{name}`" for name in properties)])
        yield edge, Result(["src", "dst", "rank", *properties], sorted(found, key=lambda row: (row[0], row[2], row[1])))
