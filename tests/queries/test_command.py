import json

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from typer.testing import CliRunner

import etl
from graphstore.errors import InputError
from helper.cli import console
from helper.cli.app import app
from helper.knowledge.library import queries

CHARACTER = 'MATCH (c:character) WHERE id(c) == "惊" RETURN c'
TABLE = """\
+---------------------+
| c                   |
+---------------------+
| ("惊" :character{}) |
+---------------------+
"""

pytestmark = pytest.mark.usefixtures("bundled_home")


def query(*arguments, stdin=None):
    return CliRunner().invoke(app, ["query", *arguments], input=stdin)


def test_text_and_stdin():
    outputs = [query(CHARACTER), query("-", stdin=CHARACTER), query(stdin="\ufeff" + CHARACTER)]
    assert [output.stdout for output in outputs] == [TABLE] * 3
    assert outputs[0].stderr.startswith("Got 1 row (")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file(tmp_path, encoding):
    (file := tmp_path / "my query.ngql").write_bytes(f"# 一个字\r\n{CHARACTER};\r\n".encode(encoding))
    assert query(str(file)).stdout == TABLE


def test_json_and_csv():
    vertex = {"vid": "惊", "tags": {"character": {}}}
    assert json.loads(query(CHARACTER, "--json").stdout) == {"columns": ["c"], "rows": [[vertex]]}
    rows = query("spell", "--csv").stdout.splitlines()[:2]
    assert [row.split(",")[:3] for row in rows] == [["syllable", "initial", "final"], ["ai4", "", "ai"]]


def test_the_library():
    assert [line.split()[0] for line in query("--list").stdout.splitlines()] == list(queries())
    assert json.loads(query("--list", "--json").stdout)["queries"][0]["text"] == queries()["aabb"].text
    assert query("chain", "--show").stdout == queries()["chain"].text


def test_a_table_shortens_only_the_librarys_paths():
    assert "| 惊←惊世骇俗→jing1 |" in query("one-idiom").stdout
    assert (
        ")-[:ends_with@0{}]->(" in query('MATCH p = (x)-[:ends_with]->() WHERE id(x) == "惊世骇俗" RETURN p, 1').stdout
    )


def test_an_error_points_at_its_place():
    output = query("MATCH (x:idiom)\nRETURN y")
    assert (output.exit_code, output.stdout) == (2, "")
    assert output.stderr.splitlines()[1:] == ["  RETURN y", "         ^"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["chian"], "helper query chain"),
        (["my own.ngql"], "no file"),
        ([" ; "], "SHOW TAGS"),
        (["--csv", "--json"], "one of"),
    ],
)
def test_bad_input_says_what_to_type(arguments, advice):
    error = query(*arguments).exception
    assert isinstance(error, InputError)
    assert advice in str(error)


@pytest.fixture
def type_in(capsys, monkeypatch):
    def session(keys):
        monkeypatch.setattr(console, "create_output", lambda _: DummyOutput())
        with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
            pipe.send_text(keys + "\x04")
            console.Console(etl.open_store(), lambda space: etl.open_store(space=space), "table").run()
        return capsys.readouterr()

    return session


def test_the_console_takes_several_lines_and_outlives_an_error(type_in):
    output = type_in('RETURN y\rMATCH (c:character) \\\rWHERE id(c) == "惊"\rRETURN c\rLIMIT 1;\r')
    assert output.out == TABLE
    assert "Invalid label identifiers: y" in output.err
    assert "+LIMIT 1;" in (etl.files.paths.home() / "console-history").read_text(encoding="utf-8")


def test_the_console_runs_and_edits_the_library(type_in):
    out = type_in(":run spell\r:edit spell\r DESC;\r").out
    assert [line.split('"')[1] for line in out.splitlines() if '"' in line] == "ai4 jing1 yu2 yu2 jing1 ai4".split()


def test_the_console_remembers_use(type_in, small_helper):
    count = small_helper.store.details()["counts"]["idiom"]
    assert f"| {count} " in type_in("USE small\rMATCH (x:idiom) RETURN count(x)\r").out


@pytest.fixture(scope="module")
def completer(bundled_home):
    with etl.open_store() as store:
        return console.NameCompleter.of(store)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("opt", ["OPTIONAL"]),
        ("MATCH (x:cha", ["character", "character_pinyin"]),
        ("MATCH (x)-[e:with_p", ["with_pinyin", "with_pinyin_part"]),
        ("MATCH (x:idiom{", ["frequency", "pinyin"]),
        ("RETURN x.idiom.", ["frequency", "pinyin"]),
        ("RETURN e.p", ["part_type", "pinyin_part", "position"]),
        ("RETURN properties(p).ton", ["tone"]),
        ('GO FROM "惊" OVER b', ["begins"]),
        ("DESCRIBE TAG i", ["idiom"]),
        (":run ch", ["chain"]),
        ('RETURN "ma', []),
        ("# ma", []),
        ("RETURN 1 # ma", []),
    ],
)
def test_completion(completer, typed, offered):
    assert [each.text for each in completer.get_completions(Document(typed), CompleteEvent())] == offered


def test_piped_text_that_is_not_utf_8_is_refused(cli):
    ran = cli("helper query -", stdin=CHARACTER.encode("gbk").decode(errors="replace"))
    assert (ran.code, "not UTF-8" in ran.err) == (2, True)


def test_a_terminal_adds_the_cure(cli):
    assert cli("helper query", "SHOW HOSTS").err.endswith("\nName a server with --nebula (`etl up` starts one).\n")


def test_a_line_may_end_in_a_backslash_and_a_slip_gets_a_hint(cli, bundled_home, tmp_path):
    file = tmp_path / "mine.ngql"
    file.write_bytes(b'MATCH (p:character_pinyin) \\\r\nWHERE id(p) == "jing1" \\\r\nRETURN p.tone')
    ran = cli("helper query --json", file)
    assert (ran.json["rows"], "p.character_pinyin.tone" in ran.err) == ([[None]], True)


def test_a_library_query_takes_parameters(cli, bundled_home):
    assert '"风调雨顺"' in cli("helper query neighbourhood --show --set word=风调雨顺").out
    assert "--set word=" in cli("helper query --list").out
    assert cli('helper query "SHOW TAGS" --set word=风').code == 2
