"""Stage 4: a checked query to SQL. MATCH adds joins to the SELECT at hand; WITH and UNWIND start the next one."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.check.validate import row_count
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.expressions import Expressions
from graphstore.embedded.compile.operators import exact
from graphstore.embedded.compile.patterns import variants
from graphstore.embedded.compile.random_calls import with_random_steps
from graphstore.embedded.compile.select import Select, read_back
from graphstore.embedded.compile.values import Value
from graphstore.embedded.refusals import over_limit, unsupported
from graphstore.embedded.syntax import free_variables
from graphstore.language import tr


class Plan(NamedTuple):
    sql: str
    headings: list[str]
    types: list[t.Type]


def compile_steps(select: Select, steps: Iterable[s.Step]) -> Select:
    """The rows after the steps. `select` itself is left as it is."""
    return _compile(select.copy(), with_random_steps(steps))


def compile_query(select: Select, steps: Iterable[s.Step]) -> Plan:
    """The same, where the last step is the RETURN."""
    *before, clause = with_random_steps(steps)
    assert isinstance(clause, s.Projection)
    select, values = _project(_compile(select.copy(), before), clause, shown=True)
    page = _page(clause, _order(select, clause, values), most=limits.ROWS + 1)
    values = [select.whole(value) for value in values]
    sql = select.sql((value.sql for value in values), page)
    return Plan(sql, [item.name for item in clause.items], [value.type for value in values])


def _compile(select: Select, steps: Iterable[s.Step]) -> Select:
    for step in steps:
        match step:
            case s.Match():
                select = _optional_match(select, step) if step.optional else _match(select, step)
            case s.Unwind():
                select = _unwind(select, step)
            case s.Projection():
                select = _with(select, step)
            case s.Filter():
                select.conditions.append(Expressions(select).condition(step.where))
                select.shuffled |= bool(select.order)
            case s.RandomStep():
                select = select.passed_on({step.variable: Expressions(select).value(step.call)})
        if sum(map(len, select.sources + select.conditions)) > limits.SQL_CHARACTERS:
            raise over_limit(step.at, limits.SQL_CHARACTERS, "characters of SQL", "个字符的 SQL")
    return select


def _match(select: Select, clause: s.Match) -> Select:
    select.order, select.shuffled = [], False
    found = list(variants(select, clause.patterns, Expressions(select).value))
    for variant in found:
        if clause.where:
            variant.conditions.append(Expressions(variant).condition(clause.where))
    return found[0] if len(found) == 1 else select.then(*_union(found, list(found[0].variables)))


def _optional_match(select: Select, clause: s.Match) -> Select:
    found = list(variants(select.inner(), clause.patterns, Expressions(select).value))
    sql, new = _union(found, [name for name in found[0].variables if name not in select.variables])
    alias = select.name("t")
    select.sources.append(f"LEFT JOIN LATERAL ({sql}) {alias} ON true")
    select.variables |= {name: Value(value.sql, value.type) for name, value in read_back(alias, new).items()}
    select.order = []
    return select


def _union(found: list[Select], names: list[str]) -> tuple[str, dict[str, Value]]:
    sql = " UNION ALL ".join(variant.sql(variant.variables[name].sql for name in names) for variant in found)
    return sql, {name: found[0].variables[name]._replace(tags=frozenset()) for name in names}


def _unwind(select: Select, clause: s.Unwind) -> Select:
    source = Expressions(select).value(clause.source)
    if source.type.kind in ("row", "set"):
        raise unsupported(clause.at, f"`UNWIND {source.type}`")
    if source.type.kind != "list":
        source = Value(f"CASE WHEN {source.sql} IS NOT NULL THEN [{source.sql}] END", t.list_of(source.type))
    columns = select.variables | {clause.variable.name: Value(f"unnest({source.sql})", source.type.item)}
    order = [*(select.order or select.ranks), f"generate_subscripts({source.sql}, 1)"]
    return select.carrying(columns, order, [])


def _with(select: Select, clause: s.Projection) -> Select:
    select, values = _project(select, clause, shown=False)
    order = _order(select, clause, values)
    columns = {item.name: value for item, value in zip(clause.items, values, strict=True)}
    place = [f"row_number() OVER (ORDER BY {', '.join(order)})"] if order else []
    page = _page(clause, order) if clause.skip or clause.limit else ""
    following = select.carrying(columns, place, [] if order else select.ranks, lambda sql: sql + page)
    following.shuffled = select.shuffled and not clause.order
    if clause.where:
        following.conditions.append(Expressions(following).condition(clause.where))
        following.shuffled |= bool(order) and not clause.order
    return following


def _project(select: Select, clause: s.Projection, *, shown: bool) -> tuple[Select, list[Value]]:
    """The clause's values, and the SELECT that has them once it is grouped and distinct."""
    nodes = [item.expression for item in clause.items]
    expressions = Expressions(select)
    if any(s.find(node, s.Aggregate) for node in nodes):
        expressions = _group(select, nodes)
    select = expressions.select
    values = [expressions.shown(node) if shown else expressions.raw(node) for node in nodes]
    if clause.distinct:
        for node, value in zip(nodes, values, strict=True):
            _require_key(node, value)
        shuffled = select.shuffled or bool(select.order)
        select, values = _grouped(select, values, range(len(values)))
        select.shuffled = shuffled
    if (clause.skip or clause.limit) and not clause.order:
        select.require_order(clause.at)
    return select, values


