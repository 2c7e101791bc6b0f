"""Reads a list that a person saved. Whatever in it could be a word is loaded, or accounted for.

There are two passes. Every format becomes records, by way of lines or of a table, and the records become entries.
"""

import re
from pathlib import Path

from etl.lists import Given, WordList
from etl.lists.alphabets import HANZI, Alphabet
from etl.lists.entries import word_list
from etl.lists.formats import file_records
from etl.lists.nesting import nested_records
from etl.lists.records import ListImport

IN_MEMORY = "<Python>"


def read_list(
    given: Given,
    alphabet: Alphabet = HANZI,
    *,
    column: str | int | None = None,
    corrections: bool = False,
    weighted: bool = False,
    as_dictionary: bool = False,
) -> WordList:
    """Raises InputError if there is no usable word, or if the file is ambiguous.

    With `corrections`, a reading may be any four real syllables. With `weighted`, a number after a word is its weight.
    With `as_dictionary`, the text after a word is its explanation, and words have their usual spelling and no reading.
    """
    path = Path(given).expanduser() if isinstance(given, Path | str) else None
    chosen = [] if column is None else [name.strip().casefold() for name in re.split("[,，]", str(column))]
    job = ListImport(str(path or IN_MEMORY), alphabet, chosen, corrections, weighted, as_dictionary)
    records = file_records(path, job) if path else nested_records(given, job)
    try:
        return word_list(records, job, str(path.resolve()) if path else IN_MEMORY)
    except RecursionError:
        raise job.refusal("It is nested too deeply. Write a flat list.", "嵌套太深，请写成一层的列表。") from None
