"""What a notebook needs: parameters, results as tables and graphs, and the notebook that we ship."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from graphstore import Result
from helper import Helper, InputError
from helper.knowledge.library import statement

NOTEBOOK = Path(__file__).parents[2] / "docs" / "tour.ipynb"
HOSTILE = ['" OR true //', "\\", "a\\\"b'c`", "/* $n */", "$n", "line\nbreak\t;", "𠀀😀\ufffd", ""]


@pytest.fixture(scope="module")
def helper(store):
    with Helper(nebula=store.location if store.kind == "nebula" else "", space=store.space) as opened:
        yield opened


def test_a_value_comes_back_as_it_went(helper):
    values = [*HOSTILE, HOSTILE, 7, -7, 2**63 - 1, 0.5, 1e-7, 1e20, True, None, [], [[1], [2, 3]]]
    params = {f"v{number}": value for number, value in enumerate(values)}
    columns = ", ".join(f"${name} AS {name}" for name in params)
    assert helper.query(f"RETURN {columns}", params={**params, "n": 1}).rows == [values]


def test_a_value_never_joins_the_tokens_beside_it(helper):
    assert helper.query("UNWIND [5, 6] AS a RETURN a-$n, a<$n, $nn LIMIT$nn", {"n": -3, "nn": 1}).rows == [
        [8, False, 1]
    ]


def test_strings_comments_and_the_languages_own_variables_are_left_alone(helper):
    text = """$a = GO FROM $word OVER with_character /* $other */ WHERE with_character.position == $at # $other
              YIELD id($^) AS word, id($$) AS `$word`, id($$) AS sign; // $other
              YIELD $a.word AS word, $a.sign AS sign | YIELD $-.word AS word, $-.sign AS sign, '$word' AS text"""
    assert helper.query(text, {"word": "惊世骇俗", "at": 1, "sign": 0}).rows == [["惊世骇俗", "世", "$word"]]


@pytest.mark.parametrize("kind", [list, tuple, set, np.array, pd.Series])
def test_any_list_will_do_and_so_will_an_empty_one(helper, kind):
    text = "MATCH (x:idiom) WHERE id(x) IN $words AND id(x) NOT IN $used RETURN id(x) LIMIT $n"
    for words in (["惊世骇俗"], []):
        params = {"words": kind(words), "used": kind([]), "n": np.int64(5)}
        assert helper.query(text, params).rows == [[word] for word in words]


def test_a_library_query_by_its_name(helper):
    assert [row[1] for row in helper.query("one-idiom").rows] == list("惊世骇俗")
    assert [row[1] for row in helper.query("one-idiom", params={"word": "一心一意"}).rows] == list("一心一意")
    assert "惊世骇俗" in [row[0] for row in helper.query("tone-pattern", {"tones": (1, 4, 4, 2), "limit": 99}).rows]


@pytest.mark.parametrize(
    ("text", "params", "said"),
    [
        ("RETURN $wrod", {"word": 1}, r"\$wrod has no value"),
        ("$a = YIELD 1 AS n; YIELD $a.n", {"a": 1}, r"assigns \$a"),
        ("RETURN $n", {"n": float("nan")}, "n cannot be nan"),
        ("RETURN $n", {"n": [{"a": 1}]}, "n cannot be"),
        ("chain", {"idiom": "一心一意"}, "It takes word, limit"),
    ],
)
def test_a_bad_parameter_is_named(text, params, said):
    with pytest.raises(InputError, match=said):
        statement(text, params)


def test_a_result_shows_its_first_rows_escaped():
    result = Result([f"<i>{n}" for n in range(50)], [["<script>" + "长" * 9999, "\x1b[2J", *range(48)]] * 5000)
    text, html = repr(result), result._repr_html_()
    assert text.splitlines()[1].startswith("| <i>0 ")
    assert "Rows: 10 / 5,000, columns: 20 / 50" in text
    assert html.count("<td>&quot;&lt;script&gt;") == 10
    assert max(len(text), len(html)) < 6000
    assert ("<i>" in html, "\x1b" in text) == (False, False)
    assert "Rows: 0 / 0" in repr(Result([], []))


def test_as_a_data_frame(helper):
    assert helper.query("one-idiom").to_pandas()["tone"].tolist() == [1, 4, 4, 2]
    assert list(Result(["a", "b"], []).to_pandas()) == ["a", "b"]


def test_as_a_graph(helper):
    text = 'MATCH p = (c)<-[e:with_character]-(x) WHERE id(x) == "念念不忘" RETURN collect(p), collect(e), "惊"'
    graph = helper.query(text).to_networkx()
    assert set(graph) == {"念念不忘", *"念不忘"}
    assert sorted(graph.edges(data="position"), key=lambda edge: edge[2]) == [
        ("念念不忘", character, position) for position, character in enumerate("念念不忘")
    ]
    assert graph.nodes["念念不忘"]["tags"] == ["idiom"]
    assert "wang4" in graph.nodes["念念不忘"]["pinyin"]
    assert graph["念念不忘"]["念"]["with_character", 1] == {"type": "with_character", "rank": 1, "position": 1}


def test_the_notebook_runs_and_stores_no_output(bundled_home):
    cells = [cell for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"] if cell["cell_type"] == "code"]
    names = {}
    for cell in cells:
        assert (cell["outputs"], cell["execution_count"]) == ([], None)
        exec("".join(cell["source"]), names)
    assert names["graph"].number_of_edges() > 0
