"""One suite, on both stores. Its live half skips where there is no server."""

import pytest

from graphstore.embedded import EmbeddedStore
from tests.nebula.live import scratch_store


@pytest.fixture(scope="module", params=["embedded", "nebula"])
def new_store(request, tmp_path_factory):
    """Makes an empty store of each kind in turn, as a context manager."""
    if request.param == "nebula":
        address = request.getfixturevalue("live_address")
        return lambda: scratch_store(address)
    return lambda: EmbeddedStore(tmp_path_factory.mktemp("contract"), "scratch")
