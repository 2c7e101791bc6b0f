"""From a file to sheets of records. A record is a line of text, or a row of cells."""

import csv
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path
from typing import Any

from etl.chinese.characters import HAN
from etl.errors import InputError
from etl.files.reading import MAX_BYTES, read_bytes, read_text
from etl.lists.alphabets import Alphabet
from etl.lists.nesting import Cells, flattened, text_of
from etl.lists.roles import role_of
from etl.lists.scanning import is_saying
from etl.lists.spelling import is_known, tidied
from graphstore.language import tr

Record = tuple[int, str | Cells]
"""With the number of its line; in JSON, of its entry."""

_SAMPLE = 200  # lines looked at to tell the layout
_MOST_COLUMNS = 60  # a line with more cells is a run of words
_DELIMITERS = "\t,;|"  # in order of preference
_MAX_UNPACKED = 8 * MAX_BYTES
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[\w-]*[ \t]*$", re.MULTILINE)
_JSON = re.compile(r'((?:\s*(?:#|//).*\n)*+)\s*(\{\s*"|\[\s*["\[{\]])')  # comments may come first
_PAIR = re.compile(f"([{HAN}]{{4}})，([{HAN}]{{4}})")
_CEDICT = re.compile(r"(\S+) (\S+) \[([^\]]*)\] /(.*)/\s*")
# Separators that make columns only under a header. A space does so only beside a Chinese character.
_LOOSE_SEPARATORS = (re.compile("，"), re.compile(rf"(?<=[{HAN}])\s+|\s+(?=[{HAN}])"))


@dataclass(frozen=True)
class Sheet:
    records: Iterable[Record]
    name: str = ""


def read_sheets(path: Path, alphabet: Alphabet) -> Iterator[Sheet]:
    if path.is_file() and zipfile.is_zipfile(path):
        yield from _workbook_sheets(path)
        return
    first_line = 1
    for block in _FENCE.split(tidied(read_text(path, allow_broken=True))):  # a chat's answer comes in ``` fences
        if opening := _JSON.match(block):
            yield Sheet(enumerate(StringIO(opening[1]), first_line))
            yield sheet_of(_parsed_json(block[opening.end(1) :], path), alphabet)
        elif block and not block.isspace():
            yield Sheet(_text_records(block, first_line))
        first_line += block.count("\n")


def sheet_of(value: object, alphabet: Alphabet) -> Sheet:
    """Of parsed JSON, or of Python's lists and dicts."""
    return Sheet(enumerate(flattened(value, alphabet), 1))


def _text_records(text: str, first_line: int) -> Iterator[Record]:
    lines = StringIO(text)
    unquoted = re.sub('"[^"]*"', '""', text[:200_000]).split("\n")
    sample = list(islice((line for line in unquoted if line.strip() and not line.startswith("#")), _SAMPLE))
    if any(map(_CEDICT.fullmatch, sample[:3])):
        return enumerate(map(_cedict_record, lines), first_line)
    if delimiter := _delimiter(sample) or _comma_of_grid(sample):
        return ((first_line + index, cells) for index, cells in _csv_records(text, delimiter))
    for separator in _LOOSE_SEPARATORS:
        if any(_is_header(separator.split(line.strip())) for line in sample[:5]):
            return enumerate((dict(enumerate(separator.split(line.strip()))) for line in lines), first_line)
    return enumerate(lines, first_line)


def _delimiter(sample: list[str]) -> str | None:
    """A header shows it best, since the rows under one may be ragged. Titles show nothing."""
    if any(line.count(sign) > _MOST_COLUMNS for line in sample for sign in _DELIMITERS):
        return None
    headers = [line for line in sample[:5] if _is_header(re.split(f"[{_DELIMITERS}]", line))]
    rows = [line for line in sample if any(sign in line for sign in _DELIMITERS)]
    if not headers and len(rows) * 2 < len(sample):
        return None
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        return sniffer.sniff("\n".join(headers[:1] or rows), _DELIMITERS).delimiter
    except csv.Error:
        return None


def _comma_of_grid(sample: list[str]) -> str | None:
    """Line after line of two idioms and a Chinese comma is a table, though one such line may be a saying."""
    pairs = [pair.groups() for line in sample if (pair := _PAIR.fullmatch(line.strip()))]
    of_idioms = [pair for pair in pairs if any(map(is_known, pair)) and not is_saying("，".join(pair))]
    return "，" if len(of_idioms) > 1 and len(of_idioms) * 2 > len(sample) else None


def _is_header(cells: list[str]) -> bool:
    roles = [role_of(cell) for cell in cells]
    return "word" in roles and len(set(filter(None, roles))) > 1


def _csv_records(text: str, delimiter: str) -> Iterator[tuple[int, Cells]]:
    """With the index of the line where each begins."""

    def rows(quoting: bool) -> Iterator[tuple[int, list[str]]]:
        lines = StringIO(text)
        if not quoting:
            yield from enumerate(line.split(delimiter) for line in lines)
            return
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        start = 0
        for cells in reader:
            yield start, cells
            start = reader.line_num

    try:
        quoting = '"' in text and all(rows(quoting=True))
    except csv.Error:  # a stray quote must not swallow the lines after it
        quoting = False
    return ((index, dict(enumerate(map(str.strip, cells)))) for index, cells in rows(quoting))


def _cedict_record(line: str) -> str | Cells:
    entry = _CEDICT.fullmatch(line)
    if not entry:
        return line
    return {"traditional": entry[1], "simplified": entry[2], "pinyin": entry[3], "English": entry[4]}


def _parsed_json(text: str, path: Path) -> object:
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return json.loads(f"[{','.join(filter(str.strip, text.splitlines()))}]")  # JSON Lines
    except (ValueError, RecursionError) as error:
        raise InputError(
            tr(
                f'{path} begins like JSON but is not: {error}. Write it as ["惊世骇俗", "得不偿失"].',
                f'{path} 不是有效的 JSON：{error}。请写成 ["惊世骇俗", "得不偿失"]。',
            )
        ) from error


def _workbook_sheets(path: Path) -> list[Sheet]:
    import warnings

    import openpyxl

    content = BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > _MAX_UNPACKED:
            raise ValueError(tr("it is too large when unpacked", "解压后太大"))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            worksheets = openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets
            return [Sheet(_worksheet_records(worksheet), worksheet.title) for worksheet in worksheets]
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(
            tr(
                f"{path} is not text, nor an xlsx workbook that can be read ({error}). Save it as UTF-8 text or CSV.",
                f"{path} 既不是文本，也不是能读取的 xlsx 工作簿（{error}）。请另存为 UTF-8 文本或 CSV。",
            )
        ) from error


def _worksheet_records(worksheet: Any) -> list[Record]:
    worksheet.reset_dimensions()  # some programs write them wrong, and rows would be cut off
    rows = enumerate(worksheet.iter_rows(values_only=True), 1)
    return [(number, dict(enumerate(map(text_of, row)))) for number, row in rows if any(row)]
