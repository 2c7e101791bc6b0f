"""Reads a list that a person saved. Whatever in it could be a word is loaded, or accounted for."""

import re
from itertools import chain, islice
from pathlib import Path

from etl.chinese.syllables import Reading
from etl.errors import InputError
from etl.files.reading import BROKEN
from etl.lists import NOTE_FIELDS, Given, WordList
from etl.lists.alphabets import HANZI, Alphabet
from etl.lists.columns import NUMBER, ColumnRoles, layout_of, reading_texts
from etl.lists.import_report import ImportReport
from etl.lists.nesting import Cells
from etl.lists.roles import role_of
from etl.lists.scanning import Occurrence, Scan, is_saying
from etl.lists.sheets import Sheet, read_sheets, sheet_of
from etl.lists.spelling import fitting_reading, looks_like_reading
from graphstore.language import tr

IN_MEMORY = "<Python>"
_SAMPLE = 500  # records looked at to tell the columns
_COMMENT = re.compile(r"//|#(?!\d|[A-Z/0]{3,}\b)")  # but not #1, or a spreadsheet's #REF!
_NUMBER_AFTER = re.compile(rf"(?:^|[\s,，:：=;|(（])({NUMBER.pattern})[\s,，;)）]*$", re.IGNORECASE)


def read_list(
    given: Given,
    alphabet: Alphabet = HANZI,
    *,
    column: str | int | None = None,
    corrections: bool = False,
    weighted: bool = False,
    as_dictionary: bool = False,
) -> WordList:
    """Raises InputError if there is no usable word, or if it takes `column` to tell which column has the words.

    With `corrections`, a reading may be any four real syllables. With `weighted`, a number after a word is its weight.
    """
    path = Path(given).expanduser() if isinstance(given, Path | str) else None
    name = str(path or IN_MEMORY)
    reader = _Reader(ImportReport(alphabet, corrections), column, weighted)
    try:
        for sheet in read_sheets(path, alphabet) if path else [sheet_of(given, alphabet)]:
            reader.read(sheet)
    except RecursionError:
        raise InputError(
            tr(f"{name} is nested too deeply. Write a flat list.", f"{name} 嵌套太深，请写成一层的列表。")
        ) from None
    except InputError as error:
        raise (error if name in str(error) else InputError(f"{name}: {error}")) from error.__cause__
    return reader.word_list(name, str(path.resolve()) if path else IN_MEMORY)


