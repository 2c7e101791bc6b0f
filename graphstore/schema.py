"""Reads a schema file: the CREATE statements that both stores build a space from."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from graphstore.tokens import scan, words

_FILLERS = words("CREATE IF NOT EXISTS ON ( ) ,")


class Index(NamedTuple):
    name: str
    kind: str  # TAG or EDGE
    statement: str
    owner: str
    fields: dict[str, str]  # each property, with how many bytes of it are held if it is a text; none for a tag alone


@dataclass(frozen=True)
class Schema:
    """`tags` and `edges` map each name to its properties' types: string, int, double or bool."""

    tags: dict[str, dict[str, str]]
    edges: dict[str, dict[str, str]]
    indexes: list[Index]
    definitions: list[str]  # the CREATE TAG and CREATE EDGE statements, as written

    def columns(self, name: str) -> list[str]:
        """Those of the table of a tag or an edge type."""
        return ["vid", *self.tags[name]] if name in self.tags else ["src", "dst", "rank", *self.edges[name]]


def parse_schema(text: str) -> Schema:
    schema = Schema(tags={}, edges={}, indexes=[], definitions=[])
    for tokens in [list(group) for is_end, group in groupby(scan(text), ";".__eq__) if not is_end]:
        statement = text[tokens[0].start_pos : (tokens[-1].start_pos or 0) + 1]
        match [str(token) for token in tokens if str(token) not in _FILLERS]:
            case ["TAG" | "EDGE" as kind, "INDEX", name, owner, *fields]:
                pairs = [pair for pair in pairwise([*fields, ""]) if not pair[0].isdigit()]
                sizes = {field: after if after.isdigit() else "" for field, after in pairs}
                schema.indexes.append(Index(name, kind, statement, owner, sizes))
            case ["TAG" | "EDGE" as kind, name, *fields]:
                owners = schema.tags if kind == "TAG" else schema.edges
                owners[name] = dict(zip(fields[::2], fields[1::2], strict=True))
                schema.definitions.append(statement)
            case _:
                raise ValueError(f"A schema cannot hold {statement}")
    return schema
