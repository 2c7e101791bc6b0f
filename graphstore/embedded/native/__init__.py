"""The native statements (GO, FETCH, LOOKUP, FIND PATH, GET SUBGRAPH), and the pipes, sets and variables between them.

Each sentence is rewritten into clauses that the compiler already has; paths and subgraphs come from `search.py`.
"""

from typing import Any

from lark import Tree

from graphstore.embedded import syntax as s
from graphstore.embedded.check.headings import heading
from graphstore.embedded.compile.clauses import compile_query
from graphstore.embedded.compile.rows import Column, Rows, column
from graphstore.embedded.native import piped as on_input
from graphstore.embedded.native import syntax as n
from graphstore.embedded.native.fetch import fetch_edges, fetch_vertices
from graphstore.embedded.native.go import go
from graphstore.embedded.native.lookup import lookup
from graphstore.embedded.native.names import refuse_repeated_headings
from graphstore.embedded.native.nodes import built
from graphstore.embedded.native.paths import find_path
from graphstore.embedded.native.sets import combined
from graphstore.embedded.native.shortest import searched
from graphstore.embedded.native.subgraph import subgraph
from graphstore.embedded.refusals import semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.errors import QueryError
from graphstore.language import tr
from graphstore.values import Result


def run_native(request: Request, tree: Tree[Any], *, last: bool) -> Result:
    """Only the `last` statement of a request has to show what it assigns."""
    statement = built(tree)
    request.connection.at = statement.at
    if isinstance(statement, n.Assignment):
        rows = _rows(request, statement.value, None)
        if statement.at in request.variables:
            raise semantic_error(statement.at, f"Variable `{statement.at[1:]}' already exists")
        rows = request.variables[str(statement.at)] = rows.over(statement.at, request.kept(rows.select()))
        if not last:
            return Result([], [])
    else:
        rows = _rows(request, statement, None)
    return request.result(compile_query(rows.source, rows.steps)._replace(headings=rows.headings))


def _rows(request: Request, sentence: n.Sentence, piped: Rows | None) -> Rows:
    try:
        rows = _rewritten(request, sentence, piped)
    except QueryError:
        if piped:
            piped.select()  # an earlier sentence's fault comes first
        raise
    if piped and not isinstance(sentence, n.Pipe):
        refuse_repeated_headings(sentence.at, piped)
    return rows.gathered() if rows.distinct or isinstance(sentence, n.OrderBy | n.Limit | n.Combination) else rows


def _rewritten(request: Request, sentence: n.Sentence, piped: Rows | None) -> Rows:
    match sentence:
        case n.Pipe():
            for stage in sentence.stages:
                piped = _rows(request, stage, piped)
            assert piped is not None
            return piped
        case n.Combination():
            if piped:
                what = tr(f"A pipe into {sentence.operator}", f"用管道传入 {sentence.operator}")
                raise unsupported(sentence.at, what, "`$a = …;`")
            return combined(sentence, _rows(request, sentence.left, None), _rows(request, sentence.right, None))
        case s.Query():
            return _match(request, sentence)
        case n.Go():
            return go(request, sentence, piped)
        case n.FetchVertices():
            return fetch_vertices(request, sentence, piped)
        case n.FetchEdges():
            return fetch_edges(request, sentence, piped)
        case n.Lookup():
            return lookup(request, sentence, piped)
        case n.FindPath():
            return find_path(request, sentence, piped)
        case n.Subgraph():
            return subgraph(request, sentence, piped)
        case n.Yield():
            return on_input.yield_rows(request, sentence, piped)
        case n.OrderBy():
            return on_input.order_by(request, sentence, piped)
        case s.Unwind():
            return on_input.unwind(request, sentence, piped)
    assert piped is not None
    return on_input.limit(sentence, piped)


def _match(request: Request, query: s.Query) -> Rows:
    """A MATCH as one side of a set operation."""
    select, [*steps, last] = searched(request, request.checked(query))
    assert isinstance(last, s.Projection)
    headings = [item.name for item in last.items]
    items = [s.Item(item.expression, column(index)) for index, item in enumerate(last.items)]
    order = [
        key._replace(expression=s.Variable(key.expression.at, column(headings.index(heading(key.expression)))))
        for key in last.order
    ]
    return Rows(select, [*steps, last._replace(items=items, order=order)], list(map(Column, headings)))
