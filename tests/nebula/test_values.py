import json

import pytest
from nebula3.common import ttypes as wire
from nebula3.common.ttypes import Value
from nebula3.graph.ttypes import ExecutionResponse, Pair, PlanDescription, PlanNodeDescription

from tests.nebula.standin import properties, table, value


def vertex(vid, **tags):
    return wire.Vertex(value(vid), [wire.Tag(name.encode(), properties(props)) for name, props in tags.items()])


def edge(direction):
    return Value(eVal=wire.Edge(value("a"), value("b"), direction, b"to", 3, properties({"z": 1, "y": None})))


def points(*pairs):
    return [wire.Coordinate(float(x), float(y)) for x, y in pairs]


A, B, C = {"vid": "a", "tags": {"t": {"s": "惊"}}}, {"vid": "b", "tags": {"u": {}}}, {"vid": "c", "tags": {"u": {}}}
PATH = wire.Path(
    vertex("a", t={"s": "惊"}),
    [wire.Step(vertex("b", u={}), 7, b"to", 0, properties({"n": 1})), wire.Step(vertex("c", u={}), -7, b"to", 2, {})],
)
CASES = {
    "empty": (Value(), None),
    "null": (Value(nVal=wire.NullType.DIV_BY_ZERO), None),
    "bool": (value(False), False),
    "int": (value(-(2**63)), -(2**63)),
    "float": (value(1.0), 1.0),
    "not finite": (value([float("inf"), float("-inf"), float("nan")]), ["Infinity", "-Infinity", "NaN"]),
    "text": (value('惊"\n𠮷'), '惊"\n𠮷'),
    "half a character": (Value(sVal="惊".encode()[:1]), "\ufffd"),
    "date": (Value(dVal=wire.Date(2022, 2, 3)), "2022-02-03"),
    "time": (Value(tVal=wire.Time(4, 5, 6, 70)), "04:05:06.000070Z"),
    "datetime": (Value(dtVal=wire.DateTime(2022, 2, 3, 4, 5, 6, 0)), "2022-02-03T04:05:06.000000Z"),
    "duration": (Value(duVal=wire.Duration(61, 5, 14)), "P14MT61.000005S"),
    "negative duration": (Value(duVal=wire.Duration(-1, -500000, 0)), "P0MT-1.500000S"),
    "list": (value([2, [1, None]]), [2, [1, None]]),
    "map": (value({"b": 1, "a": {"d": 2, "c": 3}}), {"a": {"c": 3, "d": 2}, "b": 1}),
    "set": (Value(uVal=wire.NSet({value(10), value("a"), value(9), value(None)})), [9, 10, "a", None]),
    "table": (Value(gVal=table(["n"], [1]).data), {"columns": ["n"], "rows": [[1]]}),
    "point": (Value(ggVal=wire.Geography(ptVal=wire.Point(*points((3, 8.5))))), "POINT(3.0 8.5)"),
    "line": (
        Value(ggVal=wire.Geography(lsVal=wire.LineString(points((0, 1), (2, 3))))),
        "LINESTRING(0.0 1.0, 2.0 3.0)",
    ),
    "polygon": (
        Value(ggVal=wire.Geography(pgVal=wire.Polygon([points((0, 0), (1, 0), (0, 1), (0, 0))]))),
        "POLYGON((0.0 0.0, 1.0 0.0, 0.0 1.0, 0.0 0.0))",
    ),
    "vertex": (
        Value(vVal=vertex(5, u={}, t={"b": 1, "a": 2})),
        {"vid": 5, "tags": {"t": {"a": 2, "b": 1}, "u": {}}},
    ),
    "edge": (edge(7), {"src": "a", "dst": "b", "type": "to", "rank": 3, "props": {"y": None, "z": 1}}),
    "edge walked backwards": (
        edge(-7),
        {"src": "b", "dst": "a", "type": "to", "rank": 3, "props": {"y": None, "z": 1}},
    ),
    "path": (
        Value(pVal=PATH),
        {
            "path_str": '("a" :t{s: "惊"})-[:to@0{n: 1}]->("b" :u{})<-[:to@2{}]-("c" :u{})',
            "start_node": A,
            "edges": [
                {"src": "a", "dst": "b", "type": "to", "rank": 0, "props": {"n": 1}},
                {"src": "c", "dst": "b", "type": "to", "rank": 2, "props": {}},
            ],
            "nodes": [A, B, C],
        },
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_each_value_arrives_as_plain_json_in_a_fixed_order(server, client, name):
    sent, expected = CASES[name]
    server.on("RETURN", table(["v"], [sent]))
    assert json.dumps(client.query("RETURN v").rows, allow_nan=False) == json.dumps([[expected]])


def test_the_cases_cover_every_type_on_the_wire():
    assert {sent.field for sent, _ in CASES.values()} == set(range(len(Value.thrift_spec)))


def test_explain_gives_the_plan_as_rows(server, client):
    step = PlanNodeDescription(b"Project", 2, b"out", [Pair(b"columns", b"[1]")], dependencies=[0])
    plan = PlanDescription([step], {2: 0}, b"row", 1)
    server.on("EXPLAIN", ExecutionResponse(error_code=0, latency_in_us=1, plan_desc=plan))
    assert client.query("EXPLAIN RETURN 1").rows == [[2, "Project", [0], {"columns": "[1]"}]]
