"""Finds a real NebulaGraph for the live tests."""

import os
import secrets
from contextlib import closing, contextmanager

from graphstore.nebula import NebulaStore
from graphstore.nebula.address import parse_addresses
from graphstore.nebula.pool import SessionPool
from graphstore.nebula.session import Login

# Read on import, before a fixture hides it from the tests that want no server.
ADDRESS = os.environ.get("HANDLE_NEBULA")
LOGIN = {
    "user": os.environ.get("HANDLE_NEBULA_USER", "root"),
    "password": os.environ.get("HANDLE_NEBULA_PASSWORD", "nebula"),
}


@contextmanager
def scratch_store(address, **options):
    """A store on a space with a new name, which is dropped afterwards."""
    with NebulaStore(address, f"test_{secrets.token_hex(6)}", **LOGIN, **options) as store:
        try:
            yield store
        finally:
            with closing(
                SessionPool(parse_addresses(address), Login(**LOGIN))
            ) as pool:  # the space may be too new to USE
                for name in (store.space, f"{store.space}-standby"):
                    pool.run(f"DROP SPACE IF EXISTS `{name}`", None, 30)
