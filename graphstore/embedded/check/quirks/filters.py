"""Where the server rewrites a WHERE, or picks a starting point from it, and changes its meaning."""

from lark import Token

from graphstore.embedded import syntax as s
from graphstore.embedded.refusals import mishandled
from graphstore.embedded.syntax import Expression, free_variables, is_fixed
from graphstore.language import tr

VID_BYTES = 32
_IN_A_WITH = "`WITH * WHERE …`"
ORDERINGS = ("==", "<", "<=", ">", ">=")
_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "IN": "NOT IN", "AND": "OR"}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}
_RELATIONS = {*_OPPOSITES, "=~", "CONTAINS", "STARTS WITH", "ENDS WITH"} - {"AND", "OR"}


def check(query: s.Query) -> None:
    for clause in query.clauses:
        if isinstance(clause, s.Unwind) or not (where := clause.where):
            continue
        if len({variable.name for variable in free_variables(where, patterns=False)}) <= 1:
            _refuse_moved_arithmetic(where)
            where = without_not(where)
        if isinstance(clause, s.Match):
            _refuse_bad_seeks(where)
            _refuse_bad_index_scans(where)


def _refuse_moved_arithmetic(where: Expression) -> None:
    """In a WHERE about one variable, `a + 1 > 2` is turned into `a > 2 - 1`; and `a % 2 == 1` into `a == 1`."""
    for node in s.walk(where):
        match node:
            case s.Operation(_, test, [left, right]) if test.removeprefix("NOT ") in _RELATIONS and is_fixed(right):
                while isinstance(left, s.Operation) and left.operator in ("+", "-", "%") and len(left.operands) == 2:
                    first, second = left.operands
                    joins_text = any(
                        isinstance(side, s.Constant) and side.at.type == "STRING" for side in left.operands
                    )
                    if joins_text or is_fixed(first) == is_fixed(second):
                        break
                    if (
                        left.operator == "%"
                        or (left.operator == "-" and is_fixed(first))
                        or test not in (*ORDERINGS, "!=")
                    ):
                        what = tr(f"This `{left.operator}` in a WHERE", f"WHERE 中的这个 `{left.operator}`")
                        raise mishandled(left.at, what, "`WITH … AS n WHERE n …`")
                    left = second if is_fixed(first) else first


def without_not(node: Expression, negated: bool = False) -> Expression:
    """NOT moved inwards, as the server does."""
    match node:
        case s.Operation(_, "!", [operand]):
            return without_not(operand, not negated)
        case s.Operation(at, "AND" | "OR" as operator, operands):
            inside = [without_not(operand, negated) for operand in operands]
            return s.Operation(at, _OPPOSITES[operator] if negated else operator, inside)
        case s.Operation(_, operator) if negated and operator in _OPPOSITES:
            return node._replace(operator=_OPPOSITES[operator])
    return s.Operation(node.at, "!", [node]) if negated else node


def _refuse_bad_seeks(where: Expression) -> None:
    """The planner starts from the ids that it finds in a WHERE, even if other vertices would pass too."""
    for node in s.walk(where):
        match node:
            case s.Operation(_, "XOR"):
                raise mishandled(node.at, tr("XOR in a MATCH's WHERE", "MATCH 的 WHERE 中的 XOR"), _IN_A_WITH)
            case s.Operation(_, "!", [s.Operation(_, "AND" | "OR" | "!") as inner]) if any(map(sought, s.walk(inner))):
                what = tr("NOT around a combination of id() tests", "对 id() 条件的组合取 NOT")
                raise mishandled(node.at, what, _IN_A_WITH)
            case s.Operation(_, "OR") if any(map(sought, s.walk(node))):
                choices = flattened(node, "OR")
                combined = any(isinstance(one, s.Operation) and one.operator in ("AND", "!") for one in choices)
                if combined and not set.intersection(*map(sought, choices)):
                    what = tr("OR between an id() test and an AND or a NOT", "id() 条件与 AND 或 NOT 之间的 OR")
                    raise mishandled(node.at, what, _IN_A_WITH)
            case s.Operation(_, "==" | "IN", [_, ids]) if sought(node):
                written = [part for part in s.walk(ids) if isinstance(part, s.Constant)]
                if any(isinstance(part.value, int) for part in written):
                    raise mishandled(ids.at, tr("An id that is not text", "不是文本的 id"), '`"…"`')
                if any(len(str(part.value).encode()) > VID_BYTES for part in written):
                    raise id_too_long(ids.at)


def id_too_long(at: Token) -> Exception:
    what = tr(f"An id of over {VID_BYTES} bytes", f"超过 {VID_BYTES} 字节的 id")
    return mishandled(at, what, tr("a shorter one", "较短的 id"))


def sought(node: Expression) -> set[str]:
    """The variables whose ids `node` confines to constants."""
    match node:
        case s.Operation(_, "==" | "IN", [s.Call(_, "id", [s.Variable(_, name)]), ids]) if is_fixed(ids):
            return {name}
        case s.Operation(_, "AND", operands):
            return {name for operand in operands for name in sought(operand)}
        case s.Operation(_, "OR", [first, *rest]):
            names = sought(first)
            return names if len(names) == 1 and all(sought(other) == names for other in rest) else set()
    return set()


def _refuse_bad_index_scans(where: Expression) -> None:
    for node in s.walk(where):
        if isinstance(node, s.Operation) and node.operator in (*ORDERINGS, "IN") and len(node.operands) == 2:
            for side, other in (node.operands, node.operands[::-1]):
                if isinstance(side, s.Attribute) and is_fixed(other):
                    refuse_floats(other)

    # An OR that mentions one vertex's properties goes to an index whole, whatever else is in it.
    # The patterns of an AND are taken out first, which can leave an OR alone.
    remaining = [part for part in flattened(where, "AND") if not (_is_pattern_test(part) or is_fixed(part))]
    where = remaining[0] if len(remaining) == 1 else where
    tests = [test for test in flattened(where, "OR") if isinstance(test, s.Operation)]
    to_index = [
        test for test in tests if test.operator in ORDERINGS or (test.operator == "IN" and is_fixed(test.operands[1]))
    ]
    if len(to_index) == len(flattened(where, "OR")) and (len(tests) > 1 or tests[0].operator == "IN"):
        owners = set(filter(None, map(_property_owner, s.walk(where))))
        for test in tests if len(owners) == 1 else ():
            if not any(
                _property_owner(side) and is_fixed(other) for side, other in (test.operands, test.operands[::-1])
            ):
                what = tr("OR or IN between a vertex's property and another test", "点属性与其他条件之间的 OR 或 IN")
                raise mishandled(test.at, what, _IN_A_WITH)


def refuse_floats(node: Expression) -> None:
    """An index of integers finds nothing for 1.0."""
    for part in s.walk(node):
        if isinstance(part, s.Constant) and isinstance(part.value, float):
            what = tr("Matching a property against a float", "用浮点数匹配属性")
            raise mishandled(part.at, what, tr("an integer", "整数"))


def flattened(node: Expression, operator: str) -> list[Expression]:
    if isinstance(node, s.Operation) and node.operator == operator:
        return [one for operand in node.operands for one in flattened(operand, operator)]
    return [node]


def _is_pattern_test(node: Expression) -> bool:
    negated = isinstance(node, s.Operation) and node.operator == "!"
    return isinstance(s.children(node)[0] if negated else node, s.Pattern)


def _property_owner(node: Expression) -> tuple[str, str] | None:
    match node:
        case s.Attribute(_, s.Attribute(_, s.Variable(_, variable), tag)):
            return variable, tag
    return None
