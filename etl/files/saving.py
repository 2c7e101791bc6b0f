"""Saves files whole, stamped with their format, and one writer at a time."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from graphstore import tr

DAMAGED = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
"""What reading a JSON file of the wrong shape may raise."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other threads and processes out. A read-only folder cannot be locked, but nor can it be changed."""
    from filelock import FileLock

    lock = FileLock(f"{path}.lock", is_singleton=True)  # so that a thread may take it again
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            held.enter_context(lock)
        yield


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Neither a reader nor a crash sees half of the file. Only its owner can read a `private` one."""
    import tempfile

    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def write_json(
    path: Path, version: int, content: Mapping[str, object], *, private: bool = False, indent: int | None = None
) -> None:
    text = json.dumps({"format_version": version, **content}, ensure_ascii=False, indent=indent)
    write_whole(path, text.encode(errors="replace"), private=private)


def read_json(path: Path, version: int) -> dict[str, Any]:
    """What `write_json` wrote in this format or an earlier one. Raises OSError, or one of DAMAGED."""
    stored: dict[str, Any] = json.loads(path.read_bytes())
    if stored["format_version"] > version:
        raise ValueError(tr("it is from a newer release", "它来自较新的版本"))
    return stored
