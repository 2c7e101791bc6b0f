"""A load changes only the inputs that it names, and all of them land together."""

import json
import shutil
import uuid

import pytest

import etl
from etl.graph.kinds import BOT, ENGLISH, IDIOMS
from etl.lists import Entry, WordList
from etl.loading import inputs
from etl.loading.first_use import ensure_graph
from graphstore import Graph, IncompleteGraph, StoreError
from graphstore.embedded import EmbeddedStore
from graphstore.errors import InputError
from graphstore.store import no_progress
from tests.etl.holdings import answers_of, entries_of

pytestmark = pytest.mark.usefixtures("home", "words_only")

# Words of no list, so that only what a test gives explains them.
WHOLE = {"猫猫祟祟": "词表的", "狗狗祟祟": "词典的", "摸鱼大师": "", "干饭大师": ""}, {"干饭大师": 3}


@pytest.fixture(autouse=True)
def small_bundled_lists(monkeypatch):
    for graph, word in ((IDIOMS, "自带的词"), (BOT, "机器的词"), (ENGLISH, "crane")):
        monkeypatch.setitem(vars(graph), "bundled", lambda word=word: WordList({word: Entry(word)}, "bundled"))


def load_all_four(store, folder):
    (folder / "meanings.csv").write_text("成语,释义\n狗狗祟祟,词典的\n鸭鸭祟祟,也是词典的\n", encoding="utf-8")
    words = [{"成语": "猫猫祟祟", "释义": "词表的"}, {"成语": "狗狗祟祟", "释义": ""}]
    etl.load(store, words, answers={"干饭大师": 3}, add=["摸鱼大师"], dictionary=folder / "meanings.csv")
    (folder / "meanings.csv").unlink()


@pytest.fixture
def whole(prepare, words_only, tmp_path):
    with etl.open_store() as store:
        prepare("four inputs", lambda: load_all_four(store, tmp_path))
        yield store


def held(store):
    return {text: entry.explanation for text, entry in entries_of(store).items()}, answers_of(store)


def less(word):
    return {text: meaning for text, meaning in WHOLE[0].items() if text != word}


@pytest.mark.parametrize(
    ("options", "expected", "replaced"),
    [
        ({}, WHOLE, []),
        ({"forget_added": True}, (less("摸鱼大师"), WHOLE[1]), ["additions"]),
        ({"forget_answers": True}, (less("干饭大师"), None), ["answers"]),
        ({"forget_dictionary": True}, (WHOLE[0] | {"狗狗祟祟": ""}, WHOLE[1]), ["dictionary"]),
        ({"answers": ["狗狗祟祟"]}, (less("干饭大师"), {"狗狗祟祟": 1}), ["answers"]),
        ({"add": ["鸭鸭祟祟"]}, (WHOLE[0] | {"鸭鸭祟祟": "也是词典的"}, WHOLE[1]), []),
        ({"idioms": ["狗狗祟祟"]}, (less("猫猫祟祟"), WHOLE[1]), ["list"]),
        ({"bundled": True}, ({"自带的词": "", "摸鱼大师": "", "干饭大师": ""}, WHOLE[1]), ["list"]),
    ],
)
def test_a_load_changes_only_what_it_names(whole, options, expected, replaced):
    assert list(etl.load(whole, **options).replaced) == replaced
    assert held(whole) == expected


def test_the_summary_says_what_was_replaced(whole, cli):
    assert "Would replace the old list: <Python> (words: 2)" in cli("etl load --bundled --dry-run").out
    said = cli("etl load --forget-answers --forget-added").out
    assert "Replaced the old additions: 摸鱼大师 (words: 1)" in said
    assert ("old answers" in said, "old list" in said) == (True, False)
    assert cli("etl load --bundled --json").json["replaced"] == {"list": {"source": "file", "origin": "<Python>"}}


