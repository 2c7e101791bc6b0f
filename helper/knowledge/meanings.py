"""A line of meaning for each of some words, and what else the knowledge's questions have in common."""

import re
from collections.abc import Sequence
from typing import Any

from etl.chinese.characters import IDIOM
from etl.chinese.readings import from_property
from etl.chinese.syllables import narrowed
from etl.chinese.words import Word
from etl.errors import InputError
from etl.knowledge.ids import vid
from graphstore import literal
from graphstore.language import tr
from helper.knowledge.results import Summary
from helper.rules.vocabulary import Vocabulary

_AT_ONCE = 2_000  # words in one statement
_FIGURATIVE = re.compile("(现|后|今)?(多|常|也)?(用[来以])?(比喻|形容|泛?指|表示)")


def idiom_text(typed: str) -> str:
    text = re.sub(r"[\s,.!?。、“”‘’\"'「」《》]", "", narrowed(typed))
    if not IDIOM.fullmatch(text):
        raise InputError(
            tr(
                f"{typed!r} is not four Chinese characters. Type an idiom such as 惊世骇俗, "
                "or search for one with `helper find`.",
                f"{typed!r} 不是四个汉字。请输入成语，如 惊世骇俗；也可以用 `helper find` 查找。",
            )
        )
    return text


def not_listed(word: Word) -> str:
    return tr(f"{word.text} is not in the loaded list.", f"“{word.text}”不在当前词表里。")


def stored_meanings(vocabulary: Vocabulary, words: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The English and the explanation of those that have either."""
    idioms = [word for word in dict.fromkeys(words) if IDIOM.fullmatch(word)]
    found: dict[str, tuple[str, str]] = {}
    for start in range(0, len(idioms), _AT_ONCE):
        vids = {vid("meaning", word): word for word in idioms[start : start + _AT_ONCE]}
        rows = vocabulary.store.query(
            f"MATCH (m:meaning) WHERE id(m) IN {literal(list(vids))} "
            "RETURN id(m), m.meaning.english, m.meaning.explanation"
        ).rows
        found |= {vids[meaning]: (english, explanation) for meaning, english, explanation in rows}
    return found


def lines_of_meaning(vocabulary: Vocabulary, words: Sequence[str]) -> dict[str, str]:
    return {word: line for word, texts in stored_meanings(vocabulary, words).items() if (line := one_line(*texts))}


def summaries(vocabulary: Vocabulary, words: Sequence[str]) -> list[Summary]:
    """Of a few words, which the list need not have."""
    idioms = [word for word in words if IDIOM.fullmatch(word)]
    rows = vocabulary.store.query(summary_statement("", f"id(x) IN {literal(idioms)}")).rows if idioms else []
    found = {summary.word: summary for summary in summaries_in(rows)}
    return [found.get(word) or Summary(word, [], 0, "") for word in words]


def summary_statement(way_in: str, test: str) -> str:
    """For the idioms `x` at the end of a pattern, commonest first."""
    return f"""MATCH {way_in}(x:idiom)
WHERE {test}
OPTIONAL MATCH (x)-[:with_meaning]->(m:meaning)
RETURN id(x) AS word, x.idiom.pinyin AS pinyin, x.idiom.frequency AS frequency,
       m.meaning.english AS english, m.meaning.explanation AS explanation
ORDER BY frequency DESC, word"""


def summaries_in(rows: list[list[Any]]) -> list[Summary]:
    return [
        Summary(word, list(from_property(pinyin)), frequency, one_line(english or "", explanation or ""))
        for word, pinyin, frequency, english, explanation in rows
    ]


def one_line(english: str, explanation: str) -> str:
    """In the reader's language if there is one in it."""
    in_english, in_chinese = english_gist(english), chinese_gist(explanation)
    return tr(in_english or in_chinese, in_chinese or in_english)


def english_gist(english: str) -> str:
    """The first two senses that are not the literal one."""
    senses = re.split(r"; (?![^()]*\))", english)
    meant = [sense for sense in senses if not re.match(r"\(?lit\.", sense)] or senses
    return "; ".join(re.sub(r"^\(?fig\.\)? ", "", sense) for sense in meant[:2])


def chinese_gist(explanation: str) -> str:
    """The sentence that says what it is used for. Those before it explain single characters, or tell the story."""
    sentences = re.findall("[^。]+。?", explanation)
    return next(filter(_FIGURATIVE.match, sentences), explanation)
