"""From a table to records."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from etl.lists.alphabets import HANZI
from etl.lists.columns import blocks_of, columns_of
from etl.lists.lines import COMMENT, NUMBERS, line_records, text_records
from etl.lists.records import SAMPLE, ListImport, Record
from etl.lists.roles import role_of
from etl.lists.scanning import is_saying
from etl.lists.spelling import looks_like_reading

Row = tuple[int, list[str]]
_HEADER_WITHIN = 12  # rows; titles may stand above it


def table_records(table: Iterable[Row], job: ListImport, keys: Sequence[str] = (), sheet: str = "") -> Iterator[Record]:
    """`keys` name the columns, where the format itself does that."""
    rows = iter(table)
    while sample := list(islice(rows, SAMPLE)):  # again from each new header further down
        above = 0 if keys else _rows_to_header([cells for _, cells in sample], job)
        for line, cells in sample[:above]:
            job.skip(line, _joined(cells))
        names = sample[above - 1][1] if above else list(keys)
        rows, columns = chain(sample[above:], rows), columns_of(names, [cells for _, cells in sample[above:]], job)
        is_sideways = {"word"} < {role_of(cells[0]) for _, cells in sample if cells} - {None}  # names down the side
        if not (names or job.chosen) and (is_sideways or len(columns) < 2):
            lines = ((line, _joined(cells).replace(" ", "：" if is_sideways else " ", 1)) for line, cells in rows)
            yield from line_records(lines, job)
            return
        blocks = blocks_of(columns, job, is_keyed=bool(keys), sheet=sheet)
        described = {column.index for column in columns if column.filled or column.role}
        is_lower = bool(columns) and "".join(columns[0].words[:1]).islower()  # then Total begins a row of sums
        for line, cells in rows:
            cell = dict(enumerate(cells))
            filled = [word for word in blocks if cell.get(word)]
            is_usual = filled and job.alphabet.run.fullmatch(cell[filled[0]])
            if not (is_usual or keys or cells == names or line == sample[0][0]) and is_header(cells, job):
                rows = chain([(line, cells)], rows)
                break
            if COMMENT.match(cell.get(0, "")) or not (filled or names or job.chosen):
                yield from text_records(line, _joined(cells), job)
            elif not filled or (len(cells) == 2 and is_saying(*cells)) or (cells[0] == "Total" and is_lower):
                job.skip(line, _joined(cells), "no word in the column of words", "词所在的列里没有词")
            else:
                for word in filled:
                    fields = tuple((role, cell.get(column, "")) for column, role in blocks[word].items())
                    is_bare = job.alphabet.run.fullmatch(cell[word])
                    for _, text, own in [(line, cell[word], ())] if is_bare else text_records(line, cell[word], job):
                        yield line, text, fields + own
                for column in cell.keys() - described:  # the summary speaks for the columns that the first rows have
                    job.skip(line, cell[column], "not in the column of words", "不在词所在的列里")


def is_header(cells: list[str], job: ListImport) -> bool:
    """Whether the row names a column of words, and another."""
    return "word" in map(role_of, cells) and sum(map(bool, cells)) > 1 and not _holds_idioms(cells, job)


def _rows_to_header(rows: list[list[str]], job: ListImport) -> int:
    """The header is the row that names most columns, above any idiom. A text over numbers is a name too."""
    best, most = 0, 0
    for number, cells in enumerate(rows[:_HEADER_WITHIN], 1):
        below = (" ".join(column).strip() for column in zip_longest(*rows[number : number + 5], fillvalue=""))
        names = [cell for cell, rest in zip(cells, below, strict=False) if cell.isalpha() and NUMBERS.fullmatch(rest)]
        named = [cell for cell in cells if role_of(cell) or (cell.casefold() in job.chosen and not cell.isdigit())]
        merit = 2 * is_header(cells, job) + len(names) + sum(not job.alphabet.is_known(cell) for cell in named)
        is_category = any(cell in row for cell in named for row in rows[number : number + 1])  # as 成语 on every row
        if merit > most and sum(map(bool, cells)) > 1 and not (is_category or _holds_idioms(cells, job)):
            best, most = number, merit
        if any(map(job.alphabet.knows_any, cells)):
            break
    return best


def _holds_idioms(cells: list[str], job: ListImport) -> bool:
    """A listed idiom is never a name. An English word may be one, as in word,score."""
    return job.alphabet is HANZI and any(HANZI.knows_any(cell) or looks_like_reading(cell) for cell in cells)


def _joined(cells: list[str]) -> str:
    return " ".join(filter(None, cells))
