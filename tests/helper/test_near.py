from random import Random

import pytest

from benchmarks.odds import with_one_wrong_mark


def reasons(misses):
    return {miss.word: miss.reason for miss in misses}


def test_a_wrong_mark_is_named(bundled_helper):
    turns = ["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0020"]
    report = bundled_helper.report(turns)
    assert report.count == 0
    assert reasons(report.near_misses[:1]) == {"得不偿失": "fits if the fourth tone of guess 2 is cyan"}


def test_near_misses_are_the_likeliest_words_that_have_a_reason(bundled_helper):
    turns = ["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0020"]
    report = bundled_helper.report(turns)
    assert report.near_misses[0] == report.likeliest[0] == bundled_helper.near_misses(turns)[0]
    assert report.near_misses[0].probability == pytest.approx(0.975, abs=0.01)
    report = bundled_helper.report(turns[:1], near=True)
    assert report.near_misses == [likely for likely in report.likeliest if likely.reason] != []
    assert len(bundled_helper.near_misses(turns[:1], count=20)) == 20


def test_a_misread_answer_is_named(bundled_helper):
    answer = "敢作敢为 gan3 zuo4 gan3 wei4"
    turns = [f"{guess} {bundled_helper.feedback(guess, answer)}" for guess in ("爱憎分明", "惊世骇俗")]
    assert reasons(bundled_helper.near_misses(turns)[:5])["敢作敢为"] == "fits if 为 is read wèi"


def test_a_misread_guess_is_named(bundled_helper):
    marks = bundled_helper.feedback("敢作敢为 gan3 zuo4 gan3 wei4", "惊世骇俗")
    turns = ["爱憎分明 0000 -000 1001 1102", f"敢作敢为 {marks}"]
    assert reasons(bundled_helper.near_misses(turns)[:1]) == {"惊世骇俗": "fits if 为 in guess 2 is read wèi"}


def test_a_hint_can_show_a_misreading(bundled_helper):
    assert (
        reasons(bundled_helper.near_misses("敢作敢当 2220 222- 222- 222-", "wei4"))["敢作敢为"]
        == "fits if 为 is read wèi"
    )


def test_near_misses_are_never_candidates(bundled_helper):
    report = bundled_helper.report("一言为定 0000 0001 1000 1121", near=True)
    assert len(report.near_misses) == 10
    assert reasons(report.near_misses).keys().isdisjoint(candidate.word for candidate in report.candidates)


def test_an_answer_missing_from_the_list_is_said_to_be(small_helper):
    report = small_helper.report(
        [f"{guess} {small_helper.feedback(guess, '画蛇添足')}" for guess in ("画龙点睛", "爱憎分明")]
    )
    assert "may be missing" in report.notices[0]
    assert report.known[0] == "Position 1: has the character 画, the initial h, the final ua and tone 4"
    assert reasons(report.near_misses)["画蛇添足"] == "fits, but is not in the list"


@pytest.mark.parametrize("mode", ["pinyin", "zhuyin"])
def test_one_wrong_mark_in_three_turns_leaves_the_answer_on_offer(small_helper, mode):
    helper, random = small_helper.in_mode(mode), Random(0)
    words = list(helper.vocabulary().readings())
    for answer in random.sample(words, 8):
        turns = with_one_wrong_mark([f"{w} {helper.feedback(w, answer)}" for w in random.sample(words, 3)], random)
        assert answer in reasons(helper.near_misses(turns)[:3]), turns
