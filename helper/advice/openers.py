"""Openers take a second or more to compute, so they are kept on disk, for each list."""

import hashlib
import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict

from etl.files.paths import home, write_whole
from helper.results import Suggestion

FORMAT_VERSION = 1  # raise it when a strategy or the prior changes, so that old openers are computed anew


def cached_openers(fingerprint: str, asked: object, compute: Callable[[], list[Suggestion]]) -> list[Suggestion]:
    """`asked` holds all but the list that they depend on. Where nothing can be written, they are only not kept."""
    from filelock import FileLock

    path = home() / "openers" / f"{fingerprint}-{hashlib.sha256(repr(asked).encode()).hexdigest()[:12]}.json"
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # the lock only saves doing the work twice
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
        with suppress(OSError, ValueError, KeyError, TypeError):  # a damaged cache is only a missing one
            stored = json.loads(path.read_bytes())
            if stored["format_version"] == FORMAT_VERSION:
                return [Suggestion(**fields) for fields in stored["suggestions"]]
        suggestions = compute()
        fresh = {"format_version": FORMAT_VERSION, "suggestions": list(map(asdict, suggestions))}
        with suppress(OSError):
            write_whole(path, json.dumps(fresh, ensure_ascii=False).encode())
        return suggestions
