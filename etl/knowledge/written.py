"""Our own dictionary of the idioms that people know. It is model-written, as docs/data.md tells."""

from functools import cache
from typing import Literal, NamedTuple

from etl.chinese.characters import simplified
from etl.knowledge.bundled import rows_of

Attitude = Literal["praise", "blame", "neutral"]

_ATTITUDES: dict[str, Attitude] = {"褒": "praise", "贬": "blame", "中": "neutral"}


class Written(NamedTuple):
    explanation: str
    attitude: Attitude
    synonyms: tuple[str, ...]
    antonyms: tuple[str, ...]
    topics: tuple[str, ...]  # by their English names, the most fitting first
    book: str  # empty unless it is sure


@cache
def topics() -> dict[str, str]:
    """Each topic's English name, with its Chinese one."""
    return {row[0]: row[1] for row in rows_of("topics.tsv")}


@cache
def written_entries() -> dict[str, Written]:
    english = {chinese: name for name, chinese in topics().items()}
    return {
        word: Written(
            explanation,
            _ATTITUDES[attitude],
            tuple(synonyms.split()),
            tuple(antonyms.split()),
            tuple(english[topic] for topic in about.split()),
            book,
        )
        for word, explanation, attitude, synonyms, antonyms, about, book in rows_of("entries.tsv")
    }


def written_entry(word: str) -> Written | None:
    return written_entries().get(word) or written_entries().get(simplified(word))
