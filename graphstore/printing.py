"""Prints values and results as NebulaGraph's own tools do."""

import csv
import io
import re
from typing import Any

from rich.cells import cell_len

from graphstore.errors import QueryError
from graphstore.language import tr
from graphstore.values import Result

_VERTEX, _EDGE = {"vid", "tags"}, {"src", "dst", "type", "rank", "props"}
_PATH = {"path_str", "start_node", "edges", "nodes"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_EXCERPT = 50  # characters shown on each side of an error


def table_text(result: Result) -> str:
    """The rows in a frame, as in NebulaGraph's console."""
    lines = [list(map(_visible, result.columns)), *([_visible(value_text(v)) for v in row] for row in result.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    rule = "+" + "".join("-" * (width + 2) + "+" for width in widths)
    head, *body = (
        "|" + "".join(f" {cell}{' ' * (width - cell_len(cell))} |" for cell, width in zip(line, widths, strict=True))
        for line in lines
    )
    return "\n".join([rule, head, rule, *body, rule])


def csv_text(result: Result) -> str:
    """NULL is an empty cell. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(value) for value in row] for row in [result.columns, *result.rows])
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


def _visible(text: str) -> str:
    """Control characters would break the frame, or command the terminal."""
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def _csv_cell(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if value is None else value_text(value)


def _holds(mapping: Any, kind: type) -> bool:
    return isinstance(mapping, dict) and all(isinstance(item, kind) for item in mapping.values())


def _edge_text(edge: dict[str, Any]) -> str:
    return f"[:{edge['type']}@{edge['rank']}{_map_text(edge['props'])}]"


def _map_text(entries: dict[str, Any]) -> str:
    return "{" + ", ".join(f"{key}: {value_text(value)}" for key, value in entries.items()) + "}"
