"""What the names in a native sentence stand for, or the server's reason for refusing them."""

from dataclasses import dataclass, field
from typing import TypeGuard

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import Catalog
from graphstore.embedded.check.headings import heading
from graphstore.embedded.check.quirks.shapes import check_expressions
from graphstore.embedded.check.validate import check_expression
from graphstore.embedded.compile.operators import ARITHMETIC
from graphstore.embedded.compile.rows import EDGE, HERE, THERE, Column, Declared, Rows, call, column, numbered
from graphstore.embedded.native import nodes as n
from graphstore.embedded.refusals import execution_error, mishandled, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr

PIPED = "$-"
_VARIABLES = {"$^": HERE, "VERTEX": HERE, "$$": THERE, "EDGE": EDGE}
_LABELS = ("NAME", "_PATH", "_VERTICES", "_EDGES")


@dataclass
class Names:
    """Rewrites the expressions of one sentence, and notes what they use."""

    request: Request
    piped: Rows | None
    elements: tuple[str, ...] = ()  # those of $^, $$, VERTEX and EDGE that the sentence has
    schemas: list[str] = field(default_factory=list)  # its edge types if it has EDGE, and else its tags
    inputs: set[str] = field(default_factory=set)  # used: "$-", "$a"
    ends: set[str] = field(default_factory=set)  # used, though the sentence has none: "$^", "$$"
    others: list[str] = field(default_factory=list)  # used: tags or edge types outside `schemas`

    def input(self, name: str) -> Rows | None:
        return self.piped if name == PIPED else self.request.variables.get(name)

    def columns(self, at: Token, columns: n.Yield) -> tuple[s.Projection, list[Column]]:
        columns = required(at, columns)
        nodes = [self.expression(node) for node, _ in columns.items]
        named = [
            Column(alias or heading(node), self.declared(node), self._unfilterable(node))
            for node, alias in columns.items
        ]
        return numbered(columns.at, nodes, distinct=columns.distinct), named

    def expression(self, node: s.Expression) -> s.Expression:
        check_expression(node, self.request.catalog)
        if pattern := s.find(node, s.Pattern):
            raise unsupported(pattern.at, tr("A pattern outside MATCH", "MATCH 之外的模式"), "MATCH")
        if labels := labels_in(node):
            raise semantic_error(labels[0].at, f"Invalid label identifiers: {','.join(map(heading, labels))}")
        rewritten = self._rewritten(node, frozenset())
        check_expressions(s.walk(node))
        return rewritten

    def condition(self, node: n.Where) -> n.Where:
        if node is None:
            return None
        for label in labels_in(node):
            instead = tr("`$-.name` or `edge_type.name`", "`$-.列` 或 `边类型.属性`")
            raise unsupported(label.at, f"`{label.name}`", instead)
        condition = self.expression(node)
        for part in filter(self._unfilterable, s.walk(node)):
            what = tr(
                "A WHERE on a GO's id($$), id($^) or rank(edge)", "对 GO 的 id($$)、id($^) 或 rank(edge) 再用 WHERE"
            )
            instead = tr("dst(edge) or src(edge), or filter in the GO", "dst(edge) 或 src(edge)，或在 GO 中筛选")
            raise mishandled(part.at, what, instead)
        return condition

    def declared(self, node: s.Expression) -> Declared:
        match node:
            case s.Attribute() if is_column(node):
                return self._column(node)[1].declared
            case s.Aggregate(_, name) if name.lower() == "sum":
                return "float"
            case s.Operation(_, operator, operands) if operator in ARITHMETIC:
                kinds = set(map(self.declared, operands))
                return "float" if "float" in kinds else "true" if kinds == {"true"} else "unknown"
            case s.Aggregate(_, name, argument) if argument and name.lower() in ("min", "max"):
                return self.declared(argument)
            case (
                s.Constant() | s.Variable() | s.Attribute(_, s.Variable() | s.Attribute(_, s.Variable(_, "$^" | "$$")))
            ):
                return "true"
            case s.Call(_, "id" | "src" | "dst" | "rank") | s.Aggregate(_, "count" | "COUNT"):
                return "true"
        return "unknown"

    def _unfilterable(self, node: s.Expression) -> bool:
        return is_column(node) and self._column(node)[1].unfilterable

    def _rewritten(self, node: s.Expression, bound: frozenset[str]) -> s.Expression:
        match node:
            case s.Variable(at) if at.type == "NAME":
                return node
            case s.Variable(at, "VERTEX") if "VERTEX" in self.elements:
                return s.Trimmed(at, s.Variable(at, HERE), self.schemas)
            case s.Variable(at, name):
                return self._element(at, name)
            case s.Call(at, "id", [s.Variable(word, "VERTEX")]) if word.type != "NAME":
                return node._replace(arguments=[self._element(at, "VERTEX")])
            case s.Attribute(at) if is_column(node):
                return s.Variable(at, column(self._column(node)[0]))
            case s.Attribute(at, s.Attribute(_, s.Variable(_, "$^" | "$$" as end), tag)) if at.type != "NAME":
                self.ends |= {end} - set(self.elements)
                return self._tag_property(node, _VARIABLES[end], tag)
            case s.Attribute(_, s.Variable(_, schema)) if schema not in bound:
                return self._property(node, schema)
            case s.Slice(at, _, start, stop) if not all(map(s.is_fixed, filter(None, (start, stop)))):
                raise mishandled(at, tr("A slice with computed ends", "端点需要计算的切片"), "MATCH")
            case s.Call() | s.Subscript() if "float" in map(self.declared, s.children(node)[1:]):
                what = tr("sum() as a count or an index", "把 sum() 用作数量或下标")
                raise mishandled(node.at, what, "`toInteger(…)`")
        return s.rewritten(node, lambda child: self._rewritten(child, bound.union(s.loop_variables(node, child))))

    def _element(self, at: Token, name: str) -> s.Variable:
        if name not in self.elements:
            raise unsupported(at, tr(f"`{at}` in this statement", f"这种语句中的 `{at}`"))
        return s.Variable(at, _VARIABLES[name])

    def _column(self, node: s.Attribute) -> tuple[int, Column]:
        rows = self.input(source := str(node.at))
        if rows is None and source != PIPED:
            raise semantic_error(node.at, f"`{heading(node)}', not exist variable `{source[1:]}'")
        if rows is None or node.name not in rows.headings:
            raise semantic_error(node.at, f"`{heading(node)}', not exist prop `{node.name}'")
        self.inputs.add(source)
        if source != PIPED:
            refuse_repeated_headings(node.at, rows)
        index = rows.headings.index(node.name)
        return index, rows.columns[index]

    def _property(self, node: s.Attribute, schema: str) -> s.Expression:
        """`idiom.pinyin`, or `with_pinyin.position`."""
        if not self.elements:
            raise unsupported(node.at, tr(f"`{heading(node)}` in this statement", f"这种语句中的 `{heading(node)}`"))
        self.others += [schema] * (schema not in self.schemas)
        if "EDGE" in self.elements:
            return self._edge_property(node, schema)
        if node.name.startswith("_"):
            raise unsupported(node.at, f"`{heading(node)}`", "`id(vertex)`")
        return self._tag_property(node, HERE, schema)

    def _tag_property(self, node: s.Attribute, variable: str, tag: str) -> s.Expression:
        _require_property(node, known_schema(node.at, self.request.catalog, tag, "Tag"))
        vertex = s.Variable(node.at, variable)
        return s.Provided(node.at, s.Attribute(node.at, s.Attribute(node.at, vertex, tag), node.name), vertex, tag)

    def _edge_property(self, node: s.Attribute, edge_type: str) -> s.Expression:
        at, edge = node.at, s.Variable(node.at, EDGE)
        properties = known_schema(at, self.request.catalog, edge_type, "Edge")
        value: s.Expression
        match node.name:
            case "_src" | "_dst":  # in the direction walked, unlike src() and dst()
                value = call(at, "id", HERE if node.name == "_src" else THERE)
            case "_rank":
                value = call(at, "rank", EDGE)
            case "_type":  # a number that each server chooses
                raise unsupported(at, f"`{heading(node)}`", "`type(edge)`")
            case name:
                _require_property(node, properties)
                value = s.Attribute(at, edge, name)
        return value if self.schemas == [edge_type] else s.Provided(at, value, edge, edge_type)


