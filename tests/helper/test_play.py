import re

import pytest

from helper import Helper, InputError, WordleHelper

TURN = "爱憎分明 0000 -000 1001 1102"


@pytest.fixture
def play(cli, small_helper):
    return lambda *lines, options="": cli(f"helper play --space small {options}", stdin="\n".join(lines))


def test_a_guess_after_a_win_begins_a_new_game_and_undo_brings_the_old_one_back(play):
    ran = play(TURN, "惊世骇俗 猜中", "一言为定 0000 0001 1000 1121", "undo", "得不偿失 win")
    assert re.findall(r"Solved in \d|\d candidates?", ran.out) == [
        *("2 candidates", "Solved in 2", "1 candidate", "Solved in 2", "Solved in 1")
    ]
    assert ran.err == ""


def test_a_hint_keeps_its_place_for_the_review_and_a_corrected_one_replaces_it(play):
    ran = play(TURN, "hint de2", "提示 shi4", "hint 世", "惊世骇俗 win", "review")
    assert re.findall(r"\d candidates?", ran.out) == ["2 candidates", "0 candidates", "1 candidate", "1 candidate"]
    assert "Hint before guess 2: shi4 世" in ran.out


def test_the_sounds_listed_are_those_of_the_likely_words_unless_that_would_spoil(play):
    assert "Possible initials: h j s sh y\n" in play(TURN).out
    assert "Possible initials: b c ch d g h j" in play(TURN, options="--no-spoilers").out


def test_meanings_are_shown_in_the_lists_and_after_a_win_and_explain_works(play, small_helper):
    meaning = small_helper.meanings(["惊世骇俗"])["惊世骇俗"]
    assert [play(TURN, *more).out.count(meaning) for more in ([], ["suggest"], ["惊世骇俗 win"])] == [1, 2, 2]
    assert meaning not in play(TURN, "explain", options="--no-spoilers").out
    assert "dé bù cháng shī" in play("explain 得不偿失").out
    assert "jīng shì hài sú" in play("惊世骇俗 win", "explain").out


def test_mend_takes_the_second_explanation_when_asked(play, small_helper):
    turns = [TURN, "脚踏实地 " + small_helper.feedback("脚踏实地 jiao3 ta1 shi2 di4", "惊世骇俗")]
    first, second = (play(*turns, command).out.rpartition("╭")[2] for command in ("mend", "mend 2"))
    assert ("t a (1)" in first, "t a [4]" in second) == (True, True)
    assert all("\n惊世骇俗" in board for board in (first, second))


def test_only_the_terminal_names_a_command_for_a_missing_answer(play, small_helper):
    turns = [f"{guess} {small_helper.feedback(guess, '画蛇添足')}" for guess in ("画龙点睛", "爱憎分明")]
    assert "`" not in small_helper.report(turns).notices[0]
    assert re.search("`etl load --game --space small`.*`etl load --add FILE --space small`", play(*turns).err)


def test_a_helper_speaks_its_own_language(small_helper):
    with Helper(space="small", lang="zh") as chinese:
        assert chinese.in_mode("sogou").nudges(TURN)[0].text.endswith("个成语符合。")
        assert "韵母" in chinese.ngql(TURN)
        assert chinese.under_rules("bot").lang == "zh"
    assert small_helper.nudges(TURN)[0].text == "2 idioms fit."
    for refused in (lambda: Helper("cantonese", lang="zh"), lambda: WordleHelper(lang="zh").on_list("1999")):
        with pytest.raises(InputError, match="可选"):
            refused()
    with pytest.raises(InputError, match="en, zh"):
        Helper(lang="fr")


def test_large_results_show_as_a_few_lines(small_helper):
    report = small_helper.report()
    assert f"{report.count} in all" in repr(report)
    assert max(len(repr(result)) for result in (report, report.likeliest, small_helper.candidates())) < 1000
