"""nGQL without a server: a statement is compiled to SQL and run on a DuckDB file.

text -parse-> syntax tree -check-> syntax tree -compile-> SQL -run-> rows -decode-> plain values
"""

from graphstore.embedded.store import EmbeddedStore

__all__ = ["EmbeddedStore"]
