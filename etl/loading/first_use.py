"""Builds the embedded graph when it is first needed, and upgrades one from an earlier release."""

from collections.abc import Callable
from functools import partial
from weakref import WeakSet

from etl.errors import InputError
from etl.graph.kinds import ENGLISH, GRAPHS, Details, WordGraph, details_of
from etl.graph.stores import is_embedded
from etl.loading.load import load, load_wordle, one_load_at_a_time, rebuild
from etl.loading.upgrade import is_current, outdated
from etl.migrations import must_be_rebuilt
from graphstore import MissingGraph, Progress, Store, StoreError

_stuck: WeakSet[Store] = WeakSet()  # where an upgrade has failed, so that not every question tries it again


def ensure_graph(
    store: Store, graph: WordGraph, progress: Progress, when_built: Callable[[Details], None] | None = None
) -> Details:
    """The graph's details. Nothing is written to a server unasked, except Wordle's small space of its own."""
    try:
        return _upgraded(store, details_of(store), progress)
    except MissingGraph:
        if not (graph.loads_unasked or is_embedded(store)):
            raise

    with one_load_at_a_time(store, progress):
        try:
            details = details_of(store)  # another process may have built it meanwhile
        except MissingGraph:
            build = load_wordle if graph is ENGLISH else partial(load, rules=graph.rules)
            details = build(store, progress=progress).details
    if when_built:
        when_built(details)
    return details


def _upgraded(store: Store, details: Details, progress: Progress) -> Details:
    """A graph that may not be written, on a server or in a read-only folder, is used as it is if it can be."""
    graph = GRAPHS.get(details["game"])
    if not graph or is_current(details, graph):
        return details
    if (graph.loads_unasked or is_embedded(store)) and store not in _stuck:
        try:
            with one_load_at_a_time(store, progress):
                details = details_of(store)  # another process may have upgraded it meanwhile
                return details if is_current(details, graph) else rebuild(store, progress).details
        except (OSError, StoreError, InputError):
            _stuck.add(store)
    if must_be_rebuilt(dict(details)):
        raise outdated(store, graph)
    return details
