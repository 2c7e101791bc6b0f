"""All that the graph knows of one idiom."""

from collections.abc import Sequence
from typing import get_args

from etl.chinese.characters import simplified
from etl.chinese.readings import from_property, spoken_reading
from etl.chinese.syllables import tone_marked
from etl.chinese.words import Word
from etl.knowledge.bundled import Meaning, components, glyphs, radicals
from etl.knowledge.dictionary import NO_DICTIONARY
from etl.knowledge.meanings import from_properties, meanings_of
from etl.knowledge.written import topics
from etl.lists import Entry
from graphstore import literal, tr
from helper.clues.conditions import LEAST_FREQUENCY, Familiarity
from helper.clues.ngql.common import is_in
from helper.clues.ngql.search import SPOKEN
from helper.knowledge.meanings import MEANING_COLUMNS, one_line, summaries
from helper.knowledge.results import Character, Explanation, Group, Relation
from helper.knowledge.typed import idiom_text, not_listed, probably_meant, readable
from helper.rules.vocabulary import Vocabulary

SHARING = 6
ZDIC = "https://www.zdic.net/hans/"

_COMMONEST = "不一之无人心天如而大"  # each is in so many idioms that sharing it says little, and is slow to follow


def explain(vocabulary: Vocabulary, typed: str) -> Explanation:
    text, details = idiom_text(typed), vocabulary.details
    if found := vocabulary.store.query(of_meaning := _meaning_statement(text)).rows:
        # As typed, or else simplified.
        written, spoken, pinyin, frequency, book, *properties = max(found, key=lambda row: row[0] == text)
        word, shown = Word(written, tuple(spoken), frequency), from_property(pinyin)
        meaning, meant = from_properties(properties, book), None
    else:
        word = Word(text, shown := spoken_reading(readable(text)))
        meaning = meanings_of([Entry(text)], NO_DICTIONARY).get(text, Meaning())
        meant = None if meaning.explanation else probably_meant(vocabulary, text)
    named = [word.text, *meaning.synonyms, *meaning.antonyms, *filter(None, [meant])]
    of_sharing = _sharing_statement(word, named, details["counts"]["idiom"])
    groups = _groups(vocabulary, meaning, meant, [row[0] for row in vocabulary.store.query(of_sharing).rows])
    related = next((group.summaries for group in groups if group.relation in ("synonym", "shares a character")), [])
    is_explained = bool(one_line(meaning.english, meaning.explanation))
    no_meaning = tr("No meaning is known for it.", "还没有它的中文释义。")
    return Explanation(
        word=word.text,
        pinyin=list(word.reading),
        game_pinyin=list(shown),
        listed=bool(found),
        frequency=word.frequency,
        familiarity=next(name for name in get_args(Familiarity) if word.frequency >= LEAST_FREQUENCY[name]),
        english=meaning.english,
        explanation=meaning.explanation,
        origin=meaning.origin,
        example=meaning.example,
        book=meaning.book,
        attitude=meaning.attitude,
        topics=[tr(name, topics().get(name, name)) for name in meaning.topics],
        written=list(meaning.written),
        link="" if meaning.explanation and "explanation" not in meaning.written else ZDIC + word.text,
        characters=list(map(_character, word.text, word.reading)),
        synonyms=list(meaning.synonyms),
        antonyms=list(meaning.antonyms),
        related=[summary.word for summary in related],
        summaries=related,
        groups=groups,
        credits=_credits(meaning, details["dictionary"]),
        notices=[] if found else [not_listed(text, meant)],
        remarks=[*_misread(word, shown), *[no_meaning] * (not is_explained and not meant)],
        needs_dictionary=bool(found) and not is_explained and not details["dictionary"],
        ngql=f"{of_meaning};\n\n{of_sharing}",
    )


