import uuid

import pytest

from etl.graph.contents import stored_words
from etl.graph.kinds import IDIOMS
from etl.lists import Entry
from graphstore import StoreError
from helper import Helper
from tests.knowledge.first_format import load_first_format

ENTRIES = [
    Entry("俗不可耐", ("su2", "bu4", "ke3", "nai4"), 12_345),
    Entry("惊世骇俗", ("jing1", "shi4", "hai4", "su2"), 7),
    Entry("板上钉钉", ("ban3", "shang4", "ding1", "ding4"), 0),
]


@pytest.fixture
def first_format(monkeypatch):
    def load(store):
        with monkeypatch.context() as patch:
            patch.setattr("graphstore.store.FORMAT_VERSION", 1)
            load_first_format(store, ENTRIES)

    return load


def assert_upgraded_whole(helper):
    assert helper.chain("惊世骇俗").chain == ["俗不可耐"]
    kept = [(word.text, word.reading, word.frequency) for word in stored_words(helper.store, IDIOMS)]
    assert kept == [(entry.text, entry.reading, IDIOMS.frequency(entry.text)) for entry in ENTRIES]
    assert (helper.store.details()["source"], helper.store.details()["origin"]) == ("file", "gone.txt")


def test_an_embedded_graph_is_upgraded_when_it_is_first_used(home, first_format):
    with Helper() as helper:
        first_format(helper.store)
        assert_upgraded_whole(helper)


def test_a_graph_that_cannot_be_written_names_the_command(home, first_format, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    with Helper() as helper:
        first_format(helper.store)
        monkeypatch.setattr(type(helper.store), "load", refuse)
        with pytest.raises(StoreError, match="etl load --upgrade"):
            helper.candidates()


def test_a_servers_graph_names_the_command_that_upgrades_it(home, live_address, first_format, cli):
    with Helper(nebula=live_address, space=f"test_{uuid.uuid4().hex[:8]}") as helper:
        first_format(helper.store)
        try:
            with pytest.raises(StoreError, match="etl load --upgrade") as refused:
                helper.candidates("爱憎分明 0000 -000 1001 1102")
            assert cli(refused.value.terminal.split("`")[1]).code == 0
            assert_upgraded_whole(helper)
        finally:
            helper.store.query(f"DROP SPACE {helper.store.space}")
