"""The sentences that read only their input: YIELD, GROUP BY, ORDER BY, LIMIT and UNWIND. Each becomes a WITH."""

from collections.abc import Sequence

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.check.headings import heading
from graphstore.embedded.compile.operators import ARITHMETIC
from graphstore.embedded.compile.rows import Column, Rows, column, keeping, projection
from graphstore.embedded.compile.select import Select
from graphstore.embedded.native import nodes as n
from graphstore.embedded.native.names import PIPED, Names, is_column, labels_in
from graphstore.embedded.refusals import mishandled, semantic_error, unsupported
from graphstore.embedded.request import Request
from graphstore.errors import SEMANTIC_ERROR, QueryError
from graphstore.language import tr


def yield_rows(
    request: Request, piped: Rows | None, at: Token, columns: n.Yield, where: n.Where = None, by: Sequence[s.Item] = ()
) -> Rows:
    """YIELD or RETURN; or, with the keys to group `by`, GROUP BY."""
    names = Names(request, piped)
    keys = [_group_key(names, key) for key, _ in by]
    if columns is None:
        raise semantic_error(at, "Yield cols is Empty")
    groups = bool(keys) or any(s.find(node, s.Aggregate) for node, _ in columns.items)
    for label in (label for node, _ in columns.items for label in labels_in(node)) if groups else ():
        raise semantic_error(label.at, f"Not supported expression `{label.name}' for props deduction.")
    items = columns.items if groups else [part for item in columns.items for part in _spelled_out(names, item)]
    where = _condition(names, where)
    result, headed = names.columns(at, columns._replace(items=items))
    rows = _the_input(names, at, "GroupBy" if groups else "yield")
    select = rows.select() if rows else request.start
    steps: list[s.Step] = [s.Filter(at, where)] if where else []
    if where and not rows:
        raise unsupported(at, tr("YIELD … WHERE with no input", "没有输入的 YIELD … WHERE"), "`WITH … WHERE … RETURN`")
    for node, _ in result.items:
        if s.find(node, s.Aggregate) and _varies(node, []):
            what = tr("A column that mixes an aggregate with its input", "混合了聚合与输入的列")
            raise mishandled(node.at, what, tr("a second YIELD after it", "再接一个 YIELD"))
    if keys:
        _check_dependence([heading(key) for key, _ in by], items)
        select, steps = _grouped(request, select, keys, result)
    else:
        steps.append(result)
    found = Rows(select, steps, headed, bool(rows and rows.trimmed))
    return found.gathered() if groups else found


def group_by(request: Request, piped: Rows | None, at: Token, by: list[s.Item], columns: n.Yield) -> Rows:
    return yield_rows(request, piped, at, columns, by=by)


def order_by(request: Request, piped: Rows | None, at: Token, by: list[s.SortKey]) -> Rows:
    names, keys = Names(request, piped), []
    for node, descending in by:
        if not is_column(node):
            raise semantic_error(node.at, f"Order by with invalid expression `{heading(node)}'")
        keys.append(s.SortKey(names.expression(node), descending))
    rows = _the_input(names, at, "yield")
    assert rows is not None
    return rows._replace(steps=[*rows.steps, rows.same_columns(at)._replace(order=keys)]).gathered()


def limit(_request: Request, piped: Rows, at: Token, offset: s.Constant | None, number: s.Constant) -> Rows:
    page = piped.same_columns(at)._replace(skip=offset, limit=number)
    return piped._replace(steps=[*piped.steps, page]).gathered()


def unwind(request: Request, piped: Rows | None, at: Token, source: s.Expression, variable: s.Variable) -> Rows:
    names = Names(request, piped)
    if s.find(source, s.Aggregate, s.Loop, s.Reduce) or any(one.name != PIPED for one in s.free_variables(source)):
        what = tr("This UNWIND without RETURN", "这个没有 RETURN 的 UNWIND")
        raise unsupported(at, what, "`YIELD … AS l | UNWIND $-.l AS x`")
    item = s.Variable(at, ".item")
    steps: list[s.Step] = [s.Unwind(at, names.expression(source), item), projection(at, {column(0): item})]
    return Rows(
        piped.select() if piped else request.start, steps, [Column(variable.name)], bool(piped and piped.trimmed)
    )