class _Reader:
    def __init__(self, report: ImportReport, column: str | int | None, weighted: bool) -> None:
        self.report, self.alphabet, self.weighted = report, report.alphabet, weighted
        self.chosen = [] if column is None else [name.strip().casefold() for name in re.split("[,，]", str(column))]
        self.is_plain_word = self.alphabet.quick_test()
        self.understood: dict[str, None] = {}  # in order, and each once
        self.columns_seen: list[str] = []
        self.broken_lines: list[int] = []
        self.lines_with_words = 0
        self.last_word: str | None = None  # the lines below a word may say more of it
        self.reading_above = ""  # or the line above it

    def read(self, sheet: Sheet) -> None:
        records = iter(sheet.records)
        sample = list(islice(records, _SAMPLE))
        rows = [content for _, content in sample if not isinstance(content, str) and any(content.values())]
        layout = layout_of(rows, self.alphabet, self.chosen, weighted=self.weighted)
        self.columns_seen += [layout.name(column) for row in rows[:1] for column in layout.header or row]
        if layout.words:
            self.understood[
                (sheet.name and tr(f"sheet {sheet.name}: ", f"工作表 {sheet.name}：")) + layout.summary()
            ] = None
        is_passed_over = bool(self.chosen and rows and not layout.words)
        for line, content in chain(sample, records):
            if isinstance(content, str):
                self._read_line(line, content.strip())
            elif content == layout.header:
                self.report.skip(line, _joined(content), tr("a title or header", "标题或表头"))
            elif is_passed_over:
                self.report.skip(line, _joined(content), tr("not in the chosen column", "不在所选的列里"))
            else:
                self._read_row(line, content, layout)

    def _read_row(self, line: int, row: Cells, layout: ColumnRoles) -> None:
        cells = [cell for column in layout.words if (cell := row.get(column))]
        first = next(iter(row.values()), "")
        if _COMMENT.match(first):
            self._read_line(line, _joined(row))
        elif len(row) == 2 and is_saying(saying := "，".join(row.values())):
            self._read_line(line, saying)
        elif not cells and layout.words and (layout.header or self.chosen):
            if text := _joined(row):
                self.report.skip(line, text, tr("nothing in the column of words", "词所在的列是空的"))
        elif not cells:  # a ragged table, or none
            self._read_line(line, _joined(row))
        else:
            if any(BROKEN in cell for cell in row.values()):
                self.broken_lines.append(line)
            readings = reading_texts(row, layout.readings)
            words = [word for cell in cells for word in self._read_text(line, cell, readings, layout, len(cells))]
            for role, column in layout.notes.items():
                for word in words if row.get(column) else ():
                    if role == "weight":
                        self.report.weigh(line, word, row[column])
                    else:
                        self.report.note(word, role, row[column])
            self._account_for_strays(line, row, layout)

    def _account_for_strays(self, line: int, row: Cells, layout: ColumnRoles) -> None:
        """The summary speaks for the columns that the first rows have, but a later row may have more."""
        for column, cell in row.items():
            if column not in layout.described and self.alphabet.run.search(cell):
                self.report.skip(line, cell, tr("not in the column of words", "不在词所在的列里"))

    def _read_line(self, line: int, text: str) -> None:
        if not text:
            return
        if self.is_plain_word(text) and not self.reading_above:  # most lines, so worth a short cut
            self.last_word = self.report.enter(line, text)
            self.lines_with_words += 1
        elif _COMMENT.match(text):
            self.report.skip(line, text, tr("a title or comment", "标题或注释"))
        elif self._read_text(line, text, [], None, 1):
            self.lines_with_words += 1

    def _read_text(
        self, line: int, text: str, readings: list[str], layout: ColumnRoles | None, peers: int
    ) -> list[str]:
        """The words that are loaded from one line, or from one of a row's `peers` cells of words."""
        scan = self.alphabet.scan(text)
        if BROKEN in text:  # what is left of a longer word must not pass for a word
            self.broken_lines.append(line)
            scan.words = [found for found in scan.words if self._is_whole(found)]
        if not scan.words:
            self._read_wordless(line, text, scan)
            return []

        labelled = [value for label, value in scan.labelled.items() if role_of(label) == "reading"]
        is_alone = peers == len(scan.words) == 1
        verbatim = bool(layout and layout.is_verbatim)
        kept = {}
        for found in scan.words:
            reading = self._reading(line, found, readings + labelled, is_alone, verbatim)
            if word := self.report.keep(line, found.text, reading):
                kept[word] = found
        self.last_word = next(reversed(kept), None)
        self._take_labelled(line, scan)
        if self.weighted:
            self._take_weights(line, kept)
        if len(text) > len(scan.words[0].text):
            self._account_for_rest(line, text, scan)
        return list(kept)

    def _is_whole(self, found: Occurrence) -> bool:
        beside_it = found.before[-1:] + found.after[:1]
        return BROKEN not in beside_it or self.alphabet.is_known(found.text)

    def _reading(self, line: int, found: Occurrence, texts: list[str], is_alone: bool, verbatim: bool) -> Reading:
        if not self.alphabet.has_readings:
            return ()
        above, self.reading_above = self.reading_above, ""
        if above and (reading := fitting_reading(found.text, above)):
            self.report.skipped.pop()  # that line is of use after all
            return reading
        expected = next(iter(texts), "")
        texts = [text for text in (*texts, found.after, found.before) if len(text) > 3]
        if is_alone:
            return self.report.reading(line, found.text, texts, verbatim=verbatim, expected=expected)
        fitting = next(filter(None, (fitting_reading(found.text, text) for text in texts)), None)
        return fitting or self.report.reading(line, found.text, [found.after])  # the rest may be another word's

    def _read_wordless(self, line: int, text: str, scan: Scan) -> None:
        word = self.last_word
        if word and scan.labelled and text.lstrip("【[〖").startswith(next(iter(scan.labelled))):
            self._take_labelled(line, scan)
            return
        is_reading = self.alphabet.has_readings and looks_like_reading(text)
        if is_reading and word and (reading := fitting_reading(word, text)) and self.report.add(word, reading):
            return
        is_one_thing = len(scan.left) == 1 and len(scan.left[0][0]) + 2 >= len(text)
        reason = scan.left[0][1] if is_one_thing else self.alphabet.not_a_word()
        self.report.skip(line, text, tr("a broken byte", "有损坏的字节") if BROKEN in text else reason)
        self.last_word, self.reading_above = None, text if is_reading else ""

    def _take_labelled(self, line: int, scan: Scan) -> None:
        word = self.last_word
        for label, text in scan.labelled.items():
            role = role_of(label)
            if word and role == "reading":
                if not scan.words:
                    self.report.add(word, self.report.reading(line, word, [text]))
                said = tr(f"readings from what is labelled {label}", f"读音取自“{label}”")
            elif word and role in NOTE_FIELDS:
                self.report.note(word, role, text)
                said = tr(
                    f"what is labelled {label} not loaded, but kept as {role}", f"“{label}”只记作说明，不作为词导入"
                )
            else:
                said = tr(f"what is labelled {label} not loaded", f"“{label}”未导入")
            self.understood[said] = None

    def _take_weights(self, line: int, kept: dict[str, Occurrence]) -> None:
        """Unless every word has one, the numbers are those of the words that follow."""
        numbers = {word: _NUMBER_AFTER.search(found.after) for word, found in kept.items()}
        if all(numbers.values()):
            for word, number in numbers.items():
                self.report.weigh(line, word, number[1] if number else "")

    def _account_for_rest(self, line: int, text: str, scan: Scan) -> None:
        for left, reason in scan.left:
            self.report.skip(line, left, reason)
        runs = self.alphabet.run.findall(text)
        if len(runs) > len(scan.words):
            told = " ".join([*(left for left, _ in scan.left), *scan.labelled, *scan.labelled.values()])
            accounted = {found.text for found in scan.words} | set(self.alphabet.run.findall(told))
            for run in dict.fromkeys(run for run in runs if run not in accounted):
                self.report.skip(line, run, tr("part of the text beside a word", "是附在词旁的说明文字"))

    def word_list(self, name: str, origin: str) -> WordList:
        report, skipped = self.report, self.report.judged_skips()
        if self.chosen and self.columns_seen and not report.entries:
            asked, columns = ",".join(self.chosen), tr(", ", "、").join(dict.fromkeys(self.columns_seen))
            raise InputError(
                tr(
                    f"{name} has no words in a column {asked!r}. Give --column one of these: {columns}.",
                    f"{name} 的“{asked}”列不存在或没有词。--column 可以是：{columns}。",
                )
            )
        if not report.entries:
            why = f" ({skipped[0].text!r}: {skipped[0].reason})" if skipped else ""
            raise InputError(f"{name} {self.alphabet.how_to_write().format(why)}")
        summary = tr("; ", "；").join(self._summary())
        return WordList(report.entries, "file", origin, skipped, report.doubted, summary, report.weights)

    def _summary(self) -> list[str]:
        said = list(self.understood)
        if lines := self.lines_with_words:
            said.insert(0, tr(f"words from {lines:,} line{'s' * (lines > 1)} of text", f"词取自 {lines:,} 行文本"))
        if toneless := self.report.toneless:
            said.append(tr(f"readings without tones not taken: {toneless:,}", f"{toneless:,} 个读音没有声调，未采用"))
        if self.report.weights and (bare := len(self.report.entries) - len(self.report.weights)):
            said.append(tr(f"words without a weight, which count 1: {bare:,}", f"{bare:,} 个词没有权重，按 1 计"))
        if self.broken_lines:
            lines_named = ", ".join(map(str, list(dict.fromkeys(self.broken_lines))[:10]))
            said.append(tr(f"a broken byte in line {lines_named}", f"第 {lines_named} 行有损坏的字节"))
        return said


def _joined(row: Cells) -> str:
    return " ".join(filter(None, row.values()))
