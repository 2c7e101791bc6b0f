"""The tables of meanings, of characters and of chains."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import pandas as pd

from etl.chinese.characters import simplified
from etl.knowledge.bundled import components, gloss_of, glyphs, radicals
from etl.knowledge.cleaning import book_of
from etl.knowledge.dictionary import Dictionary
from etl.knowledge.ids import book_vid, vid
from etl.knowledge.keywords import keyword_vids
from etl.lists import NOTE_FIELDS, Entry

Tables = dict[str, pd.DataFrame]
Pairs = Iterable[tuple[str, str]]


def knowledge_tables(entries: Sequence[Entry], dictionary: Dictionary) -> Tables:
    return _meaning_tables(entries, dictionary) | _character_tables(entries) | _chain_tables(entries)


def _meaning_tables(entries: Sequence[Entry], dictionary: Dictionary) -> Tables:
    meanings: dict[str, dict[str, str]] = {}
    titles, keywords = {}, []
    for entry in entries:
        word, own, gloss = entry.text, entry.notes(), gloss_of(entry.text)
        looked_up = dictionary.look_up(word)
        if not (gloss.english or own or looked_up):
            continue
        notes = replace(looked_up, **own) if looked_up else entry
        synonyms = entry.synonyms or tuple(dict.fromkeys(gloss.synonyms + notes.synonyms))
        meanings[word] = {
            "vid": vid("meaning", word),
            "english": gloss.english,
            **{name: getattr(notes, name) for name in NOTE_FIELDS},
            "synonyms": "、".join(synonyms),
            "antonyms": "、".join(notes.antonyms),
            "own": " ".join(own),
        }
        if title := simplified(book_of(notes.origin)) or gloss.book:
            titles[word] = title
        keywords += [(word, keyword) for keyword in keyword_vids(f"{gloss.english} {entry.explanation}")]

    books = [(book_vid(title), title) for title in sorted(set(titles.values()))]
    with_keyword = _edges(keywords)
    return {
        "meaning": pd.DataFrame(list(meanings.values()), columns=["vid", "english", *NOTE_FIELDS, "own"]),
        "book": pd.DataFrame(books, columns=["vid", "title"]),
        "keyword": _vertices(with_keyword["dst"]),
        "with_meaning": _edges((word, meaning["vid"]) for word, meaning in meanings.items()),
        "from_book": _edges((word, book_vid(title)) for word, title in titles.items()),
        "with_keyword": with_keyword,
    }


def _character_tables(entries: Sequence[Entry]) -> Tables:
    heard = defaultdict(set)
    for entry in entries:
        for character, syllable in zip(entry.text, entry.reading, strict=True):
            heard[character].add(syllable)
    known = {character: glyphs()[character] for character in sorted(heard) if character in glyphs()}

    def readings(character: str) -> str:
        """The dictionary's, then any others that the list gives it."""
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
    """Each edge points the way that a chain goes. A sound is a syllable less its tone, as the idiom is printed."""
    first_sounds = [(vid("sound", entry.reading[0][:-1]), entry.text) for entry in entries]
    last_sounds = [(entry.text, vid("sound", entry.reading[-1][:-1])) for entry in entries]
    return {
        "sound": _vertices([*(sound for sound, _ in first_sounds), *(sound for _, sound in last_sounds)]),
        "ends_with": _edges((entry.text, entry.text[-1]) for entry in entries),
        "begins": _edges((entry.text[0], entry.text) for entry in entries),
        "ends_with_sound": _edges(last_sounds),
        "sound_begins": _edges(first_sounds),
    }


def _vertices(vids: Iterable[str]) -> pd.DataFrame:
    return pd.DataFrame({"vid": sorted(set(vids))}, dtype=object)


def _edges(pairs: Pairs) -> pd.DataFrame:
    return pd.DataFrame(list(pairs), columns=["src", "dst"], dtype=object).assign(rank=0)
