"""What the name of a column, a JSON key or a label says of the text under it. Only a whole name says anything."""

import re
from functools import lru_cache
from typing import Literal

from etl.chinese.characters import simplified
from etl.chinese.syllables import narrowed

Note = Literal["explanation", "origin", "example", "synonyms", "antonyms"]
Role = Note | Literal["word", "name", "reading", "weight", "other", "exact_reading", "beside"]
"""A "name" may be the word's or a group's. "beside" is the text next to a word, which may hold its reading."""

_NAMES: dict[Role, str] = {
    "word": "成语 词语 词条 词汇 词目 词 单词 词组 字词名 四字成语 四字词语 成语名 成语名称 词语名称 词条名称 "
    "正确写法 正确成语 简体 简体字 word words idiom idioms chengyu phrase phrases term terms hanzi simplified vid",
    "name": "名称 标题 答案 正确答案 谜底 正面 name title text front answer answers solution solutions guess guesses "
    "list items",
    "reading": "读音 拼音 汉语拼音 带调拼音 注音 注音一式 注音符号 发音 pinyin py zhuyin bopomofo reading readings "
    "pronunciation",
    "weight": "权重 权值 概率 频率 词频 频次 频数 次数 出现次数 出现频率 使用频率 weight weights probability prob "
    "chance prior frequency freq count",
    "explanation": "释义 解释 意思 含义 词义 意义 注释 中文释义 中文解释 基本释义 基本解释 详细解释 语义说明 "
    "用法说明语义说明 explanation explanations explain meaning meanings definition definitions",
    "origin": "出处 典源文献名称 典源出处 典源 出自 语出 来源 典故 origin derivation source",
    "example": "例句 示例 造句 例子 举例 用例 例 用法说明例句 example examples examplesentence sentence",
    "synonyms": "近义词 同义词 近义成语 同义成语 近义词语 相似词 相似成语 近义 同义 近 synonym synonyms similar",
    "antonyms": "反义词 反义成语 反义词语 相反词 反义 反 antonym antonyms opposite opposites",
    "other": "序号 编号 备注 类别 类型 分类 主题 标签 年级 单元 页码 难度 日期 缩写 简拼 首字母 用法 语法 感情色彩 "
    "繁体 英文 故事 辨析 题目 选项 相关 相关词 相关成语 相关词语 易混 易混词 易混成语 形近词 形近成语 错误 错写 误写 "
    "易错写法 错误写法 常见错误 常见错写 常见误写 错别字 又作 亦作 参见 参考词语 参考语词 典故说明 典源文献内容 "
    "书证 用法说明 辨识 形音辨误 id no index note notes tag tags category topic abbreviation traditional english "
    "options choices distractors related relatedwords wrong wronganswer misspellings typos",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}


def role_of(name: str) -> Role | None:
    return _ROLES.get(_plain(name)) if len(name) < 30 else None


def chinese_name(role: Role) -> str:
    return _NAMES[role].split()[0]


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    """Less its case, punctuation, number and aside. 成语解释 is 解释, and 成语（近义） is 近义."""
    parts = re.split(r"(?<=\w) ?\(", simplified(narrowed(name).lower()), maxsplit=1)
    plain, *asides = (re.sub(r"[\W_]|\d+\W*$", "", part) for part in parts)
    if asides and _ROLES.get(plain) == "word" and _ROLES.get(asides[0]) in ("synonyms", "antonyms", "other"):
        return asides[0]
    rest = re.sub("^(成语|词语|idiom|word)的?", "", plain)
    return rest if plain not in _ROLES and rest in _ROLES else plain
