import pytest

from etl.chinese.syllables import SOUNDS
from helper import InputError
from helper.clues.hints import plain_hint
from helper.rules.games import HANDLE
from helper.rules.notation import parse_game, parse_word, write_game
from helper.rules.turns import Hint

PINYIN = HANDLE["pinyin"]
TURN = "爱憎分明 0000 -000 1001 1102"
WON = "惊世骇俗 2222 2222 2222 2222"
SLIPPED = ["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0020"]


def words(found):
    return [one.word for one in found]


@pytest.mark.parametrize(
    "texts",
    [
        [TURN, "hint 世", WON],
        f"{TURN} hint 世 {WON}",
        f"{TURN}\nHint: 世\n惊世骇俗 win",
        f"{TURN} 提示世 惊世骇俗猜中",
        [f"{TURN} 提示：世", "惊世骇俗 猜中了。"],
        f"{TURN} hint 世 惊2222 世2222 骇2222 俗2222",
    ],
)
def test_a_hint_stands_among_the_turns(texts):
    assert write_game(*parse_game(PINYIN, texts)) == [TURN, "hint 世", WON]


@pytest.mark.parametrize("guess", ["提示一下", "温馨提示", "被你猜中", "猜中有奖"])
def test_a_guess_may_hold_the_notations_own_words(guess):
    turn = f"{guess} 0000 0000 0000 0000"
    assert write_game(*parse_game(PINYIN, turn)) == [turn]


@pytest.mark.parametrize(
    "text", ["爱憎分明。", "“爱憎分明”", "《爱憎分明》！", "爱憎分明？", "爱憎分明……", "爱憎，分明."]
)
def test_a_guess_alone_may_have_punctuation_around_it(text):
    assert parse_word(PINYIN, text).text == "爱憎分明"
    assert [turn.guess.text for turn in parse_game(PINYIN, [TURN, text], marks_optional=True)[0]] == ["爱憎分明"] * 2


def test_no_way_to_give_a_hint_drops_it(small_helper):
    parsed = small_helper.evidence(TURN)
    assert words(small_helper.candidates(parsed, "愚")) == words(small_helper.candidates([TURN, "hint 愚"]))
    assert words(small_helper.candidates(parsed, "愚")) == words(small_helper.suggest(parsed, "愚"))[:1] == ["惊愚骇俗"]
    assert not small_helper.candidates(small_helper.evidence(TURN, "世"), "愚")
    assert len(small_helper.candidates(parsed)) == 2


def test_mending_keeps_the_hint_in_its_place(small_helper):
    doubt = small_helper.report([SLIPPED[0], "hint dé", SLIPPED[1]]).doubts[0]
    assert (doubt.turn, doubt.mended) == (1, [SLIPPED[0], "hint de2", "首当其冲 0000 1101 0110 0022"])


def test_review_rates_each_guess_by_what_was_known_then(small_helper, cli):
    def rows(*game, hint=None):
        return small_helper.review("惊世骇俗", game, hint).guesses

    first, last = rows("爱憎分明", "hint 世", "惊世骇俗")
    assert first == rows("爱憎分明", "惊世骇俗")[0]
    assert (first.after, last.before, last.hint) == (2, 1, "世")
    assert rows("hint 世", "爱憎分明", "惊世骇俗")[0].before == len(small_helper.candidates(hint="世"))
    assert rows("爱憎分明", "惊世骇俗", hint="世") == [first, last]
    assert "only for the last" in small_helper.review("惊世骇俗", ["爱憎分明", "惊世骇俗"], "世").notices[0]
    split = cli(f"helper review --json --space small 惊世骇俗 {TURN} 提示 世 shì 惊世骇俗 猜中").json
    assert [(row["before"], row["hint"]) for row in split["guesses"]] == [(first.before, None), (1, "世 shi4")]


@pytest.mark.parametrize("settings", [{"any_word": True}, {"strict": True}, {}])
def test_review_holds_a_guess_against_the_suggestion_with_the_same_settings(small_helper, settings):
    [best] = small_helper.suggest(count=1, **settings)
    row = small_helper.review("惊世骇俗", [best.word], **settings).guesses[0]
    assert (row.best, row.skill) == (best.word, 100)
    assert row.before == len(small_helper.candidates(strict="strict" in settings))


@pytest.mark.parametrize(
    ("mode", "shown", "meant"),
    [
        ("sogou", "j;1", "jing1"),
        ("sogou", "？ j ； 1", "jing1"),
        ("sogou", "惊 j;", "惊 jing"),
        ("sogou", "jing1", "jing1"),
        ("sogou", "lò", "lo4/luo4"),
        ("sogou", "ol4", "ai4"),
        ("sogou", "jv1", "jun1"),
        ("xiaohe", "jv1", "ju1/jun1"),
        ("xiaohe", "d4", "ai4"),
        ("xiaohe", "uì", "shi4"),
        ("zhuyin", "ㄐ ㄧ ㄥ ˉ", "jing1"),
        ("pinyin", "jǖ", "ju1"),
        ("pinyin", "惊（jīng）。", "惊 jing1"),
        ("pinyin", "ju1/jun1", "ju1/jun1"),
    ],
)
def test_a_hint_is_typed_as_the_game_shows_it(mode, shown, meant):
    assert plain_hint(HANDLE[mode], Hint(shown)).text == meant


@pytest.mark.parametrize("mode", HANDLE)
def test_every_syllable_can_be_typed_as_it_is_shown(mode):
    game = HANDLE[mode]
    for sound in SOUNDS:
        shown = "".join(layer.tile(f"{sound}2")[slot] for layer, slot in game.groups[1:])
        assert f"{sound}2" in plain_hint(game, Hint(shown)).text.split("/")


@pytest.mark.parametrize("hint", ["hint", "hint j;1", "hint de2/bu4", "hint 得 失"])
def test_a_bad_hint_among_the_turns(small_helper, hint):
    with pytest.raises(InputError, match="not one syllable"):
        small_helper.candidates([TURN, hint])


@pytest.mark.parametrize(("keys", "syllables"), [("yv2", ["yu2", "yun2"]), ("yv", ["yu", "yun"]), ("lo4", ["luo4"])])
def test_keys_that_stand_for_two_syllables_match_both(small_helper, keys, syllables):
    helper = small_helper.in_mode("xiaohe")
    fitting = [set(words(small_helper.candidates(hint=syllable))) for syllable in syllables]
    assert all(fitting)
    assert set(words(helper.report(hint=keys).candidates)) == set().union(*fitting)
    assert {row[0] for row in helper.query(helper.ngql(hint=keys)).rows} == set().union(*fitting)
    assert "contradict" in helper.report("风起云涌 2222 2222 2222 2222", "jv1").notices[0]
