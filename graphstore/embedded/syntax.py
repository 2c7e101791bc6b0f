"""The syntax tree. `at` is the token that an error about a node points to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, cast

from lark import Token, Tree

Scalar = bool | int | float | str | None
Direction = Literal["out", "in", "both"]


class Constant(NamedTuple):
    at: Token
    value: Scalar


class Variable(NamedTuple):
    """A name; or, in a native statement, `$a`, `$-`, `$^`, `$$`, VERTEX or EDGE."""

    at: Token
    name: str


class Attribute(NamedTuple):
    at: Token
    owner: Expression
    name: str


class Operation(NamedTuple):
    """An operator, as NebulaGraph prints it, with its operands. A run of ANDs, or of ORs, is one operation."""

    at: Token
    operator: str
    operands: list[Expression]


class Call(NamedTuple):
    at: Token
    name: str
    arguments: list[Expression]


class Aggregate(NamedTuple):
    at: Token
    name: str
    argument: Expression | None  # None in count(*)
    distinct: bool


class ListOf(NamedTuple):
    at: Token
    items: list[Expression]


class MapOf(NamedTuple):
    at: Token
    entries: list[tuple[str, Expression]]


class Subscript(NamedTuple):
    at: Token
    owner: Expression
    key: Expression


class Slice(NamedTuple):
    at: Token
    owner: Expression
    start: Expression | None
    stop: Expression | None


class Case(NamedTuple):
    at: Token
    subject: Expression | None
    branches: list[tuple[Expression, Expression]]
    default: Expression | None


class Loop(NamedTuple):
    """A comprehension (`kind` is "list"), or all(), any(), none() or single()."""

    at: Token
    kind: str
    variable: str
    source: Expression
    condition: Expression | None
    mapping: Expression | None


class Reduce(NamedTuple):
    at: Token
    total: str
    initial: Expression
    variable: str
    source: Expression
    step: Expression


class Provided(NamedTuple):
    """`value`, if `owner` has the tag or edge type `schema`; or else NebulaGraph's empty value, which is not NULL."""

    at: Token
    value: Expression
    owner: Expression
    schema: str


class Trimmed(NamedTuple):
    """A vertex without any tags but these."""

    at: Token
    vertex: Expression
    tags: list[str]


class Tag(NamedTuple):
    at: Token
    name: str
    properties: MapOf | None


class Node(NamedTuple):
    at: Token
    variable: str | None
    tags: list[Tag]


class Edge(NamedTuple):
    at: Token
    variable: str | None
    types: list[Variable]
    hops: tuple[int, int | None] | None
    properties: MapOf | None
    direction: Direction


class Pattern(NamedTuple):
    at: Token
    variable: str | None
    nodes: list[Node]
    edges: list[Edge]
    shortest: Token | None = None  # shortestPath or allShortestPaths


Expression = (
    Constant | Variable | Attribute | Operation | Call | Aggregate | ListOf | MapOf
    | Subscript | Slice | Case | Loop | Reduce | Provided | Trimmed | Pattern
)  # fmt: skip


class Match(NamedTuple):
    at: Token
    patterns: list[Pattern]
    where: Expression | None
    optional: bool


class Unwind(NamedTuple):
    at: Token
    source: Expression
    variable: Variable


class Item(NamedTuple):
    expression: Expression
    name: str  # the alias; or empty, until the check gives the column its heading


class SortKey(NamedTuple):
    expression: Expression
    descending: bool


class Projection(NamedTuple):
    """WITH, RETURN or YIELD."""

    at: Token
    distinct: bool
    star: bool
    items: list[Item]
    order: list[SortKey]
    skip: Expression | None = None
    limit: Expression | None = None
    where: Expression | None = None


Clause = Match | Unwind | Projection


class Filter(NamedTuple):
    at: Token
    where: Expression


class RandomStep(NamedTuple):
    """Gives each row a random number of its own."""

    at: Token
    call: Call
    variable: str


Step = Clause | Filter | RandomStep  # what the compiler takes: only the passes before it write the last two


class Query(NamedTuple):
    at: Token
    clauses: list[Clause]  # the last is the RETURN


class Use(NamedTuple):
    at: Token
    space: str


class About(NamedTuple):
    """SHOW, DESCRIBE or SUBMIT JOB STATS."""

    at: Token
    words: str  # in capitals
    name: str


Statement = Query | Use | About | Tree[Any]  # a tree is a native statement


def children(node: Expression) -> list[Expression]:
    match node:
        case Operation(_, _, parts) | Call(_, _, parts) | ListOf(_, parts):
            return parts
        case Constant() | Variable() | Pattern():
            return []
        case MapOf():
            return [value for _, value in node.entries]
        case Case():
            inside = [node.subject, *(part for branch in node.branches for part in branch), node.default]
            return [part for part in inside if part]
    return [cast("Expression", part) for part in node if isinstance(part, tuple)]


def walk(node: Expression) -> Iterator[Expression]:
    """`node` and every expression inside it."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += children(node)


def rewritten(node: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """`node`, with each of its children changed."""
    inside = {id(child) for child in children(node)}

    def rebuilt(part: Any) -> Any:
        if id(part) in inside:
            return change(part)
        return type(part)(map(rebuilt, part)) if type(part) in (list, tuple) else part

    return type(node)(*map(rebuilt, node))


def find(node: Expression, *kinds: type) -> Expression | None:
    return next((part for part in walk(node) if isinstance(part, kinds)), None)


def loop_variables(node: Expression, child: Expression) -> list[str]:
    """The names that `node` brings into scope for this child."""
    if isinstance(node, Loop) and child is not node.source:
        return [node.variable]
    return [node.total, node.variable] if isinstance(node, Reduce) and child is node.step else []


def free_variables(node: Expression, *, patterns: bool = True) -> list[Variable]:
    """The variables that `node` takes from the row."""
    if isinstance(node, Variable):
        return [node]
    if isinstance(node, Pattern) and patterns:
        parts: list[Node | Edge] = [*node.nodes, *node.edges]
        return [Variable(part.at, part.variable) for part in parts if part.variable]
    return [
        variable
        for child in children(node)
        for variable in free_variables(child, patterns=patterns)
        if variable.name not in loop_variables(node, child)
    ]


def is_fixed(node: Expression) -> bool:
    return isinstance(node, Constant) or not find(node, Variable, Pattern)


def expressions(clause: Clause | Filter) -> list[Expression]:
    if isinstance(clause, Unwind):
        return [clause.source]
    items = [item.expression for item in clause.items] if isinstance(clause, Projection) else []
    return [*items, clause.where] if clause.where else items
