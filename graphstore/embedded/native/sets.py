"""UNION, INTERSECT and MINUS. The last two keep the left side's repeated rows."""

from lark import Token

from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.operators import exact
from graphstore.embedded.compile.rows import Rows, column
from graphstore.embedded.compile.values import ABSENT, Value, refuse_if
from graphstore.embedded.refusals import semantic_error, unsupported


def combined(at: Token, operator: str, left: Rows, right: Rows) -> Rows:
    if len(left.columns) != len(right.columns):
        raise semantic_error(at, "number of columns to UNION/INTERSECT/MINUS must be same")
    if left.headings != right.headings:
        raise semantic_error(at, "different column names to UNION/INTERSECT/MINUS are not supported")
    selects, names = [left.select(), right.select()], list(map(column, range(len(left.columns))))
    columns: dict[str, Value] = {}
    sides: list[list[str]] = [[], []]
    for name in names:
        values = [select.variables[name] for select in selects]
        if any(value.type != t.VERTEX_KEY for value in values):
            values = [select.whole(value) for select, value in zip(selects, values, strict=True)]
        empty = any(value.empty for value in values)
        columns[name] = Value("", t.common_type(at, (value.type for value in values)), empty=empty)
        for side, value in zip(sides, values, strict=True):
            side.append(refuse_if(f"{value.sql} IS NULL", ABSENT, value.sql) if empty > value.empty else value.sql)

    trimmed = left.trimmed or right.trimmed
    for value in columns.values() if operator != "UNION ALL" else ():
        if (value.type != t.FLOAT and not exact(value.type)) or (trimmed and value.type not in t.SCALARS):
            raise unsupported(at, f"`{value.type} {operator} {value.type}`", "`YIELD id(…)`")
    first, second = (select.sql(side) for select, side in zip(selects, sides, strict=True))
    if operator.startswith("UNION"):
        sql = f"({first}) UNION ALL ({second})"
    else:
        same = " AND ".join(f"a.c{index} IS NOT DISTINCT FROM b.c{index}" for index in range(len(names)))
        sql = f"FROM ({first}) a {'SEMI' if operator == 'INTERSECT' else 'ANTI'} JOIN ({second}) b ON {same}"
    result = left.same_columns(at, distinct=operator == "UNION")
    return Rows(selects[0].then(sql, columns), [result], left.columns, trimmed)
