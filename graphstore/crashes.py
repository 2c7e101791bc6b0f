"""Recognises the statements that are known to crash NebulaGraph 3.8's graphd.

It reads only tokens, so it suits all of nGQL, and refuses a little more than it must.
"""

from collections.abc import Iterator

from lark import Token

from graphstore.errors import SEMANTIC_ERROR, QueryError
from graphstore.language import tr
from graphstore.tokens import AGGREGATES, scan, words

_FLOAT_FUNCTIONS = words("avg ceil e exp floor log log10 log2 pi rand round sqrt std tofloat")
_INTEGER_TYPES = words("INT INT8 INT16 INT32 INT64 TIMESTAMP")
_OPENING, _CLOSING = words("( [ { -[ <-["), words(") ] } ]- ]->")


def require_no_known_crash(text: str, refusal: type[QueryError] = QueryError) -> None:
    """Raises `refusal`, with what to write instead, if `text` could take a server down."""
    for at, what, instead in _risks(list(scan(text))):
        message = tr(
            f"{what} can crash NebulaGraph 3.8, so it is not run. Write {instead}",
            f"{what} 可能使 NebulaGraph 3.8 崩溃，因此不予运行。请改用 {instead}",
        )
        raise refusal(message, SEMANTIC_ERROR, at.line, at.column) from None


def _risks(tokens: list[Token]) -> Iterator[tuple[Token, str, str]]:
    for index, token in enumerate(tokens[:-1]):
        name = token.strip("`").lower()
        if tokens[index + 1] != "(" or name not in {"round", "startnode", "endnode", "nodes", *AGGREGATES}:
            continue
        end = _closing(tokens, index + 1)
        inside = tokens[index + 2 : end]
        if name == "round" and not _is_float_or_has_digits(inside):
            yield token, tr("round() of an integer", "对整数的 round()"), "`round(…, 0)`"
        elif name in AGGREGATES and _is_computed_constant(inside):
            yield token, tr("An aggregate of a computed constant", "对算出的常量做聚合"), "`WITH … AS n`"
        elif name.endswith(("node", "nodes")) and (alias := _alias(tokens, end, name)) and _reads_tag(tokens, alias):
            what = tr(f"A tag's property of `{token}(…) AS {alias}`", f"`{token}(…) AS {alias}` 的标签属性")
            yield token, what, tr("a variable in the pattern", "模式中的变量")


def _closing(tokens: list[Token], opening: int) -> int:
    depth = 0
    for index in range(opening, len(tokens)):
        depth += _nesting(tokens[index])
        if depth == 0:
            return index
    return len(tokens)


def _nesting(token: Token) -> int:
    return (token.type in _OPENING) - (token.type in _CLOSING)


def _is_float_or_has_digits(arguments: list[Token]) -> bool:
    """Whether there is a second argument, or the first is sure to be a float."""
    outermost, depth = [], 0
    for token, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if depth == 0:
            outermost.append((token, following))
        depth += _nesting(token)
    if any(token == "," for token, _ in outermost):
        return True
    chooses = any(token.type in ("_CASE", "?", "[") for token, _ in outermost)
    casts = any(token == "(" and after.upper() in _INTEGER_TYPES for token, after in outermost)
    floats = (
        token.type == "FLOAT" or (token.lower() in _FLOAT_FUNCTIONS and after == "(") for token, after in outermost
    )
    return any(floats) and not (chooses or casts)


def _is_computed_constant(argument: list[Token]) -> bool:
    argument = [token for token in argument if token.type != "_DISTINCT"]
    varies = (
        token.type in ("VARIABLE", "$-", "$^", "$$", "_VERTEX", "_EDGE")
        or (token.type == "NAME" and following not in ("(", ":") and token.upper() not in ("THEN", "ELSE", "END"))
        for before, token, following in zip(["", *argument], argument, [*argument[1:], ""], strict=False)
        if before != "."
    )
    return len(argument) > 1 and not any(varies)


def _alias(tokens: list[Token], end: int, function: str) -> str:
    """The name given to the vertex that the call ending at `end` picks from a path."""
    if function == "nodes":
        if tokens[end + 1 : end + 2] != ["["]:
            return ""
        end = _closing(tokens, end + 1)
    rest = [token for token in tokens[end + 1 : end + 50] if token != ")"]
    return rest[1].strip("`") if len(rest) > 1 and rest[0].type == "_AS" else ""


def _reads_tag(tokens: list[Token], variable: str) -> bool:
    """Under this name or, since it may be renamed, under one that it is given."""
    names = {variable}
    for token, second, third, fourth in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        if token.strip("`") in names:
            if second == "." == fourth:
                return True
            if second.type == "_AS":
                names.add(third.strip("`"))
    return False
