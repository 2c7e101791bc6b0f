"""Runs nGQL, on NebulaGraph or on an embedded stand-in. Knows nothing about the game."""

from graphstore.errors import (
    IncompleteGraph,
    InputError,
    LimitExceeded,
    MissingGraph,
    Need,
    QueryError,
    StoreError,
    Unsupported,
    one_of,
)
from graphstore.language import tr
from graphstore.store import Graph, Progress, Store, no_progress
from graphstore.values import Result, literal

__all__ = [
    "Graph",
    "IncompleteGraph",
    "InputError",
    "LimitExceeded",
    "MissingGraph",
    "Need",
    "Progress",
    "QueryError",
    "Result",
    "Store",
    "StoreError",
    "Unsupported",
    "literal",
    "no_progress",
    "one_of",
    "tr",
]
