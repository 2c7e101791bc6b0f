"""Compiles patterns to joins. A variable-length edge is first spelled out, once for each length."""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import VERTICES, edge_struct, edge_table, tag_table
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.elements import edge_property
from graphstore.embedded.compile.operators import compare
from graphstore.embedded.compile.select import Select
from graphstore.embedded.compile.values import Value
from graphstore.embedded.refusals import over_limit, unsupported
from graphstore.language import tr

Evaluate = Callable[[s.Expression], Value]


class Hop(NamedTuple):
    """One edge of a path, joined. `near` and `far` are its ends, in the order of the pattern."""

    edge: Value
    types: list[str]
    near: Value
    far: Value


def variants(select: Select, patterns: list[s.Pattern], evaluate: Evaluate) -> Iterator[Select]:
    """A copy of `select` joined with the patterns, for each choice of lengths."""
    choices = [_lengths(edge) for pattern in patterns for edge in pattern.edges]
    if prod(map(len, choices)) > limits.TABLES:
        raise over_limit(patterns[0].at, limits.TABLES, "combinations of lengths", "种长度组合")
    for choice in product(*choices):
        variant, lengths = select.copy(), iter(choice)
        for pattern in patterns:
            _join_path(variant, pattern, [next(lengths) for _ in pattern.edges], evaluate)
            if len(variant.sources) > limits.TABLES:
                raise over_limit(pattern.at, limits.TABLES, "joins", "次连接")
        yield variant


def _lengths(edge: s.Edge) -> range:
    least, most = edge.hops or (1, 1)
    if most is None:
        raise unsupported(edge.at, tr("A path with no greatest length", "没有长度上限的路径"), "`*1..4`")
    if most > limits.HOPS:
        raise over_limit(edge.at, limits.HOPS, "hops", "跳")
    return range(least, most + 1)


def _join_path(select: Select, pattern: s.Pattern, lengths: list[int], evaluate: Evaluate) -> None:
    if sum(lengths) > limits.TABLES:
        raise over_limit(pattern.at, limits.TABLES, "joins", "次连接")
    hops: list[Hop] = []
    places = [0]  # how many hops lie before each node
    for edge, length in zip(pattern.edges, lengths, strict=True):
        run = [_join_edge(select, edge, evaluate) for _ in range(length)]
        hops += run
        places.append(len(hops))
        if edge.variable:
            _bind(select, edge, edge.variable, _edge_list(select, run) if edge.hops else run[0].edge)

    vertices = [hops[0].near if hops else _scan(select, pattern.nodes[0])]
    for hop, following in zip(hops, [*hops[1:], None], strict=False):
        if following:
            select.conditions.append(f"{hop.far.sql} = {following.near.sql}")
        vertices.append(hop.far._replace(tags=hop.far.tags | (following.near.tags if following else set())))
    for first, second in combinations(hops, 2):
        if set(first.types) & set(second.types):  # a path uses no edge twice
            select.conditions.append(f"{first.edge.field('id')} <> {second.edge.field('id')}")
    for node, place in zip(pattern.nodes, places, strict=True):
        _place_node(select, node, vertices[place], evaluate)
    if pattern.variable:
        nodes = ", ".join(select.whole(vertex).sql for vertex in vertices)
        path = Value(f"struct_pack(nodes := [{nodes}], edges := {_edge_list(select, hops).sql})", t.PATH)
        _bind(select, pattern, pattern.variable, path)


def _scan(select: Select, node: s.Node) -> Value:
    tags = [tag.name for tag in node.tags[:1]]
    table = tag_table(tags[0]) if tags else VERTICES
    alias = select.join(table)
    select.lookups[table, f"{alias}.key"] = alias
    return Value(f"{alias}.key", t.VERTEX_KEY, frozenset(tags), f"{alias}.vid")


def _join_edge(select: Select, edge: s.Edge, evaluate: Evaluate) -> Hop:
    catalog = select.catalog
    types = [name for name in catalog.edges if not edge.types or any(name == given.name for given in edge.types)]
    table = edge_table(types[0]) if len(types) == 1 else _union(f"FROM {edge_table(name)}" for name in types)
    if edge.direction == "both":
        ways = (
            f"SELECT e, {a}_key AS near_key, {a} AS near, {b}_key AS far_key, {b} AS far FROM {table} e"
            for a, b in (("src", "dst"), ("dst", "src"))
        )
        alias = select.join(_union(ways))
        value, ends = Value(f"{alias}.e", t.EDGE), [_end(alias, end, frozenset()) for end in ("near", "far")]
    else:
        alias = select.join(table)
        value, ends = Value(alias, t.EDGE), []
        for end in ("src", "dst") if edge.direction == "out" else ("dst", "src"):
            tags = frozenset(catalog.tags).intersection(*(catalog.ends[name][end] for name in types))
            ends.append(_end(alias, end, tags))
    for name, wanted in edge.properties.entries if edge.properties else []:
        found = edge_property(wanted.at, catalog, value, name)
        select.conditions.append(compare(wanted.at, "==", found, evaluate(wanted)).sql)
    select.ranks.append(value.field("id"))
    return Hop(value, types, *ends)


def _end(alias: str, end: str, tags: frozenset[str]) -> Value:
    return Value(f"{alias}.{end}_key", t.VERTEX_KEY, tags, f"{alias}.{end}")


def _place_node(select: Select, node: s.Node, vertex: Value, evaluate: Evaluate) -> None:
    for tag in node.tags:
        if tag.name not in vertex.tags:
            select.look_up(tag_table(tag.name), vertex.sql, required=True)
            vertex = vertex._replace(tags=vertex.tags | {tag.name})
        for name, wanted in tag.properties.entries if tag.properties else []:
            found = select.tag_property(vertex, tag.name, name)
            select.conditions.append(compare(wanted.at, "==", found, evaluate(wanted)).sql)
    if node.variable:
        _bind(select, node, node.variable, vertex)


def _bind(select: Select, part: s.Node | s.Edge | s.Pattern, variable: str, value: Value) -> None:
    """Gives a new variable its value, or holds the pattern to the value that it has."""
    known = select.variables.setdefault(variable, value)
    if known is value:
        return
    if value.type == t.VERTEX_KEY and known.type in (t.VERTEX, t.VERTEX_KEY):
        select.conditions.append(f"{value.sql} = {known.key}")
    elif value.type == known.type == t.EDGE:
        select.conditions.append(f"{value.field('id')} = {known.field('id')}")
    else:
        raise unsupported(part.at, tr(f"Matching the {known.type} `{variable}`", f"匹配 {known.type} `{variable}`"))


def _edge_list(select: Select, hops: list[Hop]) -> Value:
    edges = ", ".join(hop.edge.sql for hop in hops)
    return Value(f"[{edges}]" if hops else f"[]::{edge_struct(select.catalog)}[]", t.list_of(t.EDGE))


def _union(selects: Iterator[str]) -> str:
    return f"({' UNION ALL '.join(selects)})"
