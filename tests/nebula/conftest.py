import socket

import pytest

from graphstore.language import speaking
from graphstore.nebula import NebulaStore
from tests.nebula.standin import StandIn


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("graphstore.nebula.space.POLL_SECONDS", 0.002)
    standin = StandIn()
    yield standin
    standin.stop()


@pytest.fixture
def client(server):
    with NebulaStore(server.address, "words") as store:
        yield store


@pytest.fixture
def dead_address():
    """A port that we hold and do not listen on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"
