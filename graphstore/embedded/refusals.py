"""The ways in which a statement is refused, each with its place in the text."""

from lark import Token

from graphstore import errors
from graphstore.errors import LimitExceeded, Need, QueryError, Unsupported
from graphstore.language import tr


def syntax_error(at: Token, message: str) -> QueryError:
    return QueryError(f"SyntaxError: {message}", errors.SYNTAX_ERROR, at.line, at.column)


def needs_alias(keyword: Token) -> QueryError:
    return syntax_error(keyword, f"please add alias when using `{keyword.lower()}'. near `{keyword}'")


def semantic_error(at: Token, message: str) -> QueryError:
    return QueryError(f"SemanticError: {message}", errors.SEMANTIC_ERROR, at.line, at.column)


def execution_error(at: Token, message: str) -> QueryError:
    return QueryError(message, errors.EXECUTION_ERROR, at.line, at.column)


def unsupported(at: Token, what: str, instead: str = "", caution: str = "") -> Unsupported:
    """`instead` is what to write, and `caution` is about the server."""
    message = tr(
        f"{what} is not supported by the embedded store; {instead and f'write {instead}, or '}use a server",
        f"内嵌存储不支持 {what}；请{instead and f'改用 {instead}，或'}使用服务器",
    )
    return Unsupported(message + caution, errors.EXECUTION_ERROR, at.line, at.column, Need.SERVER)


def mishandled(at: Token, what: str, instead: str = "") -> Unsupported:
    """For what NebulaGraph itself gets wrong, where "use a server" alone would be poor advice."""
    caution = tr(", but NebulaGraph 3.8 can get it wrong", "，但 NebulaGraph 3.8 对此可能出错")
    return unsupported(at, what, instead, caution)


def over_limit(at: Token, limit: float, english: str, chinese: str) -> LimitExceeded:
    """`english` and `chinese` name what is counted."""
    message = tr(
        f"The statement exceeds the embedded store's limit of {limit:,.10g} {english}; narrow it, or use a server",
        f"语句超出内嵌存储的上限（{limit:,.10g} {chinese}）；请缩小范围，或使用服务器",
    )
    return LimitExceeded(message, errors.EXECUTION_ERROR, at.line, at.column, Need.SERVER)
