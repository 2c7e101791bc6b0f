"""Prints values and results as NebulaGraph's own tools do."""

import csv
import io
import re
from collections.abc import Iterator
from html import escape
from typing import Any

from rich.cells import cell_len

from graphstore.errors import QueryError
from graphstore.language import tr

Rows = list[list[Any]]

_VERTEX, _EDGE = {"vid", "tags"}, {"src", "dst", "type", "rank", "props"}
_PATH = {"path_str", "start_node", "edges", "nodes"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_EXCERPT = 50  # characters shown on each side of an error
_FIRST_ROWS, _MOST_COLUMNS, _WIDEST_CELL = 10, 20, 60


def table_text(columns: list[str], rows: Rows, *, short_paths: bool = False) -> str:
    """The rows in a frame, as in NebulaGraph's console."""
    written = brief_text if short_paths else value_text
    return _framed([columns, *(list(map(written, row)) for row in rows)])


def preview(columns: list[str], rows: Rows, *, html: bool = False) -> str:
    """The first rows, cut to a size that suits a notebook, and how many there are."""
    first = ([brief_text(value) for value in row[:_MOST_COLUMNS]] for row in rows[:_FIRST_ROWS])
    lines = [[_cut(cell) for cell in line] for line in (columns[:_MOST_COLUMNS], *first)]
    size = f"{len(lines) - 1} / {len(rows):,}", f"{len(lines[0])} / {len(columns)}"
    caption = tr("Rows: {}, columns: {}", "行：{}，列：{}").format(*size)
    if not html:
        return f"{_framed(lines)}\n{caption}"
    head = "".join(f"<th>{escape(name)}</th>" for name in lines[0])
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in line)}</tr>" for line in lines[1:])
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><p>{caption}</p>"


def _cut(cell: str) -> str:
    return cell if len(cell) <= _WIDEST_CELL else cell[: _WIDEST_CELL - 1] + "…"


def _framed(cells: list[list[str]]) -> str:
    lines = [list(map(_visible, line)) for line in cells]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    rule = "+" + "".join("-" * (width + 2) + "+" for width in widths)
    head, *body = (
        "|" + "".join(f" {cell}{' ' * (width - cell_len(cell))} |" for cell, width in zip(line, widths, strict=True))
        for line in lines
    )
    return "\n".join([rule, head, rule, *body, rule])


def csv_text(columns: list[str], rows: Rows) -> str:
    """NULL is an empty cell. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(value) for value in row] for row in [columns, *rows])
    return text.getvalue()


def error_text(error: QueryError, statement: str) -> str:
    """The message, the statement's line with a caret under the place, and any hints."""
    return "\n".join([_placed(error, statement), *hint_lines(error.hints)])


def hint_lines(hints: tuple[str, ...]) -> list[str]:
    return [tr("Hint: ", "提示：") + _visible(hint) for hint in hints]


def _placed(error: QueryError, statement: str) -> str:
    lines = statement.split("\n")
    if error.line is None or error.column is None or error.line > len(lines):
        return _visible(str(error))
    line, place = lines[error.line - 1].rstrip().replace("\t", " "), error.column - 1
    before = _visible("..." * (place > _EXCERPT) + line[max(place - _EXCERPT, 0) : place])
    after = _visible(line[place : place + _EXCERPT] + "..." * (len(line) > place + _EXCERPT))
    return f"{_visible(str(error))}\n  {before}{after}\n  {' ' * cell_len(before)}^"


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
        case dict() if _is_vertex(value):
            tags = "".join(f" :{tag}{_map_text(properties)}" for tag, properties in value["tags"].items())
            return f"({value_text(value['vid'])}{tags})"
        case dict() if _is_edge(value):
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


def brief_text(value: Any) -> str:
    """A path as its ids alone, such as 惊世骇俗→俗←相沿成俗, and several paths or edges as the first."""
    match value:
        case {"nodes": [start, *others], "edges": edges} if _is_path(value):
            steps = zip(edges, others, strict=True)
            return str(start["vid"]) + "".join(f"{'→' if e['dst'] == v['vid'] else '←'}{v['vid']}" for e, v in steps)
        case [dict(first), *others] if _is_path(first):
            return brief_text(first) + ", …" * bool(others)
        case [dict(first), _, *_] if _is_edge(first):
            return f"{first['src']}→{first['dst']}, …"
    return value_text(value)


def elements(value: Any) -> Iterator[dict[str, Any]]:
    """Every vertex and edge in a value, however deep in paths, lists and maps."""
    if isinstance(value, dict) and (_is_vertex(value) or _is_edge(value)):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from elements(item)


def _visible(text: str) -> str:
    """Control characters would break the frame, or command the terminal."""
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def _csv_cell(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if value is None else value_text(value)


def _is_vertex(value: dict[str, Any]) -> bool:
    tags = value.get("tags")
    return value.keys() == _VERTEX and isinstance(tags, dict) and all(isinstance(one, dict) for one in tags.values())


def _is_edge(value: dict[str, Any]) -> bool:
    return value.keys() == _EDGE and isinstance(value["props"], dict)


def _is_path(value: dict[str, Any]) -> bool:
    nodes, edges = value.get("nodes"), value.get("edges")
    vertices = [element for element in elements(nodes) if _is_vertex(element)]
    links = [element for element in elements(edges) if _is_edge(element)]
    return value.keys() == _PATH and (nodes, edges) == (vertices, links) and len(vertices) == len(links) + 1


def _edge_text(edge: dict[str, Any]) -> str:
    return f"[:{edge['type']}@{edge['rank']}{_map_text(edge['props'])}]"


def _map_text(entries: dict[str, Any]) -> str:
    return "{" + ", ".join(f"{key}: {value_text(value)}" for key, value in entries.items()) + "}"
