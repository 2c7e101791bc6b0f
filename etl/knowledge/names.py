"""The names that people call topics and radicals by."""

from functools import cache

from etl.chinese.characters import simplified
from etl.knowledge.bundled import rows_of
from etl.knowledge.written import topics


@cache
def topic_words() -> dict[str, list[str]]:
    """Each topic's two names, and then other words for it."""
    others = {name: words.split() for name, words in rows_of("topic-words.tsv")}
    return {name: [name, chinese, *others.get(name, ())] for name, chinese in topics().items()}


def topic_called(word: str) -> str | None:
    """Both 勇敢 and "brave" stand for "courage"."""
    return next((name for name, words in topic_words().items() if simplified(word.lower()) in words), None)


@cache
def radical_names() -> dict[str, str]:
    """三点水 is 氵. Names such as 木字旁, which begin with the radical itself, need no entry."""
    return {name: form for form, names in rows_of("radical-names.tsv") for name in names.split()}
