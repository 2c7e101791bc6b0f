"""GET SUBGRAPH: a row for each level, with its vertices and the edges that lead on from them."""

from lark import Token

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import VERTICES
from graphstore.embedded.check.headings import heading
from graphstore.embedded.check.quirks.filters import flattened
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.clauses import compile_steps
from graphstore.embedded.compile.elements import trimmed
from graphstore.embedded.compile.rows import THERE, Column, Rows, all_of, match_vertex, numbered
from graphstore.embedded.compile.values import Value
from graphstore.embedded.native import nodes as n
from graphstore.embedded.native import search
from graphstore.embedded.native.names import Names, is_input, known_schema, required
from graphstore.embedded.native.paths import edge_filter, read_by
from graphstore.embedded.native.starts import Starts, starts_of, walkable
from graphstore.embedded.refusals import mishandled, over_limit, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr

_LISTS = {"_VERTICES": Value("", t.list_of(t.VERTEX)), "_EDGES": Value("", t.list_of(t.EDGE))}


def subgraph(
    request: Request,
    piped: Rows | None,
    at: Token,
    with_prop: bool,
    steps: int,
    ids: n.Ids,
    overs: list[n.Over],
    where: n.Where,
    columns: n.Yield,
) -> Rows:
    catalog, starts = request.catalog, starts_of(request, ids, piped)
    for kind in (kind for kinds, _ in overs for kind in kinds):
        known_schema(kind.at, catalog, kind.name, "Edge")
    ways = {way: [kind.name for kind in kinds] for kinds, way in overs} or {"both": list(catalog.edges)}
    types = list(dict.fromkeys(name for names in ways.values() for name in walkable(request, at, names)))
    if any(name in ways.get("both", ()) for way in ("in", "out") for name in ways.get(way, ())):
        what = tr("An edge type both in BOTH and in IN or OUT", "同时出现在 BOTH 和 IN 或 OUT 中的边类型")
        raise unsupported(at, what, "BOTH")
    on_edges, on_vertices = _filters(request, where, types)
    items = required(at, columns).items
    for node, _ in items:
        if node.at.type not in _LISTS:
            raise semantic_error(node.at, "Get Subgraph only support YIELD vertices OR edges")
        if node.at.type == "_EDGES" and steps == 0:
            raise semantic_error(node.at, "Get Subgraph 0 STEPS only support YIELD vertices")

    first = request.table(starts.keys())
    offered = arcs = request.table(_arcs(request, at, ways, on_edges))
    if on_vertices:  # the starts need not pass
        passing = compile_steps(request.start, [match_vertex(at, on_vertices, name=THERE)])
        allowed = f"{passing.sql([passing.variables[THERE].sql])} UNION ALL FROM {first}"
        arcs = request.table(f"FROM {offered} WHERE far IN ({allowed})")
    levels, _ = search.distances(request, arcs, search.from_any(first), steps)
    # The server tests a vertex only as it reads its edges, so one with none always passes.
    if on_vertices and request.any(f"""
        FROM (FROM {offered} EXCEPT FROM {arcs}) JOIN {levels} ON vertex = near AND depth < {steps}
        WHERE far NOT IN (SELECT near FROM ({_arcs(request, at, ways, None)}))"""):
        raise mishandled(on_vertices.at, tr("A test of `$$` at a dead end", "对尽头的点的 `$$` 条件"), "BOTH")
    inside = f"FROM {arcs} SEMI JOIN {levels} ON vertex = near SEMI JOIN {levels} ON vertex = far"
    if request.number(f"SELECT count(DISTINCT id) {inside}") > limits.SUBGRAPH:
        raise over_limit(at, limits.SUBGRAPH, "edges in a subgraph", "条子图的边")
    vertices = search.vertices_sql(request, list(catalog.tags), properties=with_prop)
    edges = search.edges_sql(request, types, types if with_prop else read_by(request, at, where))
    sql = _rows(steps, levels, arcs, vertices, edges, _missing(request, steps, starts))
    result = numbered(at, [s.Variable(at, item.expression.at.type) for item in items])
    select = request.start.then(sql, _LISTS)
    select.order = [select.column(len(_LISTS))]
    if all(item.expression.at.type == "_EDGES" for item in items):
        select.conditions.append(f"len({select.variables['_EDGES'].sql}) > 0")
    return Rows(select, [result], [Column(item.name) for item in items], trimmed=not with_prop)


def _arcs(request: Request, at: Token, ways: dict[s.Direction, list[str]], where: s.Expression | None) -> str:
    return " UNION ALL ".join(
        f"SELECT *, {way == 'both'} AS two_way FROM ({search.arcs_sql(request, at, types, way, where)})"
        for way, types in ways.items()
    )


def _rows(steps: int, levels: str, arcs: str, vertices: str, edges: str, missing: str) -> str:
    """c0: a level's vertices; c1: its edges; c2: its depth."""
    # An edge that is walked both ways is listed once, but between two starts it is listed twice.
    once = "b.depth > a.depth OR a.depth = 0 OR (element.src_key = near AND b.depth <> a.depth - 1)"
    # With no steps and no vertex the server still makes a row.
    depths = f"SELECT depth FROM listed UNION SELECT 0 WHERE {steps == 0}"
    return f"""WITH listed AS (
            SELECT depth, element FROM {levels} JOIN ({vertices}) ON key = vertex
            UNION ALL SELECT 0, * FROM ({missing}))
        SELECT coalesce(v.elements, []) AS c0, coalesce(e.elements, []) AS c1, depth AS c2 FROM ({depths})
        LEFT JOIN (SELECT depth, list(element ORDER BY element.vid) AS elements
                   FROM listed GROUP BY depth) v USING (depth)
        LEFT JOIN (SELECT a.depth, list(element ORDER BY near, key) AS elements
                   FROM {arcs} JOIN {levels} a ON a.vertex = near JOIN {levels} b ON b.vertex = far
                   JOIN ({edges}) ON key = id WHERE NOT two_way OR {once} GROUP BY a.depth) e USING (depth)"""


def _missing(request: Request, steps: int, starts: Starts) -> str:
    """SQL for the starts that are no vertex. Once it takes a step, the server lists them as vertices with no tags."""
    vertex = trimmed(request.catalog, Value("struct_pack(key := 0, vid := c0)", t.VERTEX), [])
    return f"""SELECT DISTINCT {vertex.sql} FROM ({starts.ids()}) ANTI JOIN {VERTICES} ON vid = c0
        WHERE c0 IS NOT NULL AND {steps > 0}"""


def _filters(request: Request, where: n.Where, types: list[str]) -> tuple[n.Where, n.Where]:
    """The WHERE's tests of an edge, and its tests of `$$`."""
    if where is None:
        return None, None
    for part in s.walk(where):
        from_input = isinstance(part, s.Variable) and (is_input(part.at) or part.at == "$^")
        if from_input or (isinstance(part, s.Operation) and part.operator == "OR"):
            raise semantic_error(part.at, f"Not support `{heading(where)}' in where sentence.")
    tests = flattened(where, "AND")
    on_ends = [test for test in tests if any(variable.at == "$$" for variable in s.free_variables(test))]
    on_vertices = Names(request, None).condition(all_of(*on_ends))
    on_edges = all_of(*(test for test in tests if test not in on_ends))
    return edge_filter(Names(request, None, ("EDGE",), types), on_edges), on_vertices
