"""What a word is in each language, for the code that reads lists in both."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from etl.chinese.characters import HAN
from etl.chinese.syllables import narrowed
from etl.lists.bundled import english_frequencies
from etl.lists.scanning import TITLE, Occurrence, Scan, is_title, scan_idioms
from etl.lists.spelling import is_known, unreadable_character, usual_spelling, usual_word_test
from graphstore.language import tr


@dataclass(frozen=True)
class Alphabet:
    run: re.Pattern[str]  # a whole run of letters that has a word's length
    scan: Callable[[str], Scan]
    is_known: Callable[[str], bool]
    quick_test: Callable[[], Callable[[str], object]]  # for a word that needs neither of the next two
    spelled: Callable[[str], str]  # as it is loaded, if it comes without a reading
    objection: Callable[[str], str | None]  # to such a word, once spelled
    not_a_word: Callable[[], str]
    how_to_write: Callable[[], str]
    has_readings: bool

    def knows_any(self, text: str) -> bool:
        return any(self.is_known(found[0]) for found in self.run.finditer(text))


def _objection_to_idiom(word: str) -> str | None:
    if is_title(word):
        return tr("a title or header", "标题或表头")
    if unread := unreadable_character(word):
        return tr(f"no reading is known for {unread}; give one", f"不知道“{unread}”的读音，请注明")
    return None


def _not_english() -> str:
    return tr("not a word of five letters", "不是五个字母的单词")


def _scan_english(text: str) -> Scan:
    """Words of other lengths outnumber those of five letters only in prose."""
    gaps_and_runs = re.split(r"((?<![\w'])[^\W\d_]+(?![\w']))", narrowed(text))
    runs = [Occurrence(run, after=after) for run, after in zip(gaps_and_runs[1::2], gaps_and_runs[2::2], strict=True)]
    words = [run for run in runs if _ENGLISH_RUN.fullmatch(run.text)]
    if len(words) * 2 <= len(runs):
        return Scan(words[:1] if words and words[0] == runs[0] and words[0].after.strip() else [])
    return Scan(words, [(run.text, _not_english()) for run in runs if not _ENGLISH_RUN.fullmatch(run.text)])


_ENGLISH_RUN = re.compile(r"(?<![^\W\d_])[A-Za-z]{5}(?![^\W\d_])")

HANZI = Alphabet(
    run=re.compile(f"(?<![{HAN}])[{HAN}]{{4}}(?![{HAN}])"),
    scan=scan_idioms,
    is_known=is_known,
    quick_test=cache(lambda: usual_word_test(unless=TITLE.pattern)),
    spelled=usual_spelling,
    objection=_objection_to_idiom,
    not_a_word=lambda: tr("not a word of four Chinese characters", "不是四个汉字"),
    how_to_write=lambda: tr(
        "has no usable idiom{}. Write one a line: 惊世骇俗, or 惊世骇俗 jing1 shi4 hai4 su2.",
        "里没有可用的成语{}。请每行写一个：惊世骇俗，或 惊世骇俗 jing1 shi4 hai4 su2。",
    ),
    has_readings=True,
)
LATIN = Alphabet(
    run=_ENGLISH_RUN,
    scan=_scan_english,
    is_known=lambda word: word.lower() in english_frequencies(),
    quick_test=lambda: re.compile("[a-z]{5}").fullmatch,
    spelled=str.lower,
    objection=lambda word: None,
    not_a_word=_not_english,
    how_to_write=lambda: tr(
        "has no usable word{}. Write one of five letters on each line, such as crane.",
        "里没有可用的单词{}。请每行写一个五个字母的单词，例如 crane。",
    ),
    has_readings=False,
)
