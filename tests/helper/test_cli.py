import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

import etl
from etl.graph.kinds import IDIOMS
from etl.graph.tables import tables_of
from etl.lists import Entry
from graphstore import Graph

TURN = "爱憎分明 0000 -000 1001 1102"


@pytest.fixture(autouse=True)
def on_the_small_list(small_helper, monkeypatch):
    monkeypatch.setenv("HANDLE_NEBULA_SPACE", "small")


def fresh_process(*arguments, script="main()", **environment):
    command = [sys.executable, "-c", f"import sys; from helper.cli import main\n{script}", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment, check=False)


def test_candidates_shows_tiles_then_idioms_then_the_count(cli):
    ran = cli(f"helper candidates {TURN}")  # unquoted, though -000 looks like an option
    assert re.search(r"m \(ing\) \[2\].*明.*惊世骇俗  jīng shì hài sú.*惊愚骇俗.*2 candidates", ran.out, re.DOTALL)
    assert (ran.code, ran.err, "\x1b" in ran.out) == (0, "", False)


def test_the_chances_of_a_list_that_is_cut_add_up(cli, monkeypatch):
    monkeypatch.setattr("helper.cli.display.CANDIDATES_SHOWN", 1)
    printed = cli(f"helper candidates {TURN}").out
    shown, rest, none = map(float, re.findall(r"([\d.]+)%", printed))
    assert re.search(rf"--all lists \d+ more \({rest}%\)", printed)
    assert shown + rest + none == pytest.approx(100, abs=0.2)


def test_the_version(cli):
    assert cli("helper --version") == cli("etl --version") == (0, f"handle-helper {version('handle-helper')}\n", "")


def test_json(cli):
    report = cli(f"helper candidates --json '{TURN}'").json
    assert (report["count"], report["near_misses"]) == (2, [])
    assert report["candidates"][0]["pinyin"] == ["jing1", "shi4", "hai4", "su2"]
    assert cli(f"helper candidates --json --near '{TURN}'").json["near_misses"]
    assert cli(f"helper ngql --json {TURN}").json["ngql"] == cli(f"helper ngql {TURN}").out.strip()
    assert cli(f"helper suggest --json {TURN}").json["suggestions"][0]["word"] == "惊世骇俗"
    assert cli("helper review --json 惊世骇俗 爱憎分明").json["solved"] is False


def test_a_long_list_is_cut_unless_all_is_asked_for(cli):
    count = cli("helper candidates --json").json["count"]
    assert cli("helper candidates").out.count("%") == 20 + 2  # for the rest, and for none of these
    assert cli("helper candidates --all").out.count("%") == count + 1


def test_other_modes_show_their_own_symbols(cli):
    assert "ㄇ (ㄧ) ㄥ [2]" in cli("helper candidates --mode zhuyin 爱憎分明 0000 -000 1101 ---0 1102").out
    assert "jk1 ui4 hd4 su2" in cli("helper candidates --mode xiaohe 爱憎分明 0000 -000 1001 1102").out


def test_bad_input_exits_2_and_impossible_colours_do_not(cli):
    assert cli("helper candidates 爱憎分明 0000")[:2] == (2, "")
    assert cli(f"helper candidates {TURN} --mode cantonese").code == 2
    impossible = cli("helper candidates 爱憎分明 0000 -000 1001 0010")
    assert (impossible.code, "0 candidates" in impossible.out, "turn 1" in impossible.err) == (0, True, True)


def test_nudge_goes_as_far_as_asked(cli):
    assert cli(f"helper nudge {TURN}").out == "2 idioms fit.\n"
    assert len(cli(f"helper nudge --step 3 --json {TURN}").json["nudges"]) == 3
    assert "惊世" not in cli(f"helper nudge --step 9 {TURN}").out


