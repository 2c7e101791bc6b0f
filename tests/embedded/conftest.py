import pytest

from graphstore.embedded import EmbeddedStore
from tests.embedded.replies import SPACE, load_recorded
from tests.embedded.tangle import tangle_graph


@pytest.fixture(scope="session")
def embedded(tmp_path_factory, isolated):
    """The graph that the replies were recorded on."""
    with EmbeddedStore(tmp_path_factory.mktemp("embedded"), SPACE) as store:
        load_recorded(store)
        yield store


@pytest.fixture(scope="session")
def tangle(tmp_path_factory):
    with EmbeddedStore(tmp_path_factory.mktemp("tangle"), "tangle") as store:
        store.load(tangle_graph())
        yield store


@pytest.fixture(scope="session")
def shared_graph(tmp_path_factory, shared):
    """The same for the replies in ../shared."""
    with EmbeddedStore(tmp_path_factory.mktemp("shared"), "chinese_idiom") as store:
        load_recorded(store, shared / "game" / "readings.tsv")
        yield store
