"""Finishes the parser's tree of a native statement, and refuses what the server's parser would."""

from typing import Any, NamedTuple

from lark import Token, Transformer_NonRecursive, Tree, v_args
from lark.exceptions import VisitError

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.parse.literals import integer_of
from graphstore.embedded.refusals import over_limit, syntax_error, unsupported

Ids = list[s.Expression] | s.Attribute  # written out, or a column of the input
Steps = tuple[int | None, int] | None  # M TO N
Over = tuple[list[s.Variable], s.Direction]  # no edge types for `*`
Where = s.Expression | None
Yield = s.Projection | None

_WITHOUT_AGGREGATES = ("go", "fetch_vertices", "fetch_edges", "lookup")


class Sentence(NamedTuple):
    """The function that is named after the grammar's `rule` takes the `parts` as its last arguments."""

    at: Token
    rule: str
    parts: list[Any]


def built(tree: Tree[Any]) -> Sentence:
    try:
        statement = _Build(visit_tokens=False).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    joins = tree.find_pred(lambda part: part.data in ("pipe", "combination"))
    if sum(len(join.children) for join in joins) > 3 * limits.CLAUSES:
        raise over_limit(statement.at, limits.CLAUSES, "clauses", "个子句")
    return statement


def items_of(columns: Yield) -> list[s.Item]:
    return columns.items if columns else []


@v_args(inline=True)
class _Build(Transformer_NonRecursive[Token, Sentence]):
    def __default__(self, rule: str, parts: list[Any], _meta: object) -> Sentence:
        for node, _ in items_of(parts[-1]) if rule in _WITHOUT_AGGREGATES else ():
            if found := s.find(node, s.Aggregate):
                raise syntax_error(found.at, f"Invalid use of aggregating function in yield clause. near `{found.at}'")
        first, *rest = parts
        return Sentence(first, rule, rest) if isinstance(first, Token) else Sentence(first.at, rule, parts)

    def subgraph(self, at: Token, with_prop: bool | None, steps: Steps, ids: Ids, *rest: Any) -> Sentence:
        *named, where, columns = rest
        ways = [(types, way) for types, way in zip(named, ("in", "out", "both"), strict=True) if types]
        least, most = steps or (None, 1)
        if least is not None:
            raise unsupported(at, "`GET SUBGRAPH M TO N STEPS`", "`N STEPS`")
        return Sentence(at, "subgraph", [bool(with_prop), most, ids, ways, where, columns])

    def limit(self, at: Token, number: Token, offset: Token | None) -> Sentence:
        return Sentence(at, "limit", [token and s.Constant(token, integer_of(token)) for token in (offset, number)])

    def offset_first(self, at: Token, offset: Token, number: Token) -> Sentence:
        return self.limit(at, number, offset)

    def set_operator(self, *words: Token) -> str:
        return " ".join(words).upper().removesuffix(" DISTINCT")

    def steps(self, least: Token | None, most: Token) -> Steps:
        return integer_of(least) if least else None, integer_of(most)

    def over(self, types: list[s.Variable], word: Token | None) -> Over:
        return types, "out" if word is None else "in" if word.upper() == "REVERSELY" else "both"

    def truncation(self, at: Token, _sizes: s.Expression) -> None:
        raise unsupported(at, f"`GO … {at.upper()} […]`", "`GO … | LIMIT 10`")

    def path_kind(self, first: Token, *_: Token) -> str:
        return first.upper()

    def with_prop(self) -> bool:
        return True

    upto = staticmethod(integer_of)
