"""The user's own idioms and corrections, remembered from load to load.

A graph and a file cannot be replaced in one step. So a load first writes what it is about to add as pending, with a
digest that goes into the graph too. The pending words are kept only if the graph turns out to have that digest.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from etl.chinese.characters import IDIOM
from etl.chinese.syllables import parse_reading
from etl.errors import InputError
from etl.files.paths import home
from etl.files.saving import DAMAGED, locked, read_json, write_json
from etl.graph.kinds import details_of
from etl.lists import Entries, Entry
from etl.lists.spelling import spelling_among, spellings_of, tidied, unreadable_character
from etl.migrations import current_additions
from graphstore import IncompleteGraph, MissingGraph, Store, StoreError
from graphstore.language import tr

FORMAT_VERSION = 3
_FILE = "additions.json"


def overlaid(entries: Entries, additions: Entries) -> Entries:
    """What an addition gives corrects the entry beneath it, in any spelling: 一帆風順 finds 一帆风顺 there."""
    result = dict(entries)
    spellings = spellings_of(entries) if additions else {}
    for text, addition in additions.items():
        beneath = result.get(text) or result.get(spelling_among(text, spellings) or text)
        reading = addition.reading or (beneath or addition).reading
        entry = replace(beneath or addition, reading=reading, **addition.notes())
        result[entry.text] = entry
    return result


def digest(additions: Entries) -> str:
    return hashlib.sha256(json.dumps(_encoded(additions)).encode()).hexdigest()[:16]


def remembered(store: Store) -> Entries:
    return _decoded(_read(store)["spaces"].get(store.space, {}))


@contextmanager
def remembering(store: Store, additions: Entries, *, afresh: bool = False) -> Iterator[None]:
    """Around a load that puts their digest in the graph's details. They count if, and only if, it lands."""
    pending = {"idioms": _encoded(additions), "location": store.location, "digest": digest(additions)}
    _save(store, {store.space: pending}, afresh=afresh)
    try:
        yield
    finally:
        with suppress(StoreError):  # a server that is gone cannot say, so the next load will ask it
            settle(store)


def settle(store: Store) -> None:
    """Finish the bookkeeping of a load that was killed."""
    if store.space in _as_saved(store.space)["pending"]:
        _save(store, {})


def _save(store: Store, pending: dict[str, Any], *, afresh: bool = False) -> None:
    """Loads of different spaces may run at once, and share the file."""
    path = home() / _FILE
    with locked(path):
        try:
            stored = _read(store)
        except InputError:
            if not afresh:
                raise
            path.replace(path.with_name("additions.damaged.json"))  # other spaces' words may be in it
            stored = _read(store)
        spaces = {space: idioms for space, idioms in stored["spaces"].items() if idioms}
        write_json(path, FORMAT_VERSION, {"spaces": spaces, "pending": stored["pending"] | pending}, indent=1)


def _read(store: Store) -> dict[str, Any]:
    """With this space's pending words kept or dropped."""
    stored = _as_saved(store.space)
    if pending := stored["pending"].pop(store.space, None):
        with suppress(MissingGraph, IncompleteGraph):
            # Of a load elsewhere there is no telling, and keeping its words loses nothing.
            if store.location != pending["location"] or details_of(store)["additions"] == pending["digest"]:
                stored["spaces"][store.space] = pending["idioms"]
    return stored


def _as_saved(space: str) -> dict[str, Any]:
    path = home() / _FILE
    try:
        stored = current_additions(read_json(path, FORMAT_VERSION), space)
        stored.setdefault("pending", {})
        pending = [load["idioms"] for load in stored["pending"].values() if load["location"] and load["digest"]]
        for idioms in [*stored["spaces"].values(), *pending]:
            _decoded(idioms)
        return stored
    except (FileNotFoundError, NotADirectoryError):
        return {"spaces": {}, "pending": {}}
    except ValueError as error:
        problem = str(error)
    except DAMAGED:
        form = '{"format_version": 3, "spaces": {"chinese_idiom": {"花开富贵": null}}}'
        problem = tr(f"it should look like {form}", f"它的形式应为 {form}")
    raise InputError(
        tr(
            f"{path} cannot be used: {problem}. Mend it, or start afresh with `etl load --forget-added`.",
            f"{path} 无法使用：{problem}。请修好它，或用 `etl load --forget-added` 重新开始。",
        )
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
    return Entry(text, reading or (), **notes)
