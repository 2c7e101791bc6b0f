"""Prints values and results as NebulaGraph's own tools do."""

from typing import Any

_VERTEX, _EDGE = {"vid", "tags"}, {"src", "dst", "type", "rank", "props"}
_PATH = {"path_str", "start_node", "edges", "nodes"}


def value_text(value: Any) -> str:
    """`("惊" :character{})` for a vertex, `"惊"` for a text, and so on."""
    match value:
        case None:
            return "__NULL__"
        case bool():
            return "true" if value else "false"
        case str():
            return f'"{value}"'
        case list():
            return f"[{', '.join(map(value_text, value))}]"
        case dict() if value.keys() == _VERTEX and _holds(value["tags"], dict):
            tags = "".join(f" :{tag}{_map_text(properties)}" for tag, properties in value["tags"].items())
            return f"({value_text(value['vid'])}{tags})"
        case dict() if value.keys() == _EDGE and isinstance(value["props"], dict):
            return f"({value_text(value['src'])})-{_edge_text(value)}->({value_text(value['dst'])})"
        case dict() if value.keys() == _PATH:
            return str(value["path_str"])
        case dict():
            return _map_text(value)
    return str(value)


def path_text(nodes: list[dict[str, Any]], edges: list[dict[str, Any]]) -> str:
    text = value_text(nodes[0])
    for near, edge, far in zip(nodes, edges, nodes[1:], strict=False):
        arrow = f"-{_edge_text(edge)}->" if edge["src"] == near["vid"] else f"<-{_edge_text(edge)}-"
        text += arrow + value_text(far)
    return text


def _holds(mapping: Any, kind: type) -> bool:
    return isinstance(mapping, dict) and all(isinstance(item, kind) for item in mapping.values())


def _edge_text(edge: dict[str, Any]) -> str:
    return f"[:{edge['type']}@{edge['rank']}{_map_text(edge['props'])}]"


def _map_text(entries: dict[str, Any]) -> str:
    return "{" + ", ".join(f"{key}: {value_text(value)}" for key, value in entries.items()) + "}"