def required(at: Token, columns: n.Yield) -> s.Projection:
    if columns is None:
        raise semantic_error(at, "Missing yield clause.")
    return columns


def is_input(at: Token) -> bool:
    return at.type in (PIPED, "VARIABLE")


def is_column(node: s.Expression) -> TypeGuard[s.Attribute]:
    return isinstance(node, s.Attribute) and isinstance(node.owner, s.Variable) and is_input(node.at)


def mentions(node: s.Expression, *keywords: str) -> bool:
    """Whether one of $^, $$, VERTEX or EDGE is in `node` as a whole value."""
    return any(name in keywords and at.type != "NAME" for at, name in _whole_values(node))


def labels_in(node: s.Expression) -> list[s.Variable]:
    """The bare names in `node`, which only a MATCH gives a meaning."""
    return [variable for variable in _whole_values(node) if variable.at.type in _LABELS]


def written(item: s.Item) -> str:
    """A column as the server quotes it."""
    return heading(item.expression) + (item.name and f" AS {item.name}")


def refuse_repeated_headings(at: Token, rows: Rows) -> None:
    for index, name in enumerate(rows.headings):
        if name in rows.headings[:index]:
            raise semantic_error(at, f"Duplicate Column Name : `{name}'")


def known_schema(at: Token, catalog: Catalog, name: str, kind: str) -> dict[str, str]:
    if (properties := catalog.owners(kind).get(name)) is None:
        raise execution_error(at, f"{kind}NotFound: {kind}Name `{name}`")
    return properties


def _require_property(node: s.Attribute, properties: dict[str, str]) -> None:
    if node.name not in properties:
        raise semantic_error(node.at, f"`{heading(node)}', not found the property `{node.name}'.")


def _whole_values(node: s.Expression) -> list[s.Variable]:
    """The free variables of `node`, but for those that stand before a dot."""
    owners = {id(part.owner) for part in s.walk(node) if isinstance(part, s.Attribute)}
    return [variable for variable in s.free_variables(node, patterns=False) if id(variable) not in owners]
