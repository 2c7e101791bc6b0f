import pytest


@pytest.fixture
def nothing_unlisted(monkeypatch):
    """For a list that only one test loads: packing the bundled words that it lacks would take seconds."""
    monkeypatch.setattr("helper.odds.packed_list._unlisted", lambda words, weights: {})
