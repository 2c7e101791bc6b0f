"""What a native sentence gives the next, and the clauses that sentences are rewritten into.

The rewritten clauses have variables with a dot in their names, which no name in a statement can have.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.compile.clauses import compile_steps
from graphstore.embedded.compile.select import Select

HERE, EDGE, THERE = ".here", ".edge", ".there"  # a step's start, its edge and its end

# The type that NebulaGraph's validator gives a column: the true one, FLOAT (for any sum), or one that we do not follow.
Declared = Literal["true", "float", "unknown"]


class Column(NamedTuple):
    heading: str
    declared: Declared = "unknown"
    unfilterable: bool = False  # whether a WHERE on it would be handed to the server's storage, which refuses it


class Rows(NamedTuple):
    """`steps` end in a projection, whose items are named by `column`."""

    source: Select
    steps: list[s.Step]
    columns: list[Column]
    trimmed: bool = False  # whether a vertex or an edge in them may lack some of its tags or properties

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    @property
    def distinct(self) -> bool:
        return isinstance(last := self.steps[-1], s.Projection) and last.distinct

    def select(self) -> Select:
        return compile_steps(self.source, self.steps)

    def gathered(self) -> Rows:
        """After a step that the server moves no WHERE across."""
        return self._replace(columns=[column._replace(unfilterable=False) for column in self.columns])

    def same_columns(self, at: Token, *, distinct: bool = False) -> s.Projection:
        return keeping(at, *map(column, range(len(self.columns))), distinct=distinct)


def column(index: int) -> str:
    return f".{index}"


def projection(at: Token, items: dict[str, s.Expression], *, distinct: bool = False) -> s.Projection:
    return s.Projection(at, distinct, False, [s.Item(node, name) for name, node in items.items()], [])


def numbered(at: Token, nodes: list[s.Expression], *, distinct: bool = False) -> s.Projection:
    return projection(at, {column(index): node for index, node in enumerate(nodes)}, distinct=distinct)


def keeping(at: Token, *names: str, distinct: bool = False) -> s.Projection:
    return projection(at, {name: s.Variable(at, name) for name in names}, distinct=distinct)


def match_vertex(at: Token, where: s.Expression | None = None, tags: tuple[str, ...] = (), name: str = HERE) -> s.Match:
    node = s.Node(at, name, [s.Tag(at, tag, None) for tag in tags])
    return s.Match(at, [s.Pattern(at, None, [node], [])], where, optional=False)


def match_step(at: Token, types: list[str], direction: s.Direction, where: s.Expression | None = None) -> s.Match:
    edge = s.Edge(at, EDGE, [s.Variable(at, name) for name in types], None, None, direction)
    pattern = s.Pattern(at, None, [s.Node(at, HERE, []), s.Node(at, THERE, [])], [edge])
    return s.Match(at, [pattern], where, optional=False)


def call(at: Token, function: str, variable: str) -> s.Call:
    return s.Call(at, function, [s.Variable(at, variable)])


def equal(left: s.Expression, right: s.Expression) -> s.Operation:
    return s.Operation(left.at, "==", [left, right])


def all_of(*tests: s.Expression | None) -> s.Expression | None:
    given = [test for test in tests if test]
    return s.Operation(given[0].at, "AND", given) if given[1:] else next(iter(given), None)
