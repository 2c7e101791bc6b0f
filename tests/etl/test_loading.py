import csv
import json
import subprocess
import sys

import pytest

import etl
from etl.graph.contents import stored_words
from etl.graph.export import export_csv
from etl.graph.kinds import IDIOMS
from etl.lists import Entry, WordList
from etl.lists.files import read_list
from helper import Helper


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def loaded():
    with etl.open_store() as store:
        return {word.text: " ".join(word.reading) for word in stored_words(store, IDIOMS)}


def test_repeated_characters_keep_all_their_edges(store):
    edges = store.query(
        'MATCH (x:idiom)-[e:with_character|with_pinyin]->(v) WHERE id(x) == "念念不忘" '
        "RETURN type(e) AS t, rank(e) AS r, e.position, id(v) ORDER BY t, r"
    )
    assert [row[1:] for row in edges.rows] == [
        *([rank, rank, character] for rank, character in enumerate("念念不忘")),
        *([rank, rank, syllable] for rank, syllable in enumerate(["nian4", "nian4", "bu4", "wang4"])),
    ]


def test_a_given_reading_is_kept_and_frequencies_are_joined(cli, home, write):
    status = cli("etl load --json --idioms", write("a.txt", "一帆风顺 yi1 fan1 feng1 shun4\n高速公路\n短\n")).json
    assert loaded() == {"一帆风顺": "yi1 fan1 feng1 shun4", "高速公路": "gao1 su4 gong1 lu4"}
    assert [skip["line"] for skip in status.pop("skipped")] == [3]
    assert [file["understood"] for file in status.pop("files")] == ["words from 2 lines of text"]
    assert status.pop("replaced") == {}
    assert cli("etl status --json").json == status
    assert (status["source"], status["counts"]["with_pinyin"], status["format_version"]) == ("file", 8, 3)
    idiom, prose = Helper().candidates()
    assert (idiom.word, idiom.frequency > 100, prose.frequency > 0) == ("一帆风顺", True, True)


def test_a_load_ends_with_its_counts_and_its_skipped_lines(cli, home, write, words_only):
    ran = cli("etl load --idioms", write("a.txt", "惊世骇俗\n" + "[red]短\n" * 7))
    assert "with_character 4" in " ".join(ran.out.split())
    assert "Lines skipped: 7" in ran.err
    assert ran.err.count("[red]短") == 5


def test_the_tip_names_the_space_that_was_loaded(cli, home, monkeypatch, words_only):
    monkeypatch.setitem(vars(IDIOMS), "bundled", lambda: WordList({"惊世骇俗": Entry("惊世骇俗")}, "bundled"))
    assert "`etl load --game --space mine`" in cli("etl load --space mine").err


def test_a_dry_run_tells_all_and_changes_nothing(cli, home, write):
    path = write("a.txt", "成语大全\n画蛇添足 huà shé tiān\n" + "短\n" * 7 + "八仙过海，各显神通")
    ran = cli("etl load --dry-run --add", path)
    assert "'画蛇添足 huà shé tiān': not a reading of this word" in ran.err
    assert ran.err.index("八仙过海") < ran.err.index("成语大全") < ran.err.index("短")
    told = cli("etl load --dry-run --json --idioms", path).json
    assert (told["loaded"], told["files"][0]["words"], len(told["skipped"])) == (False, {"画蛇添足": None}, 9)
    assert not home.exists()


def test_an_export_loads_again_and_holds_no_formula(home, tmp_path, words_only):
    with etl.open_store() as store:
        etl.load(store, [{"word": "惊世骇俗", "explanation": "=1+1"}], add={"不可奈何": "bu4 ke3 mai4 he2"})
        export_csv(store, tmp_path)
    assert ",'=1+1," in (tmp_path / "meaning.csv").read_text("utf-8")
    assert read_list(tmp_path / "idiom.csv").entries["不可奈何"].reading[2] == "mai4"


def test_a_refused_list_leaves_the_graph_as_it_was(cli, home, write, words_only):
    cli("etl load --idioms", write("a.txt", "惊世骇俗"))
    assert cli("etl load --idioms", write("b.txt", "nothing here")).code == 2
    assert cli("etl load --add", write("b.txt", "nothing here")).code == 2
    assert list(loaded()) == ["惊世骇俗"]


