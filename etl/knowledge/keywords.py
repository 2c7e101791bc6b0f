"""The words that carry an English gloss, and the stems by which the graph knows them."""

import re
from functools import lru_cache

from etl.knowledge.bundled import rows_of
from etl.knowledge.ids import MOST_BYTES, vid

_FILLERS = {word for (word,) in rows_of("fillers.txt")}


def content_words(english: str) -> list[str]:
    """In lower case, each once."""
    words = re.findall(r"(?<![\w'’])[a-z]{2,}(?![\w]|['’]t)", english.lower())
    return [word for word in dict.fromkeys(words) if word not in _FILLERS]


@lru_cache(maxsize=32_768)
def keyword_vid(word: str) -> str:
    """The same for "brave" and "bravely"."""
    from snowballstemmer import stemmer

    return vid("keyword", stemmer("english").stemWord(word))[:MOST_BYTES]
