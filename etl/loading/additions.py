"""additions.json: a copy of each space's additions, which the user may edit.

The graph has the additions that count. A load takes from the file only what was edited, which it finds by comparing
the file with the one that it last wrote. So the file may lag behind a load that was killed, or run on another machine.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from etl.chinese.characters import IDIOM
from etl.chinese.syllables import parse_reading
from etl.files.paths import home
from etl.files.saving import DAMAGED, locked, read_json, write_json
from etl.lists import Entries, Entry
from etl.lists.spelling import spelling_among, spellings_of, tidied, unreadable_character
from etl.migrations import current_additions
from graphstore import InputError, tr

FORMAT_VERSION = 3
_FILE, _UNEDITED = "additions.json", "additions.unedited.json"


def overlaid(entries: Entries, additions: Entries) -> Entries:
    """What an addition gives corrects the entry beneath it, in any spelling: 一帆風順 finds 一帆风顺 there."""
    result = dict(entries)
    spellings = spellings_of(entries) if additions else {}
    for text, addition in additions.items():
        beneath = result.get(text) or result.get(spelling_among(text, spellings) or text) or addition
        read = addition if addition.reading else beneath
        result[beneath.text] = replace(beneath, reading=read.reading, spoken=read.spoken, **addition.notes())
    return result


def additions_in_file(space: str, *, allow_damaged: bool = False) -> Entries:
    try:
        return _decoded(_spaces(space).get(space, {}))
    except InputError:
        if allow_damaged:
            return {}
        raise


def as_edited(space: str, additions: Entries | None) -> Entries:
    """A graph's additions, with the user's changes to the file. A space with no graph yet takes all that it has."""
    now, before = additions_in_file(space), _decoded(_unedited().get(space, {}))
    if additions is None:
        return now
    kept = {text: entry for text, entry in additions.items() if text in now or text not in before}
    return kept | {text: entry for text, entry in now.items() if entry != before.get(text)}


def copy_to_file(space: str, additions: Entries) -> None:
    """After the load has landed, so a full disk is no failure. Loads of different spaces may run at once."""
    path = home() / _FILE
    with locked(path), suppress(OSError):
        try:
            spaces = _spaces(space)
        except InputError:
            path.replace(path.with_name("additions.damaged.json"))  # it may hold edits for other spaces
            spaces = {}
        if not path.exists():
            path.with_name(_UNEDITED).unlink(missing_ok=True)
        unedited = _unedited()
        if not spaces.get(space, {}) == unedited.get(space, {}) == _encoded(additions):
            for name, others in ((_FILE, spaces), (_UNEDITED, unedited)):  # in this order, a kill undoes nothing
                content = {key: idioms for key, idioms in (others | {space: _encoded(additions)}).items() if idioms}
                write_json(home() / name, FORMAT_VERSION, {"spaces": content}, indent=1)


def _unedited() -> dict[str, Any]:
    with suppress(OSError, *DAMAGED):  # then every word in the file counts as an edit, and none is lost
        spaces = dict(read_json(home() / _UNEDITED, FORMAT_VERSION)["spaces"]) if (home() / _FILE).exists() else {}
        return {space: idioms for space, idioms in spaces.items() if _decoded(idioms)}
    return {}


def _spaces(space: str) -> dict[str, Any]:
    path = home() / _FILE
    try:
        spaces = current_additions(read_json(path, FORMAT_VERSION), space)
        return {name: idioms for name, idioms in spaces.items() if _decoded(idioms)}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except ValueError as error:
        problem = str(error)
    except DAMAGED:
        form = '{"format_version": 3, "spaces": {"chinese_idiom": {"花开富贵": null}}}'
        problem = tr(f"it should look like {form}", f"它的形式应为 {form}")
    raise InputError(
        f"{path} cannot be used: {problem}. Mend it, or delete it: each graph keeps its additions.",
        f"{path} 无法使用：{problem}。请修好它，或删除它：各图谱已添加的内容不会丢失。",
        terminal=tr("To forget this one's instead, add --forget-added.", "若要清除本图谱的，请加上 --forget-added。"),
    )


def _encoded(entries: Entries) -> dict[str, Any]:
    """A word's reading or null; or an object, if it has notes."""

    def encoded(entry: Entry) -> object:
        reading, notes = " ".join(entry.reading) or None, entry.notes()
        return {"reading": reading} | notes if notes else reading

    return {text: encoded(entry) for text, entry in entries.items()}


def _decoded(idioms: dict[str, Any]) -> Entries:
    return {text: _entry(text, given) for text, given in idioms.items()}


def _entry(text: str, given: object) -> Entry:
    fields: dict[str, Any] = given if isinstance(given, dict) else {"reading": given}
    spelled = fields.get("reading")
    reading = parse_reading(spelled) if isinstance(spelled, str) else None
    if not IDIOM.fullmatch(text):
        raise ValueError(tr(f"{text!r} is not four Chinese characters", f"{text!r} 不是四个汉字"))
    if not reading and (spelled not in (None, "") or unreadable_character(text)):
        raise ValueError(
            tr(
                f'{text} needs a reading such as "yi1 fan2 feng1 shun4", not {spelled!r}',
                f'{text} 的读音应写成 "yi1 fan2 feng1 shun4" 这样，而不是 {spelled!r}',
            )
        )
    notes: dict[str, Any] = {name: tidied(fields.get(name, "")) for name in ("explanation", "origin", "example")}
    notes |= {name: tuple(map(tidied, fields.get(name, ()))) for name in ("synonyms", "antonyms")}
    return Entry(text, reading or (), spoken=reading or (), **notes)
