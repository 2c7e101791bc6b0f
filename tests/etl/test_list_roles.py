"""What each part of a file is taken for: words, names, weights or meanings."""

import json

import openpyxl
import pytest

from etl.lists.alphabets import HANZI, LATIN
from etl.lists.files import read_list
from etl.lists.roles import _ROLES
from graphstore.errors import InputError

A, B, C, NEW = "惊世骇俗", "得不偿失", "画蛇添足", "花开富贵"
X, Y = "耸人听闻", "因小失大"  # listed, but never among a file's words
SAID = "做了多余的事，反而坏事。"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("list") / "list"

    def read(content, **options):
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return read_list(path, **options)

    return read


def explanations(found):
    return {word: entry.explanation for word, entry in found.entries.items()}


def test_a_listed_idiom_is_never_a_name():
    assert not [name for name in _ROLES if HANZI.is_known(name)]


@pytest.mark.parametrize(
    "content",
    [
        f"第一单元\n{A}\n\n第十二课\n{B}",
        f"三年级上\n第1单元\n{A}\n語文園地\n第二單元\n{B}",
        f"Unit 1\n{A}\n第二部分：\n{B}",
        f"一、动物世界\n{A}\n二、人物品质\n{B}",
        f"一、动物世界\n1. {A}\n二、人物品质（共1个）\n2. {B}",
        f"【动物世界】\n{A}\n**人物品质**\n- {B}",
        f"第一课 春天来了\n{A}\n第2课 小小蝌蚪\n{B}",
        f"春天景色：{A}；夏天景色：{B}",
        f"成语接龙：{A}→{B}",
        f"{A}【高考必备】\n{B} ×得不尝失",
        f"- idiom: {A}\n  tags: [高考必备]\n- idiom: {B}",
        f"## 动物世界\n### 1. {A}\n- 释义：甲\n### 2. {B}\n- 近义词：{Y}",
        {"title": "五颜六色", "list": [A, B]},
        {"name": [A, B], "near": [X, Y]},
        f"第一单元 {A}\n第二单元：{B}",
        f"第一单元,{A}\n第二单元,{B}",
        f"成语,释义\n第一单元,\n{A},甲\n第二单元,\n{B},乙",
        f"成语,相关成语,形近成语\n{A},{X},{Y}\n{B},{Y},{X}",
        f"易混成语,成语\n{X},{A}\n{Y},{B}",
        f"成语（近义）,成语（必填）\n{X},{A}\n{Y},{B}",
        f"错误写法,正确写法\n惊世害俗,{A}\n得不尝失,{B}",
        f"成语,答案\n惊世_俗,{A}\n得不_失,{B}",
        f"成语,答案\n{A},{X}\n{B},{Y}",
        f"成语 易混成语\n{A} {X}\n{B} {Y}",
        f"成语,{A},{B}\n近义词,{X},{Y}",
        f"{A} 高考必备\n{B} 日常用语",
        f"惊世害俗→{A}\n得不尝失→{B}",
        f"{A} #高考必备 #日常用语\n{B}",
        f"{A}\n标签：高考必备\n常见错写：惊世害俗\n{B}\n易混成语：{Y}",
        f"{A}\n近义词：\n{X}、{Y}\n{B}",
        f"成语：{A}\n同类词语：{X}\n成语：{B}\n同类词语：{Y}",
        f"#separator:tab\n#html:true\n#tags column:3\n<b>{A}</b>\t{SAID}<br>\t高考必备\n{B}\t{SAID}\t日常用语",
        f"#,成语,近义词\n1,{A},{X}\n2,{B},{Y}",
        f"sep=;\n成语;近义词\n{A};{X}\n{B};{Y}",
        f"好的，如下：\n\n| 成语 | 近义词 |\n|:-|:-|\n| **{A}** | {X} |\n\n"
        f"还有：\n\n| 反义词 | 成语 |\n|-|-|\n| {Y} | {B} |",
        f"好的，下面是两个成语：\n\n1. **{A}**：使人震惊。\n   - **近义词**：{X}\n2. **{B}** - 不划算。\n\n希望有用！",
        [{"name": A, "tags": ["高考必备"], "similar_to": [X]}, {"name": B, "tags": [], "similar_to": [Y]}],
        [{"idiom": word, "wrong_answer": X, "related_words": [Y]} for word in (A, B)],
        [{"question": "哪个对？", "options": [word, X, Y], "answer": word} for word in (A, B)],
        [{"cy": A, "mistakes": ["惊世害俗"]}, {"cy": B, "mistakes": ["得不尝失"]}],
        [{"word": A, "more": {"near": [X]}}, {"word": B}],
        {"idioms": [A, B], "misspelt": ["惊世害俗"], "count": 2},
        {"code": 0, "data": {"total": 2, "list": [{"title": A, "label": "高考必备"}, {"title": B, "label": ""}]}},
        {"第一单元": [A], "第二单元": [{"word": B, "near": X}]},
        {A: {"tags": ["高考必备"], "near": [X]}, B: {}},
    ],
)
def test_only_the_words_are_loaded(read, content):
    assert list(read(content).entries) == [A, B]


