"""What `find` is given, as conditions: 一?一?, AABB, ? ? hai4 ?, jshs."""

import re
from collections.abc import Iterable, Iterator

from etl.chinese.characters import HAN, simplified
from etl.chinese.syllables import narrowed, parse_reading
from etl.knowledge.names import radical_names
from graphstore import InputError, tr
from helper.clues.conditions import POSITIONS, RADICAL_ENDING, Condition, Kind, first_kind, is_han

Several = Iterable[str] | str

_BLANKS = str.maketrans(dict.fromkeys("*_.□○×。", "?"))


def find_conditions(
    pattern: str = "",
    *,
    has: Several = (),
    tones: str | None = None,
    radical: Several = (),
    book: str | None = None,
    means: str | None = None,
    topic: str | None = None,
    familiar: bool = False,
) -> list[Condition]:
    """`has` takes characters and syllables. Each that it or `radical` names must be somewhere in the idiom."""
    traits: dict[Kind, str | None] = {"book": book, "meaning": means, "topic": topic}
    return [
        *_pattern_conditions(pattern),
        *(Condition("character" if is_han(piece) else "syllable", piece, "somewhere") for piece in _pieces(has)),
        *_tone_conditions(tones or ""),
        *(Condition("radical", form, "somewhere") for form in _radicals(radical)),
        *(Condition(kind, text, "somewhere") for kind, text in traits.items() if text),
        *([Condition("familiarity", "common", "somewhere")] if familiar else []),
    ]


def _pattern_conditions(pattern: str) -> Iterator[Condition]:
    slots = _slots(pattern)
    if shape := _shape(slots):
        yield Condition("shape", shape, "somewhere")
    for position, slot in enumerate(slots):
        if slot == "?" or (shape and shape[position] != "?"):
            continue
        if not (kind := first_kind(slot, ("tone", "letter", "initial", "syllable", "character"))):
            english = f"has {slot!r}, which no syllable is or begins with"
            raise _no_pattern(pattern, tr(english, f"里的 {slot!r} 既不是音节，也不是音节的首字母"))
        yield Condition(kind, slot, position)


def _slots(pattern: str) -> list[str]:
    """What stands for each position, or nothing for an empty pattern."""
    text = narrowed(pattern).translate(_BLANKS)
    if re.fullmatch(rf"[{HAN}XY?\s]*X[{HAN}XY?\s]*", text) and re.search(f"[{HAN}]", text):  # 一X一X, as on paper
        text = re.sub("[XY]", "?", text)
    pieces = _pieces(text, apart="?")
    if len(pieces) in (0, len(POSITIONS)):
        return pieces
    for one_slot in (".", "(?i:[zcs]h)|."):
        letters = [one for piece in pieces for one in (re.findall(one_slot, piece) if piece.isalpha() else [piece])]
        if len(letters) == len(POSITIONS):
            return letters
    if slots := _run_together(text):
        return slots
    raise _no_pattern(pattern, tr("does not have four places", "不是四个位置"))


def _run_together(text: str) -> list[str]:
    """1234, jing1shi4hai4su2 or jingshihaisu."""
    text = text.strip()
    if re.fullmatch("[0-5?]{4}", text):
        return list(text)
    if toned := parse_reading(text):
        return [syllable.removesuffix("0") for syllable in toned]
    return [syllable[:-1] for syllable in parse_reading(f"{text}1") or ()]


def _shape(slots: list[str]) -> str:
    """Capitals from A to D name characters. So do small ones as in aabb, which as an abbreviation would fit nothing."""
    letters = "".join(slot for slot in slots if slot != "?" and not is_han(slot))
    if re.fullmatch("a[ab][abc][abc]", letters) and "".join(dict.fromkeys(letters)) in "abc":
        slots = [slot.upper() for slot in slots]
    elif re.search("[E-Z]", letters):  # an abbreviation in capitals
        return ""
    shape = "".join(slot if re.fullmatch("[A-D]", slot) else "?" for slot in slots)
    return shape if shape.strip("?") else ""


def _tone_conditions(tones: str) -> Iterator[Condition]:
    digits = re.sub(r"[\s,、]", "", narrowed(tones).translate(_BLANKS).replace("-", "?"))
    if digits and not re.fullmatch("[0-5?]{4}", digits):
        raise InputError(
            f"{tones!r} is not four tones. Type them as 1234, with 0 for neutral and ? for any: 1??4.",
            f"{tones!r} 不是四个声调。请写成 1234，轻声写 0，不限写 ?，如 1??4。",
        )
    return (Condition("tone", digit, position) for position, digit in enumerate(digits) if digit != "?")


def _pieces(texts: Several, apart: str = "") -> list[str]:
    """Each Chinese character, each sign in `apart`, and each run of other signs."""
    return re.findall(rf"[{HAN}{apart}]|[^{HAN}{apart}\s,、']+", _joined(texts))


def _radicals(texts: Several) -> list[str]:
    """A text that is not made of radicals and their names stays whole, so that the refusal quotes it."""
    names = "|".join(sorted(radical_names(), key=lambda name: -len(name)))
    found = []
    for text in re.findall(r"[^\s,、]+", _joined(texts)):
        pieces = re.findall(rf"(?:{names}|.(?:{RADICAL_ENDING}))儿?|.", simplified(text))
        found += pieces if all(first_kind(piece, ["radical"]) for piece in pieces) else [text]
    return found


def _joined(texts: Several) -> str:
    return narrowed(texts if isinstance(texts, str) else " ".join(texts))


def _no_pattern(pattern: str, problem: str) -> InputError:
    return InputError(
        f'The pattern {pattern!r} {problem}. Type one like "一?一?", AABB, "? ? hai4 ?" or jshs.',
        f'模式 {pattern!r} {problem}。请写成 "一?一?"、AABB、"? ? hai4 ?" 或 jshs。',
        terminal=tr("For a character anywhere, use --has.", "不限位置的字请用 --has。"),
    )
