"""Runs nGQL, on NebulaGraph or on an embedded stand-in. Knows nothing about the game."""

from graphstore.errors import IncompleteGraph, LimitExceeded, MissingGraph, QueryError, StoreError, Unsupported
from graphstore.store import Graph, Progress, Store, no_progress
from graphstore.values import Result, literal

__all__ = [
    "Graph",
    "IncompleteGraph",
    "LimitExceeded",
    "MissingGraph",
    "Progress",
    "QueryError",
    "Result",
    "Store",
    "StoreError",
    "Unsupported",
    "literal",
    "no_progress",
]
