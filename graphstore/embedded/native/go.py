"""GO, rewritten into one MATCH for each step.

Between steps only the distinct vertices go on, so an edge may be walked again, as it may not within one MATCH.
"""

from lark import Token

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.check.headings import heading
from graphstore.embedded.compile.clauses import compile_steps
from graphstore.embedded.compile.rows import HERE, THERE, Rows, all_of, call, match_step, projection
from graphstore.embedded.compile.select import Select
from graphstore.embedded.native import nodes as n
from graphstore.embedded.native.names import PIPED, Names, mentions, written
from graphstore.embedded.native.search import arcs_sql
from graphstore.embedded.native.starts import Starts, edge_types, starts_of
from graphstore.embedded.refusals import mishandled, over_limit, semantic_error
from graphstore.embedded.request import Request
from graphstore.language import tr

_ROOT = ".root"  # the start that a vertex was reached from, which leads back to the rows of the input
_FROM_STORAGE = ("id($$)", "id($^)", "rank(edge)")


def go(
    request: Request,
    piped: Rows | None,
    at: Token,
    steps: n.Steps,
    ids: n.Ids,
    over: n.Over,
    where: n.Where,
    columns: n.Yield,
) -> Rows:
    first, last = steps or (None, 1)
    (kinds, direction), items = over, n.items_of(columns)
    if first is not None and last < first:
        raise semantic_error(at, f"`{first} TO {last} STEPS', upper bound steps should be greater than lower bound.")
    starts, types = starts_of(request, ids, piped), edge_types(request, at, kinds)
    names = Names(request, piped, ("$^", "$$", "EDGE"), types)
    for item in [s.Item(where, ""), *items] if where else items:
        if mentions(item.expression, "VERTEX"):
            raise semantic_error(item.expression.at, f"`{written(item)}' is not support in go sentence.")
    condition = names.condition(where)
    result, headed = names.columns(at, columns)
    _check_uses(at, names, starts)
    _refuse_quirks(at, starts, [node for node, _ in items], where, distinct=result.distinct)
    if last > limits.STEPS:
        raise over_limit(at, limits.STEPS, "steps", "步")

    wanted = range(last if first is None else first, last + 1)
    for index, (node, _) in enumerate(items):
        if len(wanted) == 1 and isinstance(node, s.Call) and heading(node).lower() in _FROM_STORAGE:
            headed[index] = headed[index]._replace(unfilterable=True)
    trimmed = bool(starts.input and starts.input.trimmed)
    if starts.written and last == 1:
        from_starts = s.Operation(at, "IN", [call(at, "id", HERE), starts.written])
        return Rows(request.start, [match_step(at, types, direction, all_of(from_starts, condition)), result], headed)
    origins = _origins(request, starts, match_step(at, types, direction), wanted)
    if starts.input:
        inputs = starts.vertices()
        inputs.variables[_ROOT] = inputs.variables.pop(HERE)
        origins = inputs.joined(origins)
    select = compile_steps(origins, [match_step(at, types, direction, condition)])
    select.ranks.insert(0, select.ranks.pop())  # edge by edge, as the server joins the input last
    return Rows(select, [result], headed, trimmed)


def _origins(request: Request, starts: Starts, step: s.Match, wanted: range) -> Select:
    """The vertices that the wanted steps start from: once for each step, and for each root if there is an input."""
    at, here = step.at, s.Variable(step.at, HERE)
    level = compile_steps(starts.vertices(), [projection(at, {_ROOT: here, HERE: here}, distinct=True)])
    root = {_ROOT: s.Variable(at, _ROOT)} if starts.input else {}
    onward = projection(at, {**root, HERE: s.Variable(at, THERE)}, distinct=True)
    levels = [level := request.kept(level)]
    while len(levels) < wanted[-1]:
        levels.append(level := request.kept(compile_steps(level, [step, onward])))
    if len(levels) > 1 and (starts.input or len(wanted) > 1):
        _refuse_extra_step(request, step, levels)
    names = [*root, HERE]
    parts = [one.sql(one.variables[name].sql for name in names) for one in levels[max(wanted[0] - 1, 0) :]]
    columns = {name: level.variables[name]._replace(tags=frozenset()) for name in names}
    return level.then(" UNION ALL ".join(parts) + " LIMIT 0" * (wanted[-1] == 0), columns)


def _refuse_extra_step(request: Request, step: s.Match, levels: list[Select]) -> None:
    """The server forgets to count a step that it takes wholly from its cache, if that step reaches a dead end."""
    [edge] = step.patterns[0].edges
    if edge.direction == "both":
        return
    arcs = arcs_sql(request, step.at, [kind.name for kind in edge.types], edge.direction, None)
    visits = " UNION ALL ".join(level.sql([level.variables[HERE].sql, str(n)]) for n, level in enumerate(levels))
    if request.any(f"""
        WITH arcs AS ({arcs}), visits AS (
            SELECT c0 AS key, c1 AS step, c1 > min(c1) OVER (PARTITION BY c0) AS again FROM ({visits}))
        FROM visits JOIN arcs ON near = key
        WHERE far NOT IN (SELECT near FROM arcs) AND step IN (
            SELECT step FROM visits GROUP BY step HAVING bool_and(again AND key IN (SELECT near FROM arcs)))"""):
        what = tr("A GO that comes round again to the same vertices", "又绕回相同点的 GO")
        raise mishandled(step.at, what, tr("a pipe of single steps", "由单步 GO 组成的管道"))


def _check_uses(at: Token, names: Names, starts: Starts) -> None:
    if names.others:
        raise semantic_error(at, "edge should be declared first in over clause.")
    if PIPED in names.inputs and starts.source != PIPED:
        raise semantic_error(at, "$- must be referred in FROM before used in WHERE or YIELD")
    if len(variables := names.inputs - {PIPED}) > 1 and starts.source not in ("", PIPED):
        raise semantic_error(at, "Multiple variable property is not supported in WHERE or YIELD")
    if variables - {starts.source}:
        raise semantic_error(at, "A variable must be referred in FROM before used in WHERE or YIELD")


def _refuse_quirks(at: Token, starts: Starts, nodes: list[s.Expression], where: n.Where, *, distinct: bool) -> None:
    if not starts.input and all(map(s.is_fixed, [*nodes, *filter(None, [where])])):
        raise mishandled(at, tr("A GO that yields only constants", "只返回常量的 GO"), "`YIELD id($$)`")
    # The server's short cut for distinct ends gives one column, and starts from the input's first.
    ends_only = all(heading(node).lower() == "id($$)" or heading(node).endswith("._dst") for node in nodes)
    from_later_column = starts.input and heading(starts.id) != ".0"
    if ends_only and distinct and not where and (from_later_column or nodes[1:]):
        what = tr("This GO … YIELD DISTINCT of the far end", "这个只返回终点的 GO … YIELD DISTINCT")
        raise mishandled(at, what, "`… YIELD id($$) AS id | YIELD DISTINCT $-.id`")
