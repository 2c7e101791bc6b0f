"""Turns the server's Thrift values into plain ones, ready for `json.dumps`.

The server sends tags, properties, maps and sets in no fixed order, so all are sorted.
"""

import json
import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from nebula3.common.ttypes import Geography, Value

from graphstore.printing import path_text
from graphstore.values import Result

Plain = dict[str, Any]


def result_of(reply: Any) -> Result:
    if reply.data and reply.data.column_names:
        return Result(**_table(reply.data))
    if reply.plan_desc:  # EXPLAIN
        return Result(["id", "name", "dependencies", "operator info"], _plan(reply.plan_desc))
    return Result([], [])


def plain(value: Any) -> Any:
    convert = _CONVERTERS.get(value.field)
    return convert(value.value) if convert else None  # the empty value, and every kind of NULL


def decoded(text: bytes) -> str:
    """The server cuts text by bytes, so it can send half a character."""
    return text.decode(errors="replace")


def _table(data: Any) -> Plain:
    rows = [[plain(value) for value in row.values] for row in data.rows or ()]
    return {"columns": [decoded(name) for name in data.column_names], "rows": rows}


def _plan(plan: Any) -> list[list[Any]]:
    def details(step: Any) -> Plain:
        return {decoded(pair.key): decoded(pair.value) for pair in step.description or ()}

    return [[step.id, decoded(step.name), step.dependencies or [], details(step)] for step in plan.plan_node_descs]


def _number(number: float) -> float | str:
    return number if math.isfinite(number) else json.dumps(number)  # JSON has no Infinity or NaN but as text


def _map(pairs: dict[bytes, Any] | None) -> Plain:
    return {decoded(key): plain(value) for key, value in sorted((pairs or {}).items())}


def _set(members: Any) -> list[Any]:
    def order(member: Any) -> tuple[int, Any]:
        if isinstance(member, int | float):
            return 0, member
        return (1, member) if isinstance(member, str) else (2, json.dumps(member))

    return sorted(map(plain, members.values), key=order)


def _vertex(vertex: Any) -> Plain:
    tags = sorted(vertex.tags or (), key=lambda tag: tag.name)
    return {"vid": plain(vertex.vid), "tags": {decoded(tag.name): _map(tag.props) for tag in tags}}


def _edge(start: Any, end: Any, edge: Any) -> Plain:
    """An edge that was walked from `start` to `end`: against its direction, if its type is negative."""
    src, dst = (end, start) if edge.type < 0 else (start, end)
    return {"src": src, "dst": dst, "type": decoded(edge.name), "rank": edge.ranking, "props": _map(edge.props)}


def _path(path: Any) -> Plain:
    nodes = [_vertex(vertex) for vertex in (path.src, *(step.dst for step in path.steps))]
    edges = [
        _edge(near["vid"], far["vid"], step) for (near, far), step in zip(pairwise(nodes), path.steps, strict=True)
    ]
    return {"path_str": path_text(nodes, edges), "start_node": nodes[0], "edges": edges, "nodes": nodes}


def _date(date: Any) -> str:
    return f"{date.year:04}-{date.month:02}-{date.day:02}"


def _time(time: Any) -> str:
    return f"{time.hour:02}:{time.minute:02}:{time.sec:02}.{time.microsec:06}Z"  # the server sends UTC


def _duration(duration: Any) -> str:
    microseconds = duration.seconds * 10**6 + duration.microseconds
    seconds, fraction = divmod(abs(microseconds), 10**6)
    return f"P{duration.months}MT{'-' * (microseconds < 0)}{seconds}.{fraction:06}S"


def _geography(shape: Any) -> str:
    """Well-known text."""

    def points(coordinates: list[Any]) -> str:
        return f"({', '.join(f'{point.x} {point.y}' for point in coordinates)})"

    if shape.field == Geography.PTVAL:
        return f"POINT{points([shape.value.coord])}"
    if shape.field == Geography.LSVAL:
        return f"LINESTRING{points(shape.value.coordList)}"
    return f"POLYGON({', '.join(map(points, shape.value.coordListList))})"


_CONVERTERS: dict[int, Callable[[Any], Any]] = {
    Value.BVAL: bool,
    Value.IVAL: int,
    Value.FVAL: _number,
    Value.SVAL: decoded,
    Value.DVAL: _date,
    Value.TVAL: _time,
    Value.DTVAL: lambda moment: f"{_date(moment)}T{_time(moment)}",
    Value.DUVAL: _duration,
    Value.VVAL: _vertex,
    Value.EVAL: lambda edge: _edge(plain(edge.src), plain(edge.dst), edge),
    Value.PVAL: _path,
    Value.LVAL: lambda items: [plain(item) for item in items.values],
    Value.MVAL: lambda pairs: _map(pairs.kvs),
    Value.UVAL: _set,
    Value.GVAL: _table,
    Value.GGVAL: _geography,
}
