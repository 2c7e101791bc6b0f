"""Reads the words back out of a loaded graph."""

from collections.abc import Iterable
from typing import Any

from etl.chinese.words import Word
from etl.graph.kinds import WordGraph, details_of
from etl.knowledge.ids import name_of
from etl.lists import NOTE_FIELDS, Entry
from graphstore import Store, literal

PATIENCE = 120.0  # seconds, for reading a whole tag or edge type


def stored_words(store: Store, graph: WordGraph, among: Iterable[str] | None = None) -> list[Word]:
    """All of them, or those among some texts. In the order of their characters, so that every store agrees."""
    chosen = "" if among is None else f" WHERE id(x) IN {literal(sorted(among))}"
    columns = ", ".join(f"x.{graph.tag}.{name}" for name in graph.properties)
    rows = store.query(f"MATCH (x:{graph.tag}){chosen} RETURN id(x), {columns}", timeout=PATIENCE).rows
    return [graph.word_of(*row) for row in sorted(rows)]


def stored_entries(store: Store, graph: WordGraph) -> list[Entry]:
    """The words as their list gave them, less whatever a dictionary added. Enough to load the same list again."""
    notes = _own_notes(store) if "meaning" in details_of(store)["counts"] else {}
    return [
        Entry(word.text, word.reading, word.frequency, **notes.get(word.text, {}))
        for word in stored_words(store, graph)
    ]


def _own_notes(store: Store) -> dict[str, dict[str, Any]]:
    columns = ", ".join(f"m.meaning.{name} AS {name}" for name in NOTE_FIELDS)
    statement = f'MATCH (m:meaning) WITH id(m) AS vid, m.meaning.own AS own, {columns} WHERE own != "" RETURN vid, own,'
    return {
        name_of(vid): {
            name: tuple(text.split("、")) if name in ("synonyms", "antonyms") else text
            for name, text in zip(NOTE_FIELDS, texts, strict=True)
            if name in own.split()
        }
        for vid, own, *texts in store.query(f"{statement} {', '.join(NOTE_FIELDS)}", timeout=PATIENCE).rows
    }
