"""LOOKUP, rewritten into a MATCH of one tag or edge type. Its WHERE may hold only what an index could answer."""

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.check.headings import heading
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.expressions import Expressions
from graphstore.embedded.compile.operators import COMPARISONS
from graphstore.embedded.compile.random_calls import is_random
from graphstore.embedded.compile.rows import Rows, match_step, match_vertex
from graphstore.embedded.native import nodes as n
from graphstore.embedded.native.fetch import own_columns
from graphstore.embedded.native.names import Names
from graphstore.embedded.native.starts import walkable
from graphstore.embedded.refusals import execution_error, mishandled, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.language import tr

_FULL_TEXT = ("=~", "CONTAINS", "NOT CONTAINS", "ENDS WITH", "NOT STARTS WITH", "NOT ENDS WITH")
_ONE_WAY = ("IN", "NOT IN", "STARTS WITH")


def lookup(request: Request, piped: Rows | None, at: Token, on: s.Variable, where: n.Where, columns: n.Yield) -> Rows:
    schema, catalog = on.name, request.catalog
    if schema not in catalog.edges | catalog.tags:
        raise execution_error(on.at, f"Schema not exist: {schema}")
    names = Names(request, piped, ("EDGE" if schema in catalog.edges else "VERTEX",), [schema])
    if where:
        _check_filter(names, where)
    condition = names.condition(where)
    for node, _ in n.items_of(columns):
        if _is_property(node) and (owner := heading(node).partition(".")[0]) != schema:
            raise semantic_error(node.at, f"Schema name error: {owner}")
    result, headed = own_columns(names, at, columns)
    if names.others:
        what = tr(f"{names.others[0]} in a LOOKUP on {schema}", f"{schema} 的 LOOKUP 中的 {names.others[0]}")
        raise unsupported(at, what, "MATCH")
    if not catalog.is_indexed(schema):
        raise execution_error(at, "There is no index to use at runtime")
    if schema in catalog.edges:
        return Rows(request.start, [match_step(at, walkable(request, at, [schema]), "out", condition), result], headed)
    return Rows(request.start, [match_vertex(at, condition, (schema,)), result], headed, trimmed=True)


def _check_filter(names: Names, node: s.Expression) -> None:
    match node:
        case s.Operation(_, "AND" | "OR", operands):
            for operand in operands:
                _check_filter(names, operand)
        case s.Operation(_, operator) if operator in _FULL_TEXT:
            advice = "please use full-text index as an optimal solution"
            raise semantic_error(node.at, f"Expression {heading(node)} is not supported, {advice}")
        case s.Operation(_, operator, [left, right]) if operator in (*COMPARISONS, *_ONE_WAY) and (
            _is_property(left) != _is_property(right)
        ):
            if _is_property(right) and operator in _ONE_WAY:
                raise mishandled(node.at, tr(f"A property after {operator}", f"{operator} 之后的属性"), "MATCH")
            _check_test(names, operator, *((left, right) if _is_property(left) else (right, left)))
        case _ if any(
            isinstance(part, s.Call) and part.name.lower().startswith(("st_", "es_")) for part in s.walk(node)
        ):
            raise unsupported(node.at, f"`{node.at}`")
        case _:
            raise semantic_error(node.at, f"Expression {heading(node)} not supported yet")


def _check_test(names: Names, operator: str, tested: s.Expression, other: s.Expression) -> None:
    [schema], (owner, name) = names.schemas, heading(tested).split(".")
    if owner != schema:
        raise semantic_error(tested.at, f"Schema name error: {owner}")
    if not s.is_fixed(other) or is_random(other):
        raise unsupported(other.at, tr("A LOOKUP of a value that varies", "按可变的值做 LOOKUP"), "MATCH")
    if (declared := (names.request.catalog.edges | names.request.catalog.tags)[schema].get(name)) is None:
        raise semantic_error(tested.at, f"Invalid column: {name}")
    wanted, given = t.SCHEMA_TYPES[declared], Expressions(names.request.start).value(names.expression(other)).type
    if given == (t.list_of(wanted) if operator.endswith("IN") else wanted):
        return
    if given in t.SCALARS and given != wanted and not {given, wanted} <= {*t.NUMBERS}:
        raise semantic_error(other.at, f"Column type error : {name}")
    what = tr(f"Looking up {name} by a {given}", f"按 {given} 查找 {name}")
    raise unsupported(other.at, what, tr(f"a value of type {wanted}", f"{wanted} 类型的值"))


def _is_property(node: s.Expression) -> bool:
    is_named = isinstance(node, s.Attribute) and isinstance(node.owner, s.Variable) and node.at.type == "NAME"
    return is_named and "._" not in heading(node)
