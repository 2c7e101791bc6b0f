"""Turns a word list into a graph: list -> readings -> vertex and edge tables -> store."""

from etl.errors import InputError
from etl.graph.export import export_csv
from etl.graph.stores import open_store
from etl.loading.first_use import ensure_loaded
from etl.loading.load import Loaded, load, load_wordle, rebuild

__all__ = ["InputError", "Loaded", "ensure_loaded", "export_csv", "load", "load_wordle", "open_store", "rebuild"]
