"""Builds the embedded graph when it is first needed."""

from contextlib import suppress
from typing import Any

from etl.loading import load, load_wordle
from etl.places import home
from etl.stores import is_embedded
from graphstore import MissingGraph, Progress, Store
from graphstore.store import no_progress


def ensure_loaded(store: Store, *, wordle: bool = False, progress: Progress = no_progress) -> dict[str, Any]:
    """The graph's details. Nothing is written to a server unasked, except Wordle's small space of its own."""
    try:
        return store.details()
    except MissingGraph:
        if not (wordle or is_embedded(store)):
            raise

    from filelock import FileLock

    home().mkdir(parents=True, exist_ok=True)
    with FileLock(home() / f"{store.space}.first-use.lock"):
        with suppress(MissingGraph):  # another process may have built it meanwhile
            return store.details()
        return (load_wordle if wordle else load)(store, progress=progress).details
