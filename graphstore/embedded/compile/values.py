"""A compiled expression: SQL, and the nGQL type of what it computes.

NebulaGraph finds types as it runs. Here they are known beforehand, and what has no single type is refused.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from lark import Token

from graphstore.embedded import limits
from graphstore.embedded.catalog import quoted, text
from graphstore.embedded.refusals import unsupported
from graphstore.embedded.syntax import Scalar
from graphstore.language import tr

TOO_LARGE, OUT_OF_RANGE, UNUSUAL = "too large", "out of range", "unusual"  # why SQL may stop a query
ABSENT = "absent"


class Type(NamedTuple):
    """A list or a set has one type `inside`. A map, or a "row" (a list of mixed types), has one for each field."""

    kind: str
    inside: tuple[Type, ...] = ()
    keys: tuple[str, ...] = ()

    @property
    def item(self) -> Type:
        return self.inside[0]

    @property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.inside)

    def __str__(self) -> str:
        return {"row": "mixed list", "vertex key": "vertex"}.get(self.kind, self.kind)


NULL, BOOL, INT, FLOAT, STRING = Type("null"), Type("bool"), Type("int"), Type("float"), Type("string")
VERTEX, EDGE, PATH = Type("vertex"), Type("edge"), Type("path")
VERTEX_KEY = Type("vertex key")  # a vertex that travels as its key, until more of it is needed
VERTEX_PROPERTIES, EDGE_PROPERTIES = Type("vertex properties"), Type("edge properties")

NUMBERS = (INT, FLOAT)
SCALARS = (NULL, BOOL, INT, FLOAT, STRING)
SCHEMA_TYPES = {"bool": BOOL, "int": INT, "double": FLOAT, "string": STRING}


class Value(NamedTuple):
    sql: str
    type: Type
    tags: frozenset[str] = frozenset()  # those that a VERTEX_KEY is sure to have
    vid: str = ""  # the SQL for its id, if that is at hand
    empty: bool = False  # whether SQL's NULL stands here for NebulaGraph's empty value

    @property
    def key(self) -> str:
        """The SQL for a vertex's key."""
        return self.field("key") if self.type == VERTEX else self.sql

    def field(self, name: str) -> str:
        return f"{self.sql}.{quoted(name)}" if self.sql.isalnum() else f"({self.sql}).{quoted(name)}"


NOTHING = Value("NULL", NULL)


def list_of(item: Type) -> Type:
    return Type("list", (item,))


def constant(value: Scalar) -> Value:
    match value:
        case bool():
            return Value(str(value), BOOL)
        case int():
            return Value(str(value), INT)
        case float():
            return Value(f"'{value!r}'::DOUBLE", FLOAT)
        case str():
            return Value(text(value), STRING)
    return NOTHING


def unify(first: Type, second: Type) -> Type | None:
    """The type that holds the values of both, if there is one."""
    if NULL in (first, second) or first == second:
        return second if first == NULL else first
    if (first.kind, first.keys, len(first.inside)) != (second.kind, second.keys, len(second.inside)):
        return None
    inside = tuple(filter(None, map(unify, first.inside, second.inside)))
    return first._replace(inside=inside) if len(inside) == len(first.inside) else None


def common_type(at: Token, types: Iterable[Type]) -> Type:
    common = NULL
    for other in types:
        if (both := unify(common, other)) is None:
            raise unsupported(at, tr(f"Mixing {common} with {other}", f"混用 {common} 与 {other}"))
        common = both
    return common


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
    return Value(f"list_transform([({sql})::VARCHAR], lambda made: {bounded('strlen(made)', 'made')})[1]", STRING)
