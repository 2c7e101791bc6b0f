"""Where a sentence starts: the ids after FROM, TO or FETCH, and the edge types after OVER."""

from typing import NamedTuple

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.check.headings import heading
from graphstore.embedded.check.quirks.filters import VID_BYTES, id_too_long
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.clauses import compile_steps
from graphstore.embedded.compile.expressions import Expressions
from graphstore.embedded.compile.random_calls import is_random
from graphstore.embedded.compile.rows import HERE, Rows, call, equal, keeping, match_vertex
from graphstore.embedded.compile.select import Select
from graphstore.embedded.native import nodes as n
from graphstore.embedded.native.names import Names
from graphstore.embedded.refusals import mishandled, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr

_ID = ".id"


class Starts(NamedTuple):
    """Rows with an id each: `id` over `select`."""

    select: Select
    id: s.Expression
    written: s.ListOf | None = None  # the ids, if they are written out
    input: Rows | None = None  # or else the rows that they come in
    source: str = ""  # and the name of those

    def vertices(self) -> Select:
        """The rows whose id is a vertex's, with that as HERE."""
        return compile_steps(self.select, [match_vertex(self.id.at, equal(call(self.id.at, "id", HERE), self.id))])

    def ids(self) -> str:
        """SQL for the ids, in a column c0."""
        return self.select.sql([Expressions(self.select).raw(self.id).sql])

    def repeats(self, request: Request) -> bool:
        return bool(request.number(f"SELECT count(c0) - count(DISTINCT c0) FROM ({self.ids()})"))

    def keys(self) -> str:
        """SQL for those vertices, each once, in a column `key`."""
        select = compile_steps(self.vertices(), [keeping(self.id.at, HERE, distinct=True)])
        return f"SELECT c0 AS key FROM ({select.sql([select.variables[HERE].sql])})"


def starts_of(request: Request, ids: n.Ids, piped: Rows | None) -> Starts:
    if isinstance(ids, list):
        if wrong := next((node for node in ids if isinstance(constant_id(request, node), int)), None):
            raise semantic_error(wrong.at, "Vid should be a FIXED_STRING")
        listed = s.ListOf(at := ids[0].at, ids)
        select = compile_steps(request.start, [s.Unwind(at, listed, s.Variable(at, _ID))])
        return Starts(select, s.Variable(at, _ID), listed)
    names = Names(request, piped)
    node, source = names.expression(ids), str(ids.at)
    rows = names.input(source)
    assert rows is not None
    select = rows.select()
    if (kind := Expressions(select).raw(node).type) != t.STRING:
        if names.declared(ids) == "true" and kind in (t.BOOL, t.INT, t.FLOAT, t.VERTEX, t.EDGE):
            message = f"`{heading(ids)}', the srcs should be type of FIXED_STRING, but was`{str(kind).upper()}'"
            raise semantic_error(ids.at, message)
        raise unsupported(ids.at, tr(f"An id of type {kind}", f"类型为 {kind} 的 id"), "`YIELD id(…) AS id`")
    starts = Starts(request.kept(select), node, None, rows, source)
    if request.any(f"FROM ({starts.ids()}) WHERE strlen(c0) > {VID_BYTES}"):
        raise id_too_long(ids.at)
    return starts


def constant_id(request: Request, node: s.Expression) -> str | int:
    found = node.value if isinstance(node, s.Constant) else _computed(request, node)
    if not isinstance(found, str | int):
        raise unsupported(node.at, tr("This id", "这个 id"), '`"…"`')
    if len(str(found).encode()) > VID_BYTES:
        raise id_too_long(node.at)
    return found


def _computed(request: Request, node: s.Expression) -> object:
    if not s.is_fixed(node) or is_random(node):
        return None
    value = Expressions(request.start).value(Names(request, None).expression(node))
    return request.connection.rows(f"SELECT {value.sql}")[0][0]


def edge_types(request: Request, at: Token, kinds: list[s.Variable]) -> list[str]:
    for kind in kinds:
        if kind.name not in request.catalog.edges:
            raise semantic_error(kind.at, f"{kind.name} not found in space [{request.space}].")
    return walkable(request, at, [kind.name for kind in kinds] or list(request.catalog.edges))


def walkable(request: Request, at: Token, types: list[str]) -> list[str]:
    if len(set(types)) < len(types):
        raise mishandled(at, tr("An edge type named twice", "重复写出的边类型"), tr("it once", "只写一次"))
    # A server follows such edges everywhere but in MATCH. The file does not hold them.
    for name in set(types).intersection(request.catalog.dangling):
        raise unsupported(at, tr(f"{name}, which has edges to missing vertices,", f"有悬空边的 {name}"), "MATCH")
    return types
