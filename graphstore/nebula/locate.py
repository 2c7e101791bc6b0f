"""Finds the line and column of a syntax error from the text that the server quotes: near `...'.

The server counts columns from the start of the line but cuts its quotation from the start of the statement, so past
the first line it quotes the wrong text. Such a statement is therefore sent again on one line, to be refused properly.
"""

import re
from collections.abc import Callable

from graphstore.errors import SYNTAX_ERROR, QueryError

_NEAR = re.compile(r"(?P<complaint>.*?) near `(?P<quotation>.*)'", re.DOTALL)
_LEXEME = re.compile(r"""(?P<quoted>(["'`])(?:\\.|(?!\2)[^\\\n])*\2)|/\*.*?\*/|(?:#|//)[^\n]*|[\r\n]""", re.DOTALL)
_NEVER_PARSES = " \\"  # whatever else changes on one line, the second sending must not run


def located(error: QueryError, text: str, send: Callable[[str], object]) -> QueryError:
    """The syntax error that `text` met, with its place where only one place fits."""
    line, sent = _on_one_line(text), text
    if "\n" in text.rstrip():
        sent = line + _NEVER_PARSES
        try:
            send(sent)
        except QueryError as again:
            error = again if again.code == SYNTAX_ERROR else error
    if not (near := _NEAR.fullmatch(error.message)):
        return error
    start = _start(near["quotation"], sent, line)
    if start is None:
        return error
    message = error.message
    if sent != text:
        quotation = line[start : start + len(near["quotation"])].rstrip()
        message = f"{near['complaint']} near `{quotation}'" if quotation else near["complaint"]
    before = text[: min(start, len(text.rstrip()))]
    return QueryError(message, error.code, before.count("\n") + 1, len(before) - before.rfind("\n"))


def _on_one_line(text: str) -> str:
    """The same tokens at the same offsets, with comments and line ends blanked."""
    return _LEXEME.sub(lambda lexeme: lexeme["quoted"] or " " * len(lexeme[0]), text)


def _start(quotation: str, sent: str, line: str) -> int | None:
    """The server quotes a token whole; for a token of one byte, the eight bytes from there on."""
    if len(quotation.encode()) == 1 and sent.endswith(quotation):
        return len(sent) - 1
    quotation = quotation.rstrip("\ufffd")  # cut inside a character
    pattern = re.escape(quotation)
    if re.match(r"\w", quotation):
        pattern = r"(?<!\w)" + pattern
    if re.fullmatch(r"\w+", quotation):
        pattern += r"(?!\w)"
    starts = [match.start() for match in re.finditer(f"(?={pattern})", sent)]
    starts = [start for start in starts if line[start : start + 1] != " "]  # not in a comment
    return starts[0] if quotation and len(starts) == 1 else None
