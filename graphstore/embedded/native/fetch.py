"""FETCH, rewritten into a MATCH by id."""

from typing import Any

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import text
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.expressions import Expressions
from graphstore.embedded.compile.rows import EDGE, Column, Rows, all_of, call, column, equal, match_step
from graphstore.embedded.compile.select import Select
from graphstore.embedded.compile.values import Value
from graphstore.embedded.native import nodes as n
from graphstore.embedded.native.names import Names, known_schema, mentions, written
from graphstore.embedded.native.starts import constant_id, starts_of, walkable
from graphstore.embedded.refusals import mishandled, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr

Key = list[Any]  # the expressions for an edge's src, its dst and, if there is one, its rank


def fetch_vertices(
    request: Request, piped: Rows | None, at: Token, on: list[s.Variable], ids: n.Ids, columns: n.Yield
) -> Rows:
    """A vertex without the tags still has its row, with empty values. `on` is empty for `*`."""
    for tag in on:
        known_schema(tag.at, request.catalog, tag.name, "Tag")
    starts = starts_of(request, ids, piped)
    names = Names(request, piped, ("VERTEX",), [tag.name for tag in on] or list(request.catalog.tags))
    result, headed = own_columns(names, at, columns)
    if names.others:
        raise semantic_error(at, f"mismatched tag `{names.others[0]}'")
    if starts.input and starts.input.distinct and not result.distinct and starts.repeats(request):
        what = tr("A FETCH of repeated ids straight after DISTINCT", "紧跟在 DISTINCT 之后、含重复 id 的 FETCH")
        raise mishandled(at, what, "`FETCH … YIELD DISTINCT`")  # the server drops the repeats
    return Rows(starts.vertices(), [result], headed, trimmed=bool(on))


def fetch_edges(
    request: Request, piped: Rows | None, at: Token, on: list[s.Variable], keys: list[Key], columns: n.Yield
) -> Rows:
    kind, *more = on
    if more:
        raise semantic_error(at, "only allow fetch on one edge")
    known_schema(kind.at, request.catalog, kind.name, "Edge")
    from_input = isinstance(keys[0][0], s.Attribute)
    select, key = _input_keys(Names(request, piped), *keys[0]) if from_input else _written_keys(request, keys)
    names = Names(request, piped, ("EDGE",), walkable(request, at, [kind.name]))
    result, headed = own_columns(names, at, columns)
    if names.others:
        raise semantic_error(at, f"should use edge name `{kind.name}'")
    tests = (equal(call(at, name, EDGE), part) for name, part in zip(("src", "dst", "rank"), key, strict=True))
    return Rows(select, [match_step(at, names.schemas, "out", all_of(*tests)), result], headed)


def own_columns(names: Names, at: Token, columns: n.Yield) -> tuple[s.Projection, list[Column]]:
    """The YIELD of a sentence that has just a vertex, or just an edge."""
    for item in n.items_of(columns):
        if mentions(item.expression, *(("VERTEX", "$^", "$$") if "EDGE" in names.elements else ("EDGE",))):
            raise semantic_error(item.expression.at, f"illegal yield clauses `{written(item)}'")
    found = names.columns(at, columns)
    if names.inputs:
        raise semantic_error(at, "unsupported input/variable property expression in yield.")
    if names.ends:
        raise semantic_error(at, "unsupported src/dst property expression in yield.")
    return found


def _written_keys(request: Request, keys: list[Key]) -> tuple[Select, Key]:
    rows = []
    for src, dst, rank in keys:
        ends = []
        for end, node in ("src", src), ("dst", dst):
            if not isinstance(vid := constant_id(request, node), str):
                raise semantic_error(node.at, f"the {end} should be type of STRING, but was`INT'")
            ends.append(text(vid))
        rows.append(f"({', '.join(ends)}, {Expressions(request.start).value(rank).sql if rank else 0})")
    columns = {column(index): Value("", kind) for index, kind in enumerate([t.STRING, t.STRING, t.INT])}
    select = request.start.then(f"FROM (VALUES {', '.join(rows)}) written(c0, c1, c2)", columns)
    return select, [s.Variable(keys[0][0].at, name) for name in columns]


def _input_keys(names: Names, src: s.Expression, dst: s.Expression, rank: s.Expression | None) -> tuple[Select, Key]:
    rank = rank or s.Constant(src.at, 0)
    key = [names.expression(node) for node in (src, dst, rank)]
    rows = names.input(str(src.at))
    assert rows is not None
    select = rows.select()
    types = (Expressions(select).raw(node).type for node in key)
    if len(names.inputs) == 1 and names.declared(rank) == "true" and list(types) == [t.STRING, t.STRING, t.INT]:
        return select, key
    instead = "`YIELD src(edge) AS s, dst(edge) AS d, rank(edge) AS r | FETCH PROP ON … $-.s -> $-.d @ $-.r`"
    raise unsupported(src.at, tr("This key of an edge", "这样的边键"), instead)
