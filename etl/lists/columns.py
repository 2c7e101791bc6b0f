"""Decides what each column of a table is, and says so."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from etl.chinese.characters import simplified
from etl.chinese.syllables import parse_sound
from etl.errors import InputError
from etl.lists import NOTE_FIELDS
from etl.lists.alphabets import Alphabet
from etl.lists.nesting import KEYS, Cells, ColumnKey
from etl.lists.roles import Role, role_of
from etl.lists.spelling import fitting_reading, looks_like_reading
from graphstore.language import tr

NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?%?", re.IGNORECASE)
_HEADER_WITHIN = 12  # rows; titles may stand above it
_PROSE = 7  # characters in a cell, on average


@dataclass
class ColumnRoles:
    header: Cells | None = None  # the very row
    names: dict[ColumnKey, str] = field(default_factory=dict)
    words: list[ColumnKey] = field(default_factory=list)  # none, if the rows are better read as lines
    readings: list[ColumnKey] = field(default_factory=list)
    notes: dict[Role, ColumnKey] = field(default_factory=dict)  # the weight too
    unloaded: dict[ColumnKey, str] = field(default_factory=dict)  # with something in each that looks like a word
    is_verbatim: bool = False  # whether the readings are the game's or the graph's own, mistakes included

    @cached_property
    def described(self) -> set[ColumnKey]:
        return {*self.words, *self.notes.values(), *self.unloaded}

    def name(self, column: ColumnKey) -> str:
        return self.names.get(column) or (str(column + 1) if isinstance(column, int) else column)

    def listing(self, columns: list[ColumnKey]) -> str:
        return tr(", ", "、").join(map(self.name, columns))

    def summary(self) -> str:
        words = self.listing(self.words)
        said = tr(f"column{'s' * (len(self.words) > 1)} {words}", f"词取自“{words}”列")
        if self.readings:
            said += tr(f", readings from {self.listing(self.readings)}", f"，读音取自“{self.listing(self.readings)}”列")
        if self.is_verbatim:
            said += tr(" (the game's or an export's, so taken as they are)", "（来自游戏或导出的图谱，原样采用）")
        for role, column in self.notes.items():
            if role not in ("synonyms", "antonyms"):
                said += tr(f", {role} from {self.name(column)}", f"，{role_name(role)}取自“{self.name(column)}”列")
        related = {column: role for role, column in self.notes.items() if role in ("synonyms", "antonyms")}
        for column, role in related.items():
            said += tr(
                f"; column {self.name(column)} not loaded, but kept as {role}",
                f"；“{self.name(column)}”列不作为词导入，只记作{role_name(role)}",
            )
        for column, example in self.unloaded.items():
            such_as = example and tr(f" (it holds {example})", f"（其中有 {example}）")
            said += tr(f"; column {self.name(column)} not loaded", f"；“{self.name(column)}”列未导入") + such_as
        return said


def role_name(role: Role) -> str:
    chinese = {"weight": "权重", "explanation": "释义", "origin": "出处", "example": "例句"}
    return (chinese | {"synonyms": "近义词", "antonyms": "反义词"})[role]


def layout_of(rows: list[Cells], alphabet: Alphabet, chosen: list[str], *, weighted: bool) -> ColumnRoles:
    """From a table's first rows. `chosen` is what the user says its columns of words are."""
    layout = ColumnRoles(_header(rows, alphabet, chosen))
    if layout.header:
        layout.names = dict(layout.header)
        rows = rows[rows.index(layout.header) + 1 :]
    table = _Table(rows, alphabet)
    roles = {column: role_of(layout.name(column)) for column in table.columns}

    if alphabet.has_readings:
        layout.readings = [column for column, role in roles.items() if role == "reading" or table.is_readings(column)]
    layout.words = _chosen_columns(table, layout, chosen) if chosen else _word_columns(table, layout, roles)
    others = [column for column in table.columns if column not in layout.words + layout.readings]
    for column in others:
        if (role := roles[column]) and (role in NOTE_FIELDS or (weighted and role == "weight")):
            layout.notes.setdefault(role, column)
    if weighted and layout.words:
        after = table.columns[table.columns.index(layout.words[0]) :]
        for column in after:
            if column in others and not roles[column] and table.is_numbers(column):
                layout.notes.setdefault("weight", column)
    layout.unloaded = {
        column: table.example(column)
        for column in others
        if column not in layout.notes.values() and not table.is_numbers(column)
    }
    layout.is_verbatim = _is_verbatim(table, layout)
    return layout


