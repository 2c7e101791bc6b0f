"""What a graph's file holds.

"tag idiom"        vid, "idiom.pinyin", ...                  a table for each tag
vertices           vid, vertex                               each vertex whole: vid, tags, "idiom.pinyin", ...
"edge with_pinyin" id, type, src, dst, rank, "position:int"  a table for each edge type, all with the same columns
catalog            version, json                             the Catalog below
"""

from dataclasses import dataclass

LAYOUT_VERSION = 1

Properties = dict[str, str]  # the schema's type for each name


@dataclass(frozen=True)
class Catalog:
    tags: dict[str, Properties]
    edges: dict[str, Properties]
    ends: dict[str, dict[str, list[str]]]  # ends[edge type]["src" or "dst"]: the tags that every such end has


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
