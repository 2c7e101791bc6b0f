"""The graph's file: replaced whole, noticed when it is, and shared between threads and processes."""

import subprocess
import sys
import threading
from _thread import interrupt_main
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from graphstore import LimitExceeded, MissingGraph, StoreError
from graphstore.embedded import EmbeddedStore
from tests.nebula.graphs import words_graph

WORDS = "MATCH (w:word) RETURN id(w) AS w ORDER BY w"
ENDLESS = "UNWIND range(1, 9999) AS a UNWIND range(1, 9999) AS b UNWIND range(1, 9999) AS c RETURN max(a + b + c)"


@pytest.fixture
def store(tmp_path):
    with EmbeddedStore(tmp_path / "it's 图", "words") as store:
        store.load(words_graph("crane"))
        yield store


def files(store):
    return sorted(path.name for path in store.folder.iterdir() if path.suffix != ".lock")


def test_another_stores_load_is_noticed(store):
    assert store.query(WORDS).rows == [["crane"]]
    EmbeddedStore(store.folder, "words").load(words_graph("slate"))
    assert store.query(WORDS).rows == [["slate"]]
    Path(store.location).unlink()
    with pytest.raises(MissingGraph):
        store.query(WORDS)


def test_a_query_during_a_load_sees_the_old_graph(store):
    seen = []
    store.load(words_graph("slate"), lambda *_: seen.extend(store.query(WORDS).rows[0]))
    assert set(seen) == {"crane"}


def test_a_failed_load_changes_nothing(store):
    graph = words_graph("slate")
    graph.tables["with_letter"]["position"] = "not a number"
    with pytest.raises(StoreError, match="Cannot write"):
        store.load(graph)
    assert (store.query(WORDS).rows, files(store)) == ([["crane"]], ["words.duckdb"])


def test_a_killed_load_changes_nothing_and_is_cleared_away(store):
    program = f"""
import os
from graphstore.embedded import EmbeddedStore
from tests.nebula.graphs import words_graph
EmbeddedStore({str(store.folder)!a}, "words").load(words_graph("slate"), lambda _, done, total: done and os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2]).returncode == 9
    assert (store.query(WORDS).rows, files(store)) == ([["crane"]], ["words.duckdb", "words.loading"])
    store.load(words_graph("geese"))
    assert (store.query(WORDS).rows, files(store)) == ([["geese"]], ["words.duckdb"])


def test_two_loads_at_once(store):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda word: EmbeddedStore(store.folder, "words").load(words_graph(word)), ["slate", "geese"]))
    assert store.query(WORDS).rows in ([["slate"]], [["geese"]])


def test_a_slow_query_holds_up_no_other(store):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(store.query, ENDLESS, timeout=1.5)
        while not slow.running():
            pass
        assert [store.query(WORDS).rows for _ in range(5)] == [[["crane"]]] * 5
        assert not slow.done()
        with pytest.raises(LimitExceeded, match=r"1\.5 seconds"):
            slow.result()


def test_ctrl_c_stops_a_query(store):
    store.query(WORDS)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, interrupt_main).start()
        store.query(ENDLESS)
    assert store.query(WORDS).rows == [["crane"]]


@pytest.mark.parametrize("keep", [0, 100, 20_000])
def test_a_damaged_file_says_what_to_do(store, keep):
    file = Path(store.location)
    file.write_bytes(file.read_bytes()[:keep])
    with pytest.raises(StoreError, match=r"damaged.*etl load"):
        store.query(WORDS)
    store.load(words_graph("slate"))
    assert store.query(WORDS).rows == [["slate"]]


def test_another_releases_layout_says_what_to_do(store):
    with duckdb.connect(store.location) as sql:
        sql.execute("UPDATE catalog SET version = version + 1")
    with pytest.raises(StoreError, match=r"another release.*etl load"):
        store.query(WORDS)


def test_use_lasts_for_one_request(store):
    EmbeddedStore(store.folder, "other").load(words_graph("slate"))
    assert store.query(f"USE other; {WORDS}").rows == [["slate"]]
    assert store.query(WORDS).rows == [["crane"]]


def test_one_id_with_two_tags_is_one_vertex_and_a_dangling_edge_is_unseen(store):
    graph = words_graph("a", "at")
    graph.tables["letter"] = pd.DataFrame({"vid": ["a"]})
    store.load(graph)
    assert store.query("MATCH (w:word)-->(l) RETURN id(w) AS w, tags(l) ORDER BY w").rows == [
        ["a", ["letter", "word"]],
        ["at", ["letter", "word"]],
    ]
