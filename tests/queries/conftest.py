import uuid

import pytest

import etl
from tests.embedded.replies import IDIOMS


@pytest.fixture(scope="module", params=["embedded", "nebula"])
def either_store(request, isolated):
    """A list on which every query of the library finds something."""
    address = request.getfixturevalue("live_address") if request.param == "nebula" else None
    with etl.open_store(address, space := f"test_{uuid.uuid4().hex[:8]}") as store:
        etl.load(store, IDIOMS)
        yield store
        if address:
            store.query(f"DROP SPACE {space}")
