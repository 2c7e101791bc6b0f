"""Help with the usual traps of nGQL, for any store. A reply stays the server's own: hints travel beside it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from lark import Token

from graphstore.errors import SYNTAX_ERROR, QueryError, StoreError
from graphstore.language import tr
from graphstore.tokens import RESERVED, scan
from graphstore.values import Result

EMPTY_STATEMENT = -1006

_PLAIN_SIGNS = dict(
    zip("“”„＂「」‘’＇（）［］【】｛｝，：；＝＜＞｜＊．。　", '""""""\'\'\'()[][]{},:;=<>|*.. ', strict=True)
)
_DECLARED = re.compile(r"(?<![\w)])\(\s*(\w+)\s*[:)]")
_READ = re.compile(r"(?<![\w.$])(\w+)\.\w+\b(?!\.)")
_ONE_BYTE = re.compile(r"(?<!\\)\.(?![*+])|\[[^\]]*[^\x00-\x7f]|\\[wW]|[^\x00-\x7f][*+?{]")

Query = Callable[[str], Result]


def hinted(query: Query, text: str) -> Result:
    """Runs a statement, and fills in the `hints` of its Result or its QueryError."""
    try:
        result = query(text)
    except QueryError as error:
        error.hints = tuple(dict.fromkeys(_about_refusal(text, error)))
        raise
    return replace(result, hints=(*_missing_tags(query, text), *_bytes_in_regexes(text)))


def _about_refusal(text: str, error: QueryError) -> Iterator[str]:
    tokens = list(scan(text))
    if all(token == ";" for token in tokens):
        yield tr("There is no statement to run. Try `SHOW TAGS`.", "没有可运行的语句。试试 `SHOW TAGS`。")
    # Chinese punctuation is scanned as part of a name, so it can also end in an unknown variable.
    unquoted = "".join(token for token in tokens if token[0] not in "\"'`" or token.type == "BAD")
    if signs := [sign for sign in dict.fromkeys(unquoted) if sign in _PLAIN_SIGNS]:
        pairs = "  ".join(f"{sign} → {_PLAIN_SIGNS[sign]}" for sign in signs if not sign.isspace())
        pairs += tr("  a full-width space → a space", "  全角空格 → 空格") * ("　" in signs)
        yield tr(f"nGQL takes ASCII punctuation only: {pairs.strip()}", f"nGQL 只接受英文标点：{pairs.strip()}")
    if error.code == SYNTAX_ERROR:
        yield from _about_syntax(tokens)


def _about_syntax(tokens: list[Token]) -> Iterator[str]:
    for index, (before, token) in enumerate(pairwise(tokens), start=1):
        if token == "=" and not _assigns(tokens, index):
            yield tr("To compare, write `==` and not `=`.", "比较要写 `==`，不是 `=`。")
        elif token == "\\":
            yield tr("A line need not end in `\\`: leave it out.", "行尾不需要 `\\`，请去掉。")
        elif before.type == "_AS" and token.upper() in RESERVED:
            yield tr(
                f"{token} is a reserved word. Choose another name, or put it in backticks: `{token}`",
                f"{token} 是保留字。请换个名字，或用反引号括起来：`{token}`",
            )


def _assigns(tokens: list[Token], index: int) -> bool:
    """Whether the `=` here is one that nGQL has: after `$a`, a path's name, reduce's total or an option."""
    before = [token.upper() for token in tokens[max(index - 3, 0) : index]]
    after = tokens[index + 1].upper() if index + 1 < len(tokens) else ""
    names_path = before[-2:-1] in (["MATCH"], [","]) and after in ("(", "SHORTESTPATH", "ALLSHORTESTPATHS")
    tests = any(token.type in ("_WHERE", "_WHEN", "_RETURN", "_YIELD") for token in tokens[:index])
    return not tests or names_path or before[0] == "REDUCE" or tokens[index - 1].type == "VARIABLE"


def _missing_tags(query: Query, text: str) -> Iterator[str]:
    """`p.tone` of a vertex is NULL, with no warning."""
    if set(_READ.findall(text)).isdisjoint(_DECLARED.findall(text)):  # far quicker than scanning every statement
        return
    tokens = [";", ";", *scan(text), ";", ";"]
    windows = list(zip(tokens, tokens[1:], tokens[2:], tokens[3:], tokens[4:], strict=False))
    declared = [(name, mark, tag) for before, bracket, name, mark, tag in windows if _opens_node(before, bracket, mark)]
    for variable, name in dict.fromkeys(
        (variable, name) for before, variable, dot, name, after in windows if dot == "." and "." not in (before, after)
    ):
        if any(variable == vertex for vertex, _, _ in declared):
            written = [tag for vertex, mark, tag in declared if (vertex, mark) == (variable, ":")]
            for tag in _tags_with(query, name, written)[:1]:
                yield tr(
                    f"`{variable}.{name}` is always NULL: a vertex's property needs its tag. "
                    f"Write `{variable}.{tag}.{name}`.",
                    f"`{variable}.{name}` 永远是 NULL：点的属性要带上标签。请写成 `{variable}.{tag}.{name}`。",
                )


def _opens_node(before: str, bracket: str, mark: str) -> bool:
    is_call = isinstance(before, Token) and before.type == "NAME"
    return bracket == "(" and mark in (":", ")") and not is_call


def _tags_with(query: Query, name: str, preferred: list[str]) -> list[str]:
    """The tags that have a property `name`; none if it is itself a tag."""
    with suppress(StoreError):
        tags = sorted((tag for (tag,) in query("SHOW TAGS").rows), key=lambda tag: tag not in preferred)
        if name not in tags:
            return [tag for tag in tags if any(row[0] == name for row in query(f"DESCRIBE TAG `{tag}`").rows)]
    return []


def _bytes_in_regexes(text: str) -> Iterator[str]:
    if "=~" not in text:
        return
    regexes = [token for before, token in pairwise(scan(text)) if before == "=~" and token.type == "STRING"]
    # A regex that is all ASCII may be meant for pinyin, unless it is nothing but dots.
    meant = [regex for regex in regexes if not regex.isascii() or re.fullmatch(r"[\"'^$.{}\d]+", regex)]
    if any(_ONE_BYTE.search(regex) for regex in meant):
        yield tr(
            "A regular expression matches bytes, and 惊 has three. Write `(...)` for any one character, "
            "`(惊|骇)` and not `[惊骇]`, and `(惊)+` and not `惊+`.",
            "正则表达式按字节匹配，而“惊”占三个字节。任意一个字请写 `(...)`；"
            "请写 `(惊|骇)` 而不是 `[惊骇]`，写 `(惊)+` 而不是 `惊+`。",
        )
