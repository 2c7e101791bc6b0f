"""The key and a checksum of each row that a load wrote, so that the next can send only what differs.

Reading the rows themselves back would take longer than writing them all again.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator

from graphstore.nebula.lock_space import vid_for
from graphstore.nebula.rows import BATCH_LENGTH, Batch, KeyedRow, deletes, inserts, rows_of
from graphstore.nebula.space import RowByName, Space
from graphstore.store import Graph
from graphstore.values import literal

FORMAT_VERSION = 1

Checksums = dict[str, str]
"""For each table its lines, packed. A line is a checksum, a space and a key."""


def checksums_of(graph: Graph) -> Checksums:
    def packed(rows: Iterator[KeyedRow]) -> str:
        return base64.b64encode(zlib.compress("\n".join(map(_line, rows)).encode(), 1)).decode()

    return {name: packed(rows_of(graph.schema, name, table)) for name, table in graph.tables.items()}


def difference(old: Checksums, new: Checksums, graph: Graph) -> Iterator[Batch]:
    """What makes `graph`, whose checksums are `new`, of the graph whose checksums are `old`."""
    for name, table in graph.tables.items():
        if old.get(name) == new[name]:
            continue
        before, after = _lines(old.get(name)), _lines(new[name])
        gone = _keys(before - after) - (changed := _keys(after - before))
        yield from deletes(graph.schema, name, sorted(gone))
        rows = (row for row in rows_of(graph.schema, name, table) if row.key in changed)
        yield from inserts(graph.schema, name, rows)


def take(locks: Space, space: Space) -> Checksums | None:
    """The checksums of what the space holds, if there are any. They are removed, since the space is about to change."""
    first = _page(locks, space, 0)
    locks.run(f"DELETE VERTEX {_vid(space, 0)}")
    if not first or first["edition"] != _edition(space):
        return None
    rest = (_page(locks, space, number) for number in range(1, first["pages"]))
    try:
        return dict(json.loads("".join(page.get("page", "?") for page in (first, *rest))))
    except ValueError:  # a page is missing
        return None


def put(locks: Space, space: Space, checksums: Checksums) -> None:
    _discard_unused(locks, space)
    text, edition = json.dumps(checksums), _edition(space)
    pages = [text[start : start + BATCH_LENGTH] for start in range(0, len(text), BATCH_LENGTH)]
    for number, page in reversed(list(enumerate(pages))):  # without the first page, none is read
        values = ", ".join(map(literal, (space.name, edition, len(pages), page)))
        locks.run(f"INSERT VERTEX ledger(graph, edition, pages, page) VALUES {_vid(space, number)}:({values})")


def _discard_unused(locks: Space, space: Space) -> None:
    """This space's old pages, and those of spaces that have been dropped."""
    pages = locks.run("MATCH (l:ledger) RETURN id(l) AS vid, l.ledger.graph AS graph")
    others = {row["Name"] for row in locks.run("SHOW SPACES")} - {space.name}
    if unused := [literal(page["vid"]) for page in pages if page["graph"] not in others]:
        locks.run(f"DELETE VERTEX {', '.join(unused)}")


def _page(locks: Space, space: Space, number: int) -> RowByName:
    found = locks.run(f"FETCH PROP ON ledger {_vid(space, number)} YIELD properties(vertex) AS page")
    return found[0]["page"] if found else {}


def _vid(space: Space, number: int) -> str:
    return literal(f"{vid_for(space)}:{number}")


def _edition(space: Space) -> str:
    """Ties checksums to one load, so that they are not believed after a load by a release that keeps none."""
    return f"{FORMAT_VERSION}:{hashlib.sha256(repr(space.info()).encode()).hexdigest()}"


def _line(row: KeyedRow) -> str:
    return f"{zlib.crc32(row.values.encode()):x} {row.key}"


def _lines(packed: str | None) -> set[str]:
    return set(zlib.decompress(base64.b64decode(packed)).decode().split("\n")) - {""} if packed else set()


def _keys(lines: set[str]) -> set[str]:
    return {line.partition(" ")[2] for line in lines}