def _group(select: Select, nodes: list[s.Expression]) -> Expressions:
    """Groups by all that is not aggregated. The result computes `nodes` from the groups."""
    parts = [part for node in nodes for part in _group_parts(node)]
    values = [Expressions(select).raw(part) for part in parts]
    keys = [index for index, part in enumerate(parts) if not isinstance(part, s.Aggregate)]
    for index in keys:
        _require_key(parts[index], values[index])
    constants = [node for node in nodes if not s.find(node, s.Aggregate) and not free_variables(node)]
    # Beside a constant column, NebulaGraph makes no row out of no rows.
    select, values = _grouped(select, values, keys, "HAVING count(*) > 0" if constants else "")
    return Expressions(select, ready={id(part): value for part, value in zip(parts, values, strict=True)})


def _group_parts(node: s.Expression) -> Iterator[s.Expression]:
    """The aggregates in `node`, and the largest parts beside them that vary."""
    if isinstance(node, s.Aggregate):
        yield node
    elif not s.find(node, s.Aggregate):
        yield from [node] if free_variables(node) else []
    elif isinstance(node, s.Loop | s.Reduce):
        if free_variables(rest := node._replace(source=s.Constant(node.at, None))) or s.find(rest, s.Aggregate):
            raise unsupported(node.at, tr("This mix of a loop and an aggregate", "循环与聚合的这种混用"))
        yield from _group_parts(node.source)
    else:
        for child in s.children(node):
            yield from _group_parts(child)


def _grouped(select: Select, values: list[Value], keys: Iterable[int], having: str = "") -> tuple[Select, list[Value]]:
    by = f"GROUP BY {', '.join(str(index + 1) for index in keys) or '()'} {having}"
    columns = {str(index): value for index, value in enumerate(values)}
    following = select.then(select.sql((value.sql for value in values), by), columns)
    return following, list(following.variables.values())


def _require_key(node: s.Expression, value: Value) -> None:
    if value.type != t.FLOAT and not exact(value.type):
        instead = tr("single properties", "单个属性")
        raise unsupported(node.at, tr(f"Grouping by {value.type}", f"按 {value.type} 分组"), instead)


def _order(select: Select, clause: s.Projection, values: list[Value]) -> list[str]:
    columns = {item.name: value for item, value in zip(clause.items, values, strict=True)}
    order = []
    for key in clause.order:
        assert isinstance(key.expression, s.Variable)
        value = columns[key.expression.name]
        if not _sortable(value.type):
            raise unsupported(key.expression.at, f"`ORDER BY {value.type}`", tr("a number or a text", "数字或文本"))
        # A bare constant would mean a column's number. NULL is the greatest value, and the empty value the least.
        sql = f"coalesce({value.sql}, NULL)" if re.fullmatch(r"\w+|'.*", value.sql, re.DOTALL) else value.sql
        nulls = "FIRST" if key.descending != value.empty else "LAST"
        order.append(f"{sql} {'DESC' if key.descending else 'ASC'} NULLS {nulls}")
    return [*order, *select.ranks] if order else select.order  # with the ties settled, pages never overlap


def _sortable(kind: t.Type) -> bool:
    return kind in (*t.SCALARS, t.VERTEX, t.VERTEX_KEY) or (kind.kind == "list" and kind.item in t.SCALARS)


def _page(clause: s.Projection, order: list[str], most: int = 2**61) -> str:
    limit = min(row_count(clause.limit, "LIMIT"), most) if clause.limit else most
    offset = f" OFFSET {min(row_count(clause.skip, 'SKIP'), 2**61)}" if clause.skip else ""
    return f"{'ORDER BY ' * bool(order)}{', '.join(order)} LIMIT {limit}{offset}"
