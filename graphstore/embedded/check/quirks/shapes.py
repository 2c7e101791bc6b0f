"""Calls and patterns that the server trips over."""

from collections.abc import Iterable
from itertools import takewhile

from graphstore.embedded import syntax as s
from graphstore.embedded.check.quirks.filters import refuse_floats, sought
from graphstore.embedded.refusals import mishandled
from graphstore.embedded.syntax import Expression, free_variables, is_fixed
from graphstore.language import tr


def check(query: s.Query, nodes: list[Expression]) -> None:
    for clause in takewhile(lambda clause: isinstance(clause, s.Projection), query.clauses):
        if isinstance(clause, s.Projection) and (count := clause.skip or clause.limit):
            what = tr("SKIP or LIMIT before any MATCH or UNWIND", "MATCH 或 UNWIND 之前的 SKIP 或 LIMIT")
            raise mishandled(count.at, what, "UNWIND")
    for clause in query.clauses:
        if isinstance(clause, s.Match):
            for pattern in clause.patterns:
                _check_pattern(pattern, sought(clause.where) if clause.where else set())
    check_expressions(nodes)


def check_expressions(nodes: Iterable[Expression]) -> None:
    for node in nodes:
        match node:
            case s.Call(_, name) if name.lower() in ("id", "src", "dst") and not name.islower():
                raise mishandled(node.at, tr(f"{name}() in capitals", f"大写的 {name}()"), f"`{name.lower()}()`")
            case s.Call(_, name, [_, *counts]) if name.lower() not in ("pow", "coalesce", "concat", "concat_ws"):
                _refuse_sums(counts)
            case s.Subscript() | s.Slice():
                _refuse_sums(s.children(node)[1:])
            case s.Aggregate(_, _, argument) if (
                argument and not isinstance(argument, s.Constant) and is_fixed(argument)
            ):
                what = tr("An aggregate of a computed constant", "对算出的常量做聚合")
                raise mishandled(node.at, what, "`WITH … AS n`")
            case s.Pattern() if not free_variables(node):
                raise mishandled(node.at, tr("A pattern that names no variable", "不含变量的模式"), "MATCH")
            case s.Pattern():
                _check_pattern(node, set())


def _refuse_sums(counts: list[Expression]) -> None:
    """The validator takes every sum() for a float."""
    for node in (part for count in counts for part in s.walk(count)):
        if isinstance(node, s.Aggregate) and node.name.lower() == "sum":
            what = tr("sum() as a count or an index", "把 sum() 用作数量或下标")
            raise mishandled(node.at, what, "`WITH sum(…) AS n`")


def _check_pattern(pattern: s.Pattern, starts: set[str]) -> None:
    tags = [tag for node in pattern.nodes for tag in node.tags]
    for properties in [*(tag.properties for tag in tags), *(edge.properties for edge in pattern.edges)]:
        if properties:
            refuse_floats(properties)
    for index, edge in enumerate(pattern.edges):
        if len({kind.name for kind in edge.types}) < len(edge.types):
            raise mishandled(edge.at, tr("An edge type named twice", "重复写出的边类型"), tr("it once", "只写一次"))
        # The list comes in the order walked, which is known only if the walk starts to its left.
        walked_forward = any(node.variable in starts for node in pattern.nodes[: index + 1])
        if edge.variable and edge.hops and edge.hops[1] not in (0, 1) and not (walked_forward or pattern.shortest):
            what = tr("A list of edges with no id() to start from on its left", "左侧没有 id() 起点的边列表")
            raise mishandled(edge.at, what, "`relationships(p)`")
