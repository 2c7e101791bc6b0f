"""The conditions of a search, as the builder and `find` give them, and as they are understood."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from etl.chinese.characters import HAN, simplified
from etl.chinese.syllables import SOUNDS, narrowed, parse_sound, tone_marked
from etl.errors import InputError, one_of
from etl.knowledge.bundled import radicals
from etl.knowledge.cleaning import book_of
from etl.knowledge.keywords import content_words
from graphstore.language import tr
from helper.clues.sentences import place_name

Kind = Literal["character", "syllable", "initial", "final", "tone", "letter", "radical", "shape", "book", "meaning"]
Place = int | Literal["somewhere", "nowhere"]

POSITIONS = (0, 1, 2, 3)
SPOKEN = ("syllable", "initial", "final", "tone", "letter")
OF_THE_WHOLE = ("shape", "book", "meaning")  # these have no position

_FULL_FINALS = {"ue": "ve", "iou": "iu", "uei": "ui", "uen": "un"}


class Condition(NamedTuple):
    """`Condition("final", "ing", "somewhere")`, `Condition("tone", "2", 3)`. Positions count from 0."""

    kind: Kind
    symbol: str
    place: Place


Criteria = Counter[Condition]
"""Conditions in standard spelling, each with how often it must be met."""


def criteria_of(conditions: Iterable[Condition]) -> Criteria:
    """A symbol asked for twice "somewhere" must occur twice."""
    criteria: Criteria = Counter()
    for kind, text, given in conditions:
        place = _place(kind, given)
        for symbol in _symbols(kind, text):
            condition = Condition(kind, symbol, place)
            repeats = place == "somewhere" and kind not in OF_THE_WHOLE
            criteria[condition] = criteria[condition] + 1 if repeats else 1
    return criteria


def described(condition: Condition, times: int = 1) -> str:
    """the final ing in third place"""
    name = _name(condition.kind, condition.symbol)
    if isinstance(condition.place, int):
        return tr(f"{name} {place_name([condition.place])}", f"{name}{place_name([condition.place])}")
    if condition.kind in OF_THE_WHOLE:
        return tr(f"not {name}", f"排除{name}") if condition.place == "nowhere" else name
    if condition.place == "nowhere":
        return tr(f"{name} nowhere", f"没有{name}")
    return (
        tr(f"{name} somewhere", f"含有{name}") if times == 1 else tr(f"{name} {times} times", f"{name}出现 {times} 次")
    )


def _name(kind: Kind, symbol: str) -> str:
    if kind == "tone":
        return tr("the neutral tone", "轻声") if symbol == "0" else tr(f"tone {symbol}", f"第 {symbol} 声")
    if kind == "book":
        return tr(f"from 《{symbol}》", f"出自《{symbol}》")
    if kind in ("syllable", "final"):
        symbol = tone_marked(symbol) if symbol[-1].isdigit() else symbol.replace("v", "ü")
    english, chinese = {
        "character": ("the character", "字"),
        "syllable": ("the syllable", "音节"),
        "initial": ("the initial", "声母"),
        "final": ("the final", "韵母"),
        "letter": ("the first letter", "首字母"),
        "radical": ("the radical", "部首"),
        "shape": ("the shape", "格式"),
        "meaning": ("the meaning", "释义"),
    }[kind]
    return tr(f"{english} {symbol}", f"{chinese}“{symbol}”")


def _place(kind: Kind, place: Place) -> Place:
    if place in ("somewhere", "nowhere"):
        return place
    if place in POSITIONS:
        return "somewhere" if kind in OF_THE_WHOLE else int(place)
    raise InputError(
        tr(
            f"{place!r} is not a place. Use 0 to 3, somewhere or nowhere.",
            f"{place!r} 不是位置。请用 0 到 3、somewhere 或 nowhere。",
        )
    )


def _symbols(kind: Kind, raw: str) -> list[str]:
    """One, but for a meaning, which has one for each of its words."""
    read, sample = one_of(kind, _READERS, "kind")
    if symbols := read(narrowed(str(raw)).strip()):
        return symbols
    if kind == "meaning":
        raise InputError(
            tr(
                f"{raw!r} has no word to search the meanings for. Type one like brave or 勇敢.",
                f"{raw!r} 里没有可用来查释义的词。请输入像“勇敢”或 brave 这样的词。",
            )
        )
    raise InputError(
        tr(f"{raw!r} is no {kind}. Type one like {sample}.", f"{raw!r} 不能用在这里，请输入像 {sample} 这样的内容。")
    )


def _matching(pattern: str, standard: Callable[[str], str]) -> Callable[[str], list[str]]:
    return lambda text: [standard(text)] if re.fullmatch(pattern, standard(text)) else []


def _syllable(text: str) -> list[str]:
    """Pinyin without a tone stands for any tone."""
    parsed = parse_sound(text)
    return ["".join(parsed)] if parsed else []


def _final(text: str) -> str:
    spelled = re.sub("[uv][:\u0308]", "v", unicodedata.normalize("NFD", text.lower()))
    return _FULL_FINALS.get(spelled, spelled)


def _radical(text: str) -> list[str]:
    """Any of its forms, perhaps with 部 or 旁 after it. A form that two radicals share stays as it is."""
    form = unicodedata.normalize("NFKC", re.sub("(?<=.)(部|字?旁|字头|字底)$", "", text))
    names = radicals_written(form)
    return [form] if len(names) > 1 else names


def radicals_written(form: str) -> list[str]:
    """The names of the radicals that have this form: 阝 is both 邑 and 阜."""
    return [name for name, forms in radicals().items() if len(form) == 1 and form in forms]


def _book(text: str) -> list[str]:
    title = simplified(book_of(f"《{text.strip('《》〈〉<> ')}》"))
    return [title] if title and title.isprintable() else []


def _meaning(text: str) -> list[str]:
    chinese = re.findall(f"[{HAN}]+", text)
    return [*map(simplified, chinese), *content_words(re.sub(f"[{HAN}]", " ", text))]


_INITIALS, _FINALS = ("|".join(set(parts) - {""}) for parts in zip(*SOUNDS.values(), strict=True))
_READERS: dict[str, tuple[Callable[[str], list[str]], str]] = {
    "character": (_matching(f"[{HAN}]", simplified), "风"),
    "syllable": (_syllable, "feng1"),
    "initial": (_matching(_INITIALS, str.lower), "zh"),
    "final": (_matching(_FINALS, _final), "ing"),
    "tone": (_matching("[0-4]", lambda text: text.replace("5", "0")), "2"),
    "letter": (_matching("[a-hj-tw-z]", str.lower), "j"),
    "radical": (_radical, "氵"),
    "shape": (_matching("[A-D?]{4}", str.upper), "AABB"),
    "book": (_book, "论语"),
    "meaning": (_meaning, "brave"),
}
