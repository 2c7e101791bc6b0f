"""The types of nGQL's values. NebulaGraph finds them as it runs. Here they are known beforehand, or refused."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from lark import Token

from graphstore.embedded.refusals import unsupported
from graphstore.language import tr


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


def list_of(item: Type) -> Type:
    return Type("list", (item,))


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
