"""The rows of meanings, of characters and of chains. An edge's row begins with its two ends and its rank."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from etl.knowledge.bundled import components, glyphs, radicals
from etl.knowledge.ids import LINKINGS, book_vid, vid
from etl.knowledge.keywords import content_words, keyword_vid
from etl.knowledge.meanings import PROPERTIES, as_property, meanings_of
from etl.knowledge.written import topics
from etl.lists import Entry, WordList

Rows = Iterable[tuple[object, ...]]
RowsByTable = dict[str, Rows]


def knowledge_rows(entries: Sequence[Entry], dictionary: WordList) -> RowsByTable:
    return _meaning_rows(entries, dictionary) | _character_rows(entries) | _chain_rows(entries)


def vertices(vids: Iterable[str]) -> Rows:
    """Of a tag that has no properties."""
    return zip(sorted(set(vids)))


def _meaning_rows(entries: Sequence[Entry], dictionary: WordList) -> RowsByTable:
    meanings, listed = meanings_of(entries, dictionary), {entry.text for entry in entries}
    explained, titles = meanings.items(), {word: meaning.book for word, meaning in meanings.items() if meaning.book}
    # An explanation has keywords too, because the user's may be in English.
    used = [(idiom, word) for idiom, one in explained for word in content_words(f"{one.english} {one.explanation}")]
    commonest_last = reversed(Counter(word for _, word in used).most_common())
    return {
        "meaning": ((vid("meaning", word), *map(as_property, one[: len(PROPERTIES)])) for word, one in explained),
        "book": ((book_vid(title), title) for title in sorted(set(titles.values()))),
        "topic": ((vid("topic", name), name, chinese) for name, chinese in topics().items()),
        "with_meaning": ((word, vid("meaning", word), 0) for word in meanings),
        "from_book": ((word, book_vid(title), 0) for word, title in titles.items()),
        "with_topic": _ranked_edges({word: [vid("topic", t) for t in one.topics] for word, one in explained}),
        "with_synonym": _ranked_edges({word: filter(listed.__contains__, one.synonyms) for word, one in explained}),
        "with_antonym": _ranked_edges({word: filter(listed.__contains__, one.antonyms) for word, one in explained}),
        "keyword": sorted({keyword_vid(word): word for word, _ in commonest_last}.items()),
        "with_keyword": dict.fromkeys((idiom, keyword_vid(word), 0) for idiom, word in used),
    }


def _character_rows(entries: Sequence[Entry]) -> RowsByTable:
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
    used = {glyph.radical for glyph in known.values()}
    return {
        "glyph": ((vid("glyph", c), readings(c), glyph.strokes, glyph.gloss) for c, glyph in known.items()),
        "radical": ((vid("radical", name), forms) for name, forms in radicals().items() if name in used),
        "component": vertices(piece for _, piece, _, _ in pieces),
        "with_glyph": ((character, vid("glyph", character), 0) for character in known),
        "with_radical": ((character, vid("radical", glyph.radical), 0) for character, glyph in known.items()),
        "with_component": pieces,
    }


def _chain_rows(entries: Sequence[Entry]) -> RowsByTable:
    """Each edge points the way that a chain goes."""
    words, edges, sounds = [entry.text for entry in entries], RowsByTable(), set[str]()
    for by, (leaving, entering, link) in LINKINGS.items():
        firsts, lasts = ([link(entry.text[at], entry.spoken[at]) for entry in entries] for at in (0, -1))
        edges[leaving] = ((word, last, 0) for word, last in zip(words, lasts, strict=True))
        edges[entering] = ((first, word, 0, word) for first, word in zip(firsts, words, strict=True))
        sounds |= set() if by == "character" else {*firsts, *lasts}
    return {"sound": vertices(sounds), **edges}


def _ranked_edges(targets: Mapping[str, Iterable[str]]) -> Rows:
    return ((source, target, rank) for source, some in targets.items() for rank, target in enumerate(some))
