from dataclasses import replace

import pytest

from graphstore.embedded import EmbeddedStore

KEPT = {"graph_info", "graph_input", "idiom", "word", "meaning", "word_list", "in_list"}


@pytest.fixture
def words_only(monkeypatch):
    """Loads store just the words, their notes and their lists. Each table costs time, however few its rows."""
    load = EmbeddedStore.load

    def kept(named):
        return {name: value for name, value in named.items() if name in KEPT}

    def load_less(store, graph, *progress):
        schema = replace(graph.schema, tags=kept(graph.schema.tags), edges=kept(graph.schema.edges), indexes=[])
        load(store, replace(graph, schema=schema, tables=kept(graph.tables)), *progress)

    monkeypatch.setattr(EmbeddedStore, "load", load_less)
