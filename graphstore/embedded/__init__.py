"""nGQL without a server: a statement is compiled to SQL and run on a DuckDB file.

store.py takes a statement through the folders: parse, check, native, compile, storage.
"""

from graphstore.embedded.store import EmbeddedStore

__all__ = ["EmbeddedStore"]
