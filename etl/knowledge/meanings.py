"""What an idiom means, put together from its sources: the user's list, their dictionary, our entries and CC-CEDICT."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from etl.chinese.characters import simplified
from etl.knowledge.books import book_of
from etl.knowledge.bundled import Meaning, gloss_of
from etl.knowledge.dictionary import REPOSITORY, entries_for
from etl.knowledge.written import written_entry
from etl.lists import Entry, WordList

_MOST_RELATED = 3  # synonyms, and antonyms, unless the user gives their own
_RELATIONS = ("synonyms", "antonyms")


PROPERTIES = Meaning._fields[:-1]
"""Of the tag `meaning`. A book has a vertex of its own."""


def as_property(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else "、".join(value)


def from_properties(values: Sequence[str | None], book: str | None = None) -> Meaning:
    """The values are NULL for an idiom that has no meaning."""
    fields = {
        name: tuple(value.split("、")) if Meaning._field_defaults[name] == () else value
        for name, value in [*zip(Meaning._fields, values, strict=False), ("book", book)]
        if value
    }
    return Meaning(**fields)  # type: ignore[arg-type]


def meanings_of(entries: Sequence[Entry], dictionary: WordList) -> dict[str, Meaning]:
    """For those that have any. In each field the list wins over the dictionary, and the dictionary over our entry."""
    spellings = {simplified(entry.text): entry.text for entry in entries} | {e.text: e.text for e in entries}
    ours = {relation: _related(entries, relation, spellings) for relation in _RELATIONS}
    is_xinhua, explained = dictionary.origin.endswith(REPOSITORY), entries_for(spellings.values(), dictionary)
    meanings = {}
    for entry in entries:
        word, own, looked_up = entry.text, entry.notes(), explained.get(entry.text)
        gloss, written, given = gloss_of(word), written_entry(word), looked_up.notes() if looked_up else {}
        fields: dict[str, Any] = {relation: related[word] for relation, related in ours.items() if word in related}
        if not (own or given or written or fields or gloss.english):
            continue
        if written:
            fields |= {name: getattr(written, name) for name in ("explanation", "attitude", "topics", "book")}
        if is_xinhua and "synonyms" in given:  # it lists none, so these are only its cross-references
            given["synonyms"] = tuple(dict.fromkeys(given["synonyms"] + fields.get("synonyms", ())))
        given |= own
        if origin := given.get("origin"):
            given["book"] = book_of(origin) or gloss.book
        model_written = tuple(name for name, value in fields.items() if value and name not in given)
        fields.setdefault("synonyms", tuple(filter(spellings.__contains__, gloss.synonyms)))
        meaning = Meaning(gloss.english, own=tuple(own), written=model_written, **fields | given)
        meanings[word] = meaning._replace(book=book_of(f"《{meaning.book or gloss.book}》"))
    return meanings


def _related(entries: Iterable[Entry], relation: str, spellings: dict[str, str]) -> dict[str, tuple[str, ...]]:
    """The listed idioms that each one's entry names, and then the commonest of those whose entries name it."""
    named, naming = defaultdict(list), defaultdict(list)
    for entry in sorted(entries, key=lambda entry: -entry.frequency):
        for other in getattr(written_entry(entry.text), relation, ()):
            if other in spellings and spellings[other] != entry.text:
                named[entry.text].append(spellings[other])
                naming[spellings[other]].append(entry.text)
    return {word: tuple(dict.fromkeys(named[word] + naming[word]))[:_MOST_RELATED] for word in {*named, *naming}}
