"""Loads a graph with just the tags and edges of the first format."""

from pathlib import Path
from unittest.mock import patch

from etl.graph.kinds import IDIOMS
from etl.graph.tables import tables_of
from graphstore import Graph
from graphstore.schema import parse_schema


def load_first_format(store, entries):
    """Each entry has its reading and frequency."""
    schema = parse_schema(Path(__file__).with_name("first_schema.ngql").read_text(encoding="utf-8"))
    with patch("etl.graph.tables.knowledge_rows", return_value={}):  # it had none, and they are slow to make
        made = tables_of(IDIOMS, entries)
    tables = {name: table for name, table in made.items() if name in schema.tags | schema.edges}
    counts = {name: len(table) for name, table in tables.items()}
    details = {"game": "handle", "source": "file", "origin": "gone.txt", "added": 0, "counts": counts}
    store.load(Graph(schema, tables, details | {"fingerprint": "0" * 16, "loaded_at": "2026-01-01T00:00:00+00:00"}))
