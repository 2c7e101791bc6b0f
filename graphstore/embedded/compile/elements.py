"""Compiles access to what is inside a vertex, an edge, a map or a list."""

from lark import Token

from graphstore.embedded.catalog import SQL_TYPES, Catalog, edge_column, quoted, tag_column, tag_table, text
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.select import Select
from graphstore.embedded.compile.values import ABSENT, NOTHING, OUT_OF_RANGE, Value, refuse_if
from graphstore.embedded.refusals import unsupported


def record(kind: str, fields: list[Value], keys: tuple[str, ...] = ()) -> Value:
    """A map, or a list of mixed types."""
    packed = ", ".join(f"f{index} := {value.sql}" for index, value in enumerate(fields))
    return Value(f"struct_pack({packed})", t.Type(kind, tuple(value.type for value in fields), keys))


def record_field(owner: Value, index: int) -> Value:
    return Value(owner.field(f"f{index}"), owner.type.inside[index])


def attribute(at: Token, catalog: Catalog, owner: Value, name: str) -> Value:
    if name.startswith("_"):  # NebulaGraph keeps an element's id, ends and rank under such names
        raise unsupported(at, f"`{name}`")
    if owner.type in (t.EDGE, t.EDGE_PROPERTIES):
        return edge_property(at, catalog, owner, name)
    if owner.type == t.VERTEX_PROPERTIES:
        columns = {tag_column(tag, name): kinds[name] for tag, kinds in catalog.tags.items() if name in kinds}
        return _first_of(at, owner, columns)
    if owner.type == t.VERTEX and name in catalog.tags:
        return _tag_map(catalog, owner, name)
    if name in owner.type.keys:
        return record_field(owner, owner.type.keys.index(name))
    if owner.type in (t.NULL, t.VERTEX) or owner.type.kind == "map":
        return NOTHING
    raise unsupported(at, f"`{owner.type}.{name}`")


def edge_property(at: Token, catalog: Catalog, edge: Value, name: str) -> Value:
    kinds = [properties[name] for properties in catalog.edges.values() if name in properties]
    return _first_of(at, edge, {edge_column(name, kind): kind for kind in kinds})


def _first_of(at: Token, owner: Value, columns: dict[str, str]) -> Value:
    if not columns:
        return NOTHING
    fields = ", ".join(map(owner.field, columns))
    kind = t.common_type(at, (t.SCHEMA_TYPES[kind] for kind in columns.values()))
    return Value(fields if len(columns) == 1 else f"coalesce({fields})", kind)


def _tag_map(catalog: Catalog, vertex: Value, tag: str) -> Value:
    kinds = dict(sorted(catalog.tags[tag].items()))
    fields = [Value(vertex.field(tag_column(tag, name)), t.SCHEMA_TYPES[kind]) for name, kind in kinds.items()]
    properties = record("map", fields or [NOTHING], tuple(kinds))
    full = refuse_if(f"{vertex.field('key')} < 0", ABSENT, properties.sql)
    return properties._replace(sql=f"CASE WHEN list_contains({vertex.field('tags')}, {text(tag)}) THEN {full} END")


def provided(select: Select, value: Value, owner: Value, schema: str, *, shown: bool) -> Value:
    """`value`, or the empty value where `owner` lacks the tag or edge type. Just `shown`, that and NULL look alike."""
    if schema in owner.tags:
        return value
    if owner.type == t.EDGE:
        has = f"{owner.field('type')} = {text(schema)}"
    else:
        has = f"{select.look_up(tag_table(schema), owner.sql, required=False)}.key IS NOT NULL"
    stored = value.sql if shown else refuse_if(f"{value.sql} IS NULL", ABSENT, value.sql)
    return Value(f"CASE WHEN {has} THEN {stored} END", value.type, empty=True)


def trimmed(catalog: Catalog, vertex: Value, tags: list[str], *, properties: bool = True) -> Value:
    """The vertex with only these of its tags. A negative key says that it has come without their properties."""
    kept = f"list_filter({vertex.field('tags')}, lambda tag: tag IN [{', '.join(map(text, tags))}])"
    fields = {
        "key": f"{'' if properties else '-'}{vertex.field('key')}",
        "vid": vertex.field("vid"),
        "tags": kept if tags else "[]::VARCHAR[]",
    }
    for tag, kinds in catalog.tags.items():
        for name, kind in kinds.items():
            column = tag_column(tag, name)
            fields[column] = vertex.field(column) if properties and tag in tags else f"NULL::{SQL_TYPES[kind]}"
    return Value(_packed(fields), t.VERTEX)


def bare_edge(catalog: Catalog, edge: Value) -> Value:
    """The edge without its properties, which a negative id says."""
    fields = {"id": f"-{edge.field('id')}"}
    fields |= {name: edge.field(name) for name in ("type", "src_key", "dst_key", "src", "dst", "rank")}
    fields |= {name: f"NULL::{kind}" for name, kind in catalog.edge_columns.items()}
    return Value(_packed(fields), t.EDGE)


def _packed(fields: dict[str, str]) -> str:
    return f"struct_pack({', '.join(f'{quoted(name)} := {sql}' for name, sql in fields.items())})"


def item(at: Token, items: Value, index: Value, *, shown: bool) -> Value:
    """`items[index]`. Out of range it is a NULL that fails later steps: an ordinary one only if it is just `shown`."""
    if items.type.kind != "list" or index.type != t.INT:
        raise unsupported(at, f"`{items.type}[{index.type}]`")
    found = f"({items.sql})[{index.sql} + ({index.sql} >= 0)::INT]"
    outside = f"{index.sql} NOT BETWEEN -len({items.sql}) AND len({items.sql}) - 1"
    return Value(found if shown else refuse_if(outside, OUT_OF_RANGE, found), items.type.item)


def sliced(at: Token, items: Value, start: Value, stop: Value) -> Value:
    if items.type.kind != "list" or (start.type, stop.type) != (t.INT, t.INT):
        raise unsupported(at, f"`{items.type}[{start.type}..{stop.type}]`")
    first, last = (
        f"CASE WHEN {end.sql} < 0 THEN greatest(len({items.sql}) + {end.sql}, 0) ELSE {end.sql} END"
        for end in (start, stop)
    )
    return Value(f"list_slice({items.sql}, {first} + 1, {last})", items.type)
