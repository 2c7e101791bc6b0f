"""Translates a regular expression. NebulaGraph's match bytes, so `.` is a third of 惊; DuckDB's match characters.

The translation is matched against the text in hexadecimal, where every byte is two characters.
"""

import re
import warnings
from functools import lru_cache
from math import prod

from graphstore.embedded.catalog import text

_CHEAP = 10_000  # a text's bytes times a regex's size
_ESCAPE = rb"\\[dDwWsS.*+?()\[\]{}|^$\\/-]"
_PIECE = re.compile(
    rb"(?P<repeat> (?:[*+?] | \{[0-9]{1,2}(?:,[0-9]{0,2})?\}) \??)"
    rb"| (?P<structure> \((?:\?:)? | [)|^$])"
    rb"| (?P<byte> \[\^?+(?:[^\\\[\]] | %b)+\] | %b | [^\\\[\]{}])" % (_ESCAPE, _ESCAPE),
    re.VERBOSE,
)


def matching(subject: str, regex: str, translated: str) -> str:
    """SQL for whether the text `subject` matches."""
    test = f"regexp_full_match(hex(subject), {text(translated)})"
    # DuckDB looks at the clock only between batches of 2,048 values. Padded with NULLs, a costly text fills a batch.
    alone = f"list_transform(list_resize([{subject}], 2048), lambda subject: {test})[1]"
    size = len(regex) * prod(max(int(count), 1) for count in re.findall(r"(\d+),?\}", regex))
    cheap = f"strlen({subject}) <= {_CHEAP // max(size, 1)}"
    return f"CASE WHEN {cheap} THEN regexp_full_match(hex({subject}), {text(translated)}) ELSE {alone} END"


def over_hex(regex: str) -> str | None:
    """None if the regex is invalid, or uses more than characters, classes, groups, alternatives and repeats."""
    source, pieces, position, repeatable = regex.encode(), [], 0, False
    try:
        with warnings.catch_warnings(action="error"):
            re.compile(source)
    except (re.error, FutureWarning, RecursionError, OverflowError):
        return None
    while position < len(source):
        piece = _PIECE.match(source, position)
        if not piece or (piece["repeat"] and not repeatable):
            return None
        if piece["byte"]:
            if piece[0].startswith(b"[") and b"-" in piece[0] and not piece[0].isascii():
                return None  # a range of bytes above 127 depends on the server's platform
            pieces.append(_any_byte(rb"[^\n\r]" if piece[0] == b"." else piece[0]))
        else:
            pieces.append(piece[0].decode())
        position, repeatable = piece.end(), bool(piece["byte"]) or piece[0] == b")"
    return "".join(pieces)


@lru_cache(512)
def _any_byte(atom: bytes) -> str:
    lows: dict[int, str] = {}
    for (byte,) in re.findall(atom, bytes(range(256))):
        lows[byte // 16] = lows.get(byte // 16, "") + f"{byte % 16:X}"
    return "(?:" + ("|".join(f"{high:X}[{digits}]" for high, digits in lows.items()) or "none") + ")"
