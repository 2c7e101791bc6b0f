"""Refuses at once a cross join that is sure to run into the time limit."""

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import Catalog
from graphstore.embedded.refusals import over_limit


def refuse_cross_joins(query: s.Query, catalog: Catalog) -> None:
    filters = [clause.where for clause in query.clauses if not isinstance(clause, s.Unwind) and clause.where]
    tied = {variable.name for where in filters for variable in s.free_variables(where)}
    rows = 1
    for clause in query.clauses:
        if isinstance(clause, s.Projection):
            rows = 1
            tied |= {item.name for item in clause.items}
        elif isinstance(clause, s.Unwind):
            tied.add(clause.variable.name)
        else:
            for pattern in clause.patterns:
                names = {variable.name for variable in s.free_variables(pattern)}
                rows *= 1 if names & tied or pattern.shortest else _matches(pattern, catalog)
                tied |= names
                if rows > limits.COMBINATIONS:
                    raise over_limit(pattern.at, limits.COMBINATIONS, "rows in a cross join", "行（交叉连接）")


def _matches(pattern: s.Pattern, catalog: Catalog) -> int:
    """Roughly how often a pattern matches; 1 if a property narrows it."""
    tags = [tag for node in pattern.nodes for tag in node.tags]
    if any(tag.properties for tag in tags) or any(edge.properties for edge in pattern.edges):
        return 1
    names = [tag.name for tag in tags] + [kind.name for edge in pattern.edges for kind in edge.types]
    return min((catalog.counts[name] for name in names), default=sum(catalog.counts[tag] for tag in catalog.tags))
