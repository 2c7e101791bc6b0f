"""Finds a real NebulaGraph for the live tests."""

import os
import secrets
from contextlib import contextmanager, suppress

import pytest

from etl import stack
from graphstore import MissingGraph
from graphstore.nebula import NebulaStore

# Read on import, before a fixture hides it from the tests that want no server.
ADDRESS = os.environ.get("HANDLE_NEBULA")
LOGIN = {
    "user": os.environ.get("HANDLE_NEBULA_USER", "root"),
    "password": os.environ.get("HANDLE_NEBULA_PASSWORD", "nebula"),
}


@contextmanager
def live_server(address=ADDRESS):
    """The address in HANDLE_NEBULA; or else the Compose stack's, which is left as it was found; or else a skip."""
    if address:
        yield address
        return
    try:
        ports = stack.running_ports()
    except stack.NoDocker as error:
        pytest.skip(f"needs a NebulaGraph server: HANDLE_NEBULA is not set, and: {error}")
    if ports:
        yield ports.address
        return
    try:
        stack.up(ports := stack.Ports())
        yield ports.address
    finally:
        stack.down()


@contextmanager
def scratch_store(address, **options):
    """A store on a space with a new name, which is dropped afterwards."""
    with NebulaStore(address, f"test_{secrets.token_hex(6)}", **LOGIN, **options) as store:
        try:
            yield store
        finally:
            with suppress(MissingGraph):
                store.query(f"DROP SPACE {store.space}")