def test_a_load_that_fails_changes_none(whole, tmp_path, monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError("No space left on device")

    (tmp_path / "other.csv").write_text("成语,释义\n狗狗祟祟,别的\n", encoding="utf-8")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(EmbeddedStore, "load", full_disk)
        etl.load(whole, bundled=True, forget_answers=True, forget_added=True, dictionary=tmp_path / "other.csv")
    etl.load(whole)
    assert held(whole) == WHOLE
    with monkeypatch.context() as patch:  # the graph has landed, and only the copy of the additions cannot be written
        patch.setattr("etl.loading.additions.write_json", full_disk)
        etl.load(whole, forget_added=True)
    etl.load(whole)
    assert held(whole) == (less("摸鱼大师"), WHOLE[1])


def test_each_space_has_its_own_and_keeps_its_game(whole):
    for space, options, word in [("club", {"rules": "bot"}, "机器的词"), ("wordle", {}, "crane")]:
        with etl.open_store(space=space) as store:
            etl.load(store, **options)
            assert (etl.load(store).details["dictionary"], list(entries_of(store))) == ("", [word])
    with pytest.raises(InputError, match="another game"):
        etl.load_wordle(whole)


def test_wordle_follows_the_rule():
    with etl.open_store(wordle=True) as store:
        etl.load_wordle(store, ["slate", "plate"], answers={"saint": 2})
        etl.load_wordle(store, ["paint"])
        assert (list(entries_of(store)), answers_of(store)) == (["paint", "saint"], {"saint": 2})
        etl.load_wordle(store, forget_answers=True)
        assert (list(entries_of(store)), answers_of(store)) == (["paint"], {"paint": 1})


def test_a_damaged_graph_is_replaced_only_by_a_list_that_is_named(cli, home):
    home.mkdir()
    (home / "chinese_idiom.duckdb").write_text("damaged")
    assert "--bundled" in cli("etl load").err
    assert cli("etl load --bundled --json").json["source"] == "bundled"


def test_inputs_of_many_pages_and_a_page_that_is_lost(whole, monkeypatch):
    monkeypatch.setattr(inputs, "_PAGE", 12)
    etl.load(whole)
    graph, stored = inputs.stored_inputs(whole)
    assert list(stored["list"].entries) == ["猫猫祟祟", "狗狗祟祟"]
    whole.load(Graph(graph.schema(), {"graph_input": inputs.input_table(graph, stored).drop(3)}, whole.details()))
    with pytest.raises(StoreError, match="damaged"):
        etl.load(whole)


def test_the_shared_dictionaries(shared):
    cases = json.loads((shared / "loads" / "expected.json").read_bytes())
    with etl.open_store() as store:
        for name, case in cases.items():
            if case["option"] == "--dictionary":
                etl.load(store, list(case["explanation"]), dictionary=shared / "loads" / name)
                assert held(store)[0] == case["explanation"], name


@pytest.fixture
def server(live_address):
    with etl.open_store(live_address, f"test_{uuid.uuid4().hex[:8]}") as store:
        yield store
        store.query(f"DROP SPACE {store.space}")


def test_a_servers_inputs_outlast_the_machine_and_an_interruption(server, home, tmp_path, cli):
    load_all_four(server, tmp_path)
    shutil.rmtree(home)
    server.query('DELETE VERTEX "graph_info"')
    where = f"--nebula {server.location} --space {server.space}"
    assert "incomplete" in cli(f"helper query 'MATCH (x:idiom) RETURN count(x)' {where}").err
    with pytest.raises(IncompleteGraph) as refused:
        ensure_graph(server, IDIOMS, no_progress)
    assert cli(refused.value.terminal.split("`")[1]).code == 0
    assert held(server) == WHOLE
    assert json.loads((home / "additions.json").read_bytes())["spaces"] == {server.space: {"摸鱼大师": None}}


def test_wordles_first_use_completes_one_that_was_interrupted(server, cli):
    ensure_graph(server, ENGLISH, no_progress)
    server.query('DELETE VERTEX "graph_info", "input:index:0"')
    assert (
        "etl load --wordle --nebula"
        in cli(f"etl status --wordle --nebula {server.location} --space {server.space}").err
    )
    assert ensure_graph(server, ENGLISH, no_progress)["counts"]["word"] == 1
