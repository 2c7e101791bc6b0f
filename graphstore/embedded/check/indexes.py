"""The indexes that a server would have. The embedded store needs none, but must answer and refuse as if it had them."""

from functools import cache
from typing import NamedTuple

from graphstore.embedded.catalog import Catalog
from graphstore.tokens import scan


class ShownIndex(NamedTuple):
    name: str
    kind: str  # "Tag" or "Edge"
    owner: str
    fields: dict[str, str]  # how many bytes of each text it holds; "" for other types


def indexes(catalog: Catalog) -> list[ShownIndex]:
    return sorted(map(_read, catalog.indexes))


def is_indexed(catalog: Catalog, owner: str) -> bool:
    """Whether the tag or edge type has any index. The server makes do with one on another property."""
    return any(_read(statement).owner == owner for statement in catalog.indexes)


@cache
def _read(statement: str) -> ShownIndex:
    tokens = list(scan(statement))
    on = [token.type for token in tokens].index("_ON")
    fields: dict[str, str] = {}
    for token in tokens[on + 2 :]:
        if token.type == "NAME":
            fields[field := str(token)] = ""
        elif token.type == "INTEGER":
            fields[field] = str(token)
    return ShownIndex(str(tokens[on - 1]), tokens[1].title(), str(tokens[on + 1]), fields)