@pytest.mark.parametrize(
    "content",
    [
        f"{A}\n{NEW}",
        f"一、{A}\n二、{NEW}",
        f"【{A}】使人震惊\n【{NEW}】",
        f"{A}：使人震惊\n{NEW}：吉祥，美满",
        f"成语：{A}\n成语：{NEW}",
        [{"name": A}, {"name": NEW}],
        {A: None, NEW: None},
    ],
)
def test_an_unknown_word_among_its_like_is_loaded(read, content):
    assert list(read(content).entries) == [A, NEW]


def test_a_word_that_simplifies_to_no_reading_is_kept(read):
    assert list(read("金鎞刮目").entries) == ["金鎞刮目"]


@pytest.mark.parametrize("word", ["不好意思", "引经据典", "不可思议", "词不达意"])
@pytest.mark.parametrize("template", ["{}：{}\n", "{}: {}\n", "1. {}——{}\n", "{}：{}；", "【{}】\n【释义】{}\n"])
def test_a_listed_idiom_keeps_its_own_meaning(read, word, template):
    meanings = {A: "使世人震惊,很意外", word: "表示害羞", B: "比喻不划算"}
    assert explanations(read("".join(template.format(*pair) for pair in meanings.items()))) == meanings


@pytest.mark.parametrize(
    "text",
    [
        f"成语,释义,成语,释义\n{A},甲,{B},乙\n{C},丙,,",
        f"序号,成语,释义,,序号,成语,释义\n1,{A},甲,,2,{B},乙\n,,,,3,{C},丙",
        f"释义,成语,释义,成语\n甲,{A},乙,{B}\n丙,{C}",
        f"成语1\t解释1\t成语2\t解释2\n{A}\t甲\t{B}\t乙\n{C}\t丙",
        f"word,meaning,word.1,meaning.1\n{A},甲,{B},乙\n{C},丙,,",
    ],
)
def test_blocks_side_by_side(read, text):
    assert explanations(read(text)) == {A: "甲", B: "乙", C: "丙"}


def test_a_block_has_only_its_own_columns(read):
    found = read(f"成语,成语,拼音,释义\n{A},{B},dé bù cháng shī,乙")
    assert (explanations(found), found.entries[B].reading[0], found.doubted) == ({A: "", B: "乙"}, "de2", [])


def test_the_workbook_of_taiwans_dictionary(tmp_path):
    row = {
        "編號": 1,
        "成語": "畫蛇添足",
        "注音": "ㄏㄨㄚˋ　ㄕㄜˊ　ㄊㄧㄢ　ㄗㄨˊ",
        "漢語拼音": "huà shé tiān zú",
        "釋義": "多此一舉。_x000D_\n見下。",
        "典源文獻名稱": "《戰國策．齊策二》",
        "典源文獻內容": "楚有祠者",
        "典故說明": "從前有一個人",
        "用法說明-語義說明": "比喻多事。",
        "用法說明-例句": "不必畫蛇添足。",
        "辨識-例句": "另一句",
        "近義成語": "多此一舉",
        "反義成語": "恰到好處、畫龍點睛",
        "參考詞語": "為蛇添足",
    }
    book = openpyxl.Workbook()
    book.active.append(list(row))
    book.active.append(list(row.values()))
    book.save(tmp_path / "list.xlsx")
    [(word, entry)] = read_list(tmp_path / "list.xlsx", as_dictionary=True).entries.items()
    assert (word, entry.notes()) == (
        C,
        {
            "explanation": "多此一舉。\n見下。",
            "origin": "《戰國策．齊策二》",
            "example": "不必畫蛇添足。",
            "synonyms": ("多此一举",),
            "antonyms": ("恰到好处", "画龙点睛"),
        },
    )


@pytest.mark.parametrize(
    "content",
    [
        f"{A} 12,000\n{B} 300",
        f"{A} 12,000\n{B} 300.0",
        f"{A}：12,000\n{B}：300",
        f"{A}\t12,000\n{B}\t300",
        f"{A}，１２，０００\n{B}，３００",
        f'{A},"12,000"\n{B},300',
        f"{A} 1.2万\n{B} 0.3k",
        f"{A}（12000次）\n{B}（300次）",
        f"{A} 12000 i\n{B} 300 l",
        f"1. {A} 12,000 使世人震惊\n2. {B} 300 不划算",
        f"{A} 12000, {B} 300",
        f"{A}\tjing shi hai su\t12000\n{B}\tde bu chang shi\t300",
        f"{A} 权重：12000\n{B} 权重：300",
        f"1,{A},12000,2,{B},300",
        f"成语,权重,成语,权重\n{A},12000,{B},300",
        f"成语,年级,词频\n{A},3,12 000\n{B},4,300",
        f"成语 年级 权重\n{A} 3 12,000\n{B} 4 300",
        {A: "1.2万", B: 300},
        [{"word": A, "grade": 3, "weight": 12000}, {"word": B, "weight": 300}],
    ],
)
def test_weights(read, content):
    assert read(content, weighted=True).weights == {A: 12000, B: 300}


