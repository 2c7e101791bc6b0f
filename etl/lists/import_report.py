"""The account of a list that is being read: what is loaded, what is skipped and why, and which readings are odd."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

from etl.chinese.characters import HAN
from etl.chinese.syllables import Reading, narrowed
from etl.errors import InputError
from etl.lists import NOTE_FIELDS, Entry, Loss, Skipped
from etl.lists.alphabets import Alphabet
from etl.lists.roles import Role
from etl.lists.spelling import (
    deliberate_reading,
    fitting_reading,
    is_toneless_reading,
    looks_like_reading,
    usual_spelling,
)
from graphstore.language import tr

SHOWN = 40  # characters of a skipped text
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?")
_NOTHING = ("", "无", "無", "暂无", "-", "nan", "None", "null")  # what tables write in an empty cell


@dataclass
class ImportReport:
    alphabet: Alphabet
    corrections: bool  # whether a reading may be any four real syllables
    entries: dict[str, Entry] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    doubted: list[Skipped] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    toneless: int = 0  # how many readings had no tones
    _decimal_signs: set[str] = field(default_factory=set)
    _repeated: set[str] = field(default_factory=set)

    def keep(self, line: int, word: str, reading: Reading = ()) -> str | None:
        """The word as it is loaded, if it is. With a reading it stays as written."""
        if not reading:
            word = self.alphabet.spelled(word)
            if objection := self.alphabet.objection(word):
                self.skip(line, word, objection)
                return None
        return self.enter(line, word, reading)

    def enter(self, line: int, word: str, reading: Reading = ()) -> str:
        if not self.add(word, reading) and word not in self._repeated:
            self._repeated.add(word)
            self.skip(line, word, tr("already listed", "重复"))
        return word

    def add(self, word: str, reading: Reading) -> bool:
        """Whether that was news: a new word, or the first reading of an old one."""
        old = self.entries.get(word)
        if old and (old.reading or not reading):
            return False
        self.entries[word] = replace(old, reading=reading) if old else Entry(word, reading)
        return True

    def skip(self, line: int, text: str, reason: str) -> None:
        """Whatever could be a word is named, however long the text."""
        self.skipped.append(Skipped(line, text[:SHOWN], reason))
        if len(text) > SHOWN:
            cut_off = (run[0] for run in self.alphabet.run.finditer(text) if run.end() > SHOWN)
            self.skipped.extend(Skipped(line, run, reason) for run in cut_off)

    def reading(self, line: int, word: str, texts: list[str], *, verbatim: bool = False, expected: str = "") -> Reading:
        """The word's reading, if one of the texts gives it. One that cannot be the word's is not passed over.

        `expected` is the text that stands where a reading should, whatever it looks like.
        """
        for text in texts:
            if reading := fitting_reading(word, text):
                return reading
        given = next(filter(looks_like_reading, texts), None)
        if given is None and any(map(is_toneless_reading, texts)):
            self.toneless += 1
            return ()
        given = given or expected
        if given in _NOTHING:
            return ()
        reading = deliberate_reading(given) if self.corrections or verbatim else None
        if reading and verbatim:
            return reading
        if reading:
            reason = tr("taken, though no dictionary reads it so", "已采用，但字典里没有这种读法")
        else:
            reason = tr("not a reading of this word, so it is read as usual", "这不是该词的读音，已按通常的读法注音")
        self.doubted.append(Skipped(line, f"{word} {given.strip()}"[: 2 * SHOWN], reason))
        return reading or ()

    def note(self, word: str, role: Role, text: str) -> None:
        if role not in NOTE_FIELDS or text in _NOTHING or getattr(self.entries[word], role):
            return
        value: Any = text
        if role in ("synonyms", "antonyms"):
            runs = re.findall(f"[{HAN}]{{2,}}", text)
            value = tuple(dict.fromkeys(usual_spelling(run) for run in runs))
        self.entries[word] = replace(self.entries[word], **{role: value})

    def weigh(self, line: int, word: str, text: str) -> None:
        number = narrowed(text).strip()
        if _THOUSANDS.fullmatch(number):
            number = re.sub(r"[,\s]", "", number)
            self._decimal_signs |= {"."} if "," in text else set()
        self._decimal_signs |= {".", ","} & set(number)
        number = number.replace(",", ".")
        try:
            weight = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
        except ValueError:
            weight = math.nan
        if not 0 <= weight < 1e100 or len(self._decimal_signs) > 1:  # beside 2,5 there is no telling what 1.200 is
            raise InputError(
                tr(
                    f"Line {line} gives {word} the weight {text[:SHOWN]!r}. "
                    "Write each as a plain number from 0 up, such as 2.5 or 1200.",
                    f"第 {line} 行 {word} 的权重是 {text[:SHOWN]!r}。请都写成不小于 0 的普通数字，例如 2.5 或 1200。",
                )
            )
        self.weights.setdefault(word, weight)

    def judged_skips(self) -> list[Skipped]:
        """Only at the end is it known whether a word that was skipped in one place is loaded from another."""
        return [replace(skip, loss=loss) if (loss := self._loss(skip.text)) else skip for skip in self.skipped]

    def _loss(self, text: str) -> Loss:
        words = self.entries
        runs = self.alphabet.run.findall(text)
        lost = [run for run in runs if run not in words and self.alphabet.spelled(run) not in words]
        if any(map(self.alphabet.is_known, lost)):
            return Loss.LIKELY
        return Loss.POSSIBLE if lost else Loss.NONE
