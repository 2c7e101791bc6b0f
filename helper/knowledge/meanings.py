"""The meanings of some words: whole, as a line each, or as CSV."""

import re
from collections.abc import Iterator, Sequence

from etl.chinese.characters import IDIOM
from etl.chinese.syllables import tone_marked
from etl.knowledge.bundled import Meaning
from etl.knowledge.ids import name_of, vid
from etl.knowledge.meanings import PROPERTIES, from_properties
from etl.knowledge.written import topics
from graphstore import literal, tr
from graphstore.printing import csv_text
from helper.clues.ngql.search import SPOKEN
from helper.knowledge.results import Summary
from helper.rules.vocabulary import Vocabulary

MEANING_COLUMNS = [f"m.meaning.{name} AS {name}" for name in PROPERTIES]

_AT_ONCE = 2_000  # words in one statement
_FIGURATIVE = re.compile("(现|后|今)?(多|常|也)?(用[来以])?(比喻|形容|泛?指|表示)")
# Anki takes the first of these that it finds anywhere in a file for the separator.
_NO_SEPARATORS = str.maketrans("\t|;:", " ｜；：")


def _in_batches(words: Sequence[str]) -> Iterator[list[str]]:
    idioms = [word for word in dict.fromkeys(words) if IDIOM.fullmatch(word)]
    return (idioms[start : start + _AT_ONCE] for start in range(0, len(idioms), _AT_ONCE))


def stored_meanings(vocabulary: Vocabulary, words: Sequence[str], fields: int = len(PROPERTIES)) -> dict[str, Meaning]:
    """Of those that have one, less the book; or only so many of the first fields, which is quicker."""
    tests = (f"WHERE id(m) IN {literal([vid('meaning', word) for word in some])}" for some in _in_batches(words))
    return {word: meaning for test in tests for word, meaning in _meanings(vocabulary, test, fields).items()}


def every_gist(vocabulary: Vocabulary) -> dict[str, Meaning]:
    """A server reads them ahead, since asking for a turn's few would be a tenth of its work."""
    return vocabulary.once("gists", lambda: _meanings(vocabulary, "", fields=2))


def _meanings(vocabulary: Vocabulary, test: str, fields: int) -> dict[str, Meaning]:
    statement = f"MATCH (m:meaning) {test} RETURN id(m) AS vid, {', '.join(MEANING_COLUMNS[:fields])}"
    return {name_of(row[0]): from_properties(row[1:]) for row in vocabulary.store.query(statement).rows}


def lines_of_meaning(vocabulary: Vocabulary, words: Sequence[str]) -> dict[str, str]:
    meanings = every_gist(vocabulary) if "gists" in vocabulary.once else stored_meanings(vocabulary, words, fields=2)
    return {word: line for word in words if word in meanings and (line := one_line(*meanings[word][:2]))}


def summaries(vocabulary: Vocabulary, words: Sequence[str]) -> list[Summary]:
    """The list need not have the words."""
    statements = (summary_statement("", f"id(x) IN {literal(some)}") for some in _in_batches(words))
    found = {one.word: one for text in statements for one in summaries_by(vocabulary, text)}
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
    return "\ufeff" + csv_text(heading, rows).translate(_NO_SEPARATORS)  # Excel needs the byte order mark


def summary_statement(way_in: str, test: str) -> str:
    """For the idioms `x` at the end of a pattern, commonest first."""
    return f"""MATCH {way_in}(x:idiom)<-[h:holds]-()
WHERE {test}
OPTIONAL MATCH (x)-[:with_meaning]->(m:meaning)
RETURN id(x) AS word, {SPOKEN} AS pinyin, x.idiom.frequency AS frequency,
       m.meaning.english AS english, m.meaning.explanation AS explanation
ORDER BY frequency DESC, word"""


def summaries_by(vocabulary: Vocabulary, statement: str) -> list[Summary]:
    return [
        Summary(word, pinyin, frequency, one_line(english or "", explanation or ""))
        for word, pinyin, frequency, english, explanation in vocabulary.store.query(statement).rows
    ]


def one_line(english: str, explanation: str) -> str:
    """In the reader's language. Only a reader of English is given the other, who is after all playing in Chinese."""
    in_english, in_chinese = "; ".join(english_senses(english)[:2]), chinese_gist(explanation)
    return tr(in_english or in_chinese, in_chinese)


def english_senses(english: str) -> list[str]:
    """Those that are not the literal one."""
    senses = re.split(r"; (?![^()]*\))", english)
    meant = [sense for sense in senses if not re.match(r"\(?lit\.", sense)] or senses
    return [re.sub(r"^\(?fig\.\)? ", "", sense) for sense in meant]


def chinese_gist(explanation: str) -> str:
    """The sentence that says what it is used for. Those before it explain single characters, or tell the story."""
    sentences = re.findall("[^。]+。?", explanation)
    return next(filter(_FIGURATIVE.match, sentences), explanation)
