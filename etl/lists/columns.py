"""Decides from a table's first rows what each of its columns is, and says so."""

import re
from itertools import zip_longest

from etl.chinese.characters import simplified
from etl.chinese.syllables import narrowed, parse_sound
from etl.lists import NOTE_FIELDS
from etl.lists.alphabets import HANZI
from etl.lists.lines import NUMBERS
from etl.lists.records import ListImport
from etl.lists.roles import Role, chinese_name, role_of
from etl.lists.spelling import fitting_reading, is_title, is_toneless_reading, looks_like_reading
from graphstore import tr

_PROSE = 7  # characters in a cell, on average


class Column:
    def __init__(self, index: int, name: str, cells: list[str], job: ListImport) -> None:
        self.index, self.name, self.label, self.cells = index, name, name or str(index + 1), cells
        self.filled = filled = [cell for cell in cells if cell]
        self.words = [run[1] for cell in filled for run in job.alphabet.words_in(cell)[:1] if not is_title(run[1])]
        self.known_share = sum(map(job.alphabet.is_known, set(self.words))) / max(len(set(self.words)), 1)
        self.is_words = len(self.words) * 3 > len(filled) or self.known_share > 0.5
        self.is_numbers = sum(bool(NUMBERS.fullmatch(narrowed(cell))) for cell in filled) * 2 >= max(len(filled), 1)
        is_readings = job.alphabet is HANZI and not self.words and any(map(_is_reading, filled[:50]))
        self.role = role_of(name) or ("reading" if is_readings else None)
        self.is_text = bool(filled) and not self.is_numbers and self.role != "reading"
        self.is_prose = self.is_text and not self.is_words and sum(map(len, filled)) >= _PROSE * len(filled)

    def merit(self) -> float:
        """Topics and tags have little: they hold few known words, or the same few again and again."""
        return (self.known_share + 0.1) * len(set(self.words)) / len(self.words)

    def is_read_by(self, other: "Column") -> bool:
        pairs = zip(self.cells[:50], other.cells, strict=False)
        return other.role == "reading" and any(len(word) == 4 and fitting_reading(word, text) for word, text in pairs)


def _is_reading(cell: str) -> bool:
    """A whole one, or one toned syllable."""
    return looks_like_reading(cell) or is_toneless_reading(cell) or bool((sound := parse_sound(cell)) and sound[1])


Blocks = dict[int, dict[int, Role]]
"""By the place of each column of words, the places and roles of the columns that belong to it."""


def columns_of(names: list[str], rows: list[list[str]], job: ListImport) -> list[Column]:
    cells = enumerate(zip_longest(names, *rows, fillvalue=""))
    return [Column(index, name, rest, job) for index, (name, *rest) in cells if name or any(rest)]


def blocks_of(columns: list[Column], job: ListImport, *, is_keyed: bool, sheet: str) -> Blocks:
    """A word has the columns after it, and those before it if they are just like those before the first word."""
    job.columns_seen += [column.label for column in columns]
    if not (words := _word_columns(columns, job, is_keyed=is_keyed)):
        return {}
    kinds, lead = [(column.role, column.is_numbers, column in words) for column in columns], columns.index(words[0])
    starts = [at - lead if kinds[at - lead : at] == kinds[:lead] else at for at in map(columns.index, words)]
    spans = zip(words, starts, [*starts[1:], None], strict=True)
    roles = {word: _roles(word, columns[start:end], job) for word, start, end in spans}
    used = {column: role for block in roles.values() for column, role in block.items()}
    _describe(words, used, [column for column in columns if column not in (*words, *used)], sheet, job)
    return {word.index: {column.index: role for column, role in block.items()} for word, block in roles.items()}


