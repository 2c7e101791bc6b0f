"""Builds the embedded graph when it is first needed, and upgrades one from an earlier release."""

from collections.abc import Callable

from etl.graph.kinds import ENGLISH, Details, WordGraph
from etl.loading.load import load, one_load_at_a_time
from etl.loading.upgrade import OutdatedGraph, usable_details
from graphstore import IncompleteGraph, MissingGraph, Progress, Store, StoreError

_UNUSABLE = (MissingGraph, IncompleteGraph, OutdatedGraph)


def ensure_graph(
    store: Store, graph: WordGraph, progress: Progress, when_built: Callable[[Store, Details], None] | None = None
) -> Details:
    """The graph's details. Nothing is written to a server unasked, except Wordle's small space of its own."""
    try:
        return usable_details(store, graph)
    except _UNUSABLE as error:
        outdated = error if isinstance(error, OutdatedGraph) else None
        graph = outdated.graph if outdated else graph
        if not (graph.loads_unasked or store.kind == "embedded"):
            raise

    try:
        with one_load_at_a_time(store, progress):
            try:
                details = usable_details(store, graph)  # another process may have loaded it meanwhile
            except _UNUSABLE:
                details = load(store, rules=graph.rules, wordle=graph is ENGLISH, progress=progress).details
    except (OSError, StoreError) as failure:
        if outdated:  # as in a read-only folder
            raise outdated from failure
        raise
    if when_built and not outdated:
        when_built(store, details)
    return details