def _misread(word: Word, shown: tuple[str, ...]) -> list[str]:
    tiles = zip(word.text, map(tone_marked, word.reading), map(tone_marked, shown), strict=True)
    return [
        tr(
            f"People say {character} as {said} here, but the game shows {seen}.",
            f"“{character}”在这里读 {said}，游戏里显示的却是 {seen}。",
        )
        for character, said, seen in dict.fromkeys(tiles)
        if said != seen
    ]


def _groups(vocabulary: Vocabulary, meaning: Meaning, meant: str | None, sharing: list[str]) -> list[Group]:
    named: list[tuple[Relation, str, Sequence[str]]] = [
        ("meant", tr("Probably meant", "可能想找"), [meant] if meant else []),
        ("synonym", tr("Synonyms", "近义词"), meaning.synonyms),
        ("antonym", tr("Antonyms", "反义词"), meaning.antonyms),
        ("shares a character", tr("Shares a character", "含有相同的字"), sharing),
    ]
    found = {one.word: one for one in summaries(vocabulary, [word for *_, words in named for word in words])}
    return [Group(relation, title, [found[word] for word in words]) for relation, title, words in named if words]


def _meaning_statement(text: str) -> str:
    columns = ",\n       ".join(MEANING_COLUMNS)
    return f"""/* {tr("How it is read, what it means, and where it comes from", "读音、释义和出处")} */
MATCH (x:idiom)<-[h:holds]-()
WHERE {is_in("id(x)", sorted({text, simplified(text)}))}
OPTIONAL MATCH (x)-[:with_meaning]->(m:meaning)
OPTIONAL MATCH (x)-[:from_book]->(b:book)
RETURN id(x) AS word, {SPOKEN} AS spoken, x.idiom.pinyin AS shown,
       x.idiom.frequency AS frequency, b.book.title AS book,
       {columns}"""


def _sharing_statement(word: Word, left_out: list[str], idioms: int) -> str:
    """A character counts for more the fewer idioms have it. Familiarity settles the many near ties."""
    telling = [character for character in word.text if character not in _COMMONEST] or word.text
    return f"""/* {tr("The idioms that share its rarest characters", "与它共有少见的字的成语")} */
MATCH (shared)<-[:with_character]-(y:idiom)
WHERE id(shared) IN {literal(list(dict.fromkeys(telling)))}
WITH shared, count(DISTINCT id(y)) AS idioms
MATCH (shared)<-[:with_character]-(y:idiom)
WITH DISTINCT id(shared) AS shared, idioms, id(y) AS word, y.idiom.frequency AS frequency
WHERE word NOT IN {literal(left_out)}
WITH word, frequency, sum(log({idioms}.0 / idioms)) AS likeness
RETURN word, round(likeness + log(frequency + 1.0), 3) AS score
ORDER BY score DESC, word
LIMIT {SHARING}"""


def _character(text: str, syllable: str) -> Character:
    """From the tables that the graph's characters are made of, so that it need not be in any listed idiom."""
    if not (glyph := glyphs().get(text)):
        return Character(text, syllable, [syllable], "", None, [], "")
    readings, pieces = list(dict.fromkeys([*glyph.readings, syllable])), list(components().get(text, ""))
    return Character(text, syllable, readings, radicals()[glyph.radical], glyph.strokes, pieces, glyph.gloss)


def _credits(meaning: Meaning, dictionary: str) -> list[str]:
    given = {name for name in ("explanation", "origin", "example") if getattr(meaning, name)}
    looked_up = given - {*meaning.own, *meaning.written}
    sources = {
        tr("your list", "你的词表"): meaning.own,
        "chinese-xinhua" if dictionary.startswith("github.com/") else tr("your dictionary", "你的词典"): looked_up,
        tr("our model-written entry", "本项目由模型撰写的词条"): meaning.written,
        "CC-CEDICT (CC BY-SA 4.0)": meaning.english,
        "Unihan": True,
        "漢語拆字字典 (CC BY 3.0)": True,
    }
    return [source for source, used in sources.items() if used]
