"""A line of meaning for each of some words, and what else the knowledge's questions have in common."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from etl.chinese.characters import IDIOM, readings
from etl.chinese.syllables import narrowed, tone_marked
from etl.errors import InputError
from etl.knowledge.ids import name_of, vid
from etl.knowledge.meanings import PROPERTIES, Meaning, from_properties
from etl.knowledge.written import topics
from graphstore import Result, literal
from graphstore.language import tr
from graphstore.printing import csv_text
from helper.clues.ngql.search import SPOKEN
from helper.knowledge.results import Summary
from helper.rules.vocabulary import Vocabulary

MEANING_COLUMNS = [f"m.meaning.{name} AS {name}" for name in PROPERTIES]

_AT_ONCE = 2_000  # words in one statement
_FIGURATIVE = re.compile("(现|后|今)?(多|常|也)?(用[来以])?(比喻|形容|泛?指|表示)")
_ALIKE = 3  # characters' worth, for one idiom to be taken for another
# Anki takes the first of these that it finds anywhere in a file for the separator.
_NO_SEPARATORS = str.maketrans("\t|;:", " ｜；：")


def plain_text(typed: str) -> str:
    return re.sub(r"[\s,.!?;。、“”‘’\"'「」《》]", "", narrowed(typed))


def idiom_text(typed: str) -> str:
    if not IDIOM.fullmatch(text := plain_text(typed)):
        raise InputError(
            tr(
                f"{typed!r} is not four Chinese characters. Type an idiom such as 惊世骇俗.",
                f"{typed!r} 不是四个汉字。请输入成语，如 惊世骇俗。",
            ),
            terminal=tr("`helper find` searches for one.", "也可以用 `helper find` 查找。"),
        )
    return text


def readable(text: str) -> str:
    if unknown := next((character for character in text if not readings(character)), None):
        raise InputError(tr(f"No dictionary has a reading for {unknown}.", f"查不到“{unknown}”的读音。"))
    return text


def not_listed(text: str, meant: str | None) -> str:
    question = tr(f" Did you mean {meant}?", f"你要找的是不是“{meant}”？") if meant else ""
    return tr(f"{text} is not in the loaded list.", f"“{text}”不在当前词表里。") + question


def probably_meant(vocabulary: Vocabulary, text: str) -> str | None:
    """The listed idiom that is most like it. A character of the same sound, or in another place, counts for less."""
    rows = vocabulary.store.query(
        f"MATCH (c:character)<-[:with_character]-(x) WHERE id(c) IN {literal(sorted(set(text)))} "
        "WITH x, count(*) AS shared WHERE shared >= 2 "
        f"MATCH (x)<-[h:holds]-() RETURN id(x) AS word, {SPOKEN} AS pinyin, x.idiom.frequency AS frequency"
    ).rows
    sounds = [{syllable[:-1] for syllable in readings(character)} for character in text]

    def likeness(word: str, pinyin: list[str]) -> float:
        return sum(
            1 if own == typed else 0.75 if syllable[:-1] in heard else 0.5 * (own in text)
            for own, syllable, typed, heard in zip(word, pinyin, text, sounds, strict=True)
        )

    best = max(((likeness(word, pinyin), frequency, word) for word, pinyin, frequency in rows), default=None)
    return best[2] if best and best[0] >= _ALIKE else None


def _in_batches(words: Sequence[str]) -> Iterator[list[str]]:
    idioms = [word for word in dict.fromkeys(words) if IDIOM.fullmatch(word)]
    return (idioms[start : start + _AT_ONCE] for start in range(0, len(idioms), _AT_ONCE))


def stored_meanings(vocabulary: Vocabulary, words: Sequence[str]) -> dict[str, Meaning]:
    """Of those that have one, less the book."""
    found = {}
    for some in _in_batches(words):
        vids = literal([vid("meaning", word) for word in some])
        statement = f"MATCH (m:meaning) WHERE id(m) IN {vids} RETURN id(m) AS vid, {', '.join(MEANING_COLUMNS)}"
        found |= {name_of(row[0]): from_properties(row[1:]) for row in vocabulary.store.query(statement).rows}
    return found


def lines_of_meaning(vocabulary: Vocabulary, words: Sequence[str]) -> dict[str, str]:
    meanings = stored_meanings(vocabulary, words)
    return {word: line for word, one in meanings.items() if (line := one_line(one.english, one.explanation))}


def summaries(vocabulary: Vocabulary, words: Sequence[str]) -> list[Summary]:
    """The list need not have the words."""
    statements = (summary_statement("", f"id(x) IN {literal(some)}") for some in _in_batches(words))
    found = {one.word: one for text in statements for one in summaries_in(vocabulary.store.query(text).rows)}
    return [found.get(word) or Summary(word, [], 0, "") for word in words]


def words_as_csv(vocabulary: Vocabulary, words: Sequence[str]) -> str:
    """Anki takes the first three columns for a card's front, back and tags, and passes over a heading after a #."""
    meanings, rows = stored_meanings(vocabulary, words), []
    for one in summaries(vocabulary, words):
        meaning, pinyin = meanings.get(one.word, Meaning()), " ".join(map(tone_marked, one.pinyin))
        tags = " ".join(tr(name, topics().get(name, name)) for name in meaning.topics)
        back, english = (text.replace("; ", " / ") for text in (f"{pinyin}  {one.meaning}".strip(), meaning.english))
        rows.append([one.word, back, tags, pinyin, meaning.explanation, english])
    heading = tr("#word card topics pinyin explanation english", "#成语 卡片 主题 拼音 释义 英文").split()
    return "\ufeff" + csv_text(Result(heading, rows)).translate(_NO_SEPARATORS)  # Excel needs the byte order mark


def summary_statement(way_in: str, test: str) -> str:
    """For the idioms `x` at the end of a pattern, commonest first."""
    return f"""MATCH {way_in}(x:idiom)<-[h:holds]-()
WHERE {test}
OPTIONAL MATCH (x)-[:with_meaning]->(m:meaning)
RETURN id(x) AS word, {SPOKEN} AS pinyin, x.idiom.frequency AS frequency,
       m.meaning.english AS english, m.meaning.explanation AS explanation
ORDER BY frequency DESC, word"""


def summaries_in(rows: list[list[Any]]) -> list[Summary]:
    return [
        Summary(word, pinyin, frequency, one_line(english or "", explanation or ""))
        for word, pinyin, frequency, english, explanation in rows
    ]


def one_line(english: str, explanation: str) -> str:
    """In the reader's language. Only a reader of English is given the other, who is after all playing in Chinese."""
    in_chinese = chinese_gist(explanation)
    return tr(english_gist(english) or in_chinese, in_chinese)


def english_senses(english: str) -> list[str]:
    """Those that are not the literal one."""
    senses = re.split(r"; (?![^()]*\))", english)
    meant = [sense for sense in senses if not re.match(r"\(?lit\.", sense)] or senses
    return [re.sub(r"^\(?fig\.\)? ", "", sense) for sense in meant]


def english_gist(english: str) -> str:
    return "; ".join(english_senses(english)[:2])


def chinese_gist(explanation: str) -> str:
    """The sentence that says what it is used for. Those before it explain single characters, or tell the story."""
    sentences = re.findall("[^。]+。?", explanation)
    return next(filter(_FIGURATIVE.match, sentences), explanation)
