"""Which idioms are known, how they are usually written, and whether a given reading can be theirs."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from etl.chinese.characters import INVISIBLE, other_readings, reading_table, readings, simplified, simplifier
from etl.chinese.syllables import Reading, parse_sound, parse_syllable, possible_readings, syllable_pieces
from etl.lists.bundled import listed

# Text copied from a PDF often holds radicals in place of the characters that they look like. NFKC knows Kangxi's.
_SUPPLEMENT = "⼾⺎⺒⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻬⻮⻰⻱⻳"
_RADICALS = dict(
    zip(_SUPPLEMENT, "户兀巳母民虎西见角贝车長长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄黾齐齿龙龜龟", strict=True)
)
_RADICAL = re.compile("[\u2e80-\u2fd5]")

_BREAK = re.compile("[\r\v\f\x85\u2028\u2029]")  # within a line or a cell
_TITLE = re.compile(
    "成语|词语|列表|词表|词库|名称|汇总|导出|备注|合计|总计|单元|年级|学期|[上下]册|[必选]修|园地"
    "|^(?:描写|描述|形容|关于|有关|含有|(?:第|专题|练习|附录|课文)[一二三四五六七八九十])"
)


def tidied(text: str) -> str:
    """With each look-alike as the character that it stands for, and nothing invisible."""
    text = _RADICAL.sub(lambda found: _RADICALS.get(found[0]) or unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", INVISIBLE.sub("", _BREAK.sub(" ", text.replace("\r\n", "\n"))))


def spellings_of(words: Iterable[str]) -> dict[str, list[str]]:
    """The words under their simplified forms: 不揪不採 and 不揪不采 under the latter."""
    spellings: dict[str, list[str]] = {}
    for word in words:
        spellings.setdefault(simplified(word), []).append(word)
    return spellings


def spelling_among(word: str, spellings: dict[str, list[str]]) -> str | None:
    """How a list writes this word, if it has it in any form."""
    simple = word if _all_simple().fullmatch(word) else simplified(word)
    found = spellings.get(simple)
    if not found:
        return None
    return word if word in found else simple if simple in found else found[0]


def is_known(word: str) -> bool:
    return spelling_among(word, _known_spellings()) is not None


def is_title(word: str) -> bool:
    return _TITLE.search(simplified(word)) is not None and not is_known(word)


def usual_spelling(word: str) -> str:
    """Simplified, unless the bundled list spells it otherwise (颠乾倒坤), or that leaves no reading (金鎞刮目)."""
    if known := spelling_among(word, _known_spellings()):
        return known
    simple = word if _all_simple().fullmatch(word) else simplifier()(word)
    return word if unreadable_character(simple) else simple


def unreadable_character(word: str) -> str | None:
    return next((character for character in word if not _has_reading(character)), None)


@cache
def _has_reading(character: str) -> bool:
    return bool(readings(character))


@cache
def _known_spellings() -> dict[str, list[str]]:
    return spellings_of(listed("idioms.txt") + listed("expressions.txt"))


@cache
def _all_simple() -> re.Pattern[str]:
    """Characters that have a reading, and need no simplifying. Most words need no slower test than this."""
    return re.compile(f"[{''.join(character for character in reading_table() if simplified(character) == character)}]+")


@cache
def usual_word_test() -> Callable[[str], object]:
    """A quick test for readable characters in their usual spelling, that are no title."""
    is_simple, title = _all_simple().fullmatch, _TITLE.search
    spelled_otherwise = {simple for simple, spellings in _known_spellings().items() if simple not in spellings}
    return lambda word: is_simple(word) and word not in spelled_otherwise and not title(word)


def fitting_reading(word: str, text: str) -> Reading | None:
    """The reading in `text`, if each syllable is one that a dictionary gives its character, in whatever tone."""
    spaced = tuple(map(_syllable, text.split()))
    if len(spaced) == len(word) and all(map(_can_be_read, word, spaced)) and "".join(spaced).count("0") < len(word):
        return spaced
    ways = (reading for part in _reading_parts(text) for reading in possible_readings(part))
    return next((reading for reading in ways if all(map(_can_be_read, word, reading))), None)


def deliberate_reading(text: str) -> Reading | None:
    """Any four real syllables, unless they had to be cut out of fewer: `huà shé tiān` is not `hua4 she2 ti an1`."""
    for part in _reading_parts(text):
        for reading in possible_readings(part):
            if len(syllable_pieces(part)) == len(reading) or not any(syllable.endswith("0") for syllable in reading):
                return reading
    return None


def looks_like_reading(text: str) -> bool:
    """Toned syllables, though perhaps too few, or mistyped."""
    if len(text) < 4:
        return False
    toned = [sound for sound in map(parse_sound, syllable_pieces(text[:80])[:8]) if sound and sound[1]]
    return len(toned) >= 2 or any(possible_readings(text))


def is_toneless_reading(text: str) -> bool:
    sounds = list(map(parse_sound, syllable_pieces(text[:80])[:4]))
    return len(sounds) == 4 and all(sounds)


def _reading_parts(text: str) -> list[str]:
    """A number or a translation may stand before or after a reading."""
    pieces = [piece for piece in syllable_pieces(text[:120]) if not piece.isdigit()]
    if len(pieces) > 4 and (fifth := parse_sound(pieces[4])) and fifth[1] and not re.search("[/;；|或]", text):
        return []  # a longer reading, and not the first of two
    return [" ".join(pieces[:count]) for count in range(min(len(pieces), 4), 0, -1)]


@lru_cache(maxsize=8192)
def _syllable(text: str) -> str:
    return parse_syllable(text) or ""


@lru_cache(maxsize=2**16)
def _can_be_read(character: str, syllable: str) -> bool:
    """Any syllable will do for a character that no dictionary has."""
    forms = (character, simplified(character))
    known = [known for form in forms for known in (*readings(form), *other_readings().get(form, "").split())]
    return bool(syllable) and (not known or any(syllable[:-1] == other[:-1] for other in known))
