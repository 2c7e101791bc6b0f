"""From a file, in any of its formats, to records."""

import csv
import json
import re
import zipfile
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import islice, pairwise
from pathlib import Path

from etl.chinese.characters import HAN
from etl.files.reading import BROKEN, MAX_BYTES, decoded, read_bytes
from etl.lists.alphabets import HANZI
from etl.lists.bundled import doubtful_words
from etl.lists.lines import line_records
from etl.lists.nesting import nested_records, text_of
from etl.lists.records import SAMPLE, ListImport, Record
from etl.lists.roles import role_of
from etl.lists.spelling import is_known, tidied
from etl.lists.tables import Row, is_header, table_records
from graphstore import tr

_MOST_COLUMNS = 60  # a line with more cells is a run of words
_DELIMITERS = "\t,;|"  # in order of preference
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[\w-]*[ \t]*$", re.MULTILINE)
_JSON = re.compile(r'((?:\s*(?:#|//).*\n)*+)\s*(\{\s*"|\[\s*["\[{\]])')  # comments may come first
_CEDICT = re.compile(r"^\S+ (\S+) \[([^\]\n]*)\] /.*/ *$", re.MULTILINE)
_PAIR = re.compile(rf"^([{HAN}]{{4}})[， \u3000→]+([{HAN}]{{4}})$", re.MULTILINE)
_SPACES = re.compile(rf"(?<=[{HAN}])[ \u3000]+|[ \u3000]+(?=[{HAN}\d])")  # but not those within a reading


def file_records(path: Path, job: ListImport) -> Iterator[Record]:
    if path.is_file() and zipfile.is_zipfile(path):
        for sheet, rows in _worksheets(path, job):
            yield from table_records(rows, job, sheet=sheet)
        return
    text, encoding = decoded(path, errors="replace")
    text, first_line = tidied(text), 1
    runs = (run[0] for run in HANZI.run.finditer(text))  # read in a wrong encoding, a file has only strange words
    if (
        job.alphabet is HANZI
        and "utf" not in encoding
        and not any(is_known(it) or it in doubtful_words() for it in runs)
    ):
        raise job.refusal(
            f"Read as {encoding}, it has no listed idiom, so its encoding is in doubt. Save it as UTF-8.",
            f"按 {encoding} 读出的内容里没有已知的成语，无法确定编码。请另存为 UTF-8。",
        )
    if BROKEN in text:
        lines = ", ".join([str(number) for number, line in enumerate(StringIO(text), 1) if BROKEN in line][:10])
        job.say(f"a broken byte in line {lines}", f"第 {lines} 行有损坏的字节")
    for block in _FENCE.split(text):  # a chat's answer comes in ``` fences
        if opening := _JSON.match(block):
            yield from line_records(enumerate(StringIO(opening[1]), first_line), job)
            yield from nested_records(_parsed_json(block[opening.end(1) :], job), job)
        else:
            yield from _text_records(block, first_line, job)
        first_line += block.count("\n")


def _text_records(text: str, first_line: int, job: ListImport) -> Iterator[Record]:
    start = re.sub('"([^"]*)"', lambda quoted: quoted[1] if role_of(quoted[1]) else '""', text[:200_000])
    sample = [line[0] for line in islice(re.finditer(r"^(?!#[^,;\t]).*\S.*", start, re.MULTILINE), SAMPLE)]
    if any(map(_CEDICT.match, sample[:3])):
        job.say("CC-CEDICT, whose definitions are not loaded", "CC-CEDICT，英文释义未导入")
        return line_records(enumerate(StringIO(_CEDICT.sub(r"\1 \2", text)), first_line), job)
    for line, below in pairwise([*sample[:12], ""]):  # a header shows the delimiter best
        for sign in (*_DELIMITERS, "，", None):
            names = line.split(sign)
            is_sure = sign or all(map(role_of, names[:2])) or len(below.split()) == len(names)
            if is_sure and 1 < len(names) <= _MOST_COLUMNS and is_header(names, job):
                text = text if sign else _SPACES.sub("\t", text.replace(line, "\t".join(names), 1))
                return table_records(_rows(text, first_line, sign or "\t", len(names)), job)
    if delimiter := _delimiter(sample, job):
        return table_records(_rows(text, first_line, delimiter), job)
    # Line after line of two words is a table, though one such line may be a saying.
    if sum(any(map(is_known, pair)) for pair in _PAIR.findall("\n".join(sample))) * 2 > max(len(sample), 2):
        return table_records(_rows(_PAIR.sub(r"\1\t\2", text), first_line, "\t"), job)
    return line_records(enumerate(StringIO(text), first_line), job)


