"""A query's result as a picture: the vertices that it holds or names, and the edges among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from graphstore import literal
from helper import Helper
from helper.web.drawing.picture import INTERNAL, Drawing, Edge, Vertex, tagged_vertex, tags_by_kind
from helper.web.hosting import limits

_LONGEST_ID = 32  # bytes
_MOST_IDS = 2_000  # texts of a result that are looked up


def result_drawing(helper: Helper, rows: list[list[Any]]) -> Drawing:
    """For rows from the helper's space. If they hold edges, just those are drawn."""
    found = list(dict.fromkeys(_elements(rows)))
    ids = dict.fromkeys(element for element in found if isinstance(element, str))
    links = [element for element in found if isinstance(element, Edge)]
    known = {element.vid: element for element in found if isinstance(element, Vertex)}
    named = _look_up(helper, (vid for vid in ids if vid not in known))
    known |= {vid: vertex for vid, vertex in named.items() if links or vertex.kind not in INTERNAL}
    vertices = [known[vid] for vid in ids if vid in known]

    kept = {vertex.vid: vertex for vertex in _few_of_each_kind(vertices)}
    positions: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for link in links or _links_among(helper, list(kept)):
        if link.source in kept and link.target in kept:
            positions[kept[link.source].id, kept[link.target].id].update(link.positions)
    edges = [Edge(*ends, positions=tuple(sorted(own))) for ends, own in positions.items()]
    return Drawing(list(kept.values()), edges, len(kept), len(vertices))


def _elements(value: Any) -> Iterator[str | Vertex | Edge]:
    """Each text that may be an id, and each whole vertex and edge. An edge's ends are the store's ids."""
    match value:
        case str():
            yield value
        case {"vid": str(vid), "tags": dict(tags)}:
            yield vid
            if tags:  # a path that was found without its properties has none
                yield tagged_vertex(vid, tags)
        case {"src": str(source), "dst": str(target), "type": str(), "props": dict(properties)}:
            position = properties.get("position")
            yield from (source, target)
            yield Edge(source, target, positions=(position,) if isinstance(position, int) else ())
        case dict() | list():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _elements(item)


def _look_up(helper: Helper, texts: Iterable[str]) -> dict[str | None, Vertex]:
    ids = list(islice((text for text in texts if 0 < len(text.encode(errors="replace")) <= _LONGEST_ID), _MOST_IDS))
    rows = _rows(helper, f"MATCH (v) WHERE id(v) IN {literal(ids)} RETURN id(v), tags(v)") if ids else []
    return {vid: tagged_vertex(vid, tags) for vid, tags in rows}


def _links_among(helper: Helper, ids: list[str | None]) -> list[Edge]:
    if len(ids) < 2:
        return []
    ends = f"id(a) IN {literal(ids)} AND id(b) IN {literal(ids)}"
    rows = _rows(helper, f"MATCH (a)-[e]->(b) WHERE {ends} RETURN e")
    return [element for element in _elements(rows) if isinstance(element, Edge)]


def _rows(helper: Helper, text: str) -> list[list[Any]]:
    return helper.store.query(text, timeout=limits.QUERY_SECONDS).rows


def _few_of_each_kind(vertices: Iterable[Vertex]) -> Iterator[Vertex]:
    drawn: Counter[str] = Counter()
    for vertex in vertices:
        kind = vertex.kind if vertex.kind in tags_by_kind() else "other"
        drawn[kind] += 1
        if drawn[kind] <= limits.DRAWN_OF_A_KIND:
            yield vertex
