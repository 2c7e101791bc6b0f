"""Tiles, as the companion sees them, become turns."""

import pytest

from helper.web.routes.seen import SeenBoard, played
from tests.web.seen import tile
from tests.web.serving import post, refusal


def read(mode, *tiles, hint=None):
    hint = hint and {"mode": mode, "tile": tile(hint)}
    return played(SeenBoard.model_validate({"mode": mode, "rows": [list(tiles)] if tiles else [], "hint": hint}))


def test_a_turn_carries_the_reading_that_was_shown(api):
    row = [tile("长 zh ang 3", "1111"), tile("治 zh i 4", "0101"), tile("久 j iu 3", "0000"), tile("安 an 1", "000")]
    reply = post(api, "seen", mode="pinyin", rows=[row])
    assert reply["turns"] == ["长治久安 zhang3 zhi4 jiu3 an1 1000 110- 1000 1100"]
    assert refusal(api.post("/api/seen", json={"mode": "pinyin", "rows": [row[:3]]}))["kind"] == "input"


def test_a_lone_symbol_stands_in_the_second_group():
    row = [
        tile("爱 ㄞ 4", "011"),
        tile("憎 ㄗ ㄥ 1", "0011"),
        tile("的 ㄉ ㄜ 0", "000-"),
        tile("明 ㄇ ㄧ ㄥ 2", "00102"),
    ]
    assert read("zhuyin", *row).turns == ["爱憎的明 ai4 zeng1 de0 ming2 0000 -000 1101 ---0 11-2"]


def test_the_character_tells_apart_sounds_with_the_same_keys():
    row = [tile(f"{character} j v 1", "0000") for character in "军居军居"]
    assert read("xiaohe", *row).turns[0].startswith("军居军居 jun1 ju1 jun1 ju1 ")


@pytest.mark.parametrize(
    ("mode", "shown", "marks"),
    [
        # The g of 嗯 takes the orange, which leaves that of 高 grey although the answer has one.
        ("pinyin", ["嗯 n g 4/0011", "高 g ao 1/0001", "世 sh i 4/1100", "俗 s u 2/2222"], "0012 --12 -002 1102"),
        ("zhuyin", ["嗯 4/01", "高 ㄍ ㄠ 1/0001", "世 ㄕ 4/110", "俗 ㄙ ㄨ 2/2222"], "0012 -0-2 -012 ---- 1102"),
    ],
)
def test_an_unknown_sound_takes_only_the_colours_that_depend_on_it(api, mode, shown, marks):
    seen = read(mode, *(tile(*text.split("/")) for text in shown))
    assert (seen.turns, len(seen.notices)) == ([f"嗯高世俗 en4 gao1 shi4 su2 {marks}"], 1)
    assert post(api, "board", mode=mode, turns=seen.turns)["rows"]


@pytest.mark.parametrize(
    ("mode", "shown", "hint"),
    [
        ("pinyin", "? l v 4", "lv4"),
        ("pinyin", "? d e 0", "de0"),
        ("zhuyin", "得 ㄉ ㄜ 2", "得 de2"),
        ("xiaohe", "军 j v 1", "军 jun1"),
        ("xiaohe", "? j v 1", "ju1/jun1"),
        ("pinyin", "? xyz 1", ""),
    ],
)
def test_hints(mode, shown, hint):
    seen = read(mode, hint=shown)
    assert (seen.hint, bool(seen.notices)) == (hint, not hint)
