"""Finds the line and column of a syntax error from the text that the server quotes: near `...'.

The server counts columns from the start of the line but cuts its quotation from the start of the statement, so past
the first line it quotes the wrong text. Such a statement is therefore sent again on one line, to be refused properly.
"""

import re
from collections.abc import Callable

from lark import Token

from graphstore.errors import SYNTAX_ERROR, QueryError
from graphstore.tokens import scan

_NEAR = re.compile(r"(?P<complaint>.*?) near `(?P<quotation>.*)'", re.DOTALL)
_NEVER_PARSES = " \\"  # whatever else changes on one line, the second sending must not run


def located(error: QueryError, text: str, send: Callable[[str], object]) -> QueryError:
    """The syntax error that `text` met, with its place where only one place fits."""
    if "\n" not in text.rstrip():
        start = _start(error, text)
        return error if start is None else _placed(error.message, text, start)
    if any(token.type == "BAD" and token[0] in "\"'`/" for token in scan(text)):  # unclosed: one line would differ
        return error
    line = _on_one_line(text)
    try:
        send(line + _NEVER_PARSES)
    except QueryError as again:
        near, start = _NEAR.fullmatch(again.message), _start(again, line + _NEVER_PARSES)
        if near:
            quotation = near["quotation"].removesuffix(_NEVER_PARSES.strip()).rstrip()
            message = f"{near['complaint']} near `{quotation}'" if quotation else near["complaint"]
            return QueryError(message, SYNTAX_ERROR) if start is None else _placed(message, text, min(start, len(line)))
    return error


def _placed(message: str, text: str, start: int) -> QueryError:
    return QueryError(message, SYNTAX_ERROR, text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))


def _on_one_line(text: str) -> str:
    """The same tokens at the same offsets, with spaces for comments and line ends."""
    line = ""
    for token in scan(text):
        line = line.ljust(token.start_pos or 0) + token.replace("\n", " ")
    return line


def _start(error: QueryError, sent: str) -> int | None:
    """The server quotes whole tokens; but for a token of one byte, the eight bytes from there on."""
    if not (near := _NEAR.fullmatch(error.message)):
        return None
    quotation = near["quotation"].rstrip("\ufffd")  # cut inside a character
    if len(quotation.encode()) == 1 and sent.endswith(quotation):
        return len(sent) - 1

    def fits(token: Token) -> bool:
        return quotation.startswith(token) and sent.startswith(quotation, token.start_pos)

    starts = [token.start_pos for token in scan(sent) if fits(token)]
    return starts[0] if len(starts) == 1 else None
