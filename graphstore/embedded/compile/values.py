"""A compiled expression: SQL, and the nGQL type of what it computes."""

from typing import NamedTuple

from graphstore.embedded import limits
from graphstore.embedded.catalog import quoted, text
from graphstore.embedded.compile import types as t
from graphstore.embedded.syntax import Scalar

TOO_LARGE, OUT_OF_RANGE, UNUSUAL, ABSENT = "too large", "out of range", "unusual", "absent"  # why SQL may stop a query


class Value(NamedTuple):
    sql: str
    type: t.Type
    tags: frozenset[str] = frozenset()  # those that a VERTEX_KEY is sure to have
    vid: str = ""  # the SQL for its id, if that is at hand
    empty: bool = False  # whether SQL's NULL stands here for NebulaGraph's empty value

    @property
    def key(self) -> str:
        """The SQL for a vertex's key."""
        return self.field("key") if self.type == t.VERTEX else self.sql

    def field(self, name: str) -> str:
        return f"{self.sql}.{quoted(name)}" if self.sql.isalnum() else f"({self.sql}).{quoted(name)}"


NOTHING = Value("NULL", t.NULL)


def constant(value: Scalar) -> Value:
    match value:
        case bool():
            return Value(str(value), t.BOOL)
        case int():
            return Value(str(value), t.INT)
        case float():
            return Value(f"'{value!r}'::DOUBLE", t.FLOAT)
        case str():
            return Value(text(value), t.STRING)
    return NOTHING


def refuse_if(condition: str, reason: str, otherwise: str) -> str:
    """SQL that stops the query where NebulaGraph would make a value that SQL has no equal of."""
    return f"CASE WHEN {condition} THEN error({text(reason)}) ELSE {otherwise} END"


def present(value: Value) -> Value:
    """`value` for a use that has no rule for the empty value."""
    return Value(refuse_if(f"{value.sql} IS NULL", ABSENT, value.sql), value.type) if value.empty else value


def bounded(size: str, sql: str) -> str:
    return refuse_if(f"{size} > {limits.VALUE_SIZE}", TOO_LARGE, sql)


def bounded_text(sql: str) -> Value:
    """DuckDB's memory limit overlooks text. The lambda saves writing `sql` twice, which would double with each +."""
    return Value(f"list_transform([({sql})::VARCHAR], lambda made: {bounded('strlen(made)', 'made')})[1]", t.STRING)
