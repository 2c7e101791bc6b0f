"""Tells the idioms in one line or cell from the numbers, headings, sayings and prose around them."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from etl.chinese.characters import HAN, simplified
from etl.chinese.syllables import narrowed
from etl.lists.bundled import doubtful_words, listed
from etl.lists.roles import role_of
from etl.lists.spelling import is_known, looks_like_reading
from graphstore.language import tr

_RUN = re.compile(f"[{HAN}]+")
_ALONE = re.compile(f"([^{HAN}]*)([{HAN}]{{4}})([^{HAN}]*)")
_LABEL = re.compile(rf"(?<![{HAN}A-Za-z])[【\[〖]?([{HAN}]{{2,4}}|[A-Za-z]{{6,13}})(?:[】\]〗][:：]?| ?[:：])")
_EXPLAINED = re.compile(rf"(?<=[\s;。,])[{HAN}]{{4}}(?=(?:\([^()]*\))?:)")
_AND_SO_ON = re.compile(r"(?<=、\w{4})等等?(?=\W*$)")
_ASIDE = re.compile(r"\([^()]*\)")
_NUMERAL = re.compile("第?[〇零一二三四五六七八九十百千]+[个条组课章节类]?")
TITLE = re.compile("成语|词语|列表|词表|词库|名称|汇总|导出|备注|合计|总计|^(描写|描述|形容|关于|有关|含有)")
_EXPLANATION = re.compile("比喻|形容|[原泛现多后也]?指|意思|意为|表示|[出语]自|语出")
_PROSE_SIGNS = set(",;:!?。")
_NO_SEPARATOR = re.compile(r"\([^()]*\)|[\w\s.'\"“”‘’《》【】「」\[\]()*]")


class Occurrence(NamedTuple):
    """A word, with what stands before and after it up to the next run of letters of its kind."""

    text: str
    before: str = ""
    after: str = ""


@dataclass
class Scan:
    words: list[Occurrence] = field(default_factory=list)
    left: list[tuple[str, str]] = field(default_factory=list)  # what is no word, and why
    labelled: dict[str, str] = field(default_factory=dict)  # the text after 拼音： or 【释义】, by its label


def scan_idioms(text: str) -> Scan:
    if alone := _ALONE.fullmatch(text):
        if alone[3] in (":", "：") and not is_known(alone[2]):
            return Scan(left=[(alone[2], tr("a title or header", "标题或表头"))])
        return Scan([Occurrence(alone[2], alone[1], alone[3])])
    body, labelled = _without_labelled(text)
    scan = Scan(labelled=labelled)
    for item in _items(narrowed(body)):
        _scan_item(item, scan)
    return scan


def is_title(word: str) -> bool:
    return TITLE.search(word) is not None and not is_known(word)


def is_saying(text: str) -> bool:
    """Whether a dictionary has it as one, in parts with commas between."""
    return simplified(text) in _sayings()


def _without_labelled(text: str) -> tuple[str, dict[str, str]]:
    labels = [found for found in _LABEL.finditer(text) if role_of(found[1]) not in (None, "word")]
    ends = [label.start() for label in labels] + [len(text)]
    labelled = {label[1]: text[label.end() : end].strip() for label, end in zip(labels, ends[1:], strict=True)}
    return text[: ends[0]], labelled


def _items(text: str) -> list[str]:
    """A line may explain several idioms in turn: 一帆风顺:…;惊世骇俗:…"""
    starts = [found.start() for found in _EXPLAINED.finditer(text) if is_known(found[0])]
    return [text[start:end] for start, end in pairwise([0, *starts, len(text)])]


def _scan_item(text: str, scan: Scan) -> None:
    runs = _runs(text)
    if len(runs) > 1 and _is_heading(runs):
        scan.left.append((runs[0].text, tr("a title or header", "标题或表头")))
        runs = runs[1:]
    runs = _without_sayings(_before_explanation(runs), scan)
    if not runs:
        return
    if not _is_list(runs):
        first = runs[0]
        is_clause = first.after.strip() == "," and not is_known(first.text)
        if len(first.text) == 4 and not is_clause:
            scan.words.append(first)
        return
    for run in runs:
        if len(run.text) != 4:
            scan.left.append((run.text, tr("not a word of four Chinese characters", "不是四个汉字")))
        elif len(runs) > 1 and run.after.startswith(":") and not is_known(run.text):
            scan.left.append((run.text, tr("a title or header", "标题或表头")))
        else:
            scan.words.append(run)


def _runs(text: str) -> list[Occurrence]:
    """The runs of Chinese characters, less numerals and what is said of a word in brackets."""
    text = _RUN.sub(lambda run: "" if _NUMERAL.fullmatch(run[0]) and not is_known(run[0]) else run[0], text)
    text = _AND_SO_ON.sub("", text)
    first = _RUN.search(text)
    if first and not text[: first.start()].endswith("("):
        text = _ASIDE.sub(lambda aside: _RUN.sub("", aside[0]), text)
    gaps = _RUN.split(text)
    return [Occurrence(run, gaps[index], gaps[index + 1]) for index, run in enumerate(_RUN.findall(text))]


def _is_heading(runs: list[Occurrence]) -> bool:
    """As in 描写人物:一帆风顺、惊世骇俗. A word that is being explained is none."""
    first, rest = runs[0], _before_explanation(runs[1:])
    if is_known(first.text) or not (_is_list(rest) or is_known(rest[0].text)):
        return False
    if role_of(first.text) == "word" or is_title(first.text):
        return True
    set_apart = ":" in first.after or (len(first.text) != 4 and not _separator(first))
    has_words = any(is_known(run.text) for run in rest) or "、" in rest[0].after
    return has_words and (set_apart or first.after.startswith("】") != rest[0].after.startswith("】"))


def _before_explanation(runs: list[Occurrence]) -> list[Occurrence]:
    if runs and ":" in runs[0].after.replace("u:", ""):
        return runs[:1]
    for index, run in enumerate(runs):
        if index and _EXPLANATION.match(run.text) and not is_known(run.text) and not run.after.startswith(":"):
            return runs[:index]
    return runs


def _without_sayings(runs: list[Occurrence], scan: Scan) -> list[Occurrence]:
    """Neither half of 八仙过海,各显神通 is loaded, though each is an idiom."""
    halves: set[int] = set()
    for index, (first, second) in enumerate(pairwise(runs)):
        if first.after.strip() != ",":
            continue
        saying = f"{first.text}，{second.text}"
        if is_saying(saying) or (len(runs) == 2 and _is_couplet(first.text, second.text)):
            scan.left.append((saying, tr("a saying, not a word of four Chinese characters", "是俗语，不是四字成语")))
            halves |= {index, index + 1}
    return [run for index, run in enumerate(runs) if index not in halves]


def _is_couplet(*halves: str) -> bool:
    """Two clauses of four, and not two idioms. The bundled expressions hold many halves of sayings."""
    are_idioms = all(map(is_known, halves)) and not doubtful_words().issuperset(halves)
    return all(len(half) == 4 for half in halves) and not are_idioms


def _is_list(runs: list[Occurrence]) -> bool:
    """Whether the runs are words side by side, and not the clauses of a sentence."""
    fours = [run.text for run in runs if len(run.text) == 4]
    if len(runs) < 2 or not fours:
        return bool(fours)
    known = sum(map(is_known, fours))
    separators = {_separator(run) for run in runs[:-1]}
    if known * 3 > len(runs) * 2 or (known > 1 and _separator(runs[0]) == "、"):
        return True
    if looks_like_reading(runs[0].after) and not any(
        is_known(run.text) or looks_like_reading(run.after) for run in runs[1:]
    ):
        return False  # a word, its reading and its meaning
    if all(separators) and _PROSE_SIGNS.isdisjoint("".join(separators)):  # 、 or arrows
        return len(runs) > 2 or len(fours) == 2 or separators == {"、"}
    if len(separators) > 1 or len(fours) * 2 <= len(runs):
        return False
    is_sentence = runs[-1].after.startswith(("。", "!", "?")) or len(fours) < len(runs)
    return separators == {""} or known * 2 > len(runs) or not is_sentence


def _separator(run: Occurrence) -> str:
    """The punctuation after a run, less readings, numbers and quotes."""
    return _NO_SEPARATOR.sub("", re.sub(r"\d+、|u:", "", run.after))


@cache
def _sayings() -> set[str]:
    return set(listed("sayings.txt"))