def _word_columns(columns: list[Column], job: ListImport, *, is_keyed: bool) -> list[Column]:
    """Those that are chosen or named; or else those that the readings fit, or a grid."""
    wordy = [column for column in columns if column.is_words]
    if job.chosen:
        chosen = [column for column in columns if {column.name.casefold(), str(column.index + 1)} & {*job.chosen}]
        return wordy if job.chosen == ["all"] else chosen
    named = [column for column in columns if column.role == "word"]
    perhaps = [column for column in wordy if column.role == "name" and column.known_share >= 0.5]
    if named or len(perhaps) == 1:
        return named if any(column.words for column in named) else perhaps or named
    listed = [column for column in wordy if column.known_share > 0.5]
    wordy = [column for column in wordy if column.role in (None, "name")] or listed
    simple = {column: list(map(simplified, column.words)) for column in wordy}
    wordy = [column for column in wordy if not any(column.words != simple[column] == other.words for other in wordy)]
    if read := [column for column in wordy if any(map(column.is_read_by, columns))]:
        return read
    is_grid = not (is_keyed or any(column.is_prose for column in columns) or any(column.role for column in wordy))
    best = max(map(Column.merit, wordy), default=0)
    wordy = [column for column in wordy if column.merit() * 3 > best or (is_grid and len(column.filled) == 1)]
    if len(wordy) > 1 and not is_grid:
        choices, first = ", ".join(f"{column.label} ({column.words[0]})" for column in wordy[:9]), wordy[0].label
        raise job.refusal(
            f"Several columns could be the words: {choices}. Say which, as in --column {first}, or --column all.",
            f"有几列都可能是词：{choices}。请指明是哪一列，例如 --column {first}；全部导入则用 --column all。",
        )
    return wordy[:1] if job.as_dictionary and len(columns) == 2 else wordy


def _roles(word: Column, block: list[Column], job: ListImport) -> dict[Column, Role]:
    """By their names. A weight or an explanation that has none is the first number or prose after the word."""
    wanted = {*NOTE_FIELDS, "reading", job.weighted and "weight"}
    roles: dict[Column, Role] = {it: it.role for it in block if it.role and it.role in wanted and it is not word}
    after = [column for column in block if column.index > word.index and not column.role]
    numbers = [column for column in after[:2] if column.is_numbers and not column.name]
    if job.weighted and "weight" not in roles.values() and numbers and numbers[0] is after[0]:
        if len(numbers) > 1:
            raise job.refusal(
                "Two numbers follow each word. Add a header that calls one of them weight.",
                "每个词后面有两个数。请加一行表头，把其中一列命名为“权重”。",
            )
        roles[after[0]] = "weight"
    if job.as_dictionary and "explanation" not in roles.values():
        texts = [column for column in after if column.is_text]
        cited = [column for column in texts if all(re.match("[^。，]{0,16}《|.$", cell) for cell in column.filled[:20])]
        texts.sort(key=lambda column: (column in cited, column.filled[0].isascii(), max(map(len, column.filled)) < 4))
        roles |= dict.fromkeys(cited[:1], "origin")
        roles |= dict.fromkeys(texts[:1], "explanation")
    # Only the game's code spells ju as jv, and only `etl export` calls its words vid. Their odd readings are kept.
    for column in [column for column in roles if column.role == "reading"]:
        spellings = set(re.findall(r"\b[jqxy]([uv])[a-z]*\d", " ".join(column.filled)))
        roles[column] = "exact_reading" if word.name == "vid" or spellings == {"v"} else "reading"
    return roles


def _describe(words: list[Column], used: dict[Column, Role], unused: list[Column], sheet: str, job: ListImport) -> None:
    labels = ", ".join(dict.fromkeys(column.label for column in words))
    said = [tr(f"column{'s' * (',' in labels)} {labels}", f"词取自“{labels}”列")]
    for column, role in sorted(used.items(), key=lambda pair: pair[1] in ("synonyms", "antonyms")):
        english = f", {'readings' if column.role == 'reading' else role} from {column.label}"
        if role in ("synonyms", "antonyms"):
            english = f"; column {column.label} not loaded, but kept as {role}"
        said.append(tr(english, f"，{chinese_name(column.role or role)}取自“{column.label}”列"))
    for column in (column for column in unused if column.is_text or (column.is_numbers and job.weighted)):
        name, text = column.label, (column.words or column.filled)[0][:12]
        said.append(tr(f"; column {name} not loaded (it holds {text})", f"；“{name}”列未导入（其中有 {text}）"))
    summary = "".join(dict.fromkeys(said))
    job.say((sheet and f"sheet {sheet}: ") + summary, (sheet and f"工作表 {sheet}：") + summary)
