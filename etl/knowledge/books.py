"""The book that an idiom comes from, under one title however it is cited."""

import re
from functools import cache

from etl.chinese.characters import simplified
from etl.lists.bundled import lines_of

_DOTS = "·•・‧．."  # between a book and its chapter
_CITED = re.compile(rf"《\s*([^《》{_DOTS}\s][^《》{_DOTS}]*)[^《》]*》")


def book_of(origin: str) -> str:
    """The usual title of the first book that an origin cites: 诗经 for 《詩·小雅》."""
    cited = _CITED.search(origin)
    title = simplified(cited[1].strip()) if cited else ""
    if re.match(r"\w+·\w+《[诗书]》", simplified(origin)):
        return ""  # a poem or a letter by that author, as in 唐·寒山《诗》
    return _usual_titles().get(title, title)


@cache
def _usual_titles() -> dict[str, str]:
    """Each line of the file has a book's usual title, and then its others."""
    return {other: title for title, *others in lines_of("knowledge/titles.txt") for other in others}
