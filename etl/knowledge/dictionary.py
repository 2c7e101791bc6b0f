"""A Chinese dictionary that the user brings: a file of their own, or chinese-xinhua, which we do not ship."""

import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from etl.chinese.characters import IDIOM, simplified
from etl.files.downloads import download, github_file
from etl.files.paths import home
from etl.files.reading import read_bytes
from etl.knowledge.cleaning import cross_references, repaired
from etl.lists import Entry, WordList
from etl.lists.spelling import tidied
from graphstore import InputError, Progress, tr

REPOSITORY = "pwxcoo/chinese-xinhua"
COMMIT = "fe6d6c2e8baa82187f4c96bbe042e43f96c05666"
BLOB_ID = "c285f951f9aeba6303cb23821e96e9b62ed343f9"  # git's checksum of data/idiom.json in that commit
XINHUA = github_file(REPOSITORY, COMMIT, "data/idiom.json", BLOB_ID)
_MOST_ALIKE = 6  # more idioms than this share only a vague explanation


NO_DICTIONARY = WordList({}, "file")


def entries_for(words: Iterable[str], dictionary: WordList) -> dict[str, Entry]:
    """By each word's own spelling, or else by its folded form."""
    entries = {_folded(text): entry for text, entry in dictionary.entries.items()} | {**dictionary.entries}
    return {word: entry for word in words if (entry := entries.get(word) or entries.get(_folded(word)))}


def dictionary_credit() -> str:
    return tr(
        f"The Chinese explanations come from github.com/{REPOSITORY}, whose author gathered them from other websites. "
        "They are not part of handle-helper, and its licence does not cover them.",
        f"中文释义来自 github.com/{REPOSITORY}，由其作者从其他网站搜集而来，"
        "不属于 handle-helper，也不适用本项目的许可证。",
    )


def downloaded_dictionary() -> Path:
    return home() / "downloads" / COMMIT / XINHUA.name


def download_dictionary(progress: Progress) -> Path:
    otherwise = tr(
        "Or save that file yourself and type `etl load --dictionary FILE`.",
        "也可以自行保存这个文件，再运行 `etl load --dictionary 文件`。",
    )
    return download(XINHUA, downloaded_dictionary().parent, progress, otherwise=otherwise)


def read_dictionary(path: Path, column: str | int | None = None) -> WordList:
    """Any list with explanations, whose text is kept as written. Only chinese-xinhua's own file is repaired."""
    from etl.lists.files import read_list  # slow to import, and every command imports this module

    if entries := _xinhua_entries(read_bytes(path)):
        return WordList(_with_synonyms(entries), "file", f"github.com/{REPOSITORY}")
    words = read_list(path, column=column, as_dictionary=True)
    if explained := {text: entry for text, entry in words.entries.items() if entry.notes()}:
        return replace(words, entries=explained)
    raise InputError(
        f"{path} explains no idiom. Name a table with a column of words and one of explanations.",
        f"{path} 里没有成语的释义。请指定带“成语”“释义”两列的表格。",
        terminal=tr("--dictionary alone downloads one.", "只写 --dictionary 则会下载。"),
    )


def _folded(word: str) -> str:
    """The same in both scripts. Taiwan writes 著 for 着, which simplifying leaves alone."""
    return simplified(word).replace("著", "着")


def _xinhua_entries(content: bytes) -> list[Entry]:
    """None, of any other file. The checksum is of its records, so a copy that is only indented otherwise counts."""
    with suppress(ValueError, RecursionError):
        if XINHUA.matches(json.dumps(records := json.loads(content), ensure_ascii=False).encode()):
            texts = ({key: tidied(text) for key, text in record.items()} for record in records)
            entries = (
                Entry(one["word"], (), 0, one["explanation"], one["derivation"], one["example"]) for one in texts
            )
            return [repaired(entry) for entry in entries if IDIOM.fullmatch(entry.text)]
    return []


def _with_synonyms(entries: list[Entry]) -> dict[str, Entry]:
    """chinese-xinhua lists none, but refers from one idiom to another, and explains some in the very same words."""
    alike = defaultdict(list)
    for entry in entries:
        alike[entry.explanation].append(entry.text)

    def synonyms(entry: Entry) -> tuple[str, ...]:
        twins = alike[entry.explanation] if entry.explanation and len(alike[entry.explanation]) <= _MOST_ALIKE else []
        found = [*cross_references(entry.explanation + entry.origin), *twins]
        return tuple(other for other in dict.fromkeys(found) if other != entry.text)

    return {entry.text: replace(entry, synonyms=entry.synonyms or synonyms(entry)) for entry in entries}
