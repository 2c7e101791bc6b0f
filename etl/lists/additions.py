"""The user's own idioms and corrections, remembered from load to load.

A graph and a file cannot be replaced in one step. So a load first writes what it is about to add as pending, with a
digest that goes into the graph too. The pending words are kept only if the graph turns out to have that digest.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from etl.chinese.characters import IDIOM
from etl.chinese.syllables import parse_reading
from etl.errors import InputError
from etl.files.paths import home, locked, write_whole
from etl.lists import NOTE_FIELDS, Entries, Entry
from etl.lists.spelling import spelling_among, spellings_of, tidied, unreadable_character
from graphstore import IncompleteGraph, MissingGraph, Store, StoreError
from graphstore.language import tr

FORMAT_VERSION = 2


@dataclass(frozen=True)
class Additions:
    own: Entries = field(default_factory=dict)  # one space's
    shared: Entries = field(default_factory=dict)  # from format 1, which knew no spaces

    def __len__(self) -> int:
        return len({*self.own, *self.shared})

    def with_more(self, entries: Entries) -> "Additions":
        return replace(self, own=overlaid(self.own, entries))

    def on_top_of(self, entries: Entries) -> Entries:
        return overlaid(overlaid(entries, self.shared, any_form=False), self.own)

    def digest(self) -> str:
        content = json.dumps([_encoded(self.own), _encoded(self.shared)])
        return hashlib.sha256(content.encode()).hexdigest()[:16]


def overlaid(entries: Entries, additions: Entries, *, any_form: bool = True) -> Entries:
    """What an addition gives corrects the entry beneath it, and with `any_form`, 一帆風順 finds 一帆风顺 there."""
    result = dict(entries)
    spellings = spellings_of(entries) if any_form and additions else {}
    for text, addition in additions.items():
        beneath = result.get(text) or result.get(spelling_among(text, spellings) or text)
        given = {name: value for name in ("reading", *NOTE_FIELDS) if (value := getattr(addition, name))}
        entry = replace(beneath, **given) if beneath else addition
        result[entry.text] = entry
    return result


def additions_file() -> Path:
    return home() / "additions.json"


def remembered(store: Store) -> Additions:
    stored = _read()
    stored.settle(store)
    return Additions(stored.spaces.get(store.space, {}), stored.shared)


@contextmanager
def remembering(store: Store, additions: Additions, *, forget_shared: bool = False) -> Iterator[None]:
    """Around a load that puts `additions.digest()` in the graph's details. They count if, and only if, it lands."""
    with _editing(afresh=forget_shared) as stored:
        stored.settle(store)
        stored.pending[store.space] = _Pending(additions.own, forget_shared, store.location, additions.digest())
    try:
        yield
    finally:
        with suppress(StoreError):  # a server that is gone cannot say, so the next load will ask it
            settle(store)


def settle(store: Store) -> None:
    """Finish the bookkeeping of a load that was killed."""
    if store.space in _read().pending:
        with _editing() as stored:
            stored.settle(store)


@dataclass(frozen=True)
class _Pending:
    idioms: Entries
    forget_shared: bool
    location: str
    digest: str

    def has_landed(self, store: Store) -> bool:
        if store.location != self.location:
            return True  # there is no telling, and keeping them loses nothing
        try:
            return bool(store.details().get("additions") == self.digest)
        except (MissingGraph, IncompleteGraph):
            return False


@dataclass
class _Stored:
    shared: Entries = field(default_factory=dict)
    spaces: dict[str, Entries] = field(default_factory=dict)
    pending: dict[str, _Pending] = field(default_factory=dict)

    def settle(self, store: Store) -> None:
        pending = self.pending.get(store.space)
        if pending and pending.has_landed(store):
            self.spaces[store.space] = pending.idioms
            self.shared = {} if pending.forget_shared else self.shared
        self.pending.pop(store.space, None)


@contextmanager
def _editing(*, afresh: bool = False) -> Iterator[_Stored]:
    """Loads of different spaces may run at once, and share the file."""
    path = additions_file()
    with locked(path.name):
        try:
            stored = _read()
        except InputError:
            if not afresh:
                raise
            path.replace(path.with_name("additions.damaged.json"))  # other spaces' words may be in it
            stored = _Stored()
        yield stored
        content = {
            "idioms": _encoded(stored.shared),
            "spaces": {space: _encoded(entries) for space, entries in stored.spaces.items() if entries},
            "pending": {
                space: vars(load) | {"idioms": _encoded(load.idioms)} for space, load in stored.pending.items()
            },
        }
        if any(content.values()):
            text = json.dumps({"format_version": FORMAT_VERSION} | content, ensure_ascii=False, indent=1)
            write_whole(path, text.encode())
        else:
            path.unlink(missing_ok=True)


def _read() -> _Stored:
    path = additions_file()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise _Unsound(tr("it is from a newer release", "它来自较新的版本"))
        pending = stored.get("pending", {})
        return _Stored(
            _decoded(stored["idioms"]),
            {space: _decoded(idioms) for space, idioms in stored.get("spaces", {}).items()},
            {space: _Pending(**load | {"idioms": _decoded(load["idioms"])}) for space, load in pending.items()},
        )
    except (FileNotFoundError, NotADirectoryError):
        return _Stored()
    except (_Unsound, ValueError) as error:
        problem = str(error)
    except (KeyError, TypeError, AttributeError, RecursionError):
        form = '{"format_version": 2, "idioms": {}, "spaces": {"chinese_idiom": {"花开富贵": null}}}'
        problem = tr(f"it should look like {form}", f"它的形式应为 {form}")
    raise InputError(
        tr(
            f"{path} cannot be used: {problem}. Mend it, or start afresh with `etl load --forget-added`.",
            f"{path} 无法使用：{problem}。请修好它，或用 `etl load --forget-added` 重新开始。",
        )
    )


class _Unsound(Exception):
    """Says what is wrong with the file."""


def _encoded(entries: Entries) -> dict[str, Any]:
    """A word's reading or null; or an object, if it has notes."""

    def encoded(entry: Entry) -> object:
        reading = " ".join(entry.reading) or None
        notes = {name: value for name in NOTE_FIELDS if (value := getattr(entry, name))}
        return {"reading": reading} | notes if notes else reading

    return {text: encoded(entry) for text, entry in entries.items()}


def _decoded(idioms: dict[str, Any]) -> Entries:
    return {text: _entry(text, given) for text, given in idioms.items()}


def _entry(text: str, given: object) -> Entry:
    fields: dict[str, Any] = given if isinstance(given, dict) else {"reading": given}
    spelled = fields.get("reading")
    reading = parse_reading(spelled) if isinstance(spelled, str) else None
    if not IDIOM.fullmatch(text):
        raise _Unsound(tr(f"{text!r} is not four Chinese characters", f"{text!r} 不是四个汉字"))
    if not reading and (spelled not in (None, "") or unreadable_character(text)):
        raise _Unsound(
            tr(
                f'{text} needs a reading such as "yi1 fan2 feng1 shun4", not {spelled!r}',
                f'{text} 的读音应写成 "yi1 fan2 feng1 shun4" 这样，而不是 {spelled!r}',
            )
        )
    notes: dict[str, Any] = {name: tidied(fields.get(name, "")) for name in ("explanation", "origin", "example")}
    notes |= {name: tuple(map(tidied, fields.get(name, ()))) for name in ("synonyms", "antonyms")}
    return Entry(text, reading or (), **notes)
