"""Stage 2: refuses a query as NebulaGraph's validator does, spells out `*`, and gives every column its heading."""

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import Catalog
from graphstore.embedded.headings import heading
from graphstore.embedded.refusals import over_limit, semantic_error, syntax_error, unsupported
from graphstore.tokens import words

Scope = dict[str, str]  # what each variable holds: Node, Edge, EdgeList, Path, or Runtime if that is not known yet

# NebulaGraph's functions, by how many arguments they take. Calling any other is a syntax error.
_FUNCTIONS = {
    0: words("e pi rand rand32 rand64 now score uuid"),
    1: words("""
        abs floor ceil round sqrt cbrt exp exp2 log log2 log10 radians sin asin cos acos tan atan sign rand32 rand64
        lower tolower upper toupper length trim ltrim rtrim reverse tostring toboolean tofloat tointeger toset hash size
        id tags labels properties type typeid src dst none_direct_dst none_direct_src rank startnode endnode head last
        keys nodes tail relationships hassameedgeinpath hassamevertexinpath reversepath is_edge json_extract exists
    """),
    2: words("""
        bit_and bit_or bit_xor round hypot pow rand32 rand64 strcasecmp left right split substr substring range
        none_direct_dst extract
    """),
    3: words("round replace lpad rpad substr substring range datasetrowcol"),
}
_VARIADIC = {"coalesce": 1, "concat": 1, "concat_ws": 2, "udf_is_in": 2, "cos_similarity": 2}  # the fewest arguments
_LONGEST_RUN = 400  # of ANDs or ORs; NebulaGraph's own limit is a depth of 512


def check(query: s.Query, catalog: Catalog) -> s.Query:
    if len(query.clauses) > limits.CLAUSES:
        raise over_limit(query.at, limits.CLAUSES, "clauses", "个子句")
    checker = _Checker(catalog)
    return query._replace(clauses=[checker.clause(clause) for clause in query.clauses])


def free_variables(node: s.Expression) -> list[s.Variable]:
    """The variables that `node` takes from the row."""
    match node:
        case s.Variable():
            return [node]
        case s.Pattern():
            parts: list[s.Node | s.Edge] = [*node.nodes, *node.edges]
            return [s.Variable(part.at, part.variable) for part in parts if part.variable]
    return [
        variable
        for child in s.children(node)
        for variable in free_variables(child)
        if variable.name not in _loop_variables(node, child)
    ]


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
        case _ if free_variables(node):
            raise semantic_error(node.at, "SKIP should be instantly evaluable")
    raise unsupported(node.at, f"`{word} {node.at}…`")


def _loop_variables(node: s.Expression, child: s.Expression) -> list[str]:
    if isinstance(node, s.Loop) and child is not node.source:
        return [node.variable]
    return [node.total, node.variable] if isinstance(node, s.Reduce) and child is node.step else []


