"""Stage 2: refuses a query as NebulaGraph's validator does, spells out `*`, and gives every column its heading."""

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import Catalog
from graphstore.embedded.check.headings import heading
from graphstore.embedded.refusals import over_limit, semantic_error, unsupported
from graphstore.language import tr

Scope = dict[str, str]  # what each variable holds: Node, Edge, EdgeList, Path, or Runtime if that is not known yet

_KIND_OF_CALL = {"nodes": "NodeList", "relationships": "EdgeList", "startnode": "Node", "endnode": "Node"}
_UNDEFINED = "Alias used but not defined: `{}'"
_LONGEST_RUN = 400  # of ANDs or ORs; NebulaGraph's own limit is a depth of 512


def check(query: s.Query, catalog: Catalog) -> s.Query:
    if len(query.clauses) > limits.CLAUSES:
        raise over_limit(query.at, limits.CLAUSES, "clauses", "个子句")
    checker = _Checker(catalog)
    return query._replace(clauses=[checker.clause(clause) for clause in query.clauses])


def check_expression(node: s.Expression, catalog: Catalog) -> None:
    """All but its names, which mean other things in a native statement."""
    _Checker(catalog).any_expression(node)


def row_count(node: s.Expression, word: str) -> int:
    """The number after SKIP or LIMIT."""
    match node:
        case s.Constant(at, int(number)) if at.type == "INTEGER":
            return number
        case s.Constant():
            raise semantic_error(node.at, f"{word} should be of type integer")
        case s.Operation(_, "-", [s.Constant(_, int(number))]) if number > 0:
            raise semantic_error(node.at, f"{word} should not be negative")
        case s.Operation(_, "+" | "*" as operator, [left, right]) if isinstance(right, s.Constant):
            first, second = row_count(left, word), row_count(right, word)
            if (number := first + second if operator == "+" else first * second) < 2**63:
                return number
        case _ if s.free_variables(node):
            raise semantic_error(node.at, "SKIP should be instantly evaluable")
    raise unsupported(node.at, f"`{word} {node.at}…`")


