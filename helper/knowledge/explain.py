"""All that the graph knows of one idiom."""

from typing import Any

from etl.chinese.characters import simplified
from etl.chinese.words import Word
from etl.knowledge.bundled import gloss_of
from etl.knowledge.ids import name_of
from etl.knowledge.keywords import keyword_vids
from graphstore import literal
from graphstore.language import tr
from helper.clues.ngql.common import is_in
from helper.knowledge.meanings import idiom_text, not_listed, summaries
from helper.knowledge.results import Character, Explanation, Familiarity
from helper.rules.vocabulary import Vocabulary

RELATED = 6
ZDIC = "https://www.zdic.net/hans/"

_LEAST_FREQUENCY: dict[Familiarity, int] = {"very common": 60, "common": 6, "uncommon": 2, "rare": 0}
_COMMONEST = "不一之无人心天如而大"  # each is in so many idioms that sharing it says little, and is slow to follow
_TEXTS = ("english", "explanation", "origin", "example", "synonyms", "antonyms", "own")


def explain(vocabulary: Vocabulary, typed: str) -> Explanation:
    text, statements = idiom_text(typed), []

    def rows(statement: str) -> list[dict[str, Any]]:
        statements.append(statement)
        result = vocabulary.store.query(statement)
        return [dict(zip(result.columns, row, strict=True)) for row in result.rows]

    if found := rows(_meaning_statement(text)):
        stored = max(found, key=lambda row: row["word"] == text)  # as typed, or else simplified
        word = vocabulary.graph.word_of(stored["word"], stored["pinyin"], stored["frequency"])
    else:
        stored, [word] = {"english": gloss_of(text).english}, vocabulary.read([Word(text)])
    texts = {name: stored.get(name) or "" for name in (*_TEXTS, "book")}
    characters = _characters(word, rows(_characters_statement(word)))
    synonyms, antonyms = (texts[name].split("、") if texts[name] else [] for name in ("synonyms", "antonyms"))
    idioms = vocabulary.details["counts"]["idiom"]
    related = synonyms or [row["word"] for row in rows(_related_statement(word, texts["english"], idioms))]
    return Explanation(
        word=word.text,
        pinyin=list(word.reading),
        listed=bool(found),
        frequency=word.frequency,
        familiarity=next(name for name, least in _LEAST_FREQUENCY.items() if word.frequency >= least),
        english=texts["english"],
        explanation=texts["explanation"],
        origin=texts["origin"],
        example=texts["example"],
        book=texts["book"],
        link="" if texts["explanation"] else ZDIC + word.text,
        characters=characters,
        synonyms=synonyms,
        antonyms=antonyms,
        related=related,
        summaries=summaries(vocabulary, related),
        credits=_credits(texts, vocabulary.details["dictionary"]),
        notices=[] if found else [not_listed(word)],
        ngql=";\n\n".join(statements),
    )


def _meaning_statement(text: str) -> str:
    columns = ",\n       ".join(f"m.meaning.{name} AS {name}" for name in _TEXTS)
    return f"""/* {tr("What it means, and where it comes from", "释义和出处")} */
MATCH (x:idiom)
WHERE {is_in("id(x)", sorted({text, simplified(text)}))}
OPTIONAL MATCH (x)-[:with_meaning]->(m:meaning)
OPTIONAL MATCH (x)-[:from_book]->(b:book)
RETURN id(x) AS word, x.idiom.pinyin AS pinyin, x.idiom.frequency AS frequency, b.book.title AS book,
       {columns}"""


def _characters_statement(word: Word) -> str:
    return f"""/* {tr("Its characters, with a row for each component", "其中的字，每个部件一行")} */
MATCH (g:glyph)<-[:with_glyph]-(c:character)-[:with_radical]->(r:radical)
WHERE id(c) IN {literal(list(dict.fromkeys(word.text)))}
OPTIONAL MATCH (c)-[e:with_component]->(piece:component)
RETURN id(c) AS character, g.glyph.readings AS readings, g.glyph.strokes AS strokes, g.glyph.gloss AS gloss,
       r.radical.forms AS radical, e.position AS position, id(piece) AS component
ORDER BY character, position"""


def _related_statement(word: Word, english: str, idioms: int) -> str:
    """A shared vertex counts for more the fewer idioms have it. Familiarity settles the many near ties."""
    telling = [character for character in word.text if character not in _COMMONEST] or word.text
    comment = tr("The idioms that share its rarest characters and keywords", "与它共有少见的字或释义关键词的成语")
    return f"""/* {comment} */
MATCH (shared)<-[:with_character|with_keyword]-(y:idiom)
WHERE id(shared) IN {literal([*dict.fromkeys(telling), *keyword_vids(english)])}
WITH shared, count(DISTINCT id(y)) AS idioms
MATCH (shared)<-[:with_character|with_keyword]-(y:idiom)
WITH DISTINCT id(shared) AS shared, idioms, id(y) AS word, y.idiom.frequency AS frequency
WHERE word != {literal(word.text)}
WITH word, frequency, sum(log({idioms}.0 / idioms)) AS likeness
RETURN word, round(likeness + log(frequency + 1.0) / 2, 3) AS score
ORDER BY score DESC, word
LIMIT {RELATED}"""


def _characters(word: Word, rows: list[dict[str, Any]]) -> list[Character]:
    def character(text: str, syllable: str) -> Character:
        own = [row for row in rows if row["character"] == text]
        if not own:  # no idiom of the list has it, or Unihan's extract does not
            return Character(text, syllable, [syllable], "", None, [], "")
        first, components = own[0], [name_of(row["component"]) for row in own if row["component"]]
        readings = first["readings"].split()
        return Character(text, syllable, readings, first["radical"], first["strokes"], components, first["gloss"])

    return list(map(character, word.text, word.reading))


def _credits(texts: dict[str, str], dictionary: str) -> list[str]:
    given = {name for name in ("explanation", "origin", "example") if texts[name]}
    own = set(texts["own"].split())
    sources = {
        tr("your list", "你的词表"): bool(own),
        "chinese-xinhua" if dictionary.startswith("github.com/") else tr("your dictionary", "你的词典"): given - own,
        "CC-CEDICT (CC BY-SA 4.0)": texts["english"],
        "Unihan": True,
        "漢語拆字字典 (CC BY 3.0)": True,
    }
    return [source for source, used in sources.items() if used]
