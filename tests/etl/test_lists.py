import json
import re

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etl.chinese.readings import pypinyin_reading
from etl.chinese.syllables import tone_marked
from etl.files.reading import MAX_BYTES
from etl.lists import Entry, Loss
from etl.lists.alphabets import HANZI, LATIN
from etl.lists.bundled import listed
from etl.lists.files import read_list
from graphstore.errors import InputError

WORDS = ["惊世骇俗", "得不偿失", "颠乾倒坤"]
MARKED = ["jīng shì hài sú", "dé bù cháng shī", "diān qián dǎo kūn"]
READINGS = [("jing1", "shi4", "hai4", "su2"), ("de2", "bu4", "chang2", "shi1"), ("dian1", "qian2", "dao3", "kun1")]
PAIRS = list(zip(WORDS, MARKED, strict=True))
A, B, C = WORDS


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("list") / "list"

    def read(content, encoding="utf-8", **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_list(path, **options)

    return read


def lines(template):
    return "".join(template.format(word, reading, number) for number, (word, reading) in enumerate(PAIRS, 1))


def readings(found):
    return {word: entry.reading for word, entry in found.entries.items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_encodings_and_line_ends(read, encoding, line_end):
    assert list(read(line_end.join(WORDS), encoding).entries) == WORDS
    with_digits = line_end.join(" ".join([word, *reading]) for word, reading in zip(WORDS, READINGS, strict=True))
    assert list(readings(read(with_digits, encoding)).values()) == READINGS


@pytest.mark.parametrize(
    "saved",
    [
        lambda word: f"{word} {' '.join(map(tone_marked, pypinyin_reading(word)))}\n".encode("gb18030"),
        lambda word: f"{word}\n".encode() + b"\xe9\x97\n",
        lambda word: word.encode("utf-16-le"),
    ],
    ids=["GBK with tone marks", "UTF-8 with a broken byte", "UTF-16 with no BOM and no line end"],
)
def test_a_file_too_short_to_tell_its_encoding_is_read_rightly_or_refused(read, saved):
    for word in listed("idioms.txt")[::1000]:
        try:
            assert list(read(saved(word)).entries) == [word]
        except InputError as refusal:
            assert "as UTF-8" in str(refusal)


@pytest.mark.parametrize("encoding", ["utf-8", "big5"])
def test_traditional_words_are_simplified_but_keep_the_lists_spelling(read, encoding):
    assert list(read("驚世駭俗\n得不償失\n顛乾倒坤", encoding).entries) == WORDS


@pytest.mark.parametrize(("word", "encoding"), [("畫蛇添足", "big5"), ("画蛇添足", "gbk"), ("画蛇添足", "utf-16")])
def test_one_word_is_enough_to_tell_the_encoding(read, word, encoding):
    assert list(read(word, encoding).entries) == ["画蛇添足"]


def test_a_broken_byte_costs_only_its_word(read):
    found = read(f"{A}\n".encode() + "百闻不如一见\n".encode().replace("闻".encode(), b"\xe9\x97") + B.encode())
    assert (list(found.entries), [skip.line for skip in found.skipped]) == ([A, B], [2])
    assert "a broken byte in line 2" in found.understood


def test_big5_as_windows_writes_it(read):
    assert list(read("驚世駭俗\n得不償失\n持之以恒", "cp950").entries) == [A, B, "持之以恒"]


def test_tone_marks_in_gbk(read):
    words = listed("idioms.txt")[::150]
    text = "".join(f"{word} {' '.join(map(tone_marked, pypinyin_reading(word)))}\n" for word in words)
    assert readings(read(text, "gb18030")) == readings(read(text))


def test_radicals_are_their_characters(read):
    assert list(read("⼈⼭⼈海\n⼀帆⻛顺\n⾨当⼾对").entries) == ["人山人海", "一帆风顺", "门当户对"]


def test_a_word_with_a_reading_is_never_simplified(read):
    assert readings(read("驚世駭俗 jing1 shi4 hai4 su2")) == {"驚世駭俗": READINGS[0]}


@pytest.mark.parametrize(
    "text",
    [
        "常用成语\n" + lines("{}\n"),
        "# my idioms\n" + lines("{2}. {0}\n"),
        "編號,成語\n" + lines("{2},{0}\n"),
        lines('褒义成语;{0};"a note; with\na break"\n'),
        lines("  {0}\u3000\u200b\n"),
        lines("{0}：形容某种情形\n"),
        lines("{0}：因言行异常，使人震惊。\n"),
        lines("{0}，比喻顺利，毫无阻碍。\n"),
        lines("{0} 使世人震惊，骇人听闻\n"),
        lines("{0}——事情很顺利，毫无阻碍\n"),
        lines("{0}：很顺利，毫无阻碍；"),
        lines("{0}（出人意料）、"),
        lines("{0} 123\n"),
        lines("{0}\n{0}\n"),
        lines("{2}.{0} "),
        lines("（{2}）{0}"),
        lines("- **{0}**\n"),
        lines("【{0}】出自《三国演义》\n"),
        lines("成语：{0}\n近义词：一帆风顺、万事如意\n\n"),
        lines("动物 {0}\n"),
        "| 序号 | 成语 | 近义词 |\n|---|---|---|\n" + lines("| {2} | {0} | 一帆风顺 |\n"),
        "成语，近义词\n" + lines("{0}，一帆风顺\n"),
        "成语 近义词\n" + lines("{0} 一帆风顺\n"),
        f"一、{A}\n（二）{B}\n第三个：{C}",
        f"{A}，{B}\n{C}",
        f"{A},{B}\n{C}",
        f"{A},{B}\n{C}\n人无远虑,必有近忧",
        f"春天景色：\n{A}、{B}等\n{C}\n水能载舟，亦能覆舟",
        f"{A}、{B}、{C}。以上都是成语",
        f"常用成语,,\n{A},{B},{C}",
        f"第一组,第二组\n{A},{B}\n{C},",
        f"描写人物,{A},{B}\n描写景色,{C},破天荒",
        f"描写人物：{A}、{B} 春天景色：{C}",
        f"【人物外貌】{A} {B}\n【春】{C}",
        f"{A}、八仙过海，各显神通、百闻不如一见、{B}、{C}",
        f"破天荒、莫须有、{A}\n{B}\n{C}\n鞠躬尽瘁，死而后已\n顺风行驶，船上挂着满帆。",
        f"这是你要的成语：\n```csv\n成语,近义词\n{A},一帆风顺\n```\n还有：\n```json\n{json.dumps([B, C])}\n```",
        "---\nname: mine\n...\n" + "".join(f"{word}\ta b c d\t1\n" for word in WORDS),
        *(sign.join(WORDS) for sign in ("、", ",", "，", "；", " ", "\t", " -> ", "——", "/", " | ")),
        json.dumps(WORDS),
        json.dumps([[A, B], [C]]),
        json.dumps({"常用成语": WORDS}),
        json.dumps({"人物外貌": [A], "春天景色": {"上": [B, C]}}),
        json.dumps({"人物外貌": f"{A}、{B}", "春天景色": C}),
        json.dumps([{"name": "人物外貌", "words": [A, B]}, {"name": "乙", "words": [C]}]),
        json.dumps({word: ["一帆风顺"] for word in WORDS}),
        json.dumps({"word": WORDS, "synonym": ["一帆风顺"] * 3}),
        json.dumps({"columns": ["近义词", "成语"], "data": [["一帆风顺", word] for word in WORDS]}),
        json.dumps({"title": "我的成语", "idioms": [{"word": word} for word in WORDS]}),
    ],
)
def test_lists_of_words(read, text):
    assert readings(read(text)) == dict.fromkeys(WORDS, ())


@pytest.mark.parametrize(
    "text",
    [
        "成语\t拼音\t释义\n" + lines("{}\t{}\tan idiom\n"),
        "pinyin,word\n" + lines('"{1}","{0}"\n'),
        "我的词表,,\n近义词,成语,拼音\n" + lines("一帆风顺,{},{}\n"),
        "成语 拼音 近义词\n" + lines("{} {} 一帆风顺\n"),
        lines("一帆风顺,{},{}\n"),
        lines("{}（{}）：释义\n"),
        lines("{} {} 12\n"),
        lines("{} [{}] 使人震惊\n"),
        lines("{}，{}\n"),
        lines("{} {} "),
        lines("{2}. {1} {0}\n"),
        lines("{}\n{}\n"),
        lines("{1}\n{0}\n"),
        lines("{} 拼音：{} 释义：略\n"),
        lines("{}\n【拼音】{}\n【解释】顺风行驶，毫无阻碍。\n"),
        lines("{0}\n") + lines("{} {}\n"),
        "# CC-CEDICT\n" + lines("傳統寫法 {} [{}] /a, b/see 一帆風順|一帆风顺/\n"),
        "".join(f"{word},{reading.replace(' ', ',')}\n" for word, reading in PAIRS),
        "".join(f"{word} {reading.replace(' ', '')}\n" for word, reading in PAIRS),
        ",".join(f"{word},{reading}" for word, reading in PAIRS),
        json.dumps(dict(PAIRS)),
        json.dumps(PAIRS),
        "// 我的成语\n" + json.dumps(dict(PAIRS)),
        lines("#REF!,{},{}\n"),
        json.dumps([[word, reading.split()] for word, reading in PAIRS]),
        json.dumps({"word": dict(enumerate(WORDS)), "pinyin": dict(enumerate(MARKED))}),
        json.dumps({index: {"word": word, "pinyin": reading} for index, (word, reading) in enumerate(PAIRS)}),
        json.dumps([{"pinyin": reading.split(), "word": word, "note": None} for word, reading in PAIRS]),
        "\n".join(json.dumps({"word": word, "pinyin": reading}) for word, reading in PAIRS),
    ],
)
def test_lists_with_readings(read, text):
    found = read(text)
    assert (readings(found), found.doubted) == (dict(zip(WORDS, READINGS, strict=True)), [])


def test_a_workbook_with_two_sheets(tmp_path):
    book = openpyxl.Workbook()
    for row in (["我的成语"], [], ["序号", "近义词", "成语", "拼音"], [1, "一帆风顺", A, MARKED[0]]):
        book.active.append(row)
    book.create_sheet("其他").append([B, None, C])
    book.save(tmp_path / "list.xlsx")
    found = read_list(tmp_path / "list.xlsx")
    assert readings(found) == {A: READINGS[0], B: (), C: ()}
    assert "sheet 其他: columns 1, 3" in found.understood


def test_rows_of_two_may_hold_words_that_no_list_knows(read):
    assert list(read(f"{A}，花开富贵\n{B}，{C}").entries) == [A, "花开富贵", B, C]


def test_python_lists_and_dicts():
    assert list(read_list(word for word in WORDS).entries) == WORDS
    assert readings(read_list(dict(PAIRS))) == readings(read_list(PAIRS)) == dict(zip(WORDS, READINGS, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        f"成语,释义,出处,例句,近义词,反义词\n{A},使人震惊。,《某书》,无,骇人听闻、驚天動地,平淡无奇",
        f"{A}\n释义：使人震惊。\n出处：《某书》\n近义词：骇人听闻、惊天动地 反义词：平淡无奇",
        json.dumps(
            {
                A: {
                    "meaning": "使人震惊。",
                    "derivation": "《某书》",
                    "synonyms": ["骇人听闻", "惊天动地"],
                    "反义": "平淡无奇",
                }
            }
        ),
    ],
)
def test_notes_are_kept(read, text):
    related = {"synonyms": ("骇人听闻", "惊天动地"), "antonyms": ("平淡无奇",)}
    assert read(text).entries == {A: Entry(A, explanation="使人震惊。", origin="《某书》", **related)}


def test_the_summary_says_how_a_table_was_understood(read):
    assert read(f"成语,拼音,其他\n{A},{MARKED[0]},{B}\n破天荒,po4 tian1 huang1,{C}").understood == (
        f"column 成语, readings from 拼音; column 其他 not loaded (it holds {B})"
    )


def test_an_ambiguous_table_is_refused_until_a_column_is_chosen(read):
    text = f"甲,乙,丙\n{A},{B},这两个词的意思差得很远\n{C},一帆风顺,这两个词的意思也差得很远"
    with pytest.raises(InputError, match=r"Several columns .* --column"):
        read(text)
    assert list(read(text, column="甲").entries) == list(read(text, column=1).entries) == [A, C]
    assert list(read(text, column="all").entries) == list(read(text, column="1,2").entries) == [*WORDS, "一帆风顺"]
    with pytest.raises(InputError, match="Give --column one of these"):
        read(text, column="丁")


@pytest.mark.parametrize("given", ["huà shé tiān", "huà shé tiā zú", "hua4 she2 tian1 zhu2", "huà shé tiān zú le5"])
@pytest.mark.parametrize("template", ["画蛇添足 {}", "画蛇添足,{}", '[{{"word": "画蛇添足", "pinyin": "{}"}}]'])
def test_a_reading_that_is_not_the_words_costs_only_itself(read, template, given):
    found = read(template.format(given))
    assert (readings(found), [doubt.text for doubt in found.doubted]) == ({"画蛇添足": ()}, [f"画蛇添足 {given}"])


def test_readings_that_are_not_taken_are_never_passed_over(read):
    found = read(f"word,pinyin\n{A},jing shi hai su\n{B},see above\n{C},")
    assert readings(found) == dict.fromkeys(WORDS, ())
    assert "without tones not taken: 1" in found.understood
    assert [doubt.text for doubt in found.doubted] == [f"{B} see above"]


def test_decimal_commas_do_not_mix_with_points(read):
    with pytest.raises(InputError, match="plain number"):
        read(f"word;weight\n{A};2,5\n{B};1.200", weighted=True)


def test_any_tone_and_any_of_a_characters_sounds_will_do(read):
    assert readings(read("一帆风顺 yi4 fan2 feng1 shun\n长治久安 zhǎngzhìjiǔān")) == {
        "一帆风顺": ("yi4", "fan2", "feng1", "shun0"),
        "长治久安": ("zhang3", "zhi4", "jiu3", "an1"),
    }


def test_a_correction_may_be_any_four_real_syllables(read):
    found = read("不可奈何 bu4 ke3 mai4 he2\n画蛇添足 huà shé tiān", corrections=True)
    assert readings(found) == {"不可奈何": ("bu4", "ke3", "mai4", "he2"), "画蛇添足": ()}
    assert [doubt.reason[:5] for doubt in found.doubted] == ["taken", "not a"]


def test_readings_in_the_games_own_spelling_keep_its_mistakes(read):
    assert readings(read("不可奈何\tbu4 ke3 mai4 he2\n风起云涌\tfeng1 qi3 yvn2 yong3"))["不可奈何"][2] == "mai4"
    assert readings(read("不可奈何\tbu4 ke3 mai4 he2\n风起云涌\tfeng1 qi3 yun2 yong3"))["不可奈何"] == ()


def test_a_title_does_not_hide_a_table(read):
    with pytest.raises(InputError, match="Several columns"):
        read(f"我的词表\n{A},使人震惊，毫无阻碍,一帆风顺\n{B},使人震惊，毫无阻碍,万事如意")


def test_a_stray_quote_loses_no_line(read):
    assert list(read('惊世骇俗,"unclosed\n得不偿失,\n颠乾倒坤,').entries) == WORDS


def test_what_is_skipped_says_where_why_and_how_much_it_matters(read):
    found = read(f"成语大全\n{A}\n\n莫须有\n八仙过海，各显神通\n{A}\n{B} 很不划算，近于 因小失大")
    assert [(skip.line, skip.text, skip.reason, skip.loss) for skip in found.skipped] == [
        (1, "成语大全", "a title or header", Loss.POSSIBLE),
        (4, "莫须有", "not a word of four Chinese characters", Loss.NONE),
        (5, "八仙过海，各显神通", "not a word of four Chinese characters", Loss.LIKELY),
        (6, A, "already listed", Loss.NONE),
        (7, "很不划算，近于 因小失大", "part of the text beside a word", Loss.LIKELY),
    ]


PIECES = [
    B,
    C,
    "春天景色",
    "一二三四",
    "破天荒",
    "比喻顺利",
    "成语",
    "近义词",
    "八仙过海，各显神通",
    MARKED[1],
    "1.",
    "x" * 30,
]
SIGNS = ["\n", "\n", "\n", ",", "，", "、", "：", " ", "\t", "（", "）", "。", "\n# ", '"']


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(SIGNS)), max_size=12))
def test_every_run_of_four_is_loaded_or_accounted_for(read, pieces):
    text = "".join(piece + sign for piece, sign in pieces) + f"\n{A}"
    try:
        found = read(text)
    except InputError as refusal:
        assert re.search("--column|no usable", str(refusal))
        return
    told = " ".join([*map(str, found.entries.values()), *(skip.text for skip in found.skipped)])
    assert re.search("not loaded|kept as", found.understood) or all(run in told for run in HANZI.run.findall(text))


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        (f"{A} 3\n{B}\t0.5\n{C}", {A: 3, B: 0.5}),
        (f"1,{A},25%\n2,{B},1e-2", {A: 0.25, B: 0.01}),
        (f"成语;年份;权重\n{A};2020;2,5", {A: 2.5}),
        (f"{A} {MARKED[0]} 7", {A: 7}),
        (f"1 {A} 2 {B}", {}),
        (f"{A}\t2,5\n{B}\t1,5", {A: 2.5, B: 1.5}),
        (json.dumps({A: 3, B: 0}), {A: 3, B: 0}),
    ],
)
def test_weights(read, text, weights):
    assert read(text, weighted=True).weights == weights
    assert read(text).weights == {}


