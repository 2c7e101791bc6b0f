"""Reads the words back out of a loaded graph."""

from collections.abc import Iterable

from etl.chinese.words import Word
from etl.graph.kinds import WordGraph
from graphstore import Store, literal

PATIENCE = 120.0  # seconds, for reading a whole tag or edge type


def stored_words(store: Store, graph: WordGraph, among: Iterable[str] | None = None) -> list[Word]:
    """All of them, or those among some texts. In the order of their characters, so that every store agrees."""
    chosen = "" if among is None else f" WHERE id(x) IN {literal(sorted(among))}"
    columns = ", ".join(f"x.{graph.tag}.{name}" for name in graph.properties)
    rows = store.query(f"MATCH (x:{graph.tag}){chosen} RETURN id(x), {columns}", timeout=PATIENCE).rows
    return [graph.word_of(*row) for row in sorted(rows)]
