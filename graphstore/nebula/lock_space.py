"""The small space in which all loaders of a server keep their claims, and an outline of what they have made.

It is apart from the graphs, so that those hold nothing but their schema, and so that a claim outlasts DROP SPACE.
"""

import hashlib
import json
from dataclasses import replace

from graphstore.nebula.outline import Item, Outline
from graphstore.nebula.space import Sharding, Space
from graphstore.values import literal

LOCK_SPACE = "handle-helper-loads"
FORMAT_VERSION = 1

_TAGS = (
    "CREATE TAG IF NOT EXISTS claim(holder string, renewed int); "
    "CREATE TAG IF NOT EXISTS made(format_version int, outline string)"
)


def open_lock_space(space: Space, replicas: int) -> Space:
    """A login that may not load is refused here, before it has changed anything."""
    locks = replace(space, name=LOCK_SPACE)
    locks.create(Sharding(1, replicas))
    locks.run(_TAGS)
    return locks


def made_in(locks: Space, space: Space) -> Outline:
    """What the last load defined there. Where nothing is noted, all beyond today's schema is taken for the user's."""
    rows = locks.run(f'FETCH PROP ON made "{vid_for(space)}" YIELD made.outline AS outline')
    return {Item(*item) for row in rows for item in json.loads(row["outline"] or "[]")}


def note_made(locks: Space, space: Space, outline: Outline) -> None:
    values = f"{FORMAT_VERSION}, {literal(json.dumps(sorted(outline)))}"
    locks.run(f'INSERT VERTEX made(format_version, outline) VALUES "{vid_for(space)}":({values})')


def vid_for(space: Space) -> str:
    """A space's name can be longer than an id."""
    return hashlib.sha256(space.name.encode()).hexdigest()[:24]
