"""The server fetches only the properties that it sees a use for. Those that it overlooks are silently missing."""

from graphstore.embedded import syntax as s
from graphstore.embedded.refusals import mishandled
from graphstore.embedded.syntax import Expression
from graphstore.language import tr


def check(query: s.Query, nodes: list[Expression]) -> None:
    _refuse_every_variable_after_a_join(query)
    patterns = [pattern for clause in query.clauses if isinstance(clause, s.Match) for pattern in clause.patterns]
    elements = {name for pattern in patterns for name in _names(pattern)}
    searches = any(pattern.shortest for pattern in patterns)
    computed = set()  # variables that the server takes for vertices of a pattern, and then cannot find
    for clause in query.clauses:
        if isinstance(clause, s.Unwind) and s.find(clause.source, s.MapOf):
            computed.add(clause.variable.name)
        elif isinstance(clause, s.Projection):
            computed |= {name for node, name in clause.items if _is_end_of_path(node)}
            # The root of the plan is spared, and RETURN's grouping is the root unless an aggregate is computed with.
            spared = (s.Aggregate,) if clause is query.clauses[-1] else ()
            groups = any(s.find(node, s.Aggregate) and not isinstance(node, spared) for node, _ in clause.items)
            for node, name in clause.items:
                renamed = isinstance(node, s.Variable) and node.name in elements and node.name != name
                if renamed and groups:
                    what = tr("Renaming a vertex or an edge while aggregating", "聚合的同时给点或边改名")
                    raise mishandled(node.at, what, tr("the same name", "原来的名称"))
                if renamed and name in elements and searches:
                    what = tr("Swapping the names of vertices", "互换点的名称")
                    raise mishandled(node.at, what, tr("new names", "新的名称"))
                if renamed:
                    elements.add(name)
    for node in nodes:
        if _overlooked(node, computed):
            what = tr("This way of reaching a property", "这种读取属性的方式")
            raise mishandled(node.at, what, "`WITH … AS v RETURN v.…`")


def _overlooked(node: Expression, computed: set[str]) -> bool:
    match node:
        case s.Call(_, name, [argument]) if name.lower() in ("id", "src", "dst", "type", "rank"):
            return not isinstance(argument, s.Variable) and bool(s.find(argument, s.Attribute, s.Case, s.Loop))
        case s.Attribute(_, s.Call(_, name, [argument])) if name.lower() == "properties":
            return not isinstance(argument, s.Variable | s.Subscript) or bool(s.find(argument, s.Loop))
        case s.Attribute(_, s.Attribute(_, s.Variable(_, name))):
            return name in computed
        case s.Attribute(_, s.Subscript(_, s.Loop())):
            return True
    return False


def _is_end_of_path(node: Expression) -> bool:
    match node:
        case s.Call(_, name):
            return name.lower() in ("startnode", "endnode")
        case s.Subscript(_, s.Call(_, name)):
            return name.lower() == "nodes"
    return False


def _refuse_every_variable_after_a_join(query: s.Query) -> None:
    """A RETURN that changes nothing is optimised away, and with it the reason to fetch the second side of a join."""
    scope: set[str] = set()
    at_risk = False
    for clause in query.clauses:
        match clause:
            case s.Match():
                for pattern in clause.patterns:
                    names = _names(pattern)
                    at_risk |= bool(names & scope and names - scope)
                    scope |= names
            case s.Unwind():
                scope.add(clause.variable.name)
            case s.Projection():
                kept = [name for node, name in clause.items if isinstance(node, s.Variable) and node.name == name]
                at_risk &= len(kept) == len(clause.items) and set(kept) == scope
                scope = {item.name for item in clause.items}
    if at_risk:
        what = tr("Returning just every variable of joined patterns", "原样返回相连模式的全部变量")
        raise mishandled(query.clauses[-1].at, what, "`RETURN x AS other, …`")


def _names(pattern: s.Pattern) -> set[str]:
    return {variable.name for variable in s.free_variables(pattern)} | set(filter(None, [pattern.variable]))
