"""Tells the words in one line or cell from the numbers, headings, sayings and prose around them."""

import re
from functools import cache

from etl.chinese.characters import HAN, simplified
from etl.chinese.syllables import narrowed
from etl.lists.bundled import doubtful_words, listed
from etl.lists.roles import role_of
from etl.lists.spelling import is_known, is_title, looks_like_reading

Runs = list[re.Match[str]]
"""In each, group 1 is a run of letters, and group 2 is what follows it up to the next."""

EXPLAINING = re.compile("比喻|形容|[原泛现多后也]?指|意思|意为|表示|[出语]自|语出")
_RUN = re.compile(f"([{HAN}]+)([^{HAN}]*)")
_COUNTING = re.compile(f"(?<![{HAN}])(?:第?[〇零一二三四五六七八九十百千]+[个条组课章节类]?|[万亿次]+)(?![{HAN}])")
_ASIDE = re.compile(
    rf"(?<=[^\d\s(])\s*\([^()]*\)|(?<=[{HAN}]{{4}}) ?[【\[]\w+[】\]]|[#×][{HAN}]+|(?<=、\w{{4}})等等?(?=\W*$)"
)
_PAIR = re.compile(f"(?<![{HAN}])(?=([{HAN}]+) ?, ?([{HAN}]+))")
_SETS_APART = re.compile("(?<!u):|】[^【】]*$")
_NO_SEPARATOR = re.compile(r"\d+、|u:|[\w\s.'\"“”‘’《》【】「」\[\]()*]")


def english_words(text: str) -> Runs:
    """Words of other lengths outnumber those of five letters only in prose."""
    runs = list(re.finditer(r"(?<![\w'])([^\W\d_]+)(?![\w'])([\W\d]*)", narrowed(text)))
    words = [run for run in runs if len(run[1]) == 5 and run[1].isascii()]
    return words if len(words) * 2 > len(runs) else [run for run in words[:1] if run is runs[0] and run[2].strip()]


def idioms(text: str) -> Runs:
    runs = list(_RUN.finditer(text))
    if len(runs) > 1 or text.endswith((":", "：", "!", "！", "?", "？")):
        runs = list(_RUN.finditer(_blanked(narrowed(text))))
    runs = runs[1:] if len(runs) > 1 and _is_heading(runs) else runs
    head = _before_prose(runs)
    items = head[:1] + [run for run in head[1:] if is_known(run[1]) or not run[2].startswith(":")]  # less headings
    if len(items) > 1 and _is_list(items):
        return [run for run in items if len(run[1]) == 4]
    clause_ends = (":", "!", "?") if len(runs) == 1 else (",",) if len(head) > 1 else ()
    return [run for run in runs[:1] if len(run[1]) == 4 and (run[2].strip() not in clause_ends or is_known(run[1]))]


def is_saying(*halves: str) -> bool:
    """Whether a dictionary has them as one, such as 八仙过海，各显神通. Neither half is loaded then."""
    return simplified("，".join(halves)) in _sayings()


@cache
def _sayings() -> set[str]:
    return set(listed("sayings.txt"))


def _blanked(text: str) -> str:
    """With spaces for numerals, tags, sayings and what is said of a word in brackets."""
    text = _COUNTING.sub(lambda run: run[0] if is_known(run[0]) else " " * len(run[0]), text)
    text = _ASIDE.sub(lambda aside: re.sub(f"[{HAN}]", " ", aside[0]), text)
    is_alone, letters = len(_RUN.findall(text)) == 2, list(text)
    for pair in _PAIR.finditer(text):
        halves = pair.groups()
        # Alone on a line, two clauses of four are a saying unless they are plainly idioms.
        is_couplet = is_alone and set(map(len, halves)) == {4} and not EXPLAINING.match(pair[2])
        if is_saying(*halves) or (is_couplet and (not all(map(is_known, halves)) or doubtful_words() >= {*halves})):
            letters[pair.start(1) : pair.end(2)] = " " * (pair.end(2) - pair.start(1))
    return "".join(letters)


def _is_heading(runs: Runs) -> bool:
    """As in 描写人物:一帆风顺、惊世骇俗. A listed idiom is never one."""
    first, rest = runs[0], _before_prose(runs[1:])
    is_set_apart = _SETS_APART.search(first[2]) or (len(first[1]) != 4 and not _separator(first))
    heads_words = is_known(rest[0][1]) or (len(rest) > 1 and _is_list(rest) and not EXPLAINING.match(rest[0][1]))
    is_label = role_of(first[1]) in ("word", "name") or is_title(first[1])
    return not is_known(first[1]) and (is_label or bool(is_set_apart and heads_words))


def _before_prose(runs: Runs) -> Runs:
    """Prose begins after a word's colon, after a full stop, or as explanations do."""
    for index, run in enumerate(runs[1:], 1):
        is_prose = "。" in runs[index - 1][2] or (EXPLAINING.match(run[1]) and not run[2].startswith(":"))
        if (index == 1 and _SETS_APART.search(runs[0][2])) or (is_prose and not is_known(run[1])):
            return runs[:index]
    return runs


def _is_list(runs: Runs) -> bool:
    """Whether the runs are words side by side, and not a word and the clauses of a sentence."""
    fours = [run[1] for run in runs if len(run[1]) == 4]
    known = sum(map(is_known, fours)) / len(runs)
    if known > (0.5 if len(fours) == len(runs) else 0.67) or (fours and _separator(runs[0]) == "、"):
        return True
    is_sentence = re.match("[。!?]", runs[-1][2]) or looks_like_reading(runs[0][2]) > looks_like_reading(runs[-1][2])
    return len(fours) * 2 > len(runs) and len(set(map(_separator, runs[:-1]))) == 1 and not is_sentence


def _separator(run: re.Match[str]) -> str:
    """The punctuation after a run, less readings, numbers and quotes."""
    return _NO_SEPARATOR.sub("", run[2])
