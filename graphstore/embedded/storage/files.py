"""Which file holds a space's graph.

It is `<space>.duckdb`. Windows cannot replace or delete that while anyone has it open, so a load may have to leave its
graph in `<space>.duckdb.1`, `.2` and so on. The highest number then counts, until a later load can tidy up.
"""

import os
from contextlib import suppress
from pathlib import Path


def spaces(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.duckdb"))


def current(file: Path) -> tuple[Path, os.stat_result]:
    """The newest version of `file`, and its status."""
    for _, later in sorted(_later(file).items(), reverse=True):
        with suppress(FileNotFoundError):  # a load has just tidied it away
            return later, later.stat()
    return file, file.stat()


def publish(draft: Path, file: Path) -> None:
    """Makes `draft` the newest version of `file`, in one step. Loads must take turns."""
    if not (older := _later(file)):
        with suppress(PermissionError):
            draft.replace(file)
            return
    newest = draft.replace(file.with_name(f"{file.name}.{max(older, default=0) + 1}"))
    for version in older.values():
        with suppress(PermissionError):
            version.unlink()
    if len(_later(file)) == 1:
        with suppress(PermissionError):
            newest.replace(file)


def _later(file: Path) -> dict[int, Path]:
    names = (name.rpartition(".") for name in os.listdir(file.parent))  # noqa: PTH208 (each query asks: no Paths)
    return {
        int(end): file.with_name(f"{stem}.{end}") for stem, _, end in names if stem == file.name and end.isdecimal()
    }
