"""Builds the node of the syntax tree for each rule of the grammar."""

from typing import Any

from lark import Token, Transformer, v_args

from graphstore.embedded import syntax as s
from graphstore.embedded.parse.known_functions import is_function
from graphstore.embedded.parse.literals import integer_of, name_of, value_of
from graphstore.embedded.refusals import needs_alias, syntax_error, unsupported
from graphstore.embedded.syntax import Expression
from graphstore.tokens import AGGREGATES


@v_args(inline=True)
class BuildNodes(Transformer[Token, list[s.Statement]]):
    def start(self, *statements: s.Statement | None) -> list[s.Statement]:
        return [statement for statement in statements if statement is not None]

    def several(self, *parts: Any) -> list[Any]:
        return list(parts)

    types = listing = definition = everything = edge_key = input_key = several

    # These rules have just the fields of their nodes.
    unwind, list_of, case = s.Unwind, s.ListOf, s.Case

    # Statements and clauses

    def query(self, *clauses: s.Clause) -> s.Query:
        return s.Query(clauses[0].at, list(clauses))

    def use(self, name: Token) -> s.Use:
        return s.Use(name, name_of(name))

    def about(self, *parts: Token | list[Token]) -> s.About:
        tokens = [token for part in parts for token in (part if isinstance(part, list) else [part])]
        name = name_of(tokens[-1]) if tokens[-1].type == "NAME" else ""
        words = ["DESCRIBE" if word.upper() == "DESC" else word.upper() for word in tokens if word.type != "NAME"]
        return s.About(tokens[-1 if name else 0], " ".join(words), name)

    def match(self, at: Token, patterns: list[s.Pattern], where: Expression | None) -> s.Match:
        return s.Match(at, patterns, where, optional=False)

    def optional_match(self, at: Token, patterns: list[s.Pattern], where: Token | None, _test: object) -> s.Match:
        if where:
            raise syntax_error(where, "Where clause in optional match is not supported. near `WHERE'")
        return s.Match(at, patterns, None, optional=True)

    def projection(
        self, at: Token, distinct: Token | None, items: tuple[bool, list[s.Item]], *rest: Any
    ) -> s.Projection:
        order, *page_and_filter = rest
        return s.Projection(at, bool(distinct), *items, order or [], *page_and_filter)

    def columns(self, at: Token, distinct: Token | None, items: list[s.Item]) -> s.Projection:
        return s.Projection(at, bool(distinct), False, items, [])

    def condition(self, test: Expression) -> Expression:
        if found := s.find(test, s.Aggregate):
            raise syntax_error(found.at, f"Invalid use of aggregating function in where clause. near `{found.at}'")
        return test

    def items(self, first: Token | list[s.Item], rest: list[s.Item] | None = None) -> tuple[bool, list[s.Item]]:
        return (False, first) if isinstance(first, list) else (True, rest or [])

    def item(self, expression: Expression, alias: Token | None) -> s.Item:
        return s.Item(expression, name_of(alias) if alias else "")

    def element_item(self, element: s.Variable, alias: Token | None) -> s.Item:
        if not alias:
            raise needs_alias(element.at)
        return self.item(element, alias)

    def sort_key(self, expression: Expression, order: Token | None) -> s.SortKey:
        return s.SortKey(expression, order is not None and order.upper().startswith("DESC"))

    # Patterns

    def path(self, name: Token | None, *chain: Any) -> s.Pattern:
        return s.Pattern(name or chain[0].at, name and name_of(name), list(chain[::2]), list(chain[1::2]))

    def shortest_path(self, name: Token | None, function: Token, *chain: Any) -> s.Pattern:
        return self.path(name, *chain)._replace(shortest=function)

    def pattern(self, *chain: Any) -> s.Pattern:
        return self.path(None, *chain)

    def plain_node(self, inside: Expression) -> s.Node:
        if not isinstance(inside, s.Variable):
            raise syntax_error(inside.at, f"Invalid node pattern near `{inside.at}'")
        return s.Node(inside.at, inside.name, [])

    def empty_node(self, at: Token) -> s.Node:
        return s.Node(at, None, [])

    def tagged_node(self, at: Token, name: Token | None, *tags: s.Tag) -> s.Node:
        return s.Node(name or at, name and name_of(name), list(tags))

    def untagged_node(self, at: Token, name: Token, properties: s.MapOf) -> s.Node:
        return s.Node(name, name_of(name), [s.Tag(properties.at, "", properties)])

    def tag(self, name: Token, properties: s.MapOf | None) -> s.Tag:
        return s.Tag(name, name_of(name), properties)

    def plain_edge(self, arrow: Token) -> s.Edge:
        return s.Edge(arrow, None, [], None, None, _direction(arrow))

    def edge(
        self,
        left: Token,
        name: Token | None,
        types: list[s.Variable] | None,
        hops: tuple[int, int | None] | None,
        properties: s.MapOf | None,
        right: Token,
    ) -> s.Edge:
        return s.Edge(name or left, name and name_of(name), types or [], hops, properties, _direction(left + right))

    def exact_hops(self, count: Token | None) -> tuple[int, int | None]:
        return self.hops(count, count) if count else (1, None)

    def hops(self, least: Token | None, most: Token | None = None) -> tuple[int, int | None]:
        return integer_of(least) if least else 1, integer_of(most) if most else None

    # Expressions

    def binary(self, left: Expression, at: Token, right: Expression) -> s.Operation:
        operator = "!=" if at == "<>" else _operator(at)
        if operator in ("AND", "OR") and isinstance(left, s.Operation) and left.operator == operator:
            left.operands.append(right)
            return left
        return s.Operation(at, operator, [left, right])

    def unary(self, at: Token, operand: Expression) -> s.Operation:
        return s.Operation(at, at if at in ("+", "-") else "!", [operand])

    def cast(self, at: Token, kind: Token, _closing: Token, operand: Expression) -> s.Call:
        return s.Call(at, f"({kind.upper().replace('DOUBLE', 'FLOAT')})", [operand])

    def postfix(self, operand: Expression, at: Token) -> s.Operation:
        return s.Operation(at, _operator(at), [operand])

    def constant(self, token: Token) -> s.Constant:
        return s.Constant(token, value_of(token))

    def variable(self, name: Token) -> s.Variable:
        return s.Variable(name, name_of(name))

    def signed(self, sign: Token, digits: Token) -> s.Operation:
        return self.unary(sign, self.constant(digits))

    def keyword_variable(self, word: Token) -> s.Variable:
        return s.Variable(word, word.upper())

    def input(self, source: Token, column: Token) -> s.Attribute:
        return self.attribute(s.Variable(source, str(source)), column)

    def end_property(self, end: Token, tag: Token, name: Token) -> s.Attribute:
        return self.attribute(self.attribute(self.keyword_variable(end), tag), name)

    def built_in(self, owner: Expression, name: Token) -> s.Attribute:
        if not (isinstance(owner, s.Variable) and name != "_id"):
            raise unsupported(name, f"`{name}`")
        return s.Attribute(owner.at, owner, str(name))

    def group(self, at: Token, inside: Expression) -> Expression:
        return inside

    def attribute(self, owner: Expression, name: Token) -> s.Attribute:
        return s.Attribute(owner.at, owner, name_of(name))

    def subscript(self, owner: Expression, at: Token, key: Expression) -> s.Subscript:
        return s.Subscript(at, owner, key)

    def slice(self, owner: Expression, at: Token, start: Expression | None, stop: Expression | None) -> s.Slice:
        if not (start or stop):
            raise syntax_error(at, "syntax error near `..]'")
        return s.Slice(at, owner, start, stop)

    def call(self, name: Token, arguments: list[Expression] | None) -> s.Call | s.Aggregate:
        if arguments and len(arguments) == 1 and name.lower() in AGGREGATES:
            return s.Aggregate(name, str(name), arguments[0], distinct=False)
        if not is_function(name.strip("`").lower(), len(arguments or [])):
            raise syntax_error(name, f"Unknown function  near `{name}'")
        return s.Call(name, name_of(name) if name.type == "NAME" else name.lower(), arguments or [])

    def distinct_call(self, name: Token, argument: Expression) -> s.Aggregate:
        if name.lower() not in AGGREGATES:
            raise syntax_error(name, f"Unknown aggregate function  near `{name}'")
        return s.Aggregate(name, str(name), argument, distinct=True)

    def star_call(self, name: Token) -> s.Aggregate:
        if name.lower() != "count":
            raise syntax_error(name, f"Could not apply aggregation function on `*` near `{name}'")
        return s.Aggregate(name, str(name), None, distinct=False)

    def exists(self, at: Token, argument: Expression) -> s.Call:
        if not isinstance(argument, s.Attribute | s.Subscript):
            message = f"The exists only accept LabelAttribute, Attribute and Subscript near `{argument.at}'"
            raise syntax_error(argument.at, message)
        return s.Call(at, "exists", [argument])

    def map(self, at: Token, *parts: Any) -> s.MapOf:
        return s.MapOf(at, list(zip(map(name_of, parts[::2]), parts[1::2], strict=True)))

    def branches(self, *parts: Expression) -> list[tuple[Expression, Expression]]:
        return list(zip(parts[::2], parts[1::2], strict=True))

    def quantified(self, at: Token, head: Expression, condition: Expression) -> s.Loop:
        return s.Loop(at, at.lower(), *_loop_head(head), condition, None)

    def comprehension(self, at: Token, head: Expression, test: Expression | None, mapping: Expression | None) -> s.Loop:
        return s.Loop(at, "list", *_loop_head(head), test, mapping)

    def mapping(self, at: Token, head: Expression, mapping: Expression) -> s.Loop:
        return self.comprehension(at, head, None, mapping)

    def reduce(
        self, at: Token, total: Token, initial: Expression, name: Token, source: Expression, step: Expression
    ) -> s.Reduce:
        return s.Reduce(at, name_of(total), initial, name_of(name), source, step)


def _operator(token: Token) -> str:
    return " ".join(token.upper().split())


def _direction(arrow: str) -> s.Direction:
    left, right = arrow.startswith("<"), arrow.endswith(">")
    return "both" if left == right else "in" if left else "out"


def _loop_head(head: Expression) -> tuple[str, Expression]:
    """The `x` and the `list` of `x IN list`."""
    match head:
        case s.Operation(_, "IN", [s.Variable(_, name), source]):
            return name, source
    raise syntax_error(head.at, f"The loop variable must be a label near `{head.at}'")
