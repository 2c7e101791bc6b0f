"""Stage 6: DuckDB's values to the plain ones that NebulaGraph's client gives."""

from typing import Any

from graphstore.embedded.catalog import Catalog, edge_column, tag_column
from graphstore.embedded.compile import types as t
from graphstore.printing import path_text


def decode(rows: list[tuple[Any, ...]], types: list[t.Type], catalog: Catalog) -> list[list[Any]]:
    if all(kind in t.SCALARS for kind in types):
        return list(map(list, rows))
    return [[_plain(value, kind, catalog) for value, kind in zip(row, types, strict=True)] for row in rows]


def _plain(value: Any, kind: t.Type, catalog: Catalog) -> Any:
    if value is None:
        return None
    match kind.kind:
        case "vertex":
            tags = {
                tag: {name: value[tag_column(tag, name)] for name in sorted(catalog.tags[tag]) if value["key"] > 0}
                for tag in value["tags"]
            }
            return {"vid": value["vid"], "tags": tags}
        case "edge":
            kinds = catalog.edges[value["type"]] if value["id"] > 0 else {}
            properties = {name: value[edge_column(name, of)] for name, of in sorted(kinds.items())}
            return {key: value[key] for key in ("src", "dst", "type", "rank")} | {"props": properties}
        case "path":
            nodes = [_plain(node, t.VERTEX, catalog) for node in value["nodes"]]
            edges = [_plain(edge, t.EDGE, catalog) for edge in value["edges"]]
            return {"path_str": path_text(nodes, edges), "start_node": nodes[0], "edges": edges, "nodes": nodes}
        case "vertex properties":
            tags = _plain(value, t.VERTEX, catalog)["tags"]
            return {name: item for properties in tags.values() for name, item in properties.items()}
        case "edge properties":
            return _plain(value, t.EDGE, catalog)["props"]
        case "list" | "set":
            return [_plain(item, kind.item, catalog) for item in value]
        case "row" | "map":
            fields = [_plain(item, of, catalog) for item, of in zip(value.values(), kind.inside, strict=True)]
            return fields if kind.kind == "row" else dict(zip(kind.keys, fields, strict=False))
    return value
