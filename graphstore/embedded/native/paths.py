"""FIND PATH."""

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.check.headings import heading
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.rows import HERE, THERE, Column, Rows, column, keeping
from graphstore.embedded.compile.values import Value
from graphstore.embedded.native import nodes as n
from graphstore.embedded.native import search
from graphstore.embedded.native.names import Names, is_input, required, written
from graphstore.embedded.native.starts import edge_types, starts_of
from graphstore.embedded.refusals import mishandled, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr

_DEFAULT_STEPS = 5


def find_path(
    request: Request,
    piped: Rows | None,
    at: Token,
    kind: str,
    with_prop: bool | None,
    sources: n.Ids,
    targets: n.Ids,
    over: n.Over,
    where: n.Where,
    upto: int | None,
    columns: n.Yield,
) -> Rows:
    """`kind` is ALL, NOLOOP, SHORTEST or SINGLE."""
    (kinds, direction), steps = over, _DEFAULT_STEPS if upto is None else upto
    sides = [starts_of(request, ids, piped) for ids in (sources, targets)]
    types = edge_types(request, at, kinds)
    condition = edge_filter(Names(request, piped, ("EDGE",), types), where)
    name = _path_column(required(at, columns))

    arcs = request.table(search.arcs_sql(request, at, types, direction, condition))
    starts, ends = (request.table(side.keys()) for side in sides)
    if kind in ("ALL", "NOLOOP"):
        found = search.all_paths(request, arcs, starts, ends, steps, loops=kind == "ALL")
        _refuse_what_the_server_misses(request, at, arcs, starts, ends, found)
        whole = types if with_prop else read_by(request, at, where)
    else:
        refuse_round_trips(request, at, arcs, starts, ends)
        found = search.shortest_paths(request, arcs, starts, ends, steps, single=kind == "SINGLE")
        whole = types if with_prop else []
    paths = search.whole_paths(request, found, types, whole, tags=bool(with_prop))
    values = {HERE: Value("", t.VERTEX_KEY), THERE: Value("", t.VERTEX_KEY), column(0): Value("", t.PATH)}
    select = request.start.then(paths, values)
    return Rows(select, [keeping(at, column(0))], [Column(name, "true")], trimmed=not with_prop)


def edge_filter(names: Names, where: s.Expression | None) -> s.Expression | None:
    """A WHERE that an edge passes or fails whichever way it is walked."""
    if where is None:
        return None
    for part in s.walk(where):
        if isinstance(part, s.Variable) and (is_input(part.at) or part.at.type in ("$^", "$$")):
            raise semantic_error(part.at, f"Not support `{heading(where)}' in where sentence.")
    condition = names.condition(where)
    ends = [part for part in s.walk(where) if isinstance(part, s.Attribute) and part.name in ("_src", "_dst")]
    keywords = [part for part in s.walk(where) if isinstance(part, s.Variable) and part.at.type != "NAME"]
    if names.others or ends or keywords or s.is_fixed(where):
        instead = tr("tests of `edge_type.property`", "对 `边类型.属性` 的条件")
        raise unsupported(where.at, tr("This WHERE in a search", "搜索中的这个 WHERE"), instead)
    return condition


def read_by(request: Request, at: Token, where: n.Where) -> list[str]:
    """The edge types that the WHERE reads, which come with their properties even without WITH PROP."""
    read: dict[str, set[str]] = {}
    for part in s.walk(where) if where else ():
        match part:
            case s.Attribute(_, s.Variable(_, edge_type), name) if part.at.type == "NAME" and name != "_rank":
                read.setdefault(edge_type, set()).add(name)
    if any(names != set(request.catalog.edges[edge_type]) for edge_type, names in read.items()):
        raise unsupported(at, tr("An edge with only some of its properties", "只带部分属性的边"), "WITH PROP")
    return list(read)


def refuse_round_trips(request: Request, at: Token, arcs: str, starts: str, ends: str) -> None:
    """From a vertex back to itself, the server finds some cycles and not others."""
    both = f"(FROM {starts} INTERSECT FROM {ends})"
    if request.any(f"FROM {both} SEMI JOIN {arcs} ON near = key SEMI JOIN {arcs} ON far = key"):
        what = tr("A shortest path from a vertex to itself", "从一个点回到自身的最短路径")
        raise mishandled(at, what, tr("ends that are not starts too", "与起点不同的终点"))


def _path_column(columns: s.Projection) -> str:
    item, *more = columns.items
    if more:
        raise semantic_error(columns.at, "Only support yield path")
    if item.expression.at.type != "_PATH":
        raise semantic_error(item.expression.at, f"Illegal yield clauses `{written(item)}'. only support yield path")
    return item.name


def _refuse_what_the_server_misses(request: Request, at: Token, arcs: str, starts: str, ends: str, found: str) -> None:
    """The server grows paths from both sides, and stops as soon as one side has no new vertex to visit."""
    longest = request.number(f"SELECT coalesce(max(len(edges)), 0) FROM ({found})")
    rounds = (longest - 1) // 2  # each side must still find a new vertex in this one
    for table, side in (arcs, starts), (search.backwards(arcs), ends):
        if rounds > 0 and search.distances(request, table, search.from_any(side), rounds)[1] < rounds:
            what = tr("A path that winds through so few vertices", "在这么少的点之间绕行的路径")
            raise mishandled(at, what, f"`UPTO {longest - 1} STEPS`")
