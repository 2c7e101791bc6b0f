from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helper import InputError
from helper.rules.games import HANDLE, WORDLE
from helper.rules.notation import parse_turns, parse_word, write_turn

PINYIN = HANDLE["pinyin"]
TURN = "爱憎分明 0000 -000 1001 1102"


def rewritten(text, game=PINYIN):
    return [write_turn(turn) for turn in parse_turns(game, text)]


@pytest.mark.parametrize(
    "text",
    [
        TURN,
        "爱憎分明0000-00010011102",
        "爱憎分明，００００，－０００，１００１，１１０２。",
        "　爱憎分明　0000/_000/1001/1102",
        "爱憎分明：0000、？000、1001、1102",
        "爱憎分明 0000 ——000 1001 1102",
        "爱憎分明 xxxx -bBX yxxY yyxG",
        "爱憎分明 ⬜⬜⬜⬜ -⬛️⬛️⬛️ 🟧⬜⬜🟨 🟧🟧⬜🟩",
        "爱憎分明 0000 -000 1001 🟧🟧⬜🟦",
        "爱憎 分明 0 0 0 0 - 0 0 0 1 0 0 1 1 1 0 2",
        "爱0-11 憎0001 分0000 明0012",
        "爱0-11憎0001分0000明0012",
        "爱 0-11, 憎 0001, 分 0000, 明 0012",
    ],
)
def test_every_form_of_a_turn(text):
    assert rewritten(text) == [TURN]
    assert rewritten(f"{text} {text}") == [TURN, TURN]


@pytest.mark.parametrize(
    "reading",
    [
        "yi1 fan2 feng1 shun4",
        "yī fán fēng shùn",
        "ㄧ ㄈㄢˊ ㄈㄥ ㄕㄨㄣˋ",
        "yi1fan2feng1shun4",
        "(YI1,FAN2,FENG1,SHUN4)",
    ],
)
def test_a_reading_after_the_guess(reading):
    assert rewritten(f"一帆风顺 {reading} yxxx 0000 0000 0000") == ["一帆风顺 yi1 fan2 feng1 shun4 1000 0000 0000 0000"]


def test_u_with_a_colon_is_no_separator():
    assert parse_turns(PINYIN, "攻城掠地 gong1 cheng2 lu:e4 di4 " + "0" * 16)[0].guess.reading[2] == "lve4"


@pytest.mark.parametrize(
    "text", ["crane 00120", "CRANE xxygx", "crane00120", "crane ⬛⬛🟨🟩⬛", "crane⬜⬜🟦🟧⬜", "crane: 0 0 1 2 0"]
)
def test_wordle_turns(text):
    assert rewritten(f"{text} {text}", WORDLE) == ["crane 00120"] * 2


@pytest.mark.parametrize("game", [*HANDLE.values(), WORDLE])
def test_each_example_parses(game):
    assert rewritten(game.mode.example, game) == [game.mode.example]


@pytest.mark.parametrize(
    ("text", "problem", "pointer"),
    [
        ("爱憎分 0000 -000 1001 1102", "four characters, not 3", "^^^^^^"),
        ("爱憎分明了 0000 -000 1001 1102", "four characters, not 5", "^" * 10),
        ("爱憎分明 0000 000 1001 1102", "3 marks, not 4", " " * 14 + "^^^"),
        ("爱憎分明 0000 -000 1001", "needs 16 marks, not 12", " " * 9 + "^" * 14),
        ("爱憎分明", "needs 16 marks, not 0", "^" * 8),
        ("爱憎分明 0000 -000 1031 1102", "'3' is not a mark", " " * 21 + "^"),
        ("爱憎分明 o000 -000 1001 1102", "'o' is not a mark", " " * 9 + "^"),
        ("爱憎分明 0000 -000 1001 1102 0000", "in zhuyin mode", " " * 9 + "^" * 24),
        ("爱憎分明 ai4 zneg1 fen1 ming2 0000", "four syllables", " " * 13 + "^" * 5),
        ("爱0-11 憎001 分0000 明0012", "憎 needs 4 marks, not 3", " " * 9 + "^^^"),
        ("0000 爱憎分明", "begins with the four characters", "^^^^"),
        (f"{TURN} --jsno", "no such option", " " * 29 + "^" * 6),
    ],
)
def test_a_slip_is_pointed_at_with_an_example(text, problem, pointer):
    with pytest.raises(InputError) as raised:
        parse_turns(PINYIN, text)
    said, line, arrows, sample = str(raised.value).splitlines()
    assert problem in said
    assert (line, arrows, sample) == (f"  {text}", f"  {pointer}", f"Example: {TURN}")


@pytest.mark.parametrize(
    ("text", "problem"),
    [("cran 00120", "five letters"), ("crane 0012", "5 marks, not 4"), ("crane 0012z", "not a mark")],
)
def test_wordle_slips(text, problem):
    with pytest.raises(InputError, match=problem):
        parse_turns(WORDLE, text)


@given(st.lists(st.sampled_from([*'爱明012-gy ,é˙ㄅ*/"\n\x00🟩', "爱憎分明", "0000", "crane", "fen1"])).map("".join))
def test_any_text_parses_or_is_refused(text):
    for game in (PINYIN, HANDLE["zhuyin"], WORDLE):
        with suppress(InputError):
            assert len(parse_word(game, text).text) == game.length
        with suppress(InputError):
            assert rewritten(rewritten(text, game), game) == rewritten(text, game)
