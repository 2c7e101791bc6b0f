"""The tables of meanings, of characters and of chains."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import pandas as pd

from etl.knowledge.bundled import components, glyphs, radicals
from etl.knowledge.dictionary import Dictionary
from etl.knowledge.ids import LINKINGS, book_vid, vid
from etl.knowledge.keywords import content_words, keyword_vid
from etl.knowledge.meanings import PROPERTIES, as_property, meanings_of
from etl.knowledge.written import topics
from etl.lists import Entry

Tables = dict[str, pd.DataFrame]
Pairs = Iterable[tuple[str, str]]


def knowledge_tables(entries: Sequence[Entry], dictionary: Dictionary) -> Tables:
    return _meaning_tables(entries, dictionary) | _character_tables(entries) | _chain_tables(entries)


def _meaning_tables(entries: Sequence[Entry], dictionary: Dictionary) -> Tables:
    meanings, listed = meanings_of(entries, dictionary), {entry.text for entry in entries}
    titles = {word: meaning.book for word, meaning in meanings.items() if meaning.book}
    rows = [
        {"vid": vid("meaning", word), **{name: as_property(getattr(meaning, name)) for name in PROPERTIES}}
        for word, meaning in meanings.items()
    ]

    def to_idioms(relation: str) -> pd.DataFrame:
        others = {word: getattr(meaning, relation) for word, meaning in meanings.items()}
        return _ranked_edges({word: [other for other in some if other in listed] for word, some in others.items()})

    return {
        "meaning": pd.DataFrame(rows, columns=["vid", *PROPERTIES]),
        "book": pd.DataFrame([(book_vid(t), t) for t in sorted(set(titles.values()))], columns=["vid", "title"]),
        "topic": pd.DataFrame(
            [(vid("topic", name), name, chinese) for name, chinese in topics().items()],
            columns=["vid", "english", "chinese"],
        ),
        "with_meaning": _edges((word, vid("meaning", word)) for word in meanings),
        "from_book": _edges((word, book_vid(title)) for word, title in titles.items()),
        "with_topic": _ranked_edges({word: [vid("topic", t) for t in one.topics] for word, one in meanings.items()}),
        "with_synonym": to_idioms("synonyms"),
        "with_antonym": to_idioms("antonyms"),
        **_keyword_tables({word: f"{one.english} {one.explanation}" for word, one in meanings.items()}),
    }


def _keyword_tables(texts: dict[str, str]) -> Tables:
    """An explanation counts too, because the user's may be in English."""
    found = [(idiom, word) for idiom, text in texts.items() for word in content_words(text)]
    commonest_first = Counter(word for _, word in found).most_common()
    shown = {keyword_vid(word): word for word, _ in reversed(commonest_first)}
    return {
        "keyword": pd.DataFrame(sorted(shown.items()), columns=["vid", "word"]),
        "with_keyword": _edges(dict.fromkeys((idiom, keyword_vid(word)) for idiom, word in found)),
    }


def _character_tables(entries: Sequence[Entry]) -> Tables:
    heard = defaultdict(set)
    for entry in entries:
        for character, syllable in zip(entry.text, entry.spoken, strict=True):
            heard[character].add(syllable)
    known = {character: glyphs()[character] for character in sorted(heard) if character in glyphs()}

    def readings(character: str) -> str:
        """The dictionary's, then any others that it has in the list's idioms."""
        return " ".join(dict.fromkeys([*known[character].readings, *sorted(heard[character])]))

    pieces = [
        (character, vid("component", piece), position, position)
        for character in sorted(heard)
        for position, piece in enumerate(components().get(character, ""))
    ]
    with_component = pd.DataFrame(pieces, columns=["src", "dst", "rank", "position"])
    used = {glyph.radical for glyph in known.values()}
    return {
        "glyph": pd.DataFrame(
            [(vid("glyph", c), readings(c), glyph.strokes, glyph.gloss) for c, glyph in known.items()],
            columns=["vid", "readings", "strokes", "gloss"],
        ),
        "radical": pd.DataFrame(
            [(vid("radical", name), forms) for name, forms in radicals().items() if name in used],
            columns=["vid", "forms"],
        ),
        "component": _vertices(with_component["dst"]),
        "with_glyph": _edges((character, vid("glyph", character)) for character in known),
        "with_radical": _edges((character, vid("radical", glyph.radical)) for character, glyph in known.items()),
        "with_component": with_component,
    }


def _chain_tables(entries: Sequence[Entry]) -> Tables:
    """Each edge points the way that a chain goes."""
    tables, sounds = {}, set()
    for by, (leaving, entering, link) in LINKINGS.items():
        firsts = [link(entry.text[0], entry.spoken[0]) for entry in entries]
        lasts = [link(entry.text[-1], entry.spoken[-1]) for entry in entries]
        words = [entry.text for entry in entries]
        tables[leaving] = _edges(zip(words, lasts, strict=True))
        tables[entering] = _edges(zip(firsts, words, strict=True)).assign(word=words)
        sounds |= set() if by == "character" else {*firsts, *lasts}
    return {"sound": _vertices(sounds), **tables}


def _vertices(vids: Iterable[str]) -> pd.DataFrame:
    return pd.DataFrame({"vid": sorted(set(vids))}, dtype=object)


def _edges(pairs: Pairs) -> pd.DataFrame:
    return pd.DataFrame(list(pairs), columns=["src", "dst"], dtype=object).assign(rank=0)


def _ranked_edges(targets: dict[str, list[str]]) -> pd.DataFrame:
    rows = [(source, target, rank) for source, some in targets.items() for rank, target in enumerate(some)]
    return pd.DataFrame(rows, columns=["src", "dst", "rank"]).astype({"rank": int})
