"""The small space in which all loaders of a server keep their claims and row checksums (the tag `ledger`).

It is apart from the graphs, so that those hold nothing but their schema, and so that a claim outlasts DROP SPACE.
"""

import hashlib

from graphstore.nebula.space import Sharding, Space

LOCK_SPACE = "handle-helper-loads"

_TAGS = (
    "CREATE TAG IF NOT EXISTS claim(holder string, renewed int); "
    "CREATE TAG IF NOT EXISTS ledger(graph string, edition string, pages int, page string)"
)


def open_lock_space(space: Space, replicas: int) -> Space:
    """A login that may not load is refused here, before it has changed anything."""
    locks = space.named(LOCK_SPACE)
    locks.create(Sharding(1, replicas))
    locks.run(_TAGS)
    return locks


def vid_for(space: Space) -> str:
    """A space's name can be longer than an id."""
    return hashlib.sha256(space.name.encode()).hexdigest()[:24]