class _Checker:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.scope: Scope = {}

    def clause(self, clause: s.Clause) -> s.Clause:
        match clause:
            case s.Match():
                self._match(clause)
            case s.Unwind(_, source, variable):
                self._expression(source, self.scope)
                if s.find(source, s.Aggregate):
                    raise semantic_error(source.at, "Can't use aggregating expressions in unwind clause")
                if variable.name in self.scope:
                    raise semantic_error(variable.at, f"Variable `{variable.name}` already declared")
                self.scope[variable.name] = "Runtime"
            case s.Projection():
                return self._projection(clause)
        return clause

    def _match(self, clause: s.Match) -> None:
        new: Scope = {}
        for pattern in clause.patterns:
            self._pattern(pattern)
            for part, kind in _declarations(pattern):
                name = part.variable or ""
                if name in new and (kind, new[name]) != ("Node", "Node"):
                    problem = "alias redefined with a different type" if kind == "Node" else "Redefined alias"
                    raise semantic_error(part.at, f"`{name}': {problem}")
                new[name] = kind
        self.scope = self.scope | {name: kind for name, kind in new.items() if name not in self.scope}
        if clause.where:
            self._expression(clause.where, self.scope)

    def _pattern(self, pattern: s.Pattern) -> None:
        tags = [tag for node in pattern.nodes for tag in node.tags]
        maps = [*(tag.properties for tag in tags), *(edge.properties for edge in pattern.edges)]
        entries = [entry for properties in maps if properties for entry in properties.entries]
        for _, value in entries:
            self._expression(value, self.scope | {variable.name: "Runtime" for variable in _names_in(value)})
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

    def _projection(self, clause: s.Projection) -> s.Projection:
        returns = clause.at.upper() != "WITH"
        items = [s.Item(s.Variable(clause.at, name), name) for name in self.scope] if clause.star else []
        if clause.star and not items and not clause.items:
            raise semantic_error(clause.at, "RETURN * is not allowed when there are no variables in scope")
        for expression, alias in clause.items:
            self._expression(expression, self.scope)
            if not (alias or returns or isinstance(expression, s.Variable)):
                raise semantic_error(expression.at, "Expression in WITH must be aliased (use AS)")
            items.append(s.Item(expression, alias or heading(expression)))

        scope: Scope = {}
        for expression, name in items:
            if name in scope and not returns:
                raise semantic_error(expression.at, f"`{name}': Redefined alias")
            if name in scope and clause.order:
                raise semantic_error(expression.at, f"Duplicated columns not allowed: {name}")
            scope[name] = self.scope[expression.name] if isinstance(expression, s.Variable) else "Runtime"
        self.scope = scope

        for word, number in ("SKIP", clause.skip), ("LIMIT", clause.limit):
            if number:
                self._expression(number, {variable.name: "Runtime" for variable in _names_in(number)})
                row_count(number, word)
        order = [key for key in clause.order if not isinstance(key.expression, s.Constant)]
        for key, _ in order:
            if not isinstance(key, s.Variable):
                if not s.find(key, s.Variable, s.Aggregate):
                    raise unsupported(key.at, f"`ORDER BY {key.at}…`")
                raise semantic_error(key.at, "Only column name can be used as sort item")
            if key.name not in scope:
                raise semantic_error(key.at, f"Column `{key.name}' not found")
        if clause.where:
            self._expression(clause.where, scope)
        return clause._replace(star=False, items=items, order=order)

    def _expression(self, node: s.Expression, scope: Scope, depth: int = 0) -> None:
        if depth > limits.NESTING:
            raise over_limit(node.at, limits.NESTING, "levels of nesting", "层嵌套")
        match node:
            case s.Constant():
                return
            case s.Variable() if node.name not in scope:
                raise semantic_error(node.at, f"Alias used but not defined: `{node.name}'")
            case s.Operation() if len(node.operands) > _LONGEST_RUN:
                raise over_limit(node.at, _LONGEST_RUN, f"operands of {node.operator}", f"个 {node.operator} 操作数")
            case s.Call() if not _is_function(node.name.lower(), len(node.arguments)):
                raise syntax_error(node.at, f"Unknown function  near `{node.at}'")
            case s.Aggregate() if node.argument and (inner := s.find(node.argument, s.Aggregate)):
                raise semantic_error(inner.at, f"Aggregate function nesting is not allowed: `{node.at}'")
            case s.Pattern():
                self._pattern_predicate(node, scope)
        for child in s.children(node):
            names = _loop_variables(node, child)
            self._expression(child, scope | dict.fromkeys(names, "Runtime") if names else scope, depth + 1)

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


def _declarations(pattern: s.Pattern) -> list[tuple[s.Node | s.Edge | s.Pattern, str]]:
    """The named parts of a pattern, in the order of `*`."""
    parts: list[tuple[s.Node | s.Edge | s.Pattern, str]] = [(pattern.nodes[0], "Node")]
    for edge, node in zip(pattern.edges, pattern.nodes[1:], strict=True):
        parts += [(edge, "Edge" if edge.hops in (None, (1, 1)) else "EdgeList"), (node, "Node")]
    return [(part, kind) for part, kind in [*parts, (pattern, "Path")] if part.variable]


def _names_in(node: s.Expression) -> list[s.Variable]:
    return [part for part in s.walk(node) if isinstance(part, s.Variable)]


def _is_function(name: str, arguments: int) -> bool:
    geographic = name.startswith(("st_", "s2_"))
    return name in _FUNCTIONS.get(arguments, ()) or arguments >= _VARIADIC.get(name, arguments + 1) or geographic
