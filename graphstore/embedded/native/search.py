"""Searches the graph level by level. Each level is a temporary table, so the limits on time and memory hold.

`arcs` names a table of the edges that may be walked, each way that they may: id, near, far.
`starts` and `ends` name tables of vertices: key.
What a search finds is SQL for paths: the keys of their `nodes` and the ids of their `edges`.
"""

from collections.abc import Container

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import VERTICES, edge_table
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.clauses import compile_steps
from graphstore.embedded.compile.elements import bare_edge, trimmed
from graphstore.embedded.compile.rows import EDGE, HERE, THERE, match_step
from graphstore.embedded.compile.values import Value
from graphstore.embedded.request import Request

_NO_PATHS = "SELECT []::INT[] AS nodes, []::BIGINT[] AS edges WHERE false"


def arcs_sql(request: Request, at: Token, types: list[str], direction: s.Direction, where: s.Expression | None) -> str:
    select = compile_steps(request.start, [match_step(at, types, direction, where)])
    edge, near, far = (select.variables[name] for name in (EDGE, HERE, THERE))
    return f"SELECT c0 AS id, c1 AS near, c2 AS far FROM ({select.sql([edge.field('id'), near.sql, far.sql])})"


def backwards(arcs: str) -> str:
    return f"(SELECT id, far AS near, near AS far FROM {arcs})"


def distances(request: Request, arcs: str, origins: str, most: int, ends: str = "") -> tuple[str, int]:
    """A table of origin, vertex and depth, and its greatest depth. `origins` is SQL for the origins and vertices at
    depth 0. The search stops early once every origin has reached all the `ends`."""
    reached = request.table(f"SELECT *, 0 AS depth FROM ({origins})")
    missing = f"""FROM ({origins}) o CROSS JOIN {ends} e
        ANTI JOIN {reached} r ON r.origin = o.origin AND r.vertex = e.key"""
    depth = 0
    while depth < most and (not ends or request.any(missing)):
        if not request.number(f"""INSERT INTO {reached} SELECT *, {depth + 1} FROM (
            SELECT DISTINCT origin, far AS vertex FROM {reached} JOIN {arcs} ON near = vertex WHERE depth = {depth}
        ) ANTI JOIN {reached} USING (origin, vertex)"""):
            break
        depth += 1
    return reached, depth


def from_any(vertices: str) -> str:
    """Origins for `distances`, when only the nearest one matters."""
    return f"SELECT 0 AS origin, key AS vertex FROM {vertices}"


def shortest_paths(request: Request, arcs: str, starts: str, ends: str, most: int, *, single: bool) -> str:
    """The shortest paths from each start to each other end; of each pair only one, if `single`."""
    if request.number(f"SELECT (SELECT count(*) FROM {starts}) > (SELECT count(*) FROM {ends})"):
        found = shortest_paths(request, backwards(arcs), ends, starts, most, single=single)
        return f"SELECT list_reverse(nodes) AS nodes, list_reverse(edges) AS edges FROM ({found})"
    reached, deepest = distances(request, arcs, f"SELECT key AS origin, key AS vertex FROM {starts}", most, ends)
    # Back from the ends, along the arcs that come from one level nearer.
    tails = request.table(f"SELECT 0 AS origin, * FROM ({_NO_PATHS})")
    one = "QUALIFY row_number() OVER (PARTITION BY t.origin, t.nodes[-1] ORDER BY id DESC) = 1" if single else ""
    for depth in range(deepest, 0, -1):
        tails = request.table(f"""
            SELECT t.origin, [near] || t.nodes AS nodes, [id] || t.edges AS edges
            FROM (FROM {tails} UNION ALL
                  SELECT origin, [vertex], [] FROM {reached} JOIN {ends} ON key = vertex WHERE depth = {depth}) t
            JOIN {arcs} ON far = t.nodes[1]
            JOIN {reached} r ON r.origin = t.origin AND r.vertex = near AND r.depth = {depth - 1} {one}""")
    return f"SELECT nodes, edges FROM {tails}"


def all_paths(request: Request, arcs: str, starts: str, ends: str, most: int, *, loops: bool) -> str:
    """The paths that use no edge twice; and, without `loops`, no vertex twice."""
    to_go, _ = distances(request, backwards(arcs), from_any(ends), most - 1)
    unused = "NOT list_contains(edges, id)" if loops else "NOT list_contains(nodes, far)"
    heads, found = request.table(f"SELECT [key] AS nodes, []::BIGINT[] AS edges FROM {starts}"), [_NO_PATHS]
    while len(found) <= most and request.any(f"FROM {heads}"):
        heads = request.table(f"""
            SELECT nodes || [far] AS nodes, edges || [id] AS edges FROM {heads}
            JOIN (FROM {arcs} SEMI JOIN {to_go} ON vertex = far AND depth <= {min(most - len(found), 2**31)})
            ON near = nodes[-1] WHERE {unused}""")
        found.append(f"FROM {heads} SEMI JOIN {ends} ON key = nodes[-1]")
    return " UNION ALL ".join(found)


def vertices_sql(request: Request, tags: list[str], *, properties: bool) -> str:
    """Every vertex: key, element."""
    vertex = Value("vertex", t.VERTEX)
    element = vertex if properties else trimmed(request.catalog, vertex, tags, properties=not tags)
    return f"SELECT key, {element.sql} AS element FROM {VERTICES}"


def edges_sql(request: Request, types: list[str], with_properties: Container[str]) -> str:
    """Every edge of these types: key, element."""
    whole = Value("e", t.EDGE)
    elements = {name: whole if name in with_properties else bare_edge(request.catalog, whole) for name in types}
    selects = (f"SELECT id AS key, {edge.sql} AS element FROM {edge_table(name)} e" for name, edge in elements.items())
    return " UNION ALL ".join(selects)


def whole_paths(request: Request, found: str, types: list[str], with_properties: list[str], *, tags: bool) -> str:
    """SQL for the paths as values: c0 and c1 are the keys of a path's ends, and c2 is the path."""
    paths = request.table(f"SELECT row_number() OVER (ORDER BY len(edges), edges) AS number, * FROM ({found})")

    def listed(column: str, elements: str) -> str:
        places = f"SELECT number, unnest({column}) AS key, generate_subscripts({column}, 1) AS place FROM {paths}"
        used = f"FROM ({elements}) SEMI JOIN (SELECT unnest({column}) AS key FROM {paths}) USING (key)"
        return f"""(SELECT number, list(element ORDER BY place) AS elements
            FROM ({places}) JOIN ({used}) USING (key) GROUP BY number)"""

    nodes = listed("nodes", vertices_sql(request, [], properties=tags))
    edges = listed("edges", edges_sql(request, types, with_properties))
    return f"""SELECT nodes[1] AS c0, nodes[-1] AS c1, struct_pack(nodes := v.elements, edges := e.elements) AS c2
        FROM {paths} JOIN {nodes} v USING (number) JOIN {edges} e USING (number) ORDER BY number"""
