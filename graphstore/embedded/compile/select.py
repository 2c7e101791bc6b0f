"""One SQL SELECT under construction, and the nGQL variables that its rows hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from lark import Token

from graphstore.embedded.catalog import VERTICES, Catalog, quoted, tag_column, tag_table
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.values import NOTHING, Value
from graphstore.embedded.refusals import mishandled
from graphstore.language import tr


@dataclass
class Select:
    catalog: Catalog
    numbers: Iterator[int] = field(default_factory=count)  # for names, so that none in the SQL comes from the user
    variables: dict[str, Value] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)  # each after the words that join it
    conditions: list[str] = field(default_factory=list)
    lookups: dict[tuple[str, str], str] = field(default_factory=dict)  # the alias of a table's row for a vertex's key
    outer_joins: list[str] = field(default_factory=list)
    order: list[str] = field(default_factory=list)  # the order that NebulaGraph keeps the rows in, if it does
    ranks: list[str] = field(default_factory=list)  # failing that, an order for collect(): the edges'
    shuffled: bool = False  # whether they had an order, which NebulaGraph's WHERE or DISTINCT has upset

    def name(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def inner(self) -> Select:
        """A subquery, which sees our variables."""
        return Select(self.catalog, self.numbers, self.variables)

    def copy(self) -> Select:
        parts: dict[str, Any] = {key: copy(part) for key, part in vars(self).items() if isinstance(part, list | dict)}
        return replace(self, **parts)

    def require_order(self, at: Token) -> None:
        if self.shuffled:
            what = tr("Relying on an order from before a WHERE or DISTINCT", "依赖 WHERE 或 DISTINCT 之前的顺序")
            raise mishandled(at, what, tr("ORDER BY again", "再写一次 ORDER BY"))

    def join(self, table: str) -> str:
        alias = self.name("t")
        self.sources.append(f"{'CROSS JOIN' if self.sources else 'FROM'} {table} {alias}")
        return alias

    def look_up(self, table: str, key: str, *, required: bool) -> str:
        """The alias of the vertex's row in `table`. If it is `required`, rows without one are dropped."""
        if (table, key) not in self.lookups:
            if required:
                alias = self.join(table)
                self.conditions.append(f"{alias}.key = {key}")
            else:
                alias = self.name("t")
                self.outer_joins.append(f"LEFT JOIN {table} {alias} ON {alias}.key = {key}")
            self.lookups[table, key] = alias
        elif required:
            self.conditions.append(f"{self.lookups[table, key]}.key IS NOT NULL")
        return self.lookups[table, key]

    def whole(self, value: Value) -> Value:
        """`value`, with its tags and properties if it is a vertex."""
        if value.type != t.VERTEX_KEY:
            return value
        return Value(self.look_up(VERTICES, value.sql, required=False) + ".vertex", t.VERTEX)

    def vid(self, vertex: Value) -> str:
        if vertex.type == t.VERTEX:
            return vertex.field("vid")
        return vertex.vid or self._row(vertex, min(vertex.tags, default="")) + ".vid"

    def tag_property(self, vertex: Value, tag: str, name: str) -> Value:
        if (kind := self.catalog.tags.get(tag, {}).get(name)) is None:
            return NOTHING
        column = tag_column(tag, name)
        if vertex.type == t.VERTEX:
            return Value(vertex.field(column), t.SCHEMA_TYPES[kind])
        return Value(f"{self._row(vertex, tag)}.{quoted(column)}", t.SCHEMA_TYPES[kind])

    def _row(self, vertex: Value, tag: str) -> str:
        table = tag_table(tag) if tag else VERTICES
        return self.lookups.get((table, vertex.sql)) or self.look_up(table, vertex.sql, required=tag in vertex.tags)

    def sql(self, columns: Iterable[str], tail: str = "") -> str:
        listed = ", ".join(f"{column} AS c{index}" for index, column in enumerate(columns)) or "1"
        where = ["WHERE", " AND ".join(self.conditions)] if self.conditions else []
        return " ".join(["SELECT", listed, *self.sources, *self.outer_joins, *where, tail])

    def then(self, sql: str, columns: dict[str, Value]) -> Select:
        """The next SELECT, over the rows of `sql`. Any further column of `sql` is found with `column`."""
        following = Select(self.catalog, self.numbers)
        following.variables = read_back(following.join(f"({sql})"), columns)
        return following

    def passed_on(self, more: dict[str, Value], through: Callable[[str], str] = str) -> Select:
        """The next SELECT over the same rows in the same order, with more variables. `through` may store the SQL."""
        return self.carrying(self.variables | more, self.order, self.ranks, through)

    def carrying(
        self, columns: dict[str, Value], order: list[str], ranks: list[str], through: Callable[[str], str] = str
    ) -> Select:
        """The next SELECT over the same rows, with these variables, this order and these ranks."""
        sql = self.sql([*(value.sql for value in columns.values()), *order, *ranks])
        following = self.then(through(sql), columns)
        kept = [following.column(len(columns) + index) for index in range(len(order + ranks))]
        following.order, following.ranks = kept[: len(order)], kept[len(order) :]
        following.shuffled = self.shuffled
        return following

    def joined(self, other: Select) -> Select:
        """Each row beside those of `other` that agree with it on the variables that both have."""
        both = self.copy()
        both.order, both.shuffled = [], False
        alias = both.join(f"({other.sql(value.sql for value in other.variables.values())})")
        for name, value in read_back(alias, other.variables).items():
            if (known := both.variables.setdefault(name, value)) is not value:
                both.conditions.append(f"{known.key} = {value.sql}")
        return both

    def column(self, index: int) -> str:
        return f"{self.sources[0].rpartition(' ')[2]}.c{index}"


def read_back(alias: str, columns: dict[str, Value]) -> dict[str, Value]:
    """The values of `columns`, as seen from outside the subquery that lists them."""
    return {
        name: NOTHING if value.type == t.NULL else value._replace(sql=f"{alias}.c{index}", vid="")
        for index, (name, value) in enumerate(columns.items())
    }