def _condition(names: Names, where: s.Expression | None) -> s.Expression | None:
    """The server hardly checks the WHERE of a YIELD: with a mistake in it, it just passes no row."""
    try:
        return names.condition(where)
    except QueryError as error:
        if where is None or error.code != SEMANTIC_ERROR:
            raise
        mistake = error.message.removeprefix("SemanticError: ")
        raise mishandled(where.at, tr(f"A WHERE with a mistake ({mistake})", f"有误的 WHERE（{mistake}）")) from None


def _spelled_out(names: Names, item: s.Item) -> list[s.Item]:
    """The columns that `$-.*` stands for."""
    node = item.expression
    if not (is_column(node) and node.name == "*"):
        return [item]
    if (rows := names.input(str(node.at))) is None:
        if node.at != PIPED:
            raise semantic_error(node.at, f"variable `{node.at[1:]}' not exists.")
        raise unsupported(node.at, tr("`$-.*` with no input", "没有输入的 `$-.*`"), "`… | YIELD $-.*`")
    return [s.Item(node._replace(name=name), "") for name in rows.headings]


def _the_input(names: Names, at: Token, kind: str) -> Rows | None:
    if names.ends:
        raise semantic_error(at, f"Only support input and variable in {kind} sentence.")
    if PIPED in names.inputs and len(names.inputs) > 1:
        raise semantic_error(at, f"Not support both input and variable{' in GroupBy sentence' * (kind != 'yield')}.")
    if len(names.inputs) > 1:
        raise semantic_error(at, "Only one variable allowed to use.")
    return names.input(min(names.inputs, default=PIPED))


def _group_key(names: Names, key: s.Expression) -> s.Expression:
    arithmetic = isinstance(key, s.Operation) and key.operator in ARITHMETIC and len(key.operands) == 2
    allowed = arithmetic or is_column(key) or isinstance(key, s.Call | s.Case)
    if not allowed or s.find(key, s.Aggregate) or not any(map(is_column, s.walk(key))):
        raise semantic_error(key.at, f"Group `{heading(key)}' invalid")
    return names.expression(key)


def _check_dependence(grouped: list[str], items: list[s.Item]) -> None:
    for node, _ in items:
        if s.find(node, s.Aggregate) or not _varies(node, grouped):
            continue
        if not any(heading(part) in grouped for part in s.walk(node)):
            problem = "must be functionally dependent on items in GROUP BY clause"
            raise semantic_error(node.at, f"Yield non-agg expression `{heading(node)}' {problem}")
        what = tr("A column that varies within a group", "在组内不唯一的列")
        raise mishandled(node.at, what, tr("it in GROUP BY too", "把它也加入 GROUP BY"))


def _varies(node: s.Expression, keys: list[str]) -> bool:
    """Whether `node` reads the input other than through aggregates and these keys."""
    if isinstance(node, s.Aggregate) or not s.free_variables(node) or (keys and heading(node) in keys):
        return False
    if isinstance(node, s.Loop | s.Reduce):
        return bool(s.free_variables(node._replace(source=s.Constant(node.at, None)))) or _varies(node.source, keys)
    return isinstance(node, s.Variable) or any(_varies(child, keys) for child in s.children(node))


def _grouped(
    request: Request, select: Select, keys: list[s.Expression], result: s.Projection
) -> tuple[Select, list[s.Step]]:
    """A WITH groups by whatever it does not aggregate, so the keys join its items, and are then dropped."""
    at = result.at
    if all(s.find(node, s.Aggregate) for node, _ in result.items):
        select = request.kept(select)
        if not request.any(select.sql([])):
            return select, [result]  # out of no rows the server makes one, as if there were no keys
    hidden = [
        s.Item(node, f".key {index}") for index, node in enumerate([*keys, s.Aggregate(at, "count", None, False)])
    ]
    groups = result._replace(items=result.items + hidden, distinct=False)
    return select, [groups, keeping(at, *(item.name for item in result.items))]
