import csv
import io

from graphstore import QueryError
from graphstore.printing import csv_text, error_text, table_text, value_text


def test_a_table_lines_up_chinese_and_shows_control_characters():
    vertex = {"vid": "惊", "tags": {"character": {}}}
    assert table_text(["字", "v"], [[vertex, None], ["\x1b[2J\n", [1.0, True]]]).splitlines() == [
        "+---------------------+-------------+",
        "| 字                  | v           |",
        "+---------------------+-------------+",
        '| ("惊" :character{}) | __NULL__    |',
        '| "\\x1b[2J\\n"         | [1.0, true] |',
        "+---------------------+-------------+",
    ]


def test_a_map_that_looks_like_a_vertex_is_a_map():
    assert value_text({"vid": 1, "tags": 2}) == "{vid: 1, tags: 2}"


def test_csv_holds_no_formula():
    text = csv_text(["-(1)", "b"], [["=1+1", -1], [" @x", None], ["a,\n", "＝1"]])
    assert list(csv.reader(io.StringIO(text))) == [["'-(1)", "b"], ["'=1+1", "-1"], ["' @x", ""], ["a,\n", "'＝1"]]


def test_the_caret_allows_for_wide_characters():
    lines = error_text(QueryError("Wrong", line=2, column=13), 'MATCH (x)\nRETURN "惊", y').splitlines()
    assert lines == ["Wrong (line 2, column 13)", '  RETURN "惊", y', "               ^"]


def test_a_long_line_is_cut_around_the_caret():
    _, line, caret = error_text(QueryError("Wrong", line=1, column=501), "a" * 500 + "!" + "b" * 500).splitlines()
    assert len(line) < 120
    assert line.index("!") == caret.index("^")
