"""Cuts nGQL into tokens, at the places where NebulaGraph's scanner does.

A token's type is NAME, STRING, INTEGER, FLOAT, VARIABLE (`$a`), BUILT_IN (`_src`) or BAD; a symbol itself,
such as `$-`; or a reserved word as in `_MATCH`.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from lark import Token


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RESERVED = words("""
    ACROSS ADD ALTER AND ANTI AS ASC ASCENDING BALANCE BOOL BY CASE CHANGE COMPACT CREATE DATE DATETIME DELETE DESC
    DESCENDING DESCRIBE DISTINCT DOUBLE DOWNLOAD DROP DURATION EDGE EDGES EXISTS EXPLAIN FALSE FETCH FIND FIXED_STRING
    FLOAT FLUSH FROM GEOGRAPHY GET GO GRANT IF IGNORE_EXISTED_INDEX IN INDEX INDEXES INGEST INNER INSERT INT INT16 INT32
    INT64 INT8 INTERSECT IS JOIN LEFT LIST LOOKUP MAP MATCH MINUS NO NOT NULL OF ON OR ORDER OUTER OVER OVERWRITE PATH
    PROP REBUILD RECOVER REMOVE RETURN REVERSELY REVOKE RIGHT SEMI SET SHOW STEP STEPS STOP STRING SUBMIT TAG TAGS TIME
    TIMESTAMP TO TRUE UNION UNWIND UPDATE UPSERT UPTO USE VERTEX VERTICES WHEN WHERE WITH XOR YIELD
""")
AGGREGATES = words("avg bit_and bit_or bit_xor collect collect_set count max min std sum")

_BLANK = r"[ \t\r\n\xa0]"
# Nearly all that is not ASCII is a letter. Listing what is none compiles several times faster.
_LETTER = r"[^\x00-@\[-`{-\x7f\xa0\ud800-\udfff\uf000-\uffff]"
_NAME = rf"{_LETTER}(?:{_LETTER}|[_0-9])*"
_TOKEN = re.compile(
    rf"""(?:{_BLANK}+|\#[^\n]*|//[^\n]*|/\*.*?\*/)*+
    (?: (?P<PHRASE> (?ai: (?:NOT{_BLANK}+)? (?:STARTS|ENDS){_BLANK}+WITH | NOT{_BLANK}+(?:IN|CONTAINS)
                        | IS{_BLANK}+ (?:NOT{_BLANK}+)? (?:NULL|EMPTY) ))
      | (?P<WORD> {_NAME} )
      | (?P<STRING> "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' )
      | (?P<NAME> `(?:[^`\\\n]|\\.)*+` )
      | (?P<FLOAT> (?:[0-9]*+\.[0-9]+|[0-9]++\.(?!\.))(?:[eE][-+]?[0-9]+)? | [0-9]++[eE][-+]?[0-9]+ )
      | (?P<INTEGER> 0[xX][0-9a-fA-F]+ | [0-9]+ )
      | (?P<VARIABLE> \${_NAME} )
      | (?P<BUILT_IN> _(?:id|type|src|dst|rank) )
      | (?P<SYMBOL> \$[-$^]
                 | <-->|<--|<-\[|\]->|-->|--|-\[|\]-|<-|->|\.\.|[<>=!]=|<>|=~|/(?!\*)|[-+*%!<>=|.,:;@?()\[\]{{}}] )
      | (?P<BAD> /\*.* | ["'`][^\n]* | . )
      | \Z )""",
    re.VERBOSE | re.DOTALL,
)


def scan(text: str) -> Iterator[Token]:
    """The tokens of `text`, without its comments. Never fails: what is not nGQL becomes a BAD token."""
    line, line_start, counted = 1, 0, 0
    for match in _TOKEN.finditer(text):
        if (kind := match.lastgroup) is None:
            return
        value, start = match[kind], match.start(kind)
        if breaks := text.count("\n", counted, start):
            line, line_start = line + breaks, text.rfind("\n", 0, start) + 1
        counted = start
        if kind == "WORD":
            word = value.upper()
            kind = f"_{word}" if word in RESERVED and value.isascii() else "NAME"
        elif kind == "PHRASE":
            kind = "_" + "_".join(value.upper().split())
        elif kind == "SYMBOL":
            kind = value
        yield Token(kind, value, start, line, start - line_start + 1)


def without_continuations(text: str) -> str:
    """NebulaGraph's console continues a line that ends in a backslash; a server refuses one. Every place is kept."""
    if "\\" not in text:
        return text
    places = {token.start_pos for token in scan(text) if token == "\\"}
    return re.sub(r"\\(?=[ \t\r]*$)", lambda end: " " if end.start() in places else end[0], text, flags=re.MULTILINE)


def spaces_used(text: str) -> list[Token]:
    """The token after each USE."""
    return [name for keyword, name in pairwise(scan(text)) if keyword.type == "_USE"]
