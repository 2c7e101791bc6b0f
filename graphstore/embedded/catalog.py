"""What a graph's file holds.

"tag idiom"         a table for each tag: key, vid, "idiom.pinyin", ...
"edge with_pinyin"  one for each edge type, all alike: id, type, src_key, dst_key, src, dst, rank, "position:int", ...
vertices            key, vid, and the vertex whole: key, vid, tags, "idiom.pinyin", ...
catalog             version, and the Catalog below as JSON

A key is a vertex's place in the order of the ids. Joining on it is nearly twice as fast as joining on text.
"""

from dataclasses import dataclass
from functools import cached_property

from graphstore.schema import Index, parse_schema

LAYOUT_VERSION = 3
SQL_TYPES = {"string": "VARCHAR", "int": "BIGINT", "double": "DOUBLE", "bool": "BOOLEAN"}
VERTICES = "space.vertices"

Properties = dict[str, str]  # the schema's type for each name


@dataclass(frozen=True)
class Catalog:
    tags: dict[str, Properties]
    edges: dict[str, Properties]
    ends: dict[str, dict[str, list[str]]]  # ends[edge type]["src" or "dst"]: the tags that every such end has
    counts: dict[str, int]  # of each tag and edge type
    indexes: list[str]  # the CREATE INDEX statements that a server would have run
    dangling: list[str]  # the edge types that had an edge to a missing vertex

    @cached_property
    def server_indexes(self) -> list[Index]:
        """The embedded store needs no index, but must answer and refuse as if it had them."""
        return sorted(parse_schema(";".join(self.indexes)).indexes)

    @cached_property
    def edge_columns(self) -> dict[str, str]:
        """The SQL type of each property's column in the edge tables."""
        return {edge_column(name, kind): SQL_TYPES[kind] for name, kind in every_edge_property(self.edges)}

    def owners(self, kind: str) -> dict[str, Properties]:
        return self.edges if kind == "Edge" else self.tags

    def is_indexed(self, owner: str) -> bool:
        """Whether the tag or edge type has any index. The server makes do with one on another property."""
        return any(index.owner == owner for index in self.server_indexes)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def text(value: str) -> str:
    """The SQL literal for a text: the one door through which a statement's own characters reach SQL."""
    return "'" + value.replace("'", "''") + "'"


def tag_table(tag: str) -> str:
    return "space." + quoted(f"tag {tag}")


def edge_table(edge: str) -> str:
    return "space." + quoted(f"edge {edge}")


def tag_column(tag: str, name: str) -> str:
    return f"{tag}.{name}"


def edge_column(name: str, kind: str) -> str:
    return f"{name}:{kind}"


def every_edge_property(edges: dict[str, Properties]) -> list[tuple[str, str]]:
    """The name and type of each property that some edge type has: every edge table has a column for each."""
    return list(dict.fromkeys(item for properties in edges.values() for item in properties.items()))


def edge_struct(catalog: Catalog) -> str:
    """The SQL type of a row of any edge table."""
    columns = "".join(f", {quoted(name)} {kind}" for name, kind in catalog.edge_columns.items())
    return f"STRUCT(id BIGINT, type TEXT, src_key INT, dst_key INT, src TEXT, dst TEXT, rank BIGINT{columns})"
