"""The store on a NebulaGraph 3.x server."""

from graphstore.nebula.store import NebulaStore

__all__ = ["NebulaStore"]