class _Checker:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.scope: Scope = {}
        self.star_is_ordered = True  # NebulaGraph lists some variables in the order of a hash table

    def clause(self, clause: s.Clause) -> s.Clause:
        if isinstance(clause, s.Match):
            return self._match(clause)
        return self._unwind(clause) if isinstance(clause, s.Unwind) else self._projection(clause)

    def any_expression(self, node: s.Expression) -> None:
        self._expression(node, _any_names(node))

    def _unwind(self, clause: s.Unwind) -> s.Unwind:
        _, source, variable = clause
        self._expression(source, self.scope, "Variable `{}` not defined")
        if s.find(source, s.Aggregate):
            raise semantic_error(source.at, f"Can't use aggregating expressions in unwind clause, `{heading(source)}'")
        if variable.name in self.scope:
            raise semantic_error(variable.at, f"Variable `{variable.name}` already declared")
        kinds = {self.scope[used.name] for used in s.free_variables(source, patterns=False)}
        self.star_is_ordered = len(self.scope) <= 1
        self.scope = {variable.name: kinds.pop() if len(kinds) == 1 else "Runtime"} | self.scope
        return clause

    def _match(self, clause: s.Match) -> s.Match:
        new: Scope = {}
        for pattern in clause.patterns:
            self._pattern(pattern)
            for part, kind in _declarations(pattern):
                name = part.variable or ""
                if name in new and (kind, new[name]) != ("Node", "Node"):
                    problem = "alias redefined with a different type" if kind == "Node" else "Redefined alias"
                    raise semantic_error(part.at, f"`{name}': {problem}")
                if self.scope.get(name, kind) not in (kind, "Runtime"):
                    raise semantic_error(part.at, f"{name} binding to different type: {kind} vs {self.scope[name]}")
                new[name] = kind
        joined = bool(new.keys() & self.scope.keys())
        self.star_is_ordered &= list(new.values()).count("Path") <= 1
        for name in sorted(new, key=lambda name: new[name] == "Path"):
            self.scope.setdefault(name, new[name])
        if clause.where:
            self._expression(clause.where, self.scope)
        return clause._replace(optional=clause.optional and joined)  # with nothing to join on, it is a plain MATCH

    def _pattern(self, pattern: s.Pattern) -> None:
        tags = [tag for node in pattern.nodes for tag in node.tags]
        maps = [*(tag.properties for tag in tags), *(edge.properties for edge in pattern.edges)]
        entries = [entry for properties in maps if properties for entry in properties.entries]
        for _, value in entries:
            self._expression(value, self.scope | _any_names(value))
            if s.find(value, s.Variable, s.Aggregate, s.Pattern):
                raise semantic_error(value.at, f"Props must be evaluable: `{heading(value)}'")
        for tag in tags:
            if tag.properties and not tag.name:
                key, value = tag.properties.entries[0]
                raise semantic_error(tag.at, f"`{key}:{heading(value)}': No tag found for property.")
            if tag.name not in self.catalog.tags:
                raise semantic_error(tag.at, f"`{tag.name}': Unknown tag")
        for edge in pattern.edges:
            for kind in edge.types:
                if kind.name not in self.catalog.edges:
                    raise semantic_error(kind.at, f"`{kind.name}': Unknown edge type")
            least, most = edge.hops or (1, 1)
            if most is not None and least > most:
                raise semantic_error(edge.at, f"Max hop must be greater equal than min hop: {most} vs. {least}")

        if pattern.shortest:
            _check_shortest(pattern)

    def _projection(self, clause: s.Projection) -> s.Projection:
        returns = clause.at.upper() != "WITH"
        items = [s.Item(s.Variable(clause.at, name), name) for name in self.scope] if clause.star else []
        if clause.star and not items and not clause.items:
            raise semantic_error(clause.at, "RETURN * is not allowed when there are no variables in scope")
        if clause.star and returns and not self.star_is_ordered:
            what = tr("`RETURN *` after UNWIND or several paths", "UNWIND 或多条路径之后的 `RETURN *`")
            raise unsupported(clause.at, what)
        self.star_is_ordered |= not clause.star
        undefined = _UNDEFINED if returns else "Alias `{}` not defined"
        for expression, alias in clause.items:
            self._expression(expression, self.scope, undefined)
            if not (alias or returns or isinstance(expression, s.Variable)):
                raise semantic_error(expression.at, "Expression in WITH must be aliased (use AS)")
            items.append(s.Item(expression, alias or heading(expression)))

        scope: Scope = {}
        for expression, name in items:
            if name in scope and not returns and clause.star:
                raise unsupported(expression.at, f"`WITH *, {name}`")
            if name in scope and not returns:
                raise semantic_error(expression.at, f"`{name}': Redefined alias")
            if name in scope and clause.order:
                raise semantic_error(expression.at, f"Duplicated columns not allowed: {name}")
            scope[name] = _kind(expression, self.scope)
        self.scope = scope

        for word, number in ("SKIP", clause.skip), ("LIMIT", clause.limit):
            if number:
                self.any_expression(number)
                row_count(number, word)
        order = [key for key in clause.order if not isinstance(key.expression, s.Constant)]
        for key, _ in order:
            if not isinstance(key, s.Variable):
                if not s.find(key, s.Variable):
                    raise unsupported(key.at, f"`ORDER BY {key.at}…`", f"`{key.at}… AS k ORDER BY k`")
                raise semantic_error(key.at, "Only column name can be used as sort item")
            if key.name not in scope:
                raise semantic_error(key.at, f"Column `{key.name}' not found")
        if clause.where:
            self._expression(clause.where, scope)
        return clause._replace(star=False, items=items, order=order)

    def _expression(self, node: s.Expression, scope: Scope, undefined: str = _UNDEFINED, depth: int = 0) -> None:
        if depth > limits.NESTING:
            raise over_limit(node.at, limits.NESTING, "levels of nesting", "层嵌套")
        match node:
            case s.Constant():
                return
            case s.Variable() if node.name not in scope:
                if node.at.type != "NAME":
                    raise unsupported(node.at, tr(f"`{node.at}` in a MATCH", f"MATCH 中的 `{node.at}`"), "WITH")
                raise semantic_error(node.at, undefined.format(node.name))
            case s.Operation() if len(node.operands) > _LONGEST_RUN:
                raise over_limit(node.at, _LONGEST_RUN, f"operands of {node.operator}", f"个 {node.operator} 操作数")
            case s.Aggregate() if node.argument and (inner := s.find(node.argument, s.Aggregate)):
                raise semantic_error(inner.at, f"Aggregate function nesting is not allowed: `{heading(node)}'")
            case s.Pattern():
                self._pattern_predicate(node, scope)
        for child in s.children(node):
            names = s.loop_variables(node, child)
            self._expression(child, scope | dict.fromkeys(names, "Runtime") if names else scope, undefined, depth + 1)

    def _pattern_predicate(self, pattern: s.Pattern, scope: Scope) -> None:
        for part, kind in _declarations(pattern):
            name = part.variable or ""
            if name not in scope:
                raise semantic_error(
                    part.at, f"PatternExpression are not allowed to introduce new variables: `{name}'."
                )
            if scope[name] != kind or kind != "Node":
                raise unsupported(part.at, f"`{name}` ({scope[name]}) in `(…)-[…]-(…)`")
        self._pattern(pattern)


def _check_shortest(pattern: s.Pattern) -> None:
    if len(pattern.edges) != 1:
        raise semantic_error(pattern.at, "`shortestPath(...)' only support pattern like (start)-[edge*..hop]-(end)")
    if (hops := pattern.edges[0].hops) and hops[0] > 1:
        raise semantic_error(pattern.at, "The minimal number of steps for shortestPath() must be either 0 or 1.")
    if (name := pattern.nodes[0].variable) and name == pattern.nodes[1].variable:
        raise semantic_error(
            pattern.at, "The shortest path algorithm does not work when the start and end nodes are the same"
        )


def _declarations(pattern: s.Pattern) -> list[tuple[s.Node | s.Edge | s.Pattern, str]]:
    """The named parts of a pattern, in the order of `*`."""
    parts: list[tuple[s.Node | s.Edge | s.Pattern, str]] = [(pattern.nodes[0], "Node")]
    for edge, node in zip(pattern.edges, pattern.nodes[1:], strict=True):
        parts += [(edge, "Edge" if edge.hops in (None, (1, 1)) else "EdgeList"), (node, "Node")]
    return [(part, kind) for part, kind in [*parts, (pattern, "Path")] if part.variable]


def _kind(node: s.Expression, scope: Scope) -> str:
    match node:
        case s.Variable():
            return scope[node.name]
        case s.Call():
            return _KIND_OF_CALL.get(node.name.lower(), "Runtime")
        case s.Subscript(_, s.Call() as owner):
            return _kind(owner, scope).removesuffix("List")
    return "Runtime"


def _any_names(node: s.Expression) -> Scope:
    return {part.name: "Runtime" for part in s.walk(node) if isinstance(part, s.Variable)}
