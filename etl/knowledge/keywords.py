"""The words that carry an English gloss, and the stems by which the graph knows them."""

import re
from functools import lru_cache

from etl.knowledge.ids import MOST_BYTES, vid

_FILLERS = frozenset(
    """
    a about abbr after all also am an and another any are as at be been before being both but by can cannot coll could
    did do does each eg esp etc even every fig for from had has have having he her him his how i ie idiom if in into is
    it its let lit literary may me more most must my no nor not of off often on one oneself only onto or other our out
    over own proverb sb she should so some somebody someone something sth such than that the their them then there these
    they this those through to too tw up upon us used usu very was we were what when where which while who whom whose
    why will with without would you your
    """.split()
)


def content_words(english: str) -> list[str]:
    """In lower case, each once."""
    words = re.findall(r"(?<![\w'’])[a-z]{2,}(?![\w]|['’]t)", english.lower())
    return [word for word in dict.fromkeys(words) if word not in _FILLERS]


@lru_cache(maxsize=32_768)
def keyword_vid(word: str) -> str:
    """The same for "brave" and "bravely"."""
    from snowballstemmer import stemmer

    return vid("keyword", stemmer("english").stemWord(word))[:MOST_BYTES]
