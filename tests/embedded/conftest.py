import pytest

import etl
from graphstore.embedded import EmbeddedStore
from tests.embedded.replies import IDIOMS


@pytest.fixture(scope="session")
def embedded(tmp_path_factory, isolated):
    """The graph that the replies were recorded on."""
    with EmbeddedStore(tmp_path_factory.mktemp("embedded"), "idioms") as store:
        etl.load(store, IDIOMS)
        yield store