def test_additions_go_on_the_loaded_list_and_are_remembered(cli, home, write, words_only):
    cli("etl load --idioms", write("a.txt", "一帆风顺\n惊世骇俗 jing1 shi4 hai2 su2"))
    cli("etl load --add", write("mine.txt", "一帆风顺 yī fān fēng shùn\n惊世骇俗\n花开富贵"))
    assert loaded() == {
        "一帆风顺": "yi1 fan1 feng1 shun4",
        "惊世骇俗": "jing1 shi4 hai2 su2",
        "花开富贵": "hua1 kai1 fu4 gui4",
    }
    cli("etl load --idioms", write("b.txt", "一帆风顺\n得不偿失"))
    assert loaded().keys() == {"一帆风顺", "惊世骇俗", "花开富贵", "得不偿失"}
    assert loaded()["一帆风顺"] == "yi1 fan1 feng1 shun4"
    assert json.loads((home / "additions.json").read_bytes())["format_version"] == 3
    cli("etl load --forget-added --idioms", write("b.txt", "一帆风顺"))
    assert loaded() == {"一帆风顺": "yi1 fan2 feng1 shun4"}


def test_damaged_additions_are_reported_not_dropped(cli, home, write):
    home.mkdir()
    (home / "additions.json").write_text("{")
    ran = cli("etl load --idioms", write("a.txt", "惊世骇俗"))
    assert (ran.code, "--forget-added" in ran.err) == (2, True)
    assert (home / "additions.json").read_text() == "{"


def test_game_takes_a_folder(cli, home, write, words_only):
    write("polyphones.json", "{}")
    folder = write("idioms.txt", "惊世骇俗").parent
    assert cli("etl load --json --game", folder).json["source"] == "game"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("etl load list.txt", "--idioms FILE"),
        ("etl load --game --idioms a", "Choose one"),
        ("etl load --bundled --game", "Choose one"),
        ("etl load --wordle --add a", "Wordle has one list"),
        ("etl load --rules bot --game", "the bot has its own"),
        ("etl load --rules chess", "Use one of: web, bot"),
        ("etl load --upgrade --add a", "type it alone"),
        ("etl load --partitions 3", "--nebula"),
        ("etl load --space ../up", "cannot name a space"),
        ("etl status --lang fr", "en or zh"),
    ],
)
def test_bad_options(cli, home, line, message):
    ran = cli(line)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_status_before_any_load(cli, home):
    assert cli("etl status --json").json["loaded"] is False
    assert "etl load" in cli("etl status").out


def test_export_writes_every_table(cli, small_helper, tmp_path):
    assert cli("etl export --space small", tmp_path / "out").code == 0
    tables = {path.stem: list(csv.DictReader(path.read_text("utf-8").splitlines())) for path in tmp_path.glob("out/*")}
    assert {name: len(rows) for name, rows in tables.items()} == small_helper.store.details()["counts"]
    assert {"src": "念念不忘", "dst": "念", "rank": "1", "position": "1"} in tables["with_character"]


def test_an_open_helper_notices_a_reload(play_only, write):
    with Helper() as helper:
        etl.load(helper.store, write("a.txt", "一帆风顺"))
        assert helper.word("一帆风顺").reading[1] == "fan2"
        with etl.open_store() as other:
            etl.load(other, write("a.txt", "一帆风顺 yi1 fan1 feng1 shun4"))
        assert helper.word("一帆风顺").reading[1] == "fan1"


def test_two_first_runs_at_once_both_answer(home):
    program = """
from etl.graph.kinds import IDIOMS
from etl.lists import Entry, WordList
from helper.cli import main
from helper.odds import packed_list

packed_list._unlisted = lambda words, weights: {}
vars(IDIOMS)["bundled"] = lambda: WordList({"惊世骇俗": Entry("惊世骇俗")}, "bundled")
main()
"""
    command = [sys.executable, "-c", program, "candidates", "爱憎分明 0000 -000 1001 1102"]
    runs = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") for _ in range(2)
    ]
    for run in runs:
        out, err = run.communicate(timeout=300)
        assert (run.returncode, "惊世骇俗" in out, "etl load --game" in err) == (0, True, True)
