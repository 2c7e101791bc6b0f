"""nGQL without a server: a statement is compiled to SQL and run on a DuckDB file.

The stages, a file each: parse, check, quirks, compile, database, decode.
"""

from graphstore.embedded.store import EmbeddedStore

__all__ = ["EmbeddedStore"]