@pytest.mark.parametrize(
    "content",
    [
        f"成语,年级,页码\n{A},0,12\n{B},2,33",
        f"成语,错误次数\n{A},0\n{B},2",
        f"内容,册\n{A},0\n{B},2",
        f"成语 册\n{A} 0\n{B} 2",
        f"{A} 3年级\n{B} 第4课",
        f"{A} Unit 3\n{B} p. 12",
        f"{A} 2022-01-02\n{B} 2022.1.3",
        f"{A},2022/1/2\n{B},2022/1/3",
        f"{A},{SAID},3\n{B},{SAID},4",
        f"{A}：约 3 人\n{B}\n年级：4",
        [{"word": A, "level": 0}, {"word": B, "level": 2}],
        {A: {"grade": 0}, B: {"grade": 2}},
    ],
)
def test_other_numbers_are_no_weights(read, content):
    found = read(content, weighted=True)
    assert (list(found.entries), found.weights) == ([A, B], {})


@pytest.mark.parametrize(
    "text", [f"{A} 3 120", f"{A} 1万2", f"{A} 1,2000", f"{A},1,200\n{B},2,300", f"成语,权重\n{A},1,200", f"{A} -1"]
)
def test_a_doubtful_weight_is_refused(read, text):
    with pytest.raises(InputError, match="weight"):
        read(text, weighted=True)


@pytest.mark.parametrize(
    "content",
    [
        "word,score\ncrane,3\nslate,2",
        "Word\tLevel\ncrane\teasy\nslate\tfirst",
        "word,weight\ncrane,3\nslate,2\nTotal,5",
        "word score\ncrane 3\nslate 2",
        "guess,score\ncrane,3\nslate,2",
        "entry;count\ncrane;3\nslate;2",
        "words\ncrane\nslate",
        [{"word": "crane", "score": 3}, {"word": "slate", "rhyme": "plate"}],
        {"answers": ["crane", "slate"], "allowed": ["aahed"]},
    ],
)
def test_a_header_is_no_wordle_answer(read, content):
    assert list(read(content, alphabet=LATIN, weighted=True).entries) == ["crane", "slate"]


@pytest.mark.parametrize(
    "content", ["score\nwords\ncount", "score,1\nwords,2\ncount,3", {"score": 1, "words": 2, "count": 3}]
)
def test_a_wordle_answer_is_no_header(read, content):
    assert list(read(content, alphabet=LATIN, weighted=True).entries) == ["score", "words", "count"]


def test_two_keys_of_idioms_are_refused_until_one_is_chosen(read):
    records = [{"a": A, "b": X}, {"a": B, "b": Y}]
    with pytest.raises(InputError, match="--column a"):
        read(records)
    assert list(read(records, column="a").entries) == [A, B]


@pytest.mark.parametrize("said", [SAID, "※约3～5人→白费△见“多此一举”", "多此一举"])
@pytest.mark.parametrize(
    "template",
    [
        "成語,漢語拼音,釋義\n畫蛇添足,huà shé tiān zú,{}",
        '1,"画蛇添足","huà shé tiān zú","{}"',
        '1,"画蛇添足","huà shé tiān zú","{}","《战国策》","你这是画蛇添足。","HSTZ"',
        "画蛇添足\t{}",
        "畫蛇添足：{}",
        "| 画蛇添足 | {} |",
        '{{"画蛇添足": "{}"}}',
        '[["画蛇添足", "{}"]]',
    ],
)
def test_a_dictionarys_text_is_kept_as_written(read, template, said):
    assert explanations(read(template.format(said), as_dictionary=True)) == {C: said}


@pytest.mark.parametrize("text", [f"{C} {SAID}", f"{C} huà shé tiān zú {SAID}", f"【{C}】{SAID}", f"{C}，{SAID}"])
def test_a_dictionary_of_plain_lines(read, text):
    assert explanations(read(text, as_dictionary=True)) == {C: SAID}


@pytest.mark.parametrize("control", ["\x9b", "\x1b", "\x7f", "\x07", "\u202e"])
def test_control_characters_go(read, control):
    for content in (f"成语,释义\n{C},多{control}事", [{"word": C, "meaning": f"多{control}事"}]):
        assert explanations(read(content)) == {C: "多事"}


def test_files_that_were_misread(shared):
    for name, expected in json.loads((shared / "loads" / "expected.json").read_bytes()).items():
        option = expected["option"]
        found = read_list(
            shared / "loads" / name, weighted=option == "--answers", as_dictionary=option == "--dictionary"
        )
        assert list(found.entries) == expected.get("words", list(found.entries)), name
        weights = {word: found.weights.get(word, 1) for word in found.entries}
        assert "weights" not in expected or {word: it for word, it in weights.items() if it} == expected["weights"], (
            name
        )
        for note in ("explanation", "origin"):
            texts = expected.get(note, {})
            assert {word: getattr(found.entries[word], note) for word in texts} == texts, name
