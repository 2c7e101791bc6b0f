import pytest

from etl.chinese.characters import default_reading, simplified, variants
from etl.chinese.readings import pypinyin_reading
from etl.chinese.syllables import SOUNDS, parse_reading, parse_syllable, split, tone_marked, zhuyin
from etl.chinese.words import Word
from etl.graph.kinds import IDIOMS


@pytest.mark.parametrize(
    ("spellings", "syllable"),
    [
        ("de2 DE2 dé ㄉㄜˊ ｄｅ２", "de2"),
        ("lve4 lüe4 lu:e4 lue4 lüè ㄌㄩㄝˋ", "lve4"),
        ("yu2 yv2 yü2 yú ㄩˊ", "yu2"),
        ("de de0 de5 ˙ㄉㄜ ㄉㄜ˙", "de0"),
        ("shi1 ㄕ shī", "shi1"),
        ("zhāng zhɑ̄nɡ zha1ng", "zhang1"),
    ],
)
def test_every_spelling_gives_the_standard_one(spellings, syllable):
    assert {parse_syllable(spelling) for spelling in spellings.split()} == {syllable}


@pytest.mark.parametrize("text", ["", "2", "de7", "dé3", "2de", "xa1", "得", "de2de2"])
def test_what_is_no_syllable(text):
    assert parse_syllable(text) is None


def test_every_syllable_reads_back_from_its_marks_and_from_zhuyin():
    for sound in SOUNDS:
        assert parse_syllable(zhuyin(sound) + "ˇ") == f"{sound}3"
        assert [parse_syllable(tone_marked(sound + tone)) for tone in "01234"] == [sound + tone for tone in "01234"]


@pytest.mark.parametrize(
    ("syllable", "marked"), [("lve4", "lüè"), ("liu2", "liú"), ("gui4", "guì"), ("hao3", "hǎo"), ("zhou1", "zhōu")]
)
def test_the_mark_stands_on_the_right_vowel(syllable, marked):
    assert tone_marked(syllable) == marked


@pytest.mark.parametrize(
    ("syllable", "parts"), [("yu2", ("y", "v")), ("jun1", ("j", "vn")), ("tun1", ("t", "un")), ("ai4", ("", "ai"))]
)
def test_syllables_split_as_in_the_game(syllable, parts):
    assert split(syllable) == parts


@pytest.mark.parametrize(
    "text",
    [
        "jing1 shi4 hai4 su2",
        "jing1shi4hai4su2",
        "jīngshì-hàisú",
        "['jing1', 'shi4', 'hai4', 'su2']",
        "ㄐㄧㄥㄕˋㄏㄞˋㄙㄨˊ",
    ],
)
def test_readings_apart_or_run_together(text):
    assert parse_reading(text) == ("jing1", "shi4", "hai4", "su2")


@pytest.mark.parametrize("text", ["jing shi hai su", "jing1 shi4 hai4", "jing1 shi4 hai4 su2 su2", "a" * 500])
def test_what_is_no_reading(text):
    assert parse_reading(text) is None


@pytest.mark.parametrize(
    ("word", "reading"),
    [
        ("攻城掠地", "gong1 cheng2 lve4 di4"),
        ("助纣为虐", "zhu4 zhou4 wei2 nve4"),
        ("告老还乡", "gao4 lao3 huan2 xiang1"),
        ("嘘寒问暖", "xu1 han2 wen4 nuan3"),
        ("仓颉造字", "cang1 jie2 zao4 zi4"),
        ("颠乾倒坤", "dian1 qian2 dao3 kun1"),
        ("強顏歡笑", "qiang3 yan2 huan1 xiao4"),
        ("呼天搶地", "hu1 tian1 qiang1 di4"),
        ("榆木圪垯", "yu2 mu4 ge1 da0"),
        ("不计其数", "bu4 ji4 qi2 shu4"),
        ("一概而论", "yi1 gai4 er2 lun4"),
    ],
)
def test_readings_that_players_reported(bundled_helper, word, reading):
    assert bundled_helper.word(word).reading == tuple(reading.split())


def test_no_sandhi_though_pypinyin_applies_it():
    assert pypinyin_reading("一心一意") == ("yi1", "xin1", "yi1", "yi4")
    assert pypinyin_reading("不见不散") == ("bu4", "jian4", "bu4", "san4")


def test_a_repeated_character_is_scored_by_its_first_reading():
    word = Word("好善恶恶", ("hao3", "shan4", "wu4", "e4"))
    assert IDIOMS.as_shown(word, word).reading == ("hao3", "shan4", "wu4", "wu4")


def test_characters():
    assert (default_reading("长"), default_reading("長"), default_reading("为")) == ("chang2", "chang2", "wei4")
    assert simplified("強顏歡笑") == "强颜欢笑"
    assert {"采", "採"} <= set(variants("采"))
