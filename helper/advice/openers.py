"""Openers take a second or more to compute, so they are kept on disk, for each list."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from etl.files.paths import home
from etl.files.saving import DAMAGED, locked, read_json, write_json
from helper.results import Suggestion

FORMAT_VERSION = 2  # raise it when a strategy or the prior changes, so that old openers are computed anew


def cached_openers(fingerprint: str, asked: object, compute: Callable[[], list[Suggestion]]) -> list[Suggestion]:
    """`asked` holds all but the list that they depend on. Where nothing can be written, they are only not kept."""
    digest = hashlib.sha256(repr((FORMAT_VERSION, asked)).encode()).hexdigest()
    path = home() / "openers" / f"{fingerprint}-{digest[:12]}.json"
    with locked(path):
        with suppress(OSError, *DAMAGED):  # a damaged cache is only a missing one
            return [Suggestion(**fields) for fields in read_json(path, FORMAT_VERSION)["suggestions"]]
        suggestions = compute()
        with suppress(OSError):
            write_json(path, FORMAT_VERSION, {"suggestions": list(map(asdict, suggestions))})
        return suggestions
