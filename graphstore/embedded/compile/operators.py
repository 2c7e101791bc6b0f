"""Compiles operators, with NebulaGraph's rules for NULL and for operands of different types."""

from lark import Token

from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.values import NOTHING, UNUSUAL, Value, bounded_text, present, refuse_if
from graphstore.embedded.refusals import unsupported

ARITHMETIC = ("+", "-", "*", "/", "%")
COMPARISONS = {"==": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
TEXT_TESTS = {"CONTAINS": "contains", "STARTS WITH": "starts_with", "ENDS WITH": "ends_with"}

_UNKNOWN = Value("NULL::BOOLEAN", t.BOOL)
_EPSILON = "1e-8"  # floats closer than this are equal


def binary(at: Token, operator: str, left: Value, right: Value) -> Value:
    types = {left.type, right.type}
    if operator in TEXT_TESTS and types <= {t.STRING, t.NULL}:
        return _UNKNOWN if t.NULL in types else Value(f"{TEXT_TESTS[operator]}({left.sql}, {right.sql})", t.BOOL)
    if operator == "XOR" and types <= {t.BOOL, t.NULL}:
        return Value(f"({left.sql} <> {right.sql})", t.BOOL)
    if operator == "IN" and (right.type.kind in ("list", "set") or right.type == t.NULL):
        return _contains(at, right, left)
    if operator in ARITHMETIC:
        if t.NULL in types and (operator == "+" or types <= {t.NULL, *t.NUMBERS}):
            return NOTHING
        if types <= {*t.NUMBERS}:
            return _arithmetic(operator, left, right)
        if operator == "+" and "list" in (left.type.kind, right.type.kind):
            return _join_lists(at, left, right)
        if operator == "+" and t.STRING in types and types <= {*t.SCALARS}:
            return bounded_text(f"{as_text(left)} || {as_text(right)}")
    raise unsupported(at, f"`{left.type} {operator} {right.type}`")


def unary(at: Token, operator: str, operand: Value) -> Value:
    if operator.startswith("IS"):
        asked = operator.endswith("EMPTY") == operand.empty
        test = f"{operand.sql} IS NULL" if asked else "false"
        return Value(f"({'NOT ' * ('NOT' in operator)}{test})", t.BOOL)
    operand = present(operand)
    if operand.type == t.NULL:
        return NOTHING
    if operator in ("+", "-") and operand.type in t.NUMBERS:
        return Value(f"({operator} {_wide(operand)})", operand.type)
    raise unsupported(at, f"`{operator}{operand.type}`")


def compare(at: Token, operator: str, left: Value, right: Value) -> Value:
    if left.empty or right.empty:
        return _compare_empty(at, operator, left, right)
    types, symbol = {left.type, right.type}, COMPARISONS[operator]
    if t.NULL in types:
        return _UNKNOWN
    if t.FLOAT in types and types <= {*t.NUMBERS}:
        gap = f"({left.sql} - {right.sql})"
        return Value(f"(CASE WHEN abs({gap}) < {_EPSILON} THEN 0 ELSE {gap} END {symbol} 0)", t.BOOL)
    if types <= {t.VERTEX, t.VERTEX_KEY}:
        return Value(f"({left.key} {symbol} {right.key})", t.BOOL)
    if (both := t.unify(left.type, right.type)) and (both in t.SCALARS or (symbol in ("=", "<>") and exact(both))):
        return Value(f"({left.sql} {symbol} {right.sql})", t.BOOL)
    if len(types) == 2 and types & {*t.SCALARS}:  # values of different types are unequal, and in no order
        if symbol not in ("=", "<>"):
            return _UNKNOWN
        return Value(f"CASE WHEN {left.sql} IS NOT NULL AND {right.sql} IS NOT NULL THEN {symbol == '<>'} END", t.BOOL)
    raise unsupported(at, f"`{left.type} {operator} {right.type}`")


def one_of(at: Token, value: Value, options: list[Value]) -> Value:
    """`value IN [options]`."""
    if value.type in (t.INT, t.STRING) and all(option.type == value.type for option in options) and not value.empty:
        return Value(f"({value.sql} IN ({', '.join(option.sql for option in options)}))", t.BOOL)
    return Value(f"({' OR '.join(compare(at, '==', value, option).sql for option in options)})", t.BOOL)


def exact(kind: t.Type) -> bool:
    """Whether SQL tells values of this type apart just as NebulaGraph does."""
    if kind.kind in ("list", "row", "map"):
        return all(map(exact, kind.inside))
    return kind in (t.NULL, t.BOOL, t.INT, t.STRING, t.VERTEX, t.VERTEX_KEY, t.EDGE, t.PATH)


def as_text(value: Value) -> str:
    if value.type != t.FLOAT:
        return value.sql if value.type == t.STRING else f"({value.sql})::VARCHAR"
    plain = f"regexp_replace(({value.sql})::VARCHAR, '\\.0$', '')"
    unusual = f"{value.sql} <> 0 AND abs({value.sql}) NOT BETWEEN 1e-4 AND 1e15"
    return refuse_if(unusual, UNUSUAL, plain)


def _compare_empty(at: Token, operator: str, left: Value, right: Value) -> Value:
    """The empty value is unequal to any other, and in no order."""
    plain = compare(at, operator, left._replace(empty=False), right._replace(empty=False))
    if operator not in ("==", "!="):
        return plain
    just_one = " <> ".join(f"({side.sql} IS NULL)" if side.empty else "false" for side in (left, right))
    return Value(f"CASE WHEN {just_one} THEN {operator == '!='} ELSE {plain.sql} END", t.BOOL)


def _wide(number: Value) -> str:
    return f"({number.sql})::BIGINT" if number.type == t.INT else number.sql


def _arithmetic(operator: str, left: Value, right: Value) -> Value:
    if left.type == right.type == t.INT:
        return Value(f"({_wide(left)} {'//' if operator == '/' else operator} {right.sql})", t.INT)
    divisor = refuse_if(f"{right.sql} = 0", "Division by zero", right.sql)
    return Value(f"({left.sql} {operator} {divisor if operator in '/%' else right.sql})", t.FLOAT)


def _join_lists(at: Token, *operands: Value) -> Value:
    lists = [v if v.type.kind == "list" else Value(f"[{v.sql}]", t.list_of(v.type)) for v in operands]
    joined = f"({lists[0].sql} || {lists[1].sql})"
    for item in operands:
        joined = joined if item.type.kind == "list" else f"CASE WHEN {item.sql} IS NOT NULL THEN {joined} END"
    return Value(joined, t.common_type(at, (items.type for items in lists)))


def _contains(at: Token, items: Value, value: Value) -> Value:
    if t.NULL in (items.type, value.type):
        return _UNKNOWN
    if not exact(t.common_type(at, [items.type.item, value.type])):
        raise unsupported(at, f"`{value.type} IN {items.type}`")
    found = f"list_contains({items.sql}, {value.sql})"
    return Value(f"({found} OR CASE WHEN list_count({items.sql}) = len({items.sql}) THEN false END)", t.BOOL)
