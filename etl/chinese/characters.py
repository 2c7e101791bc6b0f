"""Single characters: their readings, and their simplified and variant forms."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache

from etl.chinese.syllables import Reading, Syllable, parse_syllable
from etl.files.paths import DATA

HAN = "〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The body of a regular expression's character class."""

IDIOM = re.compile(f"[{HAN}]{{4}}")

INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\ud800-\udfff]"
)
"""What comes along unseen when text is copied or saved, or would command a terminal."""


@cache
def reading_table() -> dict[str, str]:
    """Each character's readings, space-separated, in the order of the dictionary that the game reads from."""
    return _by_character("characters.tsv")


@cache
def other_readings() -> dict[str, str]:
    """In the same form, the readings that only pypinyin gives: fan2 for 帆, or bu2 for 不."""
    return _by_character("other-readings.tsv")


def _by_character(name: str) -> dict[str, str]:
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return {line[0]: line[2:] for line in lines}


def readings(character: str) -> Reading:
    """Every reading of a character, the game's default first. Empty if no dictionary has it."""
    if listed := reading_table().get(character):
        return tuple(listed.split())
    from pypinyin import pinyin

    found = pinyin(character, heteronym=True, errors="ignore")
    return tuple(filter(None, map(parse_syllable, found[0]))) if found else ()


def default_reading(character: str) -> Syllable | None:
    """How the game reads a character when it has no reading for the whole word."""
    return next(iter(readings(simplified(character)) or readings(character)), None)


@cache
def simplifier() -> Callable[[str], str]:
    """Simplifies running text, with an eye on the words in it."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@cache
def _simplified_forms() -> dict[int, str]:
    characters = [chr(code) for code in range(0x3400, 0xA000)]
    converted = simplifier()("\n".join(characters)).replace("砲", "炮").split("\n")  # OpenCC leaves that one
    return {ord(old): new for old, new in zip(characters, converted, strict=True) if old != new}


def simplified(text: str) -> str:
    """Character by character, as the game simplifies."""
    return text.translate(_simplified_forms())


@cache
def _older_forms() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for old, new in _simplified_forms().items():
        forms[new].append(chr(old))
    return dict(forms)


def variants(symbol: str) -> list[str]:
    """The characters that the game colours as the simplified character `symbol`: 采 and 採 for 采."""
    return [form for form in (symbol, *_older_forms().get(symbol, ())) if simplified(form) == symbol]
