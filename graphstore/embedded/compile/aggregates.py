"""Compiles aggregates. They all skip NULL."""

from lark import Token

from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.operators import exact
from graphstore.embedded.compile.select import Select
from graphstore.embedded.compile.values import UNUSUAL, Value, refuse_if
from graphstore.embedded.refusals import unsupported


def aggregate(at: Token, name: str, value: Value, select: Select, *, distinct: bool) -> Value:
    kind, argument = value.type, f"{'DISTINCT ' * distinct}{value.sql}"
    if not distinct or kind == t.FLOAT or exact(kind):
        match name:
            case "count":
                return Value(f"count({argument})", t.INT)
            case "sum" if kind in (t.INT, t.NULL):
                return Value(f"coalesce(sum({argument}), 0)::BIGINT", t.INT)
            case "sum" if kind == t.FLOAT:  # the sum of nothing is the integer 0
                return Value(refuse_if(f"count({argument}) = 0", UNUSUAL, f"sum({argument})"), t.FLOAT)
            case "avg" if kind in (*t.NUMBERS, t.NULL):
                return Value(f"(sum({argument})::DOUBLE / nullif(count({argument}), 0))", t.FLOAT)
            case "std" if kind in t.NUMBERS:
                return Value(f"stddev_pop({argument})", t.FLOAT)
            case "bit_and" | "bit_or" | "bit_xor" if kind == t.INT:
                return Value(f"{name}({argument})", t.INT)
            case "min" | "max" if kind in t.SCALARS:
                return Value(f"{name}({argument})", kind)
            case "collect":
                select.require_order(at)
                return _collect(value, select, distinct=distinct)
            case "collect_set" if exact(kind):
                return as_set(_collect(value, select, distinct=False))
    raise unsupported(at, f"`{at}({'DISTINCT ' * distinct}{kind})`")


def as_set(items: Value) -> Value:
    """Sorted, as a server's sets are when they are shown."""
    without_null = refuse_if(f"list_count({items.sql}) < len({items.sql})", UNUSUAL, items.sql)
    return Value(f"list_sort(list_distinct({without_null}))", items.type._replace(kind="set"))


def _collect(value: Value, select: Select, *, distinct: bool) -> Value:
    by = f" ORDER BY {', '.join(order)}" if (order := select.order or select.ranks) else ""
    items = f"coalesce(list({value.sql}{by}) FILTER ({value.sql} IS NOT NULL), [])"
    if distinct:
        places = "list_sort(list_transform(list_distinct(every), lambda item: list_position(every, item)))"
        # Keeping each value's first place takes quadratic time, which an order that nobody promised is not worth.
        hurry = "false" if select.order else "len(every) > 1000"
        once = f"CASE WHEN {hurry} THEN list_distinct(every) ELSE list_select(every, {places}) END"
        items = f"list_transform([{items}], lambda every: {once})[1]"  # DuckDB fails on some aggregates in a lambda
    return Value(items, t.list_of(value.type))
