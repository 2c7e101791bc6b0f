"""Turns a word list into a graph: list -> readings -> vertex and edge tables -> store."""

from etl.graph.stores import open_store
from etl.loading.load import load, load_wordle

__all__ = ["load", "load_wordle", "open_store"]
