"""FETCH, rewritten into a MATCH by id."""

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import text
from graphstore.embedded.compile.expressions import Expressions
from graphstore.embedded.compile.rows import EDGE, Column, Rows, all_of, call, column, equal, match_step
from graphstore.embedded.compile.select import Select
from graphstore.embedded.compile.values import INT, STRING, Value
from graphstore.embedded.native import syntax as n
from graphstore.embedded.native.names import Names, known_schema, mentions, written
from graphstore.embedded.native.starts import constant_id, starts_of, walkable
from graphstore.embedded.refusals import mishandled, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr


def fetch_vertices(request: Request, sentence: n.FetchVertices, piped: Rows | None) -> Rows:
    """A vertex without the tags still has its row, with empty values."""
    for tag in sentence.tags:
        known_schema(tag.at, request.catalog, tag.name, "Tag")
    tags = [tag.name for tag in sentence.tags] or list(request.catalog.tags)
    starts = starts_of(request, sentence.ids, piped)
    names = Names(request, piped, ("VERTEX",), tags)
    result, columns = own_columns(names, sentence)
    if names.others:
        raise semantic_error(sentence.at, f"mismatched tag `{names.others[0]}'")
    if starts.input and starts.input.distinct and not result.distinct and starts.repeats(request):
        what = tr("A FETCH of repeated ids straight after DISTINCT", "紧跟在 DISTINCT 之后、含重复 id 的 FETCH")
        raise mishandled(sentence.at, what, "`FETCH … YIELD DISTINCT`")  # the server drops the repeats
    return Rows(starts.vertices(), [result], columns, trimmed=bool(sentence.tags))


def fetch_edges(request: Request, sentence: n.FetchEdges, piped: Rows | None) -> Rows:
    at, [kind, *more] = sentence.at, sentence.types
    if more:
        raise semantic_error(at, "only allow fetch on one edge")
    known_schema(kind.at, request.catalog, kind.name, "Edge")
    if isinstance(sentence.keys, list):
        keys, key = _written_keys(request, sentence.keys)
    else:
        keys, key = _input_keys(request, sentence.keys, piped)
    names = Names(request, piped, ("EDGE",), walkable(request, at, [kind.name]))
    result, columns = own_columns(names, sentence)
    if names.others:
        raise semantic_error(at, f"should use edge name `{kind.name}'")
    tests = (equal(call(at, name, EDGE), part or s.Constant(at, 0)) for name, part in key._asdict().items())
    return Rows(keys, [match_step(at, names.schemas, "out", all_of(*tests)), result], columns)


def own_columns(names: Names, sentence: n.FetchVertices | n.FetchEdges | n.Lookup) -> tuple[s.Projection, list[Column]]:
    """The YIELD of a sentence that has just a vertex, or just an edge."""
    for item in sentence.columns.items if sentence.columns else ():
        if mentions(item.expression, *(("VERTEX", "$^", "$$") if "EDGE" in names.elements else ("EDGE",))):
            raise semantic_error(item.expression.at, f"illegal yield clauses `{written(item)}'")
    found = names.columns(sentence.at, sentence.columns)
    if names.inputs:
        raise semantic_error(sentence.at, "unsupported input/variable property expression in yield.")
    if names.ends:
        raise semantic_error(sentence.at, "unsupported src/dst property expression in yield.")
    return found


def _written_keys(request: Request, keys: list[n.EdgeKey]) -> tuple[Select, n.EdgeKey]:
    rows = []
    for key in keys:
        ends = []
        for end, node in ("src", key.src), ("dst", key.dst):
            if not isinstance(vid := constant_id(request, node), str):
                raise semantic_error(node.at, f"the {end} should be type of STRING, but was`INT'")
            ends.append(text(vid))
        rows.append(f"({', '.join(ends)}, {Expressions(request.start).value(key.rank).sql if key.rank else 0})")
    columns = {column(index): Value("", kind) for index, kind in enumerate([STRING, STRING, INT])}
    select = request.start.then(f"FROM (VALUES {', '.join(rows)}) written(c0, c1, c2)", columns)
    return select, n.EdgeKey(*(s.Variable(keys[0].src.at, name) for name in columns))


def _input_keys(request: Request, key: n.EdgeKey, piped: Rows | None) -> tuple[Select, n.EdgeKey]:
    names = Names(request, piped)
    src, dst, rank = names.expression(key.src), names.expression(key.dst), key.rank and names.expression(key.rank)
    rows = names.input(str(key.src.at))
    assert rows is not None
    select = rows.select()
    if len(names.inputs) == 1 and not (key.rank and names.declared(key.rank) != "true"):
        types = [Expressions(select).raw(node).type for node in (src, dst, rank or s.Constant(src.at, 0))]
        if types == [STRING, STRING, INT]:
            return select, n.EdgeKey(src, dst, rank)
    instead = "`YIELD src(edge) AS s, dst(edge) AS d, rank(edge) AS r | FETCH PROP ON … $-.s -> $-.d @ $-.r`"
    raise unsupported(key.src.at, tr("This key of an edge", "这样的边键"), instead)