def test_bench_takes_answers_and_plots(cli, tmp_path):
    (tmp_path / "answers.txt").write_text("惊世骇俗\n得不偿失\n画蛇添足\n", encoding="gbk")
    ran = cli("helper bench --json --opener 惊世骇俗 --answers", tmp_path / "answers.txt", "--plot", tmp_path / "b.svg")
    assert (ran.json["histogram"], ran.json["unlisted"]) == ({"1": 1, "2": 1}, ["画蛇添足"])
    assert "<svg" in (tmp_path / "b.svg").read_text()
    assert cli("helper bench --plot nowhere/b.png").code == 2


def test_play_keeps_its_turns_through_typos(cli):
    ran = cli(
        "helper play", stdin=f"{TURN}\n爱憎 00\nhint de9\nngql\n惊世骇俗 {'2' * 16}\nundo\nrestart\nundo\nquit\n{TURN}"
    )
    assert ran.err.count("Example") == 1
    assert re.findall(r"\d candidates|RETURN|Solved in 2|No turns", ran.out) == [
        *("2 candidates", "RETURN", "Solved in 2", "2 candidates", "No turns", "2 candidates")
    ]


def test_play_mends_a_slip_takes_win_and_reviews_the_game(cli):
    typed = "一言为定 0000 0001 1000 1121\n首当其冲 0000 1101 0110 0020\nmend\nreview\n得不偿失 win\nreview\n"
    ran = cli("helper play", stdin=typed)
    assert re.findall(r"\d candidates?|Possible initials|Solved in 3.", ran.out)[2:] == [
        *("0 candidates", "Possible initials", "1 candidate", "Possible initials", "Solved in 3!", "Solved in 3.")
    ]
    assert re.search("Check the colour of the fourth tone of guess 2.*Finish the game first", ran.err, re.DOTALL)


def test_play_without_spoilers_names_no_idiom_until_told(cli):
    typed = f"{TURN}\n\nnudge" + "\n" * 12 + "suggest\nall\nnear\n"
    hidden = cli("helper play --no-spoilers", stdin=typed)
    assert "The first character is 惊" in hidden.out
    assert "骇" not in hidden.out + hidden.err
    assert "惊世骇俗" in cli("helper play --no-spoilers", stdin=typed + "reveal").out


def test_undo_after_reveal_takes_back_the_turn_and_a_new_game_is_hidden_again(cli):
    after_undo = cli("helper play --no-spoilers", stdin=f"{TURN}\nreveal\nundo\n{TURN}\nrestart\n{TURN}").out
    _, same_game, new_game = after_undo.split("No turns yet.")
    assert ("惊世骇俗" in same_game, "惊世骇俗" in new_game) == (True, False)


def test_verify_passes_a_sound_graph_and_fails_a_damaged_one(cli, small_helper):
    assert cli("helper verify --json --games 5").json["ok"]
    tables = tables_of(IDIOMS, [Entry(word.text, word.reading) for word in small_helper.vocabulary().words()])
    tables["with_pinyin"] = tables["with_pinyin"][::2]
    with etl.open_store(space="damaged") as store:
        store.load(Graph(IDIOMS.schema(), tables, small_helper.store.details()))
    ran = cli("helper verify --space damaged --games 5")
    assert (ran.code, re.findall(r"\w+: FAILED", ran.out)) == (1, ["Counts: FAILED", "Games: FAILED"])


def test_the_locale_or_the_flag_chooses_the_language(cli):
    assert "列出最可能的成语" in fresh_process("--help", HANDLE_LANG="", LC_ALL="zh_CN.UTF-8").stdout
    assert "共 2 个候选" in cli(f"helper candidates {TURN} --lang zh").out


def test_colour_where_it_is_wanted():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": ""}
    assert "38;2;222;117;37ming" in fresh_process("candidates", TURN, **terminal).stdout
    assert "(ing)" in fresh_process("candidates", TURN, **terminal | {"NO_COLOR": "1"}).stdout


def test_candidates_imports_nothing_slow():
    script = "try: main()\nfinally: print({'pandas', 'pypinyin', 'fastapi', 'nebula3'} & set(sys.modules))"
    assert fresh_process("candidates", TURN, script=script).stdout.endswith("%\nset()\n")
