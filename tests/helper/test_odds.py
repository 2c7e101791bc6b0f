import pytest

import etl
from etl.lists.bundled import idiom_frequency, reserve_words
from helper import Helper
from helper.rules.notation import SeenTurn

TURN = "爱憎分明 0000 -000 1001 1102"
MISREAD = "脚踏实地 jiao3 ta1 shi2 di4"  # we read ta4
SLIPPED = ["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0020"]


def likely(report):
    return {found.word: found for found in report.likeliest}


def misread(helper, answer="惊世骇俗"):
    return f"脚踏实地 {helper.feedback(MISREAD, answer)}"


def reasons(report):
    return {found.word: found.reason for found in report.likeliest}


def test_one_ranked_list_leaves_room_for_none_of_these(bundled_helper):
    report = bundled_helper.report(TURN)
    chances = [found.probability for found in report.likeliest]
    assert chances == sorted(chances, reverse=True)
    assert 0 < report.none_of_these == pytest.approx(1 - sum(chances))
    assert {found.word for found in report.likeliest if not found.reason} == {c.word for c in report.candidates}
    assert any(found.reason for found in report.likeliest)
    assert report.near_misses == []


def test_a_clean_game_becomes_all_but_certain(bundled_helper):
    report = bundled_helper.report([TURN, f"一言为定 {bundled_helper.feedback('一言为定', '惊世骇俗')}"])
    assert 0.99 < report.likeliest[0].probability < 1


def test_a_reading_that_the_game_alone_has_is_a_misreading_and_can_be_mended(bundled_helper):
    turns = [TURN, misread(bundled_helper)]
    way = likely(bundled_helper.report(turns))["惊世骇俗"].explanations[0]
    assert way.reason == "fits if 踏 in guess 2 is read tā"
    assert way.mended == [TURN, f"{MISREAD} 0000 2010 0010 0111"]
    assert likely(bundled_helper.report(way.mended))["惊世骇俗"].reason is None


def test_a_word_of_the_reserve_is_offered_though_it_is_not_listed(bundled_helper):
    answer = max(reserve_words(), key=idiom_frequency)
    turns = [f"{guess} {bundled_helper.feedback(guess, answer)}" for guess in ("研经铸史", "爱憎分明", "首当其冲")]
    assert reasons(bundled_helper.report(turns))[answer] == "fits, but is not in the list"


def test_a_doubtful_mark_is_pointed_at_without_naming_an_idiom(bundled_helper):
    doubt = bundled_helper.report(SLIPPED).doubts[0]
    assert (doubt.turn, doubt.group, doubt.position) == (1, 3, 3)
    assert doubt.text.startswith("Check the colour of the fourth tone of guess 2")
    assert [found.word for found in bundled_helper.candidates(doubt.mended)] == ["得不偿失"]
    assert bundled_helper.report(TURN).doubts == []


def test_marks_that_were_read_are_doubted_less(bundled_helper):
    def doubt(marks_from):
        report = bundled_helper.report([SeenTurn(TURN, marks_from)])
        return sum(found.probability for found in report.likeliest if "grey" in (found.reason or ""))

    assert doubt("typed") > 5 * doubt("screenshot")


def test_a_given_reading_is_doubted_less(bundled_helper):
    turn = misread(bundled_helper)
    given = turn.replace("脚踏实地", "脚踏实地 jiao3 ta4 shi2 di4")
    assert "is read" in reasons(bundled_helper.report([TURN, turn]))["惊世骇俗"]
    assert "is read" not in reasons(bundled_helper.report([TURN, given]))["惊世骇俗"]


def test_a_seen_turn_keeps_its_reading(bundled_helper):
    seen = SeenTurn(misread(bundled_helper), "screenshot", tuple(MISREAD.split()[1:]))
    assert "惊世骇俗" in [found.word for found in bundled_helper.candidates([seen])]


def test_a_word_that_was_guessed_and_lost_is_out(bundled_helper):
    assert "惊世骇俗" not in likely(bundled_helper.report("惊世骇俗 2220 2222 2222 2222"))
    assert "惊世骇俗" in likely(bundled_helper.report("惊世骇俗 2222 2222 2222 2220"))


def test_strict_leaves_out_doubtful_words(bundled_helper):
    assert any(found.doubtful for found in bundled_helper.candidates(hint="不"))
    report = bundled_helper.report(hint="不", strict=True)
    assert report.count > 100
    assert not any(found.doubtful for found in (*report.candidates, *report.likeliest))


