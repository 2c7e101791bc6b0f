"""The heading that NebulaGraph gives a column without an alias: its expression, printed back."""

from graphstore.embedded import syntax as s
from graphstore.embedded.refusals import unsupported
from graphstore.language import tr


def heading(node: s.Expression | None) -> str:
    match node:
        case None:
            return ""
        case s.Constant(_, value):
            return _constant(node, value)
        case s.Variable(_, name):
            return name
        case s.Attribute(_, owner, name):
            return f"{heading(owner)}.{name}"
        case s.Operation(_, operator, [operand]):
            return f"{heading(operand)} {operator}" if operator.startswith("IS") else f"{operator}({heading(operand)})"
        case s.Operation(_, operator, [first, *rest]):
            spaced = f" {operator} " if operator[0].isalpha() else operator
            return "(" * len(rest) + heading(first) + "".join(f"{spaced}{heading(operand)})" for operand in rest)
        case s.Call(_, name, [operand]) if name.startswith("("):
            return name + heading(operand)
        case s.Call(_, name, arguments):
            return f"{name}({','.join(map(heading, arguments))})"
        case s.Aggregate(_, name, argument, distinct):
            bare = isinstance(argument, s.Constant) and isinstance(argument.value, str)
            inside = heading(argument)[1:-1] if bare else heading(argument) or "*"
            return f"{name}({'distinct ' * distinct}{inside})"
        case s.ListOf(_, items):
            return f"[{','.join(map(heading, items))}]"
        case s.MapOf(_, entries):
            return "{" + ",".join(f"{key}:{heading(value)}" for key, value in entries) + "}"
        case s.Subscript(_, owner, key):
            return f"{heading(owner)}[{heading(key)}]"
        case s.Slice(_, owner, start, stop):
            return f"{heading(owner)}[{heading(start)}..{heading(stop)}]"
        case s.Case(_, subject, branches, default):
            whens = "".join(f" WHEN {heading(when)} THEN {heading(then)}" for when, then in branches)
            return f"CASE{_after(' ', subject)}{whens}{_after(' ELSE ', default)} END"
        case s.Loop(_, kind, variable, source, condition, mapping):
            inside = f"{variable} IN {heading(source)}{_after(' WHERE ', condition)}{_after(' | ', mapping)}"
            return f"[{inside}]" if kind == "list" else f"{kind}({inside})"
        case s.Reduce(_, total, initial, variable, source, step):
            return f"reduce({total} = {heading(initial)}, {variable} IN {heading(source)} | {heading(step)})"
        case s.Pattern(_, _, [first_node, *nodes], edges) if not any(edge.hops for edge in edges):
            return _node(first_node) + "".join(_edge(edge) + _node(end) for edge, end in zip(edges, nodes, strict=True))
    raise _needs_alias(node)


def _node(node: s.Node) -> str:
    return f"({node.variable or ''}{''.join(f':{tag.name}{heading(tag.properties)}' for tag in node.tags)})"


def _edge(edge: s.Edge) -> str:
    inside = (
        f"{edge.variable or ''}{':' * bool(edge.types)}{'|'.join(map(heading, edge.types))}{heading(edge.properties)}"
    )
    return f"{'<' * (edge.direction == 'in')}-{inside and f'[{inside}]'}-{'>' * (edge.direction == 'out')}"


def _after(word: str, node: s.Expression | None) -> str:
    return word + heading(node) if node else ""


def _constant(node: s.Constant, value: s.Scalar) -> str:
    match value:
        case None:
            return "NULL"
        case str():
            return f'"{value}"'
        case float() if "e" in repr(value):
            raise _needs_alias(node)
    return repr(value).lower().removesuffix(".0")


def _needs_alias(node: s.Expression) -> Exception:
    return unsupported(node.at, tr("This column, without `AS name`,", "不带 `AS 名称` 的这一列"))