def _delimiter(sample: list[str], job: ListImport) -> str | None:
    """A comma in a word's explanation or weight is none, as in 惊世骇俗 1,200. Titles show nothing."""
    said_of_word = re.compile(rf"^[^{_DELIMITERS}]*{job.alphabet.run.pattern}(?:[:：]| +[{HAN}]|[ =(（，]+\d)[^\t|]*")
    rows = [line for line in sample if re.search(f"[{_DELIMITERS}]", said_of_word.sub("", line))]
    if len(rows) * 2 < len(sample) or any(line.count(sign) > _MOST_COLUMNS for line in rows for sign in _DELIMITERS):
        return None
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        return sniffer.sniff("\n".join(rows), _DELIMITERS).delimiter
    except csv.Error:
        return None


def _rows(text: str, first_line: int, delimiter: str, width: int = 0) -> Iterator[Row]:
    """Cells beyond a header's `width` were cut off the last one by commas that were not quoted."""

    def quoted_rows() -> Iterator[Row]:
        reader, line = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), first_line
        for cells in reader:
            yield line, cells
            line = first_line + reader.line_num

    try:
        is_quoted = '"' in text and all(quoted_rows())
    except csv.Error:  # a stray quote must not swallow the lines after it
        is_quoted = False
    split_rows = enumerate((line.split(delimiter) for line in StringIO(text)), first_line)
    for line, cells in quoted_rows() if is_quoted else split_rows:
        if 0 < width < len(cells) and delimiter in ",，" and "".join(cells[width:]).strip() and not role_of(cells[0]):
            cells[width - 1 :] = [(" / " if cells[width - 1].isdigit() else delimiter).join(cells[width - 1 :])]
        yield line, [cell.strip() for cell in cells]


def _parsed_json(text: str, job: ListImport) -> object:
    is_json_lines = re.match(r"\s*[\[{].*[\]}]\s*\n\s*[\[{]", text)
    try:
        return json.loads(f"[{','.join(filter(str.strip, text.splitlines()))}]" if is_json_lines else text)
    except (ValueError, RecursionError) as error:
        raise job.refusal(
            f'It begins like JSON but is not: {error}. Write it as ["惊世骇俗", "得不偿失"].',
            f'不是有效的 JSON：{error}。请写成 ["惊世骇俗", "得不偿失"]。',
        ) from error


def _worksheets(path: Path, job: ListImport) -> Iterator[tuple[str, list[Row]]]:
    import warnings

    import openpyxl
    from openpyxl.utils.escape import unescape  # Excel writes a carriage return as _x000D_

    content = BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > 8 * MAX_BYTES:
            raise ValueError(tr("it is too large when unpacked", "解压后太大"))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            for sheet in openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs write them wrong, and rows would be cut off
                rows = enumerate(sheet.iter_rows(values_only=True), 1)
                texts = [(line, [text_of(unescape(text_of(cell))) for cell in row]) for line, row in rows if any(row)]
                yield text_of(sheet.title), texts
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise job.refusal(
            f"It is not text, nor an xlsx workbook that can be read ({error}). Save it as UTF-8 text or CSV.",
            f"既不是文本，也不是能读取的 xlsx 工作簿（{error}）。请另存为 UTF-8 文本或 CSV。",
        ) from error