def test_the_sounds_still_possible_come_from_the_clues_alone(bundled_helper):
    possible = bundled_helper.report(TURN).possible
    assert {"z", "f", "m"}.isdisjoint(possible["initial"])
    assert (len(possible["initial"]), "ing" in possible["final"], "eng" in possible["final"]) == (20, True, False)


def test_unknown_marks_do_not_favour_an_unknown_word(bundled_helper):
    report = bundled_helper.report(["一心一意 2000 ---- ---- ----", "风调雨顺 1002 ---- ---- ----"])
    assert (report.likeliest[0].word, report.likeliest[0].probability > 0.96) == ("一帆风顺", True)
    once, twice = (bundled_helper.report(["一心一意 2000 ---- ---- ----"] * times) for times in (1, 2))
    assert 0.5 < twice.none_of_these / once.none_of_these < 2
    assert once.none_of_these < 0.05


def test_a_wrong_mark_is_not_blamed_on_a_reading_that_nobody_uses(bundled_helper):
    report = bundled_helper.report(["身不由己 0000 1100 0001 1201", "笔下生花 0000 1010 2000 2202"])
    assert reasons(report)["纸上谈兵"] == "fits if the third tone of guess 1 is cyan"
    assert report.likeliest[0].mended == report.doubts[0].mended
    assert report.doubts[0].mended == ["身不由己 0000 1100 0001 1221", "笔下生花 0000 1010 2000 2202"]


def test_true_colours_are_not_called_impossible(bundled_helper):
    report = bundled_helper.report(["海阔天空 0000 0000 0000 1110", "一帆风顺 0000 0000 0100 1101"])
    assert (report.notices, likely(report)["卧薪尝胆"].probability > 0.2) == ([], True)
    assert not any(found.rules for found in report.likeliest)
    # As we read it, the two fourth tones of this guess could not be grey and then orange.
    report = bundled_helper.report(misread(bundled_helper, "卧虎藏龙"))
    assert (report.count, report.notices) == (0, [])
    assert "踏 in guess 1" in report.doubts[0].text


def test_close_explanations_add_up_and_each_can_be_mended(bundled_helper):
    found = bundled_helper.report([TURN, misread(bundled_helper)]).likeliest[0]
    first, second, *_ = found.explanations
    assert found.reason.startswith(f"{first.reason}, or {second.reason.removeprefix('fits ')}")
    assert first.probability < first.probability + second.probability <= found.probability + 1e-9
    assert first.mended != second.mended
    assert all(bundled_helper.candidates(way.mended)[0].word == "惊世骇俗" for way in found.explanations)


def test_a_suggestion_has_the_chance_that_the_list_gives_it(bundled_helper):
    turns = ["身不由己 0000 1100 0001 1201", "hint shi4", "笔下生花 0000 1010 2000 2202"]  # the hint is wrong
    chances = {found.word: found.probability for found in bundled_helper.report(turns).likeliest}
    assert all(one.probability == chances.get(one.word, 0) for one in bundled_helper.suggest(turns))


def test_a_nudge_that_rests_on_a_slip_says_so(bundled_helper):
    def assumptions(turns):
        steps = [step for step in bundled_helper.nudges(turns) if step.kind not in ("count", "guess")]
        return {step.text.partition(" This assumes that ")[2] for step in steps}

    bot = bundled_helper.under_rules("bot")
    by_the_bot = [f"{guess} {bot.feedback(guess, '举重若轻')[:19]}" for guess in ("无拘无束", "虚怀若谷", "如虎添翼")]
    assert assumptions(SLIPPED) == {"a mark is wrong."}
    assert assumptions(by_the_bot) == {"these are the chat bot's colours."}
    assert assumptions(TURN) == {""}


def test_a_damaged_cache_is_only_a_missing_one(home, play_only, nothing_unlisted):
    with Helper() as helper:
        etl.load(helper.store, ["得不偿失", "惊世骇俗"])
        whole = helper.report(SLIPPED)
    [cache] = (home / "packed-lists").iterdir()
    for content in (cache.read_bytes(), cache.read_bytes()[:999], b""):
        cache.write_bytes(content)
        with Helper() as helper:
            assert helper.report(SLIPPED) == whole
