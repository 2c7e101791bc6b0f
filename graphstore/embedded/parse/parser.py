"""Stage 1: text to syntax trees, or the syntax error that NebulaGraph would give."""

import sys
import zlib
from collections.abc import Container
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import cast

from lark import Lark, Token, UnexpectedToken
from platformdirs import user_cache_path

from graphstore.embedded import limits
from graphstore.embedded.parse.nodes import BuildNodes
from graphstore.embedded.refusals import needs_alias, over_limit, syntax_error, unsupported
from graphstore.embedded.syntax import Statement
from graphstore.errors import QueryError
from graphstore.language import tr
from graphstore.tokens import scan, words

START = Token("START", "", 0, 1, 1)

_CALLED_KEYWORDS = words("_ALL _ANY _NONE _SINGLE _REDUCE _SHORTESTPATH _ALLSHORTESTPATHS")
_BEFORE_STATEMENTS = words("; | ( = UNION ALL DISTINCT INTERSECT MINUS")
_NEEDING_ALIAS = words("_VERTEX _EDGE _VERTICES _EDGES _PATH $^ $$")
_OPENING, _CLOSING = words("( [ { -[ <-[ _CASE"), words(") ] } ]- ]-> _END")

# Where our grammar stops at one of these, NebulaGraph's may go on.
_OTHER_STATEMENTS = words("""
    ADD ALTER BALANCE CHANGE CLEAR CREATE DELETE DESC DESCRIBE DIVIDE DOWNLOAD DROP EXPLAIN GRANT INGEST INSERT KILL
    MERGE PROFILE REBUILD RECOVER REMOVE RENAME REVOKE SHOW SIGN STOP SUBMIT UPDATE UPSERT
""")
_OTHER_OPERANDS = words("""
    _NOT _LIST _SET _MAP _DATE _TIME _DATETIME _TIMESTAMP _DURATION _GEOGRAPHY
    _BOOL _INT _INT8 _INT16 _INT32 _INT64 _FLOAT _DOUBLE _STRING _FIXED_STRING
""")


def parse(text: str) -> list[Statement]:
    if len(text) > limits.CHARACTERS:
        raise over_limit(START, limits.CHARACTERS, "characters", "个字符")
    tokens = list(scan(text))
    if "=~" in text:
        _limit_regexes(tokens)
    parser, terminals = _grammar().parse_interactive(), _terminals()
    brackets: list[str] = []
    for index, token in enumerate([*tokens, Token("$END", "")]):
        if token.type == "NAME" and (keyword := f"_{token.upper()}") in terminals and token.isascii():
            # A soft keyword is a name wherever it cannot be a keyword.
            called = tokens[index + 1 : index + 2] == ["("]
            choices = parser.choices()  # type: ignore[no-untyped-call]
            if terminals[keyword] in choices and (called or keyword not in _CALLED_KEYWORDS or "NAME" not in choices):
                token.type = keyword
        kind, token.type = token.type, terminals.get(token.type, token.type)
        try:
            statements = parser.feed_token(token)
        except UnexpectedToken as error:
            token.type = kind
            raise _refusal(text, tokens, index, error.expected, brackets) from None
        token.type = kind  # the later stages know the scanner's types, not Lark's
        if kind in _OPENING:
            brackets.append(kind)
            if len(brackets) > limits.NESTING:
                raise over_limit(token, limits.NESTING, "levels of nesting", "层嵌套")
        elif kind in _CLOSING:
            brackets.pop()
    if len(statements) > limits.STATEMENTS:
        raise over_limit(START, limits.STATEMENTS, "statements", "条语句")
    return cast("list[Statement]", statements)


def _limit_regexes(tokens: list[Token]) -> None:
    size, awaited = 0, False
    for token in tokens:
        size += len(token) if awaited and token.type == "STRING" else 0
        if size > limits.REGEX_CHARACTERS:
            raise over_limit(token, limits.REGEX_CHARACTERS, "characters of regular expressions", "个字符的正则表达式")
        awaited = token == "=~" or (awaited and token == "(")


def _refusal(text: str, tokens: list[Token], index: int, expected: Container[str], brackets: list[str]) -> QueryError:
    """Why the grammar stopped at tokens[index]: a mistake, or nGQL that the embedded store lacks."""
    start = next((i for i in range(index, 0, -1) if tokens[i - 1] == ";"), 0)
    first, token = tokens[start], tokens[min(index, len(tokens) - 1)]
    if first.upper() in _OTHER_STATEMENTS:
        return unsupported(first, " ".join(tokens[start : index + 1][:2]).upper())
    if index == len(tokens) and token.type != "VARIABLE":
        return syntax_error(token, f"syntax error near `{token[-1]}'")
    if token.upper() in _OTHER_STATEMENTS and tokens[index - 1].upper() in _BEFORE_STATEMENTS:
        return unsupported(token, token.upper())
    if token == "?" or (token.type in _OTHER_OPERANDS and "STRING" in expected):
        return unsupported(token, f"`{token}`")
    before = tokens[index - 1]
    if before.type in _NEEDING_ALIAS and "AS" in expected:
        return needs_alias(before)
    for variable in before, token:
        if variable.type == "VARIABLE" and variable is not first:
            return unsupported(
                variable, tr(f"`{variable}` in this place", f"此处的 `{variable}`"), f"`{variable}.name`"
            )
    if token.type == "_FROM" and any(later.type == "_JOIN" for later in tokens[index:]):
        return unsupported(token, "JOIN", "MATCH")
    if token.type == "_AS" and "REVERSELY" in expected:
        return unsupported(token, "`OVER … AS`", tr("the edge type's own name", "边类型本来的名称"))
    for word in tokens[index - 1], token:
        if word.upper() in ("SHORTESTPATH", "ALLSHORTESTPATHS"):
            return unsupported(word, tr(f"{word}() in this place", f"此处的 {word}()"), f"`MATCH p = {word}(…)`")
    if brackets[-1:] == ["{"] and tokens[index - 1 : index + 1] != ["{", "}"] and "{" in tokens[index - 2 : index]:
        return unsupported(token, "`{a, b}`", "`toSet([a, b])`")
    if token.type == "BAD" and token.startswith(("/*", '"', "'", "`")):
        problem = "unterminated comment" if token.startswith("/*") else "Unterminated string: "
        return syntax_error(token, f"{problem} near `{token[:8].splitlines()[0]}'")
    near = token[:80] if len(token) > 1 else text[token.start_pos :][:8]
    return syntax_error(token, f"syntax error near `{near.splitlines()[0] if near.strip() else near!s}'")


@cache
def _grammar() -> Lark:
    """Lark takes seconds to make its tables. Its cache is a pickle, so it stays in a folder of the user's own."""
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    file = user_cache_path("handle-helper") / f"ngql-{zlib.crc32(grammar.encode()):x}.{sys.implementation.cache_tag}"
    with suppress(OSError):  # Lark then does without
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Lark(grammar, parser="lalr", lexer="basic", transformer=BuildNodes(), cache=str(file))


@cache
def _terminals() -> dict[str, str]:
    """Lark's name for each type of token."""
    names = {terminal.pattern.value: terminal.name for terminal in _grammar().terminals}
    return {("_" + text.replace(" ", "_") if text[0].isalpha() else text): name for text, name in names.items()}
