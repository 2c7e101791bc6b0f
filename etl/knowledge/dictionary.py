"""The Chinese dictionary, which we do not ship: downloaded or read from a file, cleaned, and remembered."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path

from etl.chinese.characters import simplified
from etl.errors import InputError
from etl.files.downloads import download, github_file
from etl.files.paths import home
from etl.files.saving import DAMAGED, read_json, write_json
from etl.knowledge.cleaning import clean_example, clean_explanation, clean_origin, cross_references
from etl.lists import NOTE_FIELDS, Entry
from graphstore import Progress
from graphstore.language import tr
from graphstore.store import no_progress

FORMAT_VERSION = 1
REPOSITORY = "pwxcoo/chinese-xinhua"
COMMIT = "fe6d6c2e8baa82187f4c96bbe042e43f96c05666"
BLOB_ID = "c285f951f9aeba6303cb23821e96e9b62ed343f9"  # git's checksum of data/idiom.json in that commit
_MOST_ALIKE = 6  # more idioms than this share only a vague explanation


@dataclass(frozen=True)
class Dictionary:
    origin: str = ""  # the file or the repository
    entries: dict[str, Entry] = field(default_factory=dict)

    def look_up(self, word: str) -> Entry | None:
        return self.entries.get(word) or self.entries.get(simplified(word))


NO_DICTIONARY = Dictionary()


def dictionary_credit() -> str:
    return tr(
        f"The Chinese explanations come from github.com/{REPOSITORY}, whose author gathered them from other websites. "
        "They are not part of handle-helper, and its licence does not cover them.",
        f"中文释义来自 github.com/{REPOSITORY}，由其作者从其他网站搜集而来，"
        "不属于 handle-helper，也不适用本项目的许可证。",
    )


def dictionary_file() -> Path:
    return home() / "dictionary.json"


def adopt_dictionary(source: Path | str | bool, progress: Progress = no_progress) -> None:
    """Remember the dictionary in a file, or chinese-xinhua's if `source` is True, for this load and all later ones."""
    if isinstance(source, bool):
        path, origin = _downloaded(progress), f"github.com/{REPOSITORY}"
    else:
        path, origin = Path(source), str(Path(source).resolve())
    progress(tr("Reading the dictionary", "读取词典"), 0, 0)
    notes = {word: attrgetter(*NOTE_FIELDS)(entry) for word, entry in read_dictionary(path).items()}
    write_json(dictionary_file(), FORMAT_VERSION, {"origin": origin, "notes": notes})


def _downloaded(progress: Progress) -> Path:
    otherwise = tr(
        "Or save that file yourself and type `etl load --dictionary FILE`.",
        "也可以自行保存这个文件，再运行 `etl load --dictionary 文件`。",
    )
    pinned = github_file(REPOSITORY, COMMIT, "data/idiom.json", BLOB_ID)
    return download(pinned, home() / "downloads" / COMMIT, progress, otherwise=otherwise)


def drop_dictionary() -> None:
    dictionary_file().unlink(missing_ok=True)


def remembered_dictionary() -> Dictionary:
    path = dictionary_file()
    if not path.exists():
        return NO_DICTIONARY
    with suppress(*DAMAGED):
        stored = read_json(path, FORMAT_VERSION)
        entries = {
            word: Entry(word, (), 0, explanation, origin, example, tuple(synonyms), tuple(antonyms))
            for word, (explanation, origin, example, synonyms, antonyms) in stored["notes"].items()
        }
        return Dictionary(stored["origin"], entries)
    raise InputError(
        tr(
            f"{path} is damaged, or from a newer release. "
            "Renew it with `etl load --dictionary`, or go without: `etl load --forget-dictionary`.",
            f"{path} 已损坏，或来自较新的版本。"
            "请用 `etl load --dictionary` 重新获取，或用 `etl load --forget-dictionary` 弃用它。",
        )
    )


def read_dictionary(path: Path) -> dict[str, Entry]:
    """A file in the form of chinese-xinhua's idiom.json, or any list with a column of explanations."""
    from etl.lists.files import read_list  # slow to import, and every command imports this module

    entries = [entry for entry in map(_cleaned, read_list(path).entries.values()) if entry.notes()]
    if not entries:
        raise InputError(
            tr(
                f"{path} explains no idiom. Name chinese-xinhua's idiom.json, or a table with the columns word and "
                "explanation, or type --dictionary alone to download one.",
                f"{path} 里没有成语的释义。请指定 chinese-xinhua 的 idiom.json，或带“成语”“释义”两列的表格；"
                "只写 --dictionary 则会下载。",
            )
        )
    return _with_synonyms(entries)


def _cleaned(entry: Entry) -> Entry:
    return replace(
        entry,
        explanation=clean_explanation(entry.explanation, entry.text),
        origin=clean_origin(entry.origin),
        example=clean_example(entry.example, entry.text),
    )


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