@pytest.mark.parametrize("weight", ["-1", "nan", "inf", "high"])
def test_a_bad_weight_is_refused(read, weight):
    with pytest.raises(InputError, match=f"Line 2 gives {A} the weight"):
        read(f"word,weight\n{A},{weight}", weighted=True)


@pytest.mark.parametrize(
    "text",
    [
        "CRANE\nslate\ncat\nThese are all of them.",
        "crane, slate",
        "words,count,notes\ncrane,1,a tall bird\nslate,2,stone",
        '{"crane": 1, "slate": 2}',
        '{"title": "My list", "words": ["crane", "slate"]}',
        '[{"word": "crane", "level": "first"}, {"word": "slate"}]',
    ],
)
def test_english_lists(read, text):
    assert list(read(text, alphabet=LATIN).entries) == ["crane", "slate"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no usable idiom"),
        (b"crane\nslate\n", "no usable idiom"),
        (b"[]", "no usable idiom"),
        (b"PK\x03\x04 a spreadsheet", "Save it as UTF-8"),
        (b"PK\x05\x06" + bytes(18), "nor an xlsx workbook"),
        ('["惊世骇俗", '.encode(), "begins like JSON"),
        pytest.param(b"[" * 100_000, "begins like JSON", id="endless"),
        pytest.param(b'{"a":' * 600 + '"惊世骇俗"'.encode() + b"}" * 600, "nested too deeply", id="deep"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read_list(tmp_path / "absent")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="over 32 MB"):
        read_list(tmp_path / "huge")


def test_lists_as_people_saved_them(shared):
    for name, expected in json.loads((shared / "lists" / "expected.json").read_bytes()).items():
        found = readings(read_list(shared / "lists" / name))
        read_as = {word: " ".join(reading or pypinyin_reading(word)) for word, reading in found.items()}
        assert {word: expected.get(word) and reading for word, reading in read_as.items()} == expected, name
