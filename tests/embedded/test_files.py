"""The graph's file: replaced whole, noticed when it is, and shared between threads and processes."""

import json
import os
import shutil
import subprocess
import sys
import threading
from _thread import interrupt_main
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pandas as pd
import psutil
import pytest

from graphstore import LimitExceeded, MissingGraph, StoreError, Unsupported
from graphstore.embedded import EmbeddedStore
from tests.nebula.graphs import words_graph

WORDS = "MATCH (w:word) RETURN id(w) AS w ORDER BY w"
ENDLESS = "UNWIND range(1, 9999) AS a UNWIND range(1, 9999) AS b UNWIND range(1, 9999) AS c RETURN max(a + b + c)"


@pytest.fixture(scope="module")
def crane_folder(tmp_path_factory):
    store = EmbeddedStore(tmp_path_factory.mktemp("crane"), "words")
    store.load(words_graph("crane"))
    return store.folder


@pytest.fixture
def store(tmp_path, crane_folder):
    with EmbeddedStore(shutil.copytree(crane_folder, tmp_path / "it's 图"), "words") as store:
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
    with pytest.raises(StoreError, match=r"damaged.*\nSee Store.load"):
        store.query(WORDS)
    store.load(words_graph("slate"))
    assert store.query(WORDS).rows == [["slate"]]


def test_another_releases_layout_says_what_to_do(store):
    with duckdb.connect(store.location) as sql:
        sql.execute("UPDATE catalog SET version = version + 1")
    with pytest.raises(StoreError, match=r"another release.*\nSee Store.load"):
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
    with pytest.raises(Unsupported, match="edges to missing vertices"):  # a server's GO would follow them
        store.query("GO FROM 'at' OVER * YIELD dst(edge)")


def test_a_file_of_layout_2_still_opens(store):
    with duckdb.connect(store.location) as sql:
        [(catalog,)] = sql.execute("SELECT json FROM catalog").fetchall()
        older = {key: json.loads(catalog)[key] for key in ("tags", "edges", "ends", "counts")}
        sql.execute("UPDATE catalog SET version = 2, json = ?", [json.dumps(older)])
    assert store.query(WORDS).rows == [["crane"]]
    assert store.query("GO FROM 'c' OVER * REVERSELY YIELD id($$)").rows == [["crane"]]
    assert store.query("SHOW TAG INDEXES").rows == [["word_common", "word", ["common"]]]
    assert store.query("LOOKUP ON word YIELD id(vertex)").rows == [["crane"]]


@pytest.fixture
def windows(monkeypatch):
    """A file that is open can be neither replaced, renamed nor deleted."""

    def refusing(change):
        def changed(*paths, **options):
            if {str(path) for path in paths} & {file.path for file in psutil.Process().open_files()}:
                raise PermissionError(13, "The file is being used by another process")
            return change(*paths, **options)

        return changed

    for name in "replace", "rename", "unlink":
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))


def test_on_windows_the_loader_lets_go_of_its_own_file(store, windows):
    store.query(WORDS)
    store.load(words_graph("slate"))
    assert (store.query(WORDS).rows, files(store)) == ([["slate"]], ["words.duckdb"])


def test_on_windows_a_load_gets_past_an_open_file(store, windows):
    loader = EmbeddedStore(store.folder, "words")
    store.query(WORDS)
    loader.load(words_graph("slate"))
    assert (store.query(WORDS).rows, files(store)) == ([["slate"]], ["words.duckdb", "words.duckdb.1"])
    loader.load(words_graph("geese"))
    assert store.query(WORDS).rows == [["geese"]]
    assert store.query("SHOW SPACES").rows == [["words"]]
    store.close()
    loader.load(words_graph("crane"))
    assert (store.query(WORDS).rows, files(store)) == ([["crane"]], ["words.duckdb"])


def test_a_read_only_folder_is_read_and_a_load_says_why_it_fails(store):
    store.folder.chmod(0o555)
    try:
        if os.access(store.folder, os.W_OK):
            pytest.skip("this user can write anywhere")
        assert len(store.query("FIND ALL PATH FROM 'crane' TO 'c' OVER * YIELD path AS p").rows) == 1
        with pytest.raises(StoreError, match=r"Cannot write.*denied"):
            store.load(words_graph("slate"))
        assert store.query(WORDS).rows == [["crane"]]
    finally:
        store.folder.chmod(0o755)
