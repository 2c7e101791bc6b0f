import json
import random

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from benchmarks.screenshots import UNSURE, WHOLE, WRONG, outcome
from graphstore.language import speaking
from helper.screenshot.reader import read_board
from tests.screenshot.boards import LIBERATION, PROPORTIONAL, SANS, Look, capture, draw, random_turn, saved

GAME = ["爱憎分明 0000 -000 1001 1102", "风起云涌 0120 0120 2021 1022", "装疯卖傻 1002 2012 0102 0212"]
PHONE, DESKTOP = (390, 844), (1280, 800)
LOOKS = {
    "phone": Look(3, page=PHONE),
    "dark desktop": Look(1, dark=True, page=DESKTOP, characters=SANS, letters=LIBERATION),
    "recompressed": Look(1.2, page=PHONE, quality=70),
    "dark recompressed": Look(1, dark=True, quality=80),
    "colour-blind": Look(1.5, colour_blind=True, quality=80),
    "dark colour-blind numbers": Look(2, dark=True, colour_blind=True, numbers=True),
    "small numbers": Look(1, numbers=True, letters=LIBERATION, quality=80),
    "proportional letters": Look(2, letters=PROPORTIONAL, characters=SANS),
    "small": Look(0.75),
    "large": Look(5),
}


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_a_board_is_read_whole(read, look):
    board = read(capture(GAME, look))
    assert (board.rules, board.turns, board.notices, board.readings) == ("web", GAME, [], [None] * 3)


def test_ten_rows_to_a_win(read, lexicon):
    chance = random.Random(2)
    turns = [*(random_turn(chance, list(lexicon), numbers=False) for _ in range(9)), "惊世骇俗 2222 2222 2222 2222"]
    assert read(capture(turns)).turns == turns


def test_the_row_being_typed_is_skipped(read):
    board = read(capture(GAME[:1], Look(page=PHONE), typing="惊世骇俗"))
    assert (board.turns, board.notices) == (GAME[:1], [])


@pytest.mark.parametrize(("numbers", "tones"), [(False, "2-20"), (True, "2120")])
def test_a_neutral_tone_has_a_mark_only_as_a_number(read, numbers, tones):
    turn = f"吊儿郎当 2000 2-00 2000 {tones}"
    board = read(capture([turn], Look(numbers=numbers), readings={"吊儿郎当": "diao4 er0 lang2 dang1"}))
    assert board.turns == [turn]


@pytest.mark.parametrize("numbers", [False, True])
@pytest.mark.parametrize(
    ("turn", "shown"),
    [
        ("长治久安 1000 110- 1000 1100", "zhang3 zhi4 jiu3 an1"),  # borrowed from the answer
        ("一帆风顺 0000 0100 0200 0100", "yi1 fan2 feng1 shun4"),  # the game's own mistake
        ("绿林好汉 0000 1000 2000 1000", "lv4 lin2 hao3 han4"),  # only the dots differ
        ("刚正不阿 0000 000- 1001 0120", "gang1 zheng4 bu4 a1"),
    ],
)
def test_another_reading_is_passed_on(lexicon, read, turn, shown, numbers):
    word, reading = turn[:4], tuple(shown.split())
    listed = {"绿林好汉": ("lu4", "lin2", "hao3", "han4"), "刚正不阿": ("gang1", "zheng4", "bu4", "e1")}
    image = capture([turn], Look(numbers=numbers), readings={word: shown})
    board = read_board(image, lambda: {word: listed.get(word) or lexicon.get(word)})
    assert (board.turns, board.readings) == ([turn], [reading])
    assert shown in board.notices[0]


@pytest.mark.parametrize("word", ["呼呼呼呼", "今天下雨", "惊世害俗"])
def test_a_guess_that_is_no_idiom_stays_as_typed(read, word):
    board = read(capture([f"{word} 0100 0102 2100 0120"]))
    assert board.turns == [f"{word} 0100 0102 2100 0120"]
    assert "not in the idiom list" in board.notices[0]


def test_traditional_characters_stay_as_typed(read):
    assert read(capture(["驚世駭俗 1000 1002 1000 0120"])).turns == ["驚世駭俗 1000 1002 1000 0120"]


def test_a_character_that_the_model_lacks_comes_from_the_list_with_a_notice(read):
    turn = "铓刃不顿 0000 0100 1000 0020"
    board = read_board(capture([turn]), lambda: {"铓刃不顿": ("mang2", "ren4", "bu4", "dun4")})
    assert board.turns == [turn]
    assert "铓 was hard to make out" in board.notices[0]


