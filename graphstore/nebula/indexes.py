"""Builds a space's indexes, and checks that they are whole: a query on a broken one silently returns too little."""

from collections.abc import Iterator

from graphstore.language import tr
from graphstore.nebula.space import Space
from graphstore.schema import Index, Schema

KINDS = ("TAG", "EDGE")

# A condition that every value meets makes LOOKUP read all of that property's index.
_ANY_VALUE = {"int": f">= {1 - 2**63}", "double": ">= -1.7e308", "string": '>= ""', "bool": "IN [true, false]"}


def existing(space: Space) -> dict[str, tuple[str, list[str]]]:
    """Each index on the server, with its tag or edge type and its properties."""
    return {
        row["Index Name"]: (row[f"By {kind.title()}"], row["Columns"])
        for kind in KINDS
        for row in space.run(f"SHOW {kind} INDEXES")
    }


def rebuilds(schema: Schema) -> list[str]:
    names = {kind: [index.name for index in schema.indexes if index.kind == kind] for kind in KINDS}
    return [f"REBUILD {kind} INDEX {', '.join(names[kind])}" for kind in KINDS if names[kind]]


def problems(space: Space, schema: Schema, counts: dict[str, int]) -> Iterator[str]:
    """At most one line for each index. `counts` gives the rows that each tag and edge type has."""
    present = existing(space)
    for index in schema.indexes:
        name, expected = index.name, counts.get(index.owner, 0)
        if present.get(name) != (index.owner, list(index.fields)):
            yield tr(f"The index {name} is missing.", f"缺少索引 {name}。")
        elif (found := _entries(space, schema, index)) != expected:
            yield tr(
                f"The index {name} returns {found:,} rows, but {index.owner} has {expected:,}.",
                f"索引 {name} 返回 {found:,} 行，但 {index.owner} 有 {expected:,} 行。",
            )


def _entries(space: Space, schema: Schema, index: Index) -> int:
    lookup = f"LOOKUP ON `{index.owner}`"
    if field := next(iter(index.fields), None):
        value_type = (schema.tags | schema.edges)[index.owner][field]
        lookup += f" WHERE `{index.owner}`.`{field}` {_ANY_VALUE[value_type]}"
    rows = space.run(
        f"{lookup} YIELD {'id(vertex)' if index.kind == 'TAG' else 'rank(edge)'} AS entry | YIELD count(*) AS entries"
    )
    return int(rows[0]["entries"]) if rows else 0
