import re
from random import Random

import pytest

from etl.knowledge.written import written_entry
from graphstore.language import speaking
from helper.knowledge.nudges import nudges_towards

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
    assert "first syllable has tone 1" in by_kind(bundled_helper.nudges(TURN))["shared"]
    tone_found = bundled_helper.nudges([TURN, "呼呼呼呼 ---- ---- ---- 2---"])
    assert "first syllable has tone 1" not in by_kind(tone_found)["shared"]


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


@pytest.mark.parametrize(("language", "foreign"), [("en", "[一-龥]"), ("zh", "[a-z]")])
def test_meaning_comes_before_sound_and_in_the_readers_language(bundled_helper, language, foreign):
    turns = [f"{guess} {bundled_helper.feedback(guess, '一丝不苟')}" for guess in ("爱憎分明", "风调雨顺", "蛛丝马迹")]
    with speaking(language):
        steps = by_kind(bundled_helper.nudges(turns))
    assert list(steps)[:4] == ["count", "attitude", "topic", "meaning"]
    assert not re.search(foreign, steps["attitude"] + steps["topic"] + steps["meaning"])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nudges_towards_a_known_answer_keep_its_characters_secret(small_helper, language):
    for answer in Random(0).sample(small_helper.vocabulary().words(), 30):
        with speaking(language):
            steps = by_kind(nudges_towards(answer, small_helper.evidence()))
        assert list(steps)[-2:] == ["syllable", "character"]
        assert ("attitude" in steps) == bool(written_entry(answer.text))
        assert "%" not in "".join(steps.values())
        about = [steps.get(kind, "") for kind in ("attitude", "topic", "meaning", "book", "radical")]
        assert set(answer.text).isdisjoint("".join(about))


@pytest.mark.parametrize(
    ("answer", "guess", "last"),
    [
        ("惊世骇俗", "惊世骇目", "The character in fourth place has 9 strokes."),
        ("高高兴兴", "兴兴兴兴", "The character in first place has 10 strokes."),
        ("惊世骇俗", "俗骇世人", "The character in first place has 11 strokes."),
    ],
)
def test_the_last_nudge_never_supplies_the_last_character(small_helper, answer, guess, last):
    evidence = small_helper.evidence(f"{guess} {small_helper.feedback(guess, answer)}")
    assert nudges_towards(small_helper.word(answer), evidence)[-1].text == last
