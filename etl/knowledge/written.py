"""Our own dictionary of the idioms that people know. It is model-written, as docs/data.md tells."""

from functools import cache

from etl.chinese.characters import simplified
from etl.knowledge.bundled import Meaning, rows_of

_ATTITUDES = {"褒": "praise", "贬": "blame", "中": "neutral"}


@cache
def topics() -> dict[str, str]:
    """Each topic's English name, with its Chinese one."""
    return {row[0]: row[1] for row in rows_of("topics.tsv")}


@cache
def written_entries() -> dict[str, Meaning]:
    english = {chinese: name for name, chinese in topics().items()}
    return {
        word: Meaning(
            explanation=explanation,
            attitude=_ATTITUDES[attitude],
            synonyms=tuple(synonyms.split()),
            antonyms=tuple(antonyms.split()),
            topics=tuple(english[topic] for topic in about.split()),
            book=book,  # empty unless it is sure
        )
        for word, explanation, attitude, synonyms, antonyms, about, book in rows_of("entries.tsv")
    }


def written_entry(word: str) -> Meaning | None:
    return written_entries().get(word) or written_entries().get(simplified(word))
