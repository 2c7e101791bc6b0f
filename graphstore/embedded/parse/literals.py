"""What the token of a name, a text or a number stands for."""

import math
import re

from lark import Token

from graphstore.embedded.refusals import syntax_error, unsupported
from graphstore.embedded.syntax import Scalar
from graphstore.language import tr
from graphstore.tokens import words

SOFT_KEYWORDS = words("""
    ACCOUNT ADMIN AGENT ALL ALLSHORTESTPATHS ANALYZER ANY ATOMIC_EDGE AUTO BIDIRECT BOTH CHARSET CLEAR CLIENTS COLLATE
    COLLATION COMMENT CONFIGS CONTAINS DATA DBA DEFAULT DIVIDE ELASTICSEARCH ELSE END ENDS ES_QUERY FORCE FORMAT
    FULLTEXT GOD GRAPH GROUP GROUPS GUEST HDFS HOST HOSTS HTTP HTTPS INTO JOB JOBS KILL LEADER LIMIT LINESTRING LISTENER
    LOCAL MERGE META NEW NOLOOP NONE OFFSET OPTIONAL OUT PART PARTITION_NUM PARTS PASSWORD PLAN POINT POLYGON PROFILE
    QUERIES QUERY REDUCE RENAME REPLICA_FACTOR RESET ROLE ROLES S2_MAX_CELLS S2_MAX_LEVEL SAMPLE SEARCH SERVICE SESSION
    SESSIONS SHORTEST SHORTESTPATH SIGN SINGLE SKIP SNAPSHOT SNAPSHOTS SPACE SPACES STARTS STATS STATUS STORAGE SUBGRAPH
    TEXT TEXT_SEARCH THEN TOP TTL_COL TTL_DURATION USER USERS UUID VALUE VALUES VID_TYPE ZONE ZONES
""")

_ESCAPE = re.compile(rb"\\([0-9]+|[uUxX][0-9a-fA-F]{4}|.)", re.DOTALL)
_CONTROLS = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"b": b"\b", b"f": b"\f"}
_WORDS = {"TRUE": True, "FALSE": False, "NULL": None}


def name_of(token: Token) -> str:
    if not token.startswith("`"):
        if b"\xa0" in token.encode():  # NebulaGraph's scanner takes this byte, as in 素, for part of a no-break space
            raise syntax_error(token, f"syntax error near `{token}'")
        # NebulaGraph forgets how a soft keyword was written.
        return token.lower() if token.isascii() and token.upper() in SOFT_KEYWORDS else str(token)
    if "." in token:
        raise syntax_error(token, f"Don't allow DOT in label: near `{token}'")
    if token == "``":
        raise unsupported(token, token)
    return _text_of(token)


def value_of(token: Token) -> Scalar:
    match token.type:
        case "STRING":
            return _text_of(token)
        case "INTEGER":
            return integer_of(token)
        case "FLOAT" if math.isinf(float(token)):
            raise syntax_error(token, f"Out of range: near `{token[:80]}'")
        case "FLOAT":
            return float(token)
    return _WORDS[token.upper()]


def integer_of(token: Token) -> int:
    base = 16 if token[:2] in ("0x", "0X") else 8 if re.fullmatch("0[0-7]+", token) else 10
    if len(token) > 40 or (number := int(token, base)) == 2**63:
        raise unsupported(token, token[:40])
    if number > 2**63:
        raise syntax_error(token, f"Out of range: near `{token}'")
    return number


def _text_of(token: Token) -> str:
    try:
        text = _ESCAPE.sub(_unescape, token[1:-1].encode()).decode()
    except ValueError:
        text = "\0"
    if "\0" in text:
        what = tr("Text with a NUL, a bad escape or broken UTF-8", "含 NUL、错误转义或残缺 UTF-8 的文本")
        raise unsupported(token, what)
    return text


def _unescape(match: re.Match[bytes]) -> bytes:
    escape = match[1]
    if escape.isdigit():
        return bytes([int(escape, 8) if len(escape) <= 3 else -1])
    return chr(int(escape[1:], 16)).encode() if len(escape) == 5 else _CONTROLS.get(escape, escape)
