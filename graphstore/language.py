"""Messages in English or Chinese. Each is written in both at the place that says it, so neither can go missing."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Language = Literal["en", "zh"]
LANGUAGES: dict[str, Language] = {"en": "en", "zh": "zh"}

_chosen: ContextVar[Language | None] = ContextVar("language", default=None)


def language() -> Language:
    """The language chosen with `speaking`, or else the locale's."""
    if chosen := _chosen.get():
        return chosen
    settings = (os.environ.get(name) for name in ("HANDLE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


@contextmanager
def speaking(chosen: Language | None) -> Iterator[None]:
    """With None, the language stays as it is."""
    token = _chosen.set(chosen or _chosen.get())
    try:
        yield
    finally:
        _chosen.reset(token)


def tr(english: str, chinese: str) -> str:
    return chinese if language() == "zh" else english
