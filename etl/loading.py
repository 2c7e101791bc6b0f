"""Word list -> readings -> tables -> store."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from etl.contents import stored_idioms
from etl.errors import InputError
from etl.lists import Entries, Skipped, WordList
from etl.lists.additions import additions_file, overlaid, remember, remembered
from etl.lists.bundled import bundled_idioms, wordle_words
from etl.lists.files import read_list
from etl.lists.game import download_game, game_idioms
from etl.places import shipped
from etl.readings import pypinyin_reading
from etl.stores import IDIOM_SPACE, WORDLE_SPACE
from etl.syllables import Reading
from graphstore import Graph, IncompleteGraph, MissingGraph, Progress, Store
from graphstore.language import tr
from graphstore.schema import Schema, parse_schema
from graphstore.store import no_progress

if TYPE_CHECKING:
    from etl.tables import Tables


@dataclass(frozen=True)
class Loaded:
    """What a load put in the store, as `Store.details()` will tell it, and the lines that it left out."""

    details: dict[str, Any]
    skipped: list[Skipped] = field(default_factory=list)


def schema_of(game: str) -> Schema:
    name = WORDLE_SPACE if game == "wordle" else IDIOM_SPACE
    return parse_schema((shipped("schema") / f"{name}.ngql").read_text(encoding="utf-8"))


def load(
    store: Store,
    idioms: Path | str | None = None,
    *,
    game: Path | str | bool = False,
    add: Path | str | None = None,
    forget_added: bool = False,
    progress: Progress = no_progress,
) -> Loaded:
    """Load the list in the file `idioms`, the game's (from a folder, or downloaded if `True`), or the bundled one.

    The remembered additions go on top, with those in the file `add`. Alone, `add` keeps the list that is loaded.
    """
    from etl.tables import idiom_tables

    if idioms and game:
        raise InputError(
            tr(
                "--idioms and --game each name a whole list. Choose one, and give your own idioms with --add FILE.",
                "--idioms 和 --game 各自指定整张词表，只能选一个。自己的成语请用 --add 文件。",
            )
        )
    added = read_list(Path(add)) if add else WordList({}, "file")
    additions = overlaid({} if forget_added else remembered(), added.entries)
    if idioms:
        base = read_list(Path(idioms))
    elif game:
        base = game_idioms(download_game() if game is True else Path(game))
    else:
        base = _loaded_list(store) if add and not forget_added else bundled_idioms()

    tables = idiom_tables(_read_all(overlaid(base.entries, additions), progress))
    details = _store(store, "handle", tables, progress, source=base.source, origin=base.origin, added=len(additions))
    if add:
        remember(additions)
    elif forget_added:
        additions_file().unlink(missing_ok=True)
    return Loaded(details, base.skipped + added.skipped)


def load_wordle(store: Store, *, progress: Progress = no_progress) -> Loaded:
    from etl.tables import wordle_tables

    return Loaded(
        _store(store, "wordle", wordle_tables(wordle_words()), progress, source="bundled", origin="", added=0)
    )


def _loaded_list(store: Store) -> WordList:
    with suppress(MissingGraph, IncompleteGraph):
        details = store.details()
        if details["game"] == "handle":
            entries: Entries = {idiom.word: idiom.reading for idiom in stored_idioms(store)}
            return WordList(entries, details["source"], details["origin"])
    return bundled_idioms()


def _read_all(entries: Entries, progress: Progress) -> dict[str, Reading]:
    step = tr("Reading idioms", "注音")
    readings = {}
    for done, (word, given) in enumerate(entries.items(), 1):
        readings[word] = given or pypinyin_reading(word)
        if done % 1000 == 0 or done == len(entries):
            progress(step, done, len(entries))
    return readings


def _store(store: Store, game: str, tables: Tables, progress: Progress, **provenance: object) -> dict[str, Any]:
    words = next(iter(tables.values()))
    details = {
        "game": game,
        **provenance,
        "counts": {name: len(table) for name, table in tables.items()},
        "fingerprint": hashlib.sha256(words.to_csv(lineterminator="\n").encode()).hexdigest()[:16],
        "loaded_at": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    store.load(Graph(schema_of(game), tables, details), progress)
    progress(tr("Loaded", "导入完成"), 1, 1)
    return details
