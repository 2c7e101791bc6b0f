"""From JSON, or Python's lists and dicts, to records."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, islice
from typing import Any

from etl.lists.alphabets import HANZI
from etl.lists.lines import line_records
from etl.lists.records import SAMPLE, ListImport, Record
from etl.lists.roles import role_of
from etl.lists.spelling import tidied
from etl.lists.tables import table_records

Item = str | list[str] | dict[str, str]
"""A line, a row, or a row with keys."""


def nested_records(value: object, job: ListImport) -> Iterator[Record]:
    items: Iterator[tuple[int, Any]] = enumerate(_items(value, job), 1)
    for kind, group in groupby(items, lambda item: type(item[1])):
        alike = list(group)
        keys = list(dict.fromkeys(key for _, row in alike for key in row)) if kind is dict else []
        rows = ((number, [row.get(key, "") for key in keys]) for number, row in alike) if kind is dict else alike
        yield from line_records(alike, job) if kind is str else table_records(rows, job, keys=keys)


def text_of(value: object) -> str:
    if isinstance(value, Iterable) and _is_nested(value):
        return " ".join(map(text_of, value.values() if isinstance(value, Mapping) else value))
    return "" if value is None else tidied(str(value)).strip()


def _is_nested(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _items(value: Any, job: ListImport) -> Iterator[Item]:
    if isinstance(value, Mapping):
        yield from _map_items({text_of(key): item for key, item in value.items()}, job)
    elif not _is_nested(value):
        yield from text_of(value).split("\n")
    else:
        for item in value:  # a short list is a row, such as a word and its reading
            is_row = isinstance(item, list | tuple) and len(item) <= 20 and not all(map(_is_nested, item))
            if is_row and not any(isinstance(cell, Mapping) for cell in item):
                yield list(map(text_of, item))
            else:
                yield from _items(item, job)


def _map_items(value: dict[str, Any], job: ListImport) -> Iterator[Item]:
    """A map is one word's fields, or columns, or is keyed by its words, or holds groups of them."""
    named = [key for key in value if key.casefold() in job.chosen or (job.weighted and key == "answers")]
    named = named or [key for key in value if role_of(key) == "word" and not isinstance(value[key], int | float)]
    if any(not _is_nested(value[key]) for key in named):
        yield _cells(value)
    elif _is_nested(value.get("columns")) and isinstance(value.get("data"), list):  # pandas, orient="split"
        yield from _items([value["columns"], *value["data"]], job)
    elif rows := _rows_of_columns(value) or ([] if named else _rows_of_keys(value, job)):
        yield from rows
    else:
        for key, item in value.items():
            is_loaded = (
                key in named if named else _lists_words(key, item, job) and (_is_nested(item) or not role_of(key))
            )
            left = f"{'' if key.isascii() else key} {'' if is_loaded else text_of(item)}".strip()
            yield from [f"# {left}"] if job.alphabet.run.search(left) else []  # as a comment, it is accounted for
            yield from _items(item, job) if is_loaded else []


def _cells(value: object) -> dict[str, str]:
    pairs = value.items() if isinstance(value, Mapping) else [("", value)]
    return {text_of(key): text_of(item) for key, item in pairs}


def _rows_of_columns(value: dict[str, Any]) -> list[dict[str, str]]:
    """As in {"word": [...], "pinyin": [...]}, if they are flat and of one length."""
    is_named = len(value) > 1 and not {"word", "name"}.isdisjoint(map(role_of, islice(value, SAMPLE)))
    if not is_named or not all(isinstance(cells, list | tuple | dict) for cells in value.values()):
        return []
    columns = [cells if isinstance(cells, dict) else dict(enumerate(cells)) for cells in value.values()]
    if any(cells.keys() != columns[0].keys() or dict in map(type, cells.values()) for cells in columns):
        return []
    return [{key: text_of(cells[at]) for key, cells in zip(value, columns, strict=True)} for at in columns[0]]


def _rows_of_keys(value: dict[str, Any], job: ListImport) -> list[dict[str, str]]:
    """A row for each key if they are words, one row if they name fields, and none if they are topics."""
    alphabet, keys = job.alphabet, list(islice(value, SAMPLE))
    has_word = any(isinstance(value[key], str) and alphabet.is_known(value[key]) for key in keys)
    groups = [key for key in keys if _lists_words(key, value[key], job)]
    are_known = sum(map(alphabet.is_known, keys)) * 2 > len(keys) and (alphabet is HANZI or not has_word)
    unnamed = [key for key in keys if alphabet.run.fullmatch(key) and not role_of(key)]
    if are_known or (len(unnamed) * 2 > len(keys) and not groups):
        return [{"word": word} | _cells(rest) for word, rest in value.items()]
    roles, lists = set(map(role_of, keys)), {role_of(key) for key in groups if _is_nested(value[key])}
    are_fields = len(keys) < 40 and (roles != {None} or any(key.isascii() and key.isalpha() for key in keys))
    is_one_word = not lists or "reading" in roles or (has_word and "name" not in lists)
    return [_cells(value)] if are_fields and is_one_word else []


def _lists_words(key: str, value: Any, job: ListImport) -> bool:
    """Whether it may be a group of words. One text alone must hold a known word, or else it is a title."""
    if role_of(key) not in (None, "word", "name"):
        return False
    if isinstance(value, Mapping):
        return any(job.alphabet.knows_any(str(it)) or _lists_words(str(it), value[it], job) for it in value)
    if _is_nested(value):
        return job.alphabet.run.search(text_of(value)) is not None
    return any(job.alphabet.is_known(run[1]) for run in job.alphabet.words_in(text_of(value)))