class _Table:
    """What the first rows show of each column."""

    def __init__(self, rows: list[Cells], alphabet: Alphabet) -> None:
        self.rows, self.alphabet = rows, alphabet
        self.cells: dict[ColumnKey, list[str]] = {}
        for row in rows:
            for column, cell in row.items():
                self.cells.setdefault(column, []).extend([cell] if cell else [])
        self.columns = [column for column, cells in self.cells.items() if cells]
        self.words = {
            column: [found[0].text for cell in self.cells[column] if (found := alphabet.scan(cell).words)]
            for column in self.columns
        }

    def is_words(self, column: ColumnKey) -> bool:
        return len(self.words[column]) * 3 > len(self.cells[column]) or self.known_share(column) > 0.5

    def known_share(self, column: ColumnKey) -> float:
        different = set(self.words[column])
        return sum(map(self.alphabet.is_known, different)) / max(len(different), 1)

    def is_readings(self, column: ColumnKey) -> bool:
        """Whole ones, or one syllable of each."""
        cells = self.cells[column][:50]
        toned = [cell for cell in cells if looks_like_reading(cell) or ((sound := parse_sound(cell)) and sound[1])]
        return bool(toned) and not self.words[column]

    def is_numbers(self, column: ColumnKey) -> bool:
        return sum(bool(NUMBER.fullmatch(cell)) for cell in self.cells[column]) * 2 >= len(self.cells[column])

    def is_prose(self, column: ColumnKey) -> bool:
        cells = self.cells[column]
        return not self.is_words(column) and sum(map(len, cells)) >= _PROSE * len(cells) and not self.is_numbers(column)

    def is_read_by(self, column: ColumnKey, readings: list[ColumnKey]) -> bool:
        return any(
            fitting_reading(found.text, text)
            for row in self.rows[:50]
            for found in self.alphabet.scan(row.get(column, "")).words[:1]
            for text in reading_texts(row, readings)
        )

    def is_traditional_of(self, column: ColumnKey, other: ColumnKey) -> bool:
        words = self.words[column]
        return words != self.words[other] and list(map(simplified, words)) == self.words[other]

    def example(self, column: ColumnKey) -> str:
        return next(iter(sorted(self.words[column], key=lambda word: not self.alphabet.is_known(word))), "")


def reading_texts(row: Cells, columns: list[ColumnKey]) -> list[str]:
    """Each cell of readings, and all of them as one, since a reading may be spread over four."""
    texts = [text for column in columns if (text := row.get(column))]
    return [*texts, " ".join(texts)] if len(texts) > 1 else texts


def _header(rows: list[Cells], alphabet: Alphabet, chosen: list[str]) -> Cells | None:
    """The row that names most columns, above the first that holds a word or a number."""
    best, most = None, 0
    for row in rows[:_HEADER_WITHIN]:
        cells = {column: cell for column, cell in row.items() if cell and isinstance(column, int)}
        names = {column for column, cell in cells.items() if role_of(cell) or cell.casefold() in chosen}
        # A name that recurs down its column is a category, such as 褒义成语.
        names = {
            column for column in names if sum(other.get(column) == cells[column] for other in rows) * 2 <= len(rows)
        }
        others = [cell for column, cell in cells.items() if column not in names]
        if len(names) < 2 and any(alphabet.knows_any(cell) or looks_like_reading(cell) for cell in others):
            break
        if len(cells) > 1 and len(names) > most and not all(map(NUMBER.fullmatch, others or [""])):
            best, most = row, len(names)
    return best


def _chosen_columns(table: _Table, layout: ColumnRoles, chosen: list[str]) -> list[ColumnKey]:
    if chosen == ["all"]:
        return [column for column in table.columns if table.is_words(column)]
    numbers = {column: 1 + (column if isinstance(column, int) else at) for at, column in enumerate(table.columns)}
    return [column for column in table.columns if {layout.name(column).casefold(), str(numbers[column])} & {*chosen}]


def _word_columns(table: _Table, layout: ColumnRoles, roles: dict[ColumnKey, Role | None]) -> list[ColumnKey]:
    if named := [column for column, role in roles.items() if role == "word" and table.words[column]]:
        return named
    if KEYS in table.columns and table.words[KEYS]:
        return [KEYS]
    wordy = [column for column in table.columns if table.is_words(column)]
    columns = [column for column in wordy if not roles[column]] or wordy
    columns = [column for column in columns if not any(table.is_traditional_of(column, other) for other in columns)]
    if len(columns) > 1:
        columns = [column for column in columns if table.is_read_by(column, layout.readings)] or _likeliest(
            table, columns
        )
    is_grid = not any(roles[column] for column in columns) and not any(
        map(table.is_prose, set(table.columns) - {*layout.readings})
    )
    if len(columns) > 1 and not is_grid:
        raise _ambiguous(table, layout, columns)
    return columns


def _likeliest(table: _Table, columns: list[ColumnKey]) -> list[ColumnKey]:
    """Less the columns of topics and categories, which hold few known words, or the same few again and again."""

    def merit(column: ColumnKey) -> float:
        variety = len(set(table.words[column])) / len(table.words[column])
        return (table.known_share(column) + 0.1) * variety

    best = max(map(merit, columns))
    return [column for column in columns if merit(column) * 3 > best or len(table.cells[column]) == 1]


def _ambiguous(table: _Table, layout: ColumnRoles, columns: list[ColumnKey]) -> InputError:
    choices = tr(", ", "、").join(f"{layout.name(column)} ({table.example(column)})" for column in columns)
    first = layout.name(columns[0])
    return InputError(
        tr(
            f"Several columns could be the words: {choices}. Say which, as in --column {first}, or --column all.",
            f"有几列都可能是词：{choices}。请指明是哪一列，例如 --column {first}；全部导入则用 --column all。",
        )
    )


def _is_verbatim(table: _Table, layout: ColumnRoles) -> bool:
    """Only the game's code spells ju as jv, and only `etl export` calls its words vid."""
    readings = " ".join(cell for column in layout.readings for cell in table.cells[column])
    is_games = re.search(r"\b[jqxy]v[a-z]*\d", readings) and not re.search(r"\b[jqxy]u", readings)
    return bool(readings) and (bool(is_games) or layout.listing(layout.words) == "vid")
