"""From records to entries: each word is spelled, and its reading, weight and notes are checked."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from etl.chinese.characters import HAN
from etl.chinese.syllables import Reading, narrowed
from etl.lists import NOTE_FIELDS, Entry, Loss, Skipped, WordList, spelling
from etl.lists.alphabets import HANZI
from etl.lists.records import SHOWN, Fields, ListImport, Record
from graphstore import InputError, tr

_NOTHING = {"", "无", "無", "暂无", "-", "nan", "None", "null"}  # what tables write in an empty cell
_UNITS = {"": 1, "%": 0.01, "k": 1e3, "千": 1e3, "w": 1e4, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
_WEIGHT = re.compile(
    r"\+?(?:(?P<grouped>[1-9]\d{0,2}(?:[,\s]\d{3})+(?:\.\d*)?)|(?P<comma>0,\d+|\d+,\d\d?)"
    rf"|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?)(?= ?(?P<unit>[{''.join(_UNITS)}]?)次?$)"
)


def word_list(records: Iterable[Record], job: ListImport, origin: str) -> WordList:
    found = _Entries(job)
    entries, is_usual = found.entries, spelling.usual_word_test() if job.alphabet is HANZI else str.islower
    for line, word, fields in records:
        if not fields and word not in entries and is_usual(word):  # most words, so worth a short cut
            entries[word] = Entry(word)
        else:
            found.add(line, word, fields)
    skipped = sorted(map(found.judged, job.skipped), key=lambda skip: skip.line)
    if not entries:
        raise _no_words(job, skipped)
    if toneless := found.toneless:
        job.say(f"readings without tones not taken: {toneless:,}", f"{toneless:,} 个读音没有声调，未采用")
    if found.weights and (bare := len(entries) - len(found.weights)):
        job.say(f"words without a weight, which count 1: {bare:,}", f"{bare:,} 个词没有权重，按 1 计")
    lines = job.lines_with_words
    said = [tr(f"words from {lines:,} line{'s' * (lines > 1)} of text", f"词取自 {lines:,} 行文本")] if lines else []
    summary = tr("; ", "；").join([*said, *job.understood])
    return WordList(entries, "file", origin, skipped, found.doubted, summary, found.weights)


class _Entries:
    def __init__(self, job: ListImport) -> None:
        self.job, self.toneless = job, 0
        self.entries: dict[str, Entry] = {}
        self.weights: dict[str, float] = {}
        self.doubted: list[Skipped] = []
        self.repeated: set[str] = set()
        self.decimal_signs: set[str] = set()

    def add(self, line: int, word: str, fields: Fields) -> None:
        """A word with a reading stays as written. Of duplicates, the first to give a reading or a note counts."""
        job = self.job
        reading = (
            self._reading(line, word, fields) if fields and job.alphabet is HANZI and not job.as_dictionary else ()
        )
        word = word if reading else job.alphabet.spelled(word)
        if job.alphabet is HANZI and not reading and (objection := _objection(word)):
            job.skip(line, word, *objection)
            return
        old = self.entries.get(word)
        if old and (old.reading or not reading) and word not in self.repeated:
            self.repeated.add(word)
            job.skip(line, word, "already listed", "重复")
        notes: dict[str, Any] = old.notes() if old else {}
        for role, text in fields:
            if role == "weight" and job.weighted and text:
                self.weights.setdefault(word, self._weight(line, word, text))
            elif role in NOTE_FIELDS and text not in _NOTHING:
                notes.setdefault(role, _related_words(text) if role in ("synonyms", "antonyms") else text)
        self.entries[word] = Entry(word, (old and old.reading) or reading, **notes)

    def _reading(self, line: int, word: str, fields: Fields) -> Reading:
        """One that cannot be the word's is never passed over in silence."""
        texts = {text: role for role, text in fields if role in ("reading", "exact_reading", "beside") and text}
        spread = " ".join(text for role, text in fields if role == "reading")  # a syllable in each of four columns
        if fitting := next(filter(None, (spelling.fitting_reading(word, text) for text in [*texts, spread])), None):
            return fitting
        given = list(filter(spelling.looks_like_reading, texts))
        if not given and any(map(spelling.is_toneless_reading, texts)):
            self.toneless += 1
            return ()
        for text in [*given, *(text for text, role in texts.items() if role != "beside" and text not in _NOTHING)][:1]:
            is_exact = texts[text] == "exact_reading"
            reading = spelling.deliberate_reading(text) if self.job.corrections or is_exact else None
            reason = tr("not a reading of this word, so it is read as usual", "这不是该词的读音，已按通常的读法注音")
            if reading:
                reason = tr("taken, though no dictionary reads it so", "已采用，但字典里没有这种读法")
            if not (reading and is_exact):
                self.doubted.append(Skipped(line, f"{word} {text.strip()}"[: 2 * SHOWN], reason))
            return reading or ()
        return ()

    def _weight(self, line: int, word: str, text: str) -> float:
        found = _WEIGHT.match(narrowed(text).lower()) if len(text) < SHOWN else None
        if found and re.search("[.,]", found[0]):
            self.decimal_signs.add("," if found["comma"] else ".")
        if not found or len(self.decimal_signs) > 1:  # beside 2,5 there is no telling what 1.200 is
            raise self.job.refusal(
                f"Line {line} gives {word} the weight {text[:SHOWN]!r}. Write one plain number, such as 2.5 or 1200.",
                f"第 {line} 行 {word} 的权重是 {text[:SHOWN]!r}。请写成一个不小于 0 的普通数字，例如 2.5 或 1200。",
            )
        number = float(re.sub(r"[,\s]", "." if found["comma"] else "", found[0]))
        return float(f"{number * _UNITS[found['unit']]:.15g}")

    def judged(self, skip: Skipped) -> Skipped:
        """Only at the end is it known whether a word that was skipped in one place is loaded from another."""
        alphabet, loaded = self.job.alphabet, self.entries
        lost = [
            run for run in alphabet.run.findall(skip.text) if not (run in loaded or alphabet.spelled(run) in loaded)
        ]
        return replace(skip, loss=Loss.LIKELY if any(map(alphabet.is_known, lost)) else Loss.POSSIBLE) if lost else skip


def _related_words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(spelling.usual_spelling, re.findall(f"[{HAN}]{{2,}}", text))))


def _objection(idiom: str) -> tuple[str, str] | None:
    if unread := spelling.unreadable_character(idiom):
        return f"no reading is known for {unread}; give one", f"不知道“{unread}”的读音，请注明"
    return ("a title or header", "标题或表头") if spelling.is_title(idiom) else None


def _no_words(job: ListImport, skipped: list[Skipped]) -> InputError:
    if job.chosen and job.columns_seen:
        asked, columns = ",".join(job.chosen), ", ".join(dict.fromkeys(job.columns_seen))
        return job.refusal(
            f"There are no words in a column {asked!r}. Give --column one of these: {columns}.",
            f"“{asked}”列不存在或没有词。--column 可以是：{columns}。",
        )
    kind, example = ("idiom", "惊世骇俗") if job.alphabet is HANZI else ("word", "crane")
    why = f" ({skipped[0].text!r}: {skipped[0].reason})" if skipped else ""
    return job.refusal(
        f"There is no usable {kind}{why}. Write one on each line, such as {example}, and save it as UTF-8.",
        f"没有可用的词{why}。请每行写一个，例如 {example}，并保存为 UTF-8。",
    )
