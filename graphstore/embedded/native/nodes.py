"""Builds the node of each native statement from the parser's tree."""

from typing import Any

from lark import Token, Transformer_NonRecursive, Tree, v_args
from lark.exceptions import VisitError

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.native import syntax as n
from graphstore.embedded.parse.literals import integer_of
from graphstore.embedded.parse.nodes import Where
from graphstore.embedded.refusals import over_limit, syntax_error, unsupported

_DEFAULT_PATH_STEPS = 5
Steps = tuple[int | None, int] | None
Variables = list[s.Variable]


def built(tree: Tree[Any]) -> n.Sentence | n.Assignment:
    try:
        statement: n.Sentence | n.Assignment = _Build(visit_tokens=False).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    if sum(len(part.children) for part in tree.find_pred(_joins_sentences)) > 3 * limits.CLAUSES:
        raise over_limit(statement.at, limits.CLAUSES, "clauses", "个子句")
    return statement


def _joins_sentences(tree: Tree[Any]) -> bool:
    return tree.data in ("pipe", "combination")


@v_args(inline=True)
class _Build(Transformer_NonRecursive[Token, Any]):
    def assignment(self, variable: Token, value: n.Sentence) -> n.Assignment:
        return n.Assignment(variable, value)

    def combination(self, left: n.Sentence, operator: str, right: n.Sentence) -> n.Combination:
        return n.Combination(left.at, operator, left, right)

    def set_operator(self, *words: Token) -> str:
        return " ".join(words).upper().removesuffix(" DISTINCT")

    def pipe(self, *stages: n.Sentence) -> n.Sentence:
        return n.Pipe(stages[0].at, list(stages)) if stages[1:] else stages[0]

    # Sentences that read the graph

    def go(
        self, at: Token, steps: Steps, starts: n.VertexIds, over: n.Over, where: Where, columns: Any, _truncation: None
    ) -> n.Go:
        return n.Go(at, steps or (None, 1), starts, over, where and where[1], _plain(columns))

    def fetch_vertices(
        self, at: Token, tags: Variables, ids: n.VertexIds, columns: n.Columns | None
    ) -> n.FetchVertices:
        return n.FetchVertices(at, tags, ids, _plain(columns))

    def fetch_edges(self, at: Token, types: Variables, keys: Any, columns: n.Columns | None) -> n.FetchEdges:
        keys = [self.transform(key) for key in keys] if isinstance(keys, list) else keys
        return n.FetchEdges(at, types, keys, _plain(columns))

    def lookup(self, at: Token, schema: s.Variable, where: Where, columns: n.Columns | None) -> n.Lookup:
        return n.Lookup(at, schema, where and where[1], _plain(columns))

    def find_path(self, at: Token, kind: str, with_properties: bool | None, *rest: Any) -> n.FindPath:
        starts, ends, over, where, upto, columns = rest
        steps = integer_of(upto) if upto else _DEFAULT_PATH_STEPS
        return n.FindPath(at, kind, bool(with_properties), starts, ends, over, where and where[1], steps, columns)

    def subgraph(
        self, at: Token, with_properties: bool | None, steps: Steps, starts: n.VertexIds, *rest: Any
    ) -> n.Subgraph:
        *named, where, columns = rest
        directions: list[s.Direction] = ["in", "out", "both"]
        ways = [n.Over(types, direction) for types, direction in zip(named, directions, strict=True) if types]
        least, most = steps or (None, 1)
        if least is not None:
            raise unsupported(at, "`GET SUBGRAPH M TO N STEPS`", "`N STEPS`")
        return n.Subgraph(at, bool(with_properties), most, starts, ways, where and where[1], columns)

    # Sentences that read their input

    def yield_rows(self, columns: n.Columns, where: Where = None) -> n.Yield:
        return n.Yield(columns.at, columns, where and where[1])

    def group_by(self, at: Token, keys: list[s.Item], columns: n.Columns | None) -> n.Yield:
        return n.Yield(at, columns, keys=[key.expression for key in keys])

    def order_by(self, at: Token, keys: list[s.SortKey]) -> n.OrderBy:
        return n.OrderBy(at, keys)

    def limit(self, at: Token, number: Token, offset: Token | None) -> n.Limit:
        return n.Limit(at, _number(offset) if offset else None, _number(number))

    def offset_first(self, at: Token, offset: Token, number: Token) -> n.Limit:
        return self.limit(at, number, offset)

    # Their parts

    def columns(self, at: Token, distinct: Token | None, items: list[s.Item]) -> n.Columns:
        return n.Columns(at, bool(distinct), items)

    def steps(self, least: Token | None, most: Token) -> Steps:
        return integer_of(least) if least else None, integer_of(most)

    def over(self, types: Variables, word: Token | None) -> n.Over:
        return n.Over(types, "out" if word is None else "in" if word.upper() == "REVERSELY" else "both")

    def everything(self) -> Variables:
        return []

    def way(self, *parts: Any) -> Any:
        return parts[-1]

    def truncation(self, at: Token, _sizes: s.Expression) -> None:
        raise unsupported(at, f"`GO … {at.upper()} […]`", "`GO … | LIMIT 10`")

    def path_kind(self, first: Token, *_: Token) -> str:
        return first.upper()

    def with_prop(self) -> bool:
        return True

    def edge_key(self, src: s.Expression, dst: s.Expression, rank: s.Expression | None) -> n.EdgeKey:
        return n.EdgeKey(src, dst, rank)

    input_key = edge_key


def _number(token: Token) -> s.Constant:
    return s.Constant(token, integer_of(token))


def _plain(columns: n.Columns | None) -> n.Columns | None:
    for item in columns.items if columns else ():
        if found := s.find(item.expression, s.Aggregate):
            raise syntax_error(found.at, f"Invalid use of aggregating function in yield clause. near `{found.at}'")
    return columns
