import re
from random import Random

TURN = "爱憎分明 0000 -000 1001 1102"
SPELLING = ("count", "shared", "syllable", "character", "guess")


def by_kind(nudges):
    return {nudge.kind: nudge.text for nudge in nudges}


def test_nudges_grow_and_name_no_idiom(bundled_helper):
    nudges = [nudge for nudge in bundled_helper.nudges(TURN) if nudge.kind in SPELLING]
    assert [nudge.kind for nudge in nudges] == ["count", "shared", "syllable", "character"]
    assert nudges[0].text == "3 idioms fit."
    assert [len(re.findall("[一-龥]", nudge.text)) for nudge in nudges] == [0, 0, 0, 1]


def test_a_nudge_does_not_repeat_a_clue(bundled_helper):
    assert "first syllable has tone 1" in bundled_helper.nudges(TURN)[1].text
    tone_found = bundled_helper.nudges([TURN, "呼呼呼呼 ---- ---- ---- 2---"])
    assert "first syllable has tone 1" not in tone_found[1].text


def test_no_nudge_completes_the_idiom(bundled_helper):
    assert "character" not in by_kind(
        bundled_helper.nudges(f"惊世骇目 {bundled_helper.feedback('惊世骇目', '惊世骇俗')}")
    )


def test_when_little_is_likely_another_guess_comes_first(bundled_helper):
    steps = by_kind(bundled_helper.nudges("呼呼呼呼 0000 0000 0000 0000"))
    assert list(steps) == ["count", "guess"]
    assert re.search(r"another guess comes first\. One with the (initial|final) \w+, ", steps["guess"])


def test_only_what_is_probable_is_said_and_nothing_twice(small_helper):
    random, words, odds = Random(0), list(small_helper.vocabulary().readings()), []
    for answer in random.sample(words, 10):
        nudges = small_helper.nudges(f"呼呼呼呼 {small_helper.feedback('呼呼呼呼', answer)}")
        assert len({nudge.text for nudge in nudges}) == len(nudges)
        odds += [int(percent) for nudge in nudges for percent in re.findall(r"(\d+)% likely", nudge.text)]
    assert 80 <= min(odds) <= max(odds) <= 99
