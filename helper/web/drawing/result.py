"""A query's result as a picture: the vertices, edges and paths that it holds, and nothing else."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from etl.knowledge.ids import LINKINGS
from graphstore.printing import elements
from helper import Helper
from helper.web.drawing.picture import Drawing, Edge, Vertex, looked_up
from helper.web.hosting import limits

_CHAINING = {edge for linking in LINKINGS.values() for edge in (linking.leaving, linking.entering)}

Piece = list[dict[str, Any]]  # the elements of a path, or one vertex or edge


@dataclass(frozen=True)
class ResultDrawing(Drawing):
    chains: list[list[str]]


def result_drawing(helper: Helper, rows: list[list[Any]]) -> ResultDrawing:
    """For rows from the helper's space. A path is drawn whole or not at all, so that none seems to end early."""
    pieces = list(_pieces(rows))
    ids = dict.fromkeys(vid for piece in pieces for vid in _ids(piece))
    known = looked_up(helper, ids)
    kept: dict[str, Vertex] = {}
    positions: defaultdict[tuple[str, str, str], set[int]] = defaultdict(set)
    chains = []
    for piece in (piece for piece in pieces if known.keys() >= set(_ids(piece))):
        wanted = kept | {vid: known[vid] for vid in _ids(piece)}
        if max(Counter(vertex.kind for vertex in wanted.values()).values(), default=0) > limits.DRAWN_OF_A_KIND:
            continue
        kept, links = wanted, [element for element in piece if "src" in element]
        steps = [(kept[str(link["src"])].id, kept[str(link["dst"])].id, str(link["type"])) for link in links]
        for step, position in zip(steps, (link["props"].get("position") for link in links), strict=True):
            positions[step].update([position] if isinstance(position, int) else [])
        chains += _as_chain(steps) or _as_chain(steps[::-1])
    edges = [Edge(*step, positions=tuple(sorted(own))) for step, own in positions.items()]
    return ResultDrawing(list(kept.values()), edges, len(kept), len(ids), chains)


def _as_chain(steps: list[tuple[str, str, str]]) -> list[list[str]]:
    is_chain = all(one[1] == other[0] and {one[2], other[2]} <= _CHAINING for one, other in pairwise(steps))
    return [[steps[0][0], *(target for _, target, _ in steps)]] if is_chain and len(steps) > 1 else []


def _pieces(value: Any) -> Iterator[Piece]:
    match value:
        case {"path_str": _} | {"vid": _, "tags": _} | {"src": _, "props": _}:
            yield list(elements(value))
        case dict() | list():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _pieces(item)


def _ids(piece: Piece) -> list[str]:
    return [str(element[key]) for element in piece for key in ("vid", "src", "dst") if key in element]
