"""With no id to start from, the server needs an index on the first tag or edge whose property is tested."""

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import Catalog
from graphstore.embedded.check.quirks.filters import ORDERINGS, flattened, without_not
from graphstore.embedded.refusals import mishandled
from graphstore.language import tr


def check(query: s.Query, catalog: Catalog) -> None:
    known: set[str] = set()
    for clause in query.clauses:
        match clause:
            case s.Projection():
                known = {item.name for item in clause.items}
            case s.Unwind():
                known.add(clause.variable.name)
            case s.Match():
                tests = flattened(without_not(clause.where), "AND") if clause.where else []
                known |= {name for test in tests for name in _with_id(test)}
                for pattern in clause.patterns:
                    if not any(node.variable in known for node in pattern.nodes):
                        _refuse_unindexed(pattern, tests, catalog)
                    known |= {variable.name for variable in s.free_variables(pattern)}


def _with_id(test: s.Expression) -> set[str]:
    match test:
        case s.Operation(_, "==" | "IN", [s.Call(_, "id", [s.Variable(_, name)]), _]):
            return {name}
        case s.Operation(_, "OR", choices):
            return set.intersection(*map(_with_id, choices))
    return set()


def _refuse_unindexed(pattern: s.Pattern, tests: list[s.Expression], catalog: Catalog) -> None:
    tested = {variable for test in tests for variable in _tested(test)}
    for node, edge in zip(pattern.nodes, [*pattern.edges, None], strict=True):
        parts = [(tag.at, tag.name, tag.properties, node.variable) for tag in node.tags if len(node.tags) == 1]
        if edge and len(edge.types) == 1:
            parts.append((edge.at, edge.types[0].name, edge.properties, edge.variable))
        for at, owner, properties, variable in parts:
            if properties or variable in tested:
                if not catalog.is_indexed(owner):
                    what = tr(f"Filtering {owner}, which has no index,", f"按属性筛选没有索引的 {owner}")
                    raise mishandled(at, what, "`WITH * WHERE …`")
                return


def _tested(test: s.Expression) -> set[str]:
    """The variables with a property that `test` compares with a constant."""
    match test:
        case s.Operation(_, "IN", [s.Attribute(_, s.Attribute()) as side, s.ListOf(_, [_])]):
            return {variable.name for variable in s.free_variables(side)}
        case s.Operation(_, operator, [left, right]) if operator in ORDERINGS and s.is_fixed(left) != s.is_fixed(right):
            return {variable.name for variable in s.free_variables(test) if s.find(test, s.Attribute)}
    return set()
