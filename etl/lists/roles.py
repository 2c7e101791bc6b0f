"""What the name of a column, a JSON key or a label says of the text under it."""

import re
from functools import lru_cache
from typing import Literal

from etl.chinese.characters import simplified
from etl.chinese.syllables import narrowed

Role = Literal["word", "reading", "weight", "explanation", "origin", "example", "synonyms", "antonyms", "other"]

# The first that matches counts, so that 成语解释 is an explanation and 近义成语 is no column of words.
_NAMES: dict[Role, str] = {
    "other": "(.*(序号|编号|备注|类别|类型|分类|缩写|简拼|首字母|用法|语法|繁体)"
    "|id|no|index|notes?|abbreviation|traditional)",
    "synonyms": "(.*(近义|同义).{0,2}|synonyms?|similar)",
    "antonyms": "(.*反义.{0,2}|antonyms?|opposites?)",
    "reading": "(.*(拼音|读音|注音|发音).{0,2}|.*pinyin.{0,6}|py|zhuyin|bopomofo|readings?|pronunciation)",
    "explanation": "(.*(释义|解释|意思|含义|词义|注释)|explanations?|explain|meanings?|definitions?)",
    "origin": "(.*(出处|来源|典故|典源)|出自|origin|derivation|source)",
    "example": "(.*(例句|示例|造句|例子|举例|用例)|examples?)",
    "weight": "(.*(权重|概率|频率|词频|频次|次数)|weights?|probability|prob|chance|prior|frequency|freq|count)",
    "word": r"(.*(成语|词语|词条|词汇|词目|单词|答案)(名称?)?|词|简体字?|(.*[ _])?(words?|idioms?|answers?)"
    r"|chengyu|phrase|term|hanzi|simplified|vid)[ _]?\d*",
}


@lru_cache(maxsize=1024)
def role_of(name: str) -> Role | None:
    if len(name) > 30:
        return None
    plain = re.sub(r"(?<=\w) ?\(.*\)|^\W+|\W+$", "", narrowed(name).lower())
    if not plain.isascii():
        plain = simplified(plain).replace(" ", "")
    return next((role for role, pattern in _NAMES.items() if re.fullmatch(pattern, plain)), None)
