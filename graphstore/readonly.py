"""Keeps statements that change anything away from a store. It reads only tokens, so it suits all of nGQL."""

from collections.abc import Collection

from graphstore.errors import SEMANTIC_ERROR, SYNTAX_ERROR, QueryError
from graphstore.language import tr
from graphstore.tokens import scan, words

_READING = words(
    "DESC DESCRIBE EXPLAIN FETCH FIND GET GO LOOKUP MATCH OPTIONAL PROFILE RETURN SHOW UNWIND USE WITH YIELD ("
)

# A statement can also start after a pipe, a bracket or PROFILE, so these are looked for wherever they are not a name.
_WRITING = words("""
    ADD ALTER BALANCE CHANGE CREATE DELETE DOWNLOAD DROP GRANT INGEST INSERT REBUILD RECOVER REMOVE REVOKE STOP SUBMIT
    UPDATE UPSERT
""")
_BEFORE_A_NAME, _AFTER_A_NAME = words("AS . : , BY RETURN WITH WHERE SHOW"), words(") ] : , . ==")
# These can be names too, and start a statement only before one of the words beside them.
_WRITING_BEFORE = {
    "CLEAR": words("SPACE"),
    "DIVIDE": words("ZONE"),
    "KILL": words("QUERY SESSION SESSIONS"),
    "MERGE": words("ZONE ("),  # before a bracket it is Cypher's
    "RENAME": words("ZONE"),
    "SIGN": words("IN OUT"),
}


def require_read_only(text: str, spaces: Collection[str] | None = None) -> None:
    """Raises QueryError unless every statement in `text` only reads. Whether it is valid is for the store to say.

    SUBMIT JOB STATS passes: it only counts. If `spaces` are given, USE may name no other.
    """
    tokens = list(scan(text))
    spelled = [";", *(token.upper() for token in tokens), ";"]
    for index, token in enumerate(tokens):
        before, word, after = spelled[index : index + 3]
        if _writes(before, word, after) and spelled[index + 1 : index + 4] != ["SUBMIT", "JOB", "STATS"]:
            message = tr(f"Only reading is allowed here, and {word} writes", f"这里只能读取，而 {word} 会写入")
            raise QueryError(message, SEMANTIC_ERROR, token.line, token.column)
        if token.type == "_USE" and spaces is not None and "".join(tokens[index + 1 :][:1]).strip("`") not in spaces:
            choices = tr(" or ", " 或 ").join(spaces)
            message = tr(f"Here USE can only name {choices}", f"这里的 USE 只能切换到 {choices}")
            raise QueryError(message, SEMANTIC_ERROR, token.line, token.column)
        # Past a stray character or an open quote, the server might cut the text otherwise than we do.
        bad_start = before == ";" and word not in (*_READING, ";", "SUBMIT") and token.type != "VARIABLE"
        if token.type == "BAD" or bad_start:
            near = token[:40].partition("\n")[0]
            raise QueryError(f"SyntaxError: syntax error near `{near}'", SYNTAX_ERROR, token.line, token.column)


def _writes(before: str, word: str, after: str) -> bool:
    if before in _BEFORE_A_NAME or after in _AFTER_A_NAME:
        return False
    if word == "SET":  # Cypher's, unless it begins a set
        return after != "{"
    return word in _WRITING or after in _WRITING_BEFORE.get(word, ())
