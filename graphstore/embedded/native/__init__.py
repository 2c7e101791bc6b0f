"""The native statements (GO, FETCH, LOOKUP, FIND PATH, GET SUBGRAPH), and the pipes, sets and variables between them.

Each sentence is rewritten into clauses that the compiler already has; paths and subgraphs come from `search.py`.
"""

from collections.abc import Callable
from typing import Any

from lark import Tree

from graphstore.embedded import syntax as s
from graphstore.embedded.check.headings import heading
from graphstore.embedded.compile.clauses import compile_query
from graphstore.embedded.compile.rows import Column, Rows, column
from graphstore.embedded.native.fetch import fetch_edges, fetch_vertices
from graphstore.embedded.native.go import go
from graphstore.embedded.native.lookup import lookup
from graphstore.embedded.native.names import refuse_repeated_headings
from graphstore.embedded.native.nodes import Sentence, built
from graphstore.embedded.native.paths import find_path
from graphstore.embedded.native.piped import group_by, limit, order_by, unwind, yield_rows
from graphstore.embedded.native.sets import combined
from graphstore.embedded.native.shortest import searched
from graphstore.embedded.native.subgraph import subgraph
from graphstore.embedded.refusals import semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.errors import QueryError
from graphstore.language import tr
from graphstore.values import Result

_ON_THE_GRAPH: list[Callable[..., Rows]] = [go, fetch_vertices, fetch_edges, lookup, find_path, subgraph]
_ON_THE_INPUT: list[Callable[..., Rows]] = [yield_rows, group_by, order_by, limit]
_BY_RULE = {function.__name__: function for function in _ON_THE_GRAPH + _ON_THE_INPUT}


def run_native(request: Request, tree: Tree[Any], *, last: bool) -> Result:
    """Only the `last` statement of a request has to show what it assigns."""
    statement = built(tree)
    at = request.connection.at = statement.at
    if statement.rule == "assignment":
        rows = _rows(request, statement.parts[0], None)
        if at in request.variables:
            raise semantic_error(at, f"Variable `{at[1:]}' already exists")
        kept, result = request.kept(rows.select()), rows.same_columns(at, distinct=rows.distinct)
        rows = request.variables[str(at)] = rows._replace(source=kept, steps=[result])
        if not last:
            return Result([], [])
    else:
        rows = _rows(request, statement, None)
    return request.result(compile_query(rows.source, rows.steps)._replace(headings=rows.headings))


def _rows(request: Request, sentence: Sentence | s.Unwind | s.Query, piped: Rows | None) -> Rows:
    try:
        rows = _rewritten(request, sentence, piped)
    except QueryError:
        if piped:
            piped.select()  # an earlier sentence's fault comes first
        raise
    if piped:
        refuse_repeated_headings(sentence.at, piped)
    return rows.gathered() if rows.distinct else rows


def _rewritten(request: Request, sentence: Sentence | s.Unwind | s.Query, piped: Rows | None) -> Rows:
    match sentence:
        case s.Query():
            return _match(request, sentence)
        case s.Unwind():
            return unwind(request, piped, *sentence)
        case Sentence(_, "pipe", stages):
            for stage in stages:
                piped = _rows(request, stage, piped)
            assert piped is not None
            return piped
        case Sentence(at, "combination", [left, operator, right]):
            if piped:
                raise unsupported(at, tr(f"A pipe into {operator}", f"用管道传入 {operator}"), "`$a = …;`")
            return combined(at, operator, _rows(request, left, None), _rows(request, right, None)).gathered()
    return _BY_RULE[sentence.rule](request, piped, sentence.at, *sentence.parts)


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