def test_a_rare_character_is_not_turned_into_the_common_one_that_the_game_reads_it_as(read):
    turn = "点手莋脚 0100 1100 0100 2010"
    assert read(capture([turn], readings={"点手莋脚": "dian3 shou3 hua2 jiao3"})).turns == [turn]


@pytest.mark.parametrize("dark", [False, True])
def test_what_hard_compression_takes_is_unsure_and_never_wrong(read, dark):
    board = read(capture(GAME, Look(0.65, dark=dark, quality=35)))
    assert outcome(board.turns, GAME) == UNSURE
    unsure_rows = [turn[:4] for turn in board.turns if "?" in turn]
    assert all(any(word in notice and "unsure of" in notice for notice in board.notices) for word in unsure_rows)


@pytest.mark.parametrize(
    ("box", "colour", "expected"),
    [
        ((100, 12, 172, 38), (247, 248, 249), "爱憎分明 0000 -?00 1?01 1?02"),  # the second tile's pinyin
        ((116, 41, 156, 80), (247, 248, 249), "爱憎分明 0?00 -000 1001 1102"),  # its character
        ((116, 58, 156, 62), (0, 0, 255), "爱憎分明 0?00 -000 1001 1102"),  # a pen's stroke through it
    ],
)
def test_what_is_painted_over_is_unsure(read, box, colour, expected):
    image = draw(GAME[:1])
    ImageDraw.Draw(image).rectangle([2 * at for at in box], colour)
    with speaking("zh"):
        board = read(saved(image))
    assert board.turns == [expected]
    assert "第 2 格" in board.notices[-1]


def test_a_crop_may_shave_the_tiles(read):
    image = draw(GAME[:2])
    assert read(saved(image.crop((22, 22, image.width - 22, image.height - 26)))).turns == GAME[:2]


@pytest.mark.parametrize(("top", "bottom", "kept"), [(90, 544, GAME[1:]), (0, 460, GAME[:2])])
def test_a_row_that_is_cut_through_is_left_out_with_a_notice(read, top, bottom, kept):
    board = read(saved(draw(GAME).crop((0, top, 720, bottom))))
    assert board.turns == kept
    assert "left out" in board.notices[0]


def test_a_row_that_is_still_turning_over_is_left_out_with_a_notice(read):
    image = draw(GAME[:2])
    ImageDraw.Draw(image).rectangle((364, 186, 720, 360), "white")
    board = read(saved(image))
    assert board.turns == GAME[:1]
    assert "left out" in board.notices[0]


def test_a_board_among_other_windows(read):
    desktop = Image.effect_noise((1600, 1000), 60).convert("RGB")
    for key in range(10):
        ImageDraw.Draw(desktop).rectangle((20 + 66 * key, 800, 79 + 66 * key, 859), (240, 240, 240))
    desktop.paste(draw(GAME[:2], Look(1, dark=True, page=(500, 600))), (1000, 150))
    assert read(saved(desktop)).turns == GAME[:2]


def turned(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.rotate(90, expand=True), 90, exif=exif)


SAVED_AS = {
    "palette": lambda image: saved(image.quantize(256)),
    "transparent margin": lambda image: saved(ImageOps.expand(image.convert("RGBA"), 30, (0, 0, 0, 0))),
    "CMYK": lambda image: saved(image.convert("CMYK"), 90),
    "turned by its EXIF": turned,
    "WebP": lambda image: saved(image, format="WEBP"),
    "paler, as a wide-gamut screen stores it": lambda image: saved(ImageEnhance.Color(image).enhance(0.7)),
    "dimmed": lambda image: saved(ImageEnhance.Brightness(image).enhance(0.95)),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved(read, save):
    assert read(save(draw(GAME[1:2]))).turns == GAME[1:2]


@pytest.mark.parametrize("name", ["screenshots", "screenshots-dense"])
def test_captures_of_the_game(read, shared, name):
    folder = shared / name
    cases = [json.loads(line) for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()][::5]
    assert [read((folder / case["file"]).read_bytes()).turns for case in cases] == [case["turns"] for case in cases]


def test_the_benchmark_counts_any_difference_but_a_question_mark_as_wrong():
    turns = ["爱憎分明 0000 -000 1001 1102", "爱憎分明 0000 -000 1001 110?", "爱憎分明 0000 -000 1001 1?00", "爱增分明"]
    assert [outcome([turn], turns[:1]) for turn in turns] == [WHOLE, UNSURE, WRONG, WRONG]
