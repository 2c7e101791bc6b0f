"""What the name of a column, a JSON key or a label says of the text under it. Only a whole name says anything."""

import re
from functools import lru_cache
from typing import Literal, cast

from etl.chinese.characters import simplified
from etl.chinese.syllables import narrowed
from etl.lists.bundled import lines_of

Note = Literal["explanation", "origin", "example", "synonyms", "antonyms"]
Role = Note | Literal["word", "name", "reading", "weight", "other", "exact_reading", "beside"]
"""A "name" may be the word's or a group's. "beside" is the text next to a word, which may hold its reading."""

_NAMES = {cast("Role", role): names for role, *names in lines_of("column-names.tsv")}
_ROLES = {name: role for role, names in _NAMES.items() for name in names}


def role_of(name: str) -> Role | None:
    return _ROLES.get(_plain(name)) if len(name) < 30 else None


def chinese_name(role: Role) -> str:
    return _NAMES[role][0]


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    """Less its case, punctuation, number and aside. 成语解释 is 解释, and 成语（近义） is 近义."""
    parts = re.split(r"(?<=\w) ?\(", simplified(narrowed(name).lower()), maxsplit=1)
    plain, *asides = (re.sub(r"[\W_]|\d+\W*$", "", part) for part in parts)
    if asides and _ROLES.get(plain) == "word" and _ROLES.get(asides[0]) in ("synonyms", "antonyms", "other"):
        return asides[0]
    rest = re.sub("^(成语|词语|idiom|word)的?", "", plain)
    return rest if plain not in _ROLES and rest in _ROLES else plain
