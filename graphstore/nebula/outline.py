"""A space's tags, edge types, properties and indexes, in a form that compares with a schema's."""

from typing import NamedTuple

from graphstore.nebula import indexes
from graphstore.nebula.space import Space
from graphstore.schema import Schema


class Item(NamedTuple):
    kind: str  # TAG, EDGE or INDEX
    name: str
    field: str = ""  # for a property of the tag or edge type
    shape: str = ""  # a property's type, or what an index is on

    def __str__(self) -> str:
        return f"{self.name}.{self.field}" if self.field else f"{self.kind} {self.name}"


Outline = set[Item]


def outline_of_space(space: Space) -> Outline:
    outline = {_index(name, owner, columns) for name, (owner, columns) in indexes.existing(space).items()}
    for kind in indexes.KINDS:
        for name in (row["Name"] for row in space.run(f"SHOW {kind}S")):
            fields = space.run(f"DESCRIBE {kind} `{name}`")
            outline |= {Item(kind, name), *(Item(kind, name, row["Field"], row["Type"]) for row in fields)}
    return outline


def outline_of_schema(schema: Schema) -> Outline:
    outline = {_index(index.name, index.owner, list(index.fields)) for index in schema.indexes}
    for kind, definitions in (("TAG", schema.tags), ("EDGE", schema.edges)):
        for name, fields in definitions.items():
            types = {field: "int64" if type_ == "int" else type_ for field, type_ in fields.items()}
            outline |= {Item(kind, name), *(Item(kind, name, field, type_) for field, type_ in types.items())}
    return outline


def in_the_way(items: Outline, wanted: Outline) -> Outline:
    """The server allows no two of one name, nor two indexes on the same properties."""
    names, indexed = {item.name for item in wanted}, {item.shape for item in wanted if item.kind == "INDEX"}
    return {item for item in items if item.name in names or item.shape in indexed}


def _index(name: str, owner: str, columns: list[str]) -> Item:
    return Item("INDEX", name, shape=f"{owner}({', '.join(columns)})")
