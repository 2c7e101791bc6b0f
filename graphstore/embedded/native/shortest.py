"""shortestPath() and allShortestPaths(): the clauses before one are run, and the paths found are joined to them."""

from graphstore.embedded import syntax as s
from graphstore.embedded.check.quirks.filters import flattened, sought
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.clauses import compile_steps
from graphstore.embedded.compile.rows import all_of
from graphstore.embedded.compile.select import Select
from graphstore.embedded.compile.values import Value
from graphstore.embedded.native import search
from graphstore.embedded.native.paths import refuse_round_trips
from graphstore.embedded.native.starts import walkable
from graphstore.embedded.refusals import mishandled, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr

_NO_LIMIT = 2**31


def searched(request: Request, query: s.Query) -> tuple[Select, list[s.Step]]:
    """The rows up to the query's last search, and the steps after it."""
    select = request.start
    steps: list[s.Step] = []
    for clause in query.clauses:
        if not (isinstance(clause, s.Match) and any(pattern.shortest for pattern in clause.patterns)):
            steps.append(clause)
            continue
        if clause.optional:
            raise unsupported(clause.at, "`OPTIONAL MATCH shortestPath(…)`", "MATCH")
        select = compile_steps(select, steps)
        tests = flattened(clause.where, "AND") if clause.where else []
        for pattern in clause.patterns:
            if pattern.shortest:
                select = _with_paths(request, request.kept(select), _without_unused_edge(pattern, query), tests)
            else:
                select = compile_steps(select, [clause._replace(patterns=[pattern], where=None)])
        steps = [s.Filter(clause.at, clause.where)] if clause.where else []
    return select, steps


def _without_unused_edge(pattern: s.Pattern, query: s.Query) -> s.Pattern:
    nodes = [node for clause in query.clauses for node in s.expressions(clause)]
    nodes += [path for clause in query.clauses if isinstance(clause, s.Match) for path in clause.patterns]
    used = {variable.name for node in nodes if node is not pattern for variable in s.free_variables(node)}
    [edge] = pattern.edges
    return pattern if edge.variable in used else pattern._replace(edges=[edge._replace(variable=None)])


def _with_paths(request: Request, select: Select, pattern: s.Pattern, tests: list[s.Expression]) -> Select:
    at, [edge] = pattern.at, pattern.edges
    if edge.properties or edge.variable in select.variables or pattern.variable in select.variables:
        what = tr("A test of the edges of a shortestPath()", "对 shortestPath() 的边的条件")
        raise mishandled(edge.at, what, "`FIND SHORTEST PATH … WHERE`")
    nodes = [node._replace(variable=node.variable or f".end {node.at.start_pos}") for node in pattern.nodes]
    starts, ends = (_ends(request, select, node, tests) for node in nodes)
    types = walkable(request, at, [kind.name for kind in edge.types] or list(request.catalog.edges))
    arcs = request.table(search.arcs_sql(request, at, types, edge.direction, None))
    least, most = edge.hops or (1, 1)
    if least == 0:
        raise unsupported(edge.at, "`shortestPath(…*0..…)`", "`*1..`")
    # A path from a vertex to itself is in doubt, unless the WHERE drops it anyway.
    if not any(_keeps_apart(test, nodes) for test in tests):
        refuse_round_trips(request, at, arcs, starts, ends)
    single = str(pattern.shortest).lower() == "shortestpath"
    found = search.shortest_paths(request, arcs, starts, ends, most or _NO_LIMIT, single=single)

    columns = {str(node.variable): Value("", t.VERTEX_KEY) for node in nodes} | {".path": Value("", t.PATH)}
    paths = request.start.then(search.whole_paths(request, found, types, types, tags=True), columns)
    path = paths.variables.pop(".path")
    if edge.variable:
        if request.any(f"FROM ({found}) WHERE len(edges) > 1"):  # the server's list has the vertices in it too
            what = tr("The list of a shortestPath()'s edges", "shortestPath() 的边列表")
            raise mishandled(edge.at, what, "`relationships(p)`")
        edges = path.field("edges")
        paths.variables[edge.variable] = Value(edges, t.list_of(t.EDGE)) if edge.hops else Value(f"{edges}[1]", t.EDGE)
    if pattern.variable:
        paths.variables[pattern.variable] = path
    return select.joined(paths)


def _ends(request: Request, select: Select, node: s.Node, tests: list[s.Expression]) -> str:
    """A table of the vertices that may stand at `node`."""
    name = str(node.variable)
    own = [test for test in tests if {variable.name for variable in s.free_variables(test)} == {name}]
    known, by_id = select.variables.get(name), any(name in sought(test) for test in own)
    if (known and known.type not in (t.VERTEX, t.VERTEX_KEY)) or not (known or by_id or node.tags):
        what = tr("An end of a shortestPath() with no id or tag", "shortestPath() 没有 id 或标签的端点")
        raise unsupported(node.at, what, '`WHERE id(…) == "…"`')

    def matching(wanted: s.Node) -> str:
        clause = s.Match(node.at, [s.Pattern(node.at, None, [wanted], [])], all_of(*own), optional=False)
        found = compile_steps(select if known else request.start, [clause])
        return f"SELECT DISTINCT c0 AS key FROM ({found.sql([found.variables[name].key])})"

    # The server finds an end by one thing only, and tests nothing else in its brackets.
    used = node._replace(tags=[] if known or by_id else node.tags[:1])
    if used != node and request.any(f"{matching(used)} EXCEPT {matching(node)}"):
        what = tr("An end of a shortestPath() that lacks the tag given", "shortestPath() 的端点没有所写的标签")
        raise mishandled(node.at, what, tr("its own tag", "它本身的标签"))
    return request.table(matching(node))


def _keeps_apart(test: s.Expression, nodes: list[s.Node]) -> bool:
    if not (isinstance(test, s.Operation) and test.operator == "!="):
        return False
    sides = [side.arguments[0] if isinstance(side, s.Call) and side.name == "id" else side for side in test.operands]
    return {side.name for side in sides if isinstance(side, s.Variable)} == {node.variable for node in nodes}
