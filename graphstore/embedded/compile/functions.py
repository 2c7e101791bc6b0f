"""Compiles calls to functions. Text is measured and cut in bytes, as NebulaGraph does."""

from collections.abc import Callable
from string import ascii_lowercase, ascii_uppercase

from lark import Token

from graphstore.embedded.catalog import Catalog, text
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.aggregates import as_set
from graphstore.embedded.compile.operators import as_text, exact
from graphstore.embedded.compile.values import NOTHING, OUT_OF_RANGE, UNUSUAL, Value, bounded, bounded_text, refuse_if
from graphstore.embedded.refusals import unsupported


def _natural(argument: str) -> str:
    return refuse_if(f"{argument} < 0", OUT_OF_RANGE, argument)


def _bytes(first: str, last: str) -> str:
    return f"decode(encode({{0}})[{first}:{last}])"


def _ascii(sql: str, argument: str = "{0}") -> str:
    return refuse_if(f"strlen({argument}) <> length({argument})", UNUSUAL, sql)


def _padded(function: str) -> str:
    return _ascii(f"{function}({{0}}, {bounded('{1}', _natural('{1}'))}::INT, {{2}})", "{0} || {2}")


def _from_text(regex: str, kind: str) -> str:
    """C reads numbers in more forms than these, so only text that cannot be one is NULL."""
    doubtful = r"regexp_full_match({0}, '(?i)\s*[-+]?([0-9.e+-]*|0x.*|inf(inity)?|nan(\(.*)?)')"
    otherwise = refuse_if(doubtful, UNUSUAL, "NULL")
    return f"CASE WHEN regexp_full_match({{0}}, '{regex}') THEN {kind} ELSE {otherwise} END"


def _random_from(least: str, beyond: str) -> str:
    drawn = f"({least} + floor(random() * ({beyond} - {least}))::BIGINT)"
    return refuse_if(f"NOT ({least} >= 0 AND {least} < {beyond} AND {beyond} < {2**31})", OUT_OF_RANGE, drawn)


_DECIMAL = r"[-+]?[0-9]+(\.[0-9]+)?"
_WHOLE_PART = "split_part({0}, '.', 1)::BIGINT"
_BLANKS = text(" \t\n\r")
# The bounds are on an argument: DuckDB computes a constant call even in a branch that is not taken.
_TO_REPLACE = bounded("strlen({0}) // greatest(strlen({1}), 1) * strlen({2})", "{0}")
_STOP, _STEPPED_STOP = bounded("{1}::HUGEINT - {0}", "{1}"), bounded("({1}::HUGEINT - {0}) // {2}", "{1}")

# For each name and the kinds of its arguments: the result's type, or how to get it from the first's; and the SQL.
SIGNATURES: dict[str, tuple[t.Type | Callable[[t.Type], t.Type], str]] = {
    # Graph
    "tags|labels vertex": (t.list_of(t.STRING), "({0}).tags"),
    "properties vertex": (t.VERTEX_PROPERTIES, "{0}"),
    "properties edge": (t.EDGE_PROPERTIES, "{0}"),
    "properties map": (lambda first: first, "{0}"),
    "type edge": (t.STRING, "({0}).type"),
    "src edge": (t.STRING, "({0}).src"),
    "dst edge": (t.STRING, "({0}).dst"),
    "rank edge": (t.INT, "({0}).rank"),
    "nodes path": (t.list_of(t.VERTEX), "({0}).nodes"),
    "relationships path": (t.list_of(t.EDGE), "({0}).edges"),
    "length path": (t.INT, "len(({0}).edges)"),
    "startnode path": (t.VERTEX, "({0}).nodes[1]"),
    "endnode path": (t.VERTEX, "({0}).nodes[-1]"),
    # Lists
    "size list|set": (t.INT, "len({0})"),
    "head list": (lambda first: first.item, "({0})[1]"),
    "last list": (lambda first: first.item, "({0})[-1]"),
    "tail list": (lambda first: first, "({0})[2:]"),
    "reverse list": (lambda first: first, "({0})[-1:-:-1]"),
    "range int int": (t.list_of(t.INT), f"generate_series({{0}}, {_STOP})"),
    "range int int int": (t.list_of(t.INT), f"generate_series({{0}}, {_STEPPED_STOP}, {{2}})"),
    # Text
    "size|length string": (t.INT, "strlen({0})"),
    "lower|tolower string": (t.STRING, f"translate({{0}}, '{ascii_uppercase}', '{ascii_lowercase}')"),
    "upper|toupper string": (t.STRING, f"translate({{0}}, '{ascii_lowercase}', '{ascii_uppercase}')"),
    "trim string": (t.STRING, f"trim({{0}}, {_BLANKS})"),
    "ltrim string": (t.STRING, f"ltrim({{0}}, {_BLANKS})"),
    "rtrim string": (t.STRING, f"rtrim({{0}}, {_BLANKS})"),
    "left string int": (t.STRING, _bytes("1", _natural("{1}"))),
    "right string int": (
        t.STRING,
        _bytes(f"greatest(strlen({{0}}) - {_natural('{1}')}, 0) + 1", "strlen({0}) + 0 * {1}"),
    ),
    "substr|substring string int": (t.STRING, _bytes(f"{_natural('{1}')} + 1", "")),
    "substr|substring string int int": (t.STRING, _bytes(f"{_natural('{1}')} + 1", f"{{1}} + {_natural('{2}')}::INT")),
    "replace string string string": (t.STRING, f"replace({_TO_REPLACE}, {{1}}, {{2}})"),
    "reverse string": (t.STRING, _ascii("array_to_string(string_split({0}, '')[-1:-:-1], '')")),
    "split string string": (
        t.list_of(t.STRING),
        refuse_if("{1} = ''", UNUSUAL, "CASE WHEN {1} IS NOT NULL THEN string_split({0}, {1}) END"),
    ),
    "lpad string int string": (t.STRING, _padded("lpad")),
    "rpad string int string": (t.STRING, _padded("rpad")),
    # Conversions
    "tostring string|int|bool": (t.STRING, "({0})::VARCHAR"),
    "(string) string|int|bool": (t.STRING, refuse_if("{0} IS NULL", UNUSUAL, "({0})::VARCHAR")),
    "tostring float": (t.STRING, f"regexp_replace({as_text(Value('{0}', t.FLOAT))}, '^[^.]+$', '\\0.0')"),
    "tointeger|(int) int": (t.INT, "{0}"),
    "tointeger|(int) float": (t.INT, "trunc({0})::BIGINT"),
    "tointeger|(int) string": (t.INT, _from_text(r"[-+]?[0-9]+(\.[0-9][0-9]?[0-9]?)?", _WHOLE_PART)),
    "tofloat|(float) int|float": (t.FLOAT, "({0})::DOUBLE"),
    "tofloat|(float) string": (t.FLOAT, _from_text(_DECIMAL, "({0})::DOUBLE")),
    "toboolean|(bool) bool": (t.BOOL, "{0}"),
    "toboolean|(bool) string": (t.BOOL, "CASE lower({0}) WHEN 'true' THEN true WHEN 'false' THEN false END"),
    # Numbers
    "abs int": (t.INT, "abs(({0})::BIGINT)"),
    "abs float": (t.FLOAT, "abs({0})"),
    "sign int|float": (t.INT, "sign({0})::BIGINT"),
    "floor int|float": (t.FLOAT, "floor(({0})::DOUBLE)"),
    "ceil int|float": (t.FLOAT, "ceil(({0})::DOUBLE)"),
    "round float": (t.FLOAT, "round({0})"),
    "round int|float int": (t.FLOAT, "(round({0} * pow(10, {1})) / pow(10, {1}))"),
    "sqrt int|float": (t.FLOAT, "sqrt(" + refuse_if("{0} < 0", OUT_OF_RANGE, "{0}") + ")"),
    "exp int|float": (t.FLOAT, "exp({0})"),
    "log int|float": (t.FLOAT, "ln(" + refuse_if("{0} <= 1e-8", OUT_OF_RANGE, "{0}") + ")"),
    "log2 int|float": (t.FLOAT, "log2(" + refuse_if("{0} <= 1e-8", OUT_OF_RANGE, "{0}") + ")"),
    "log10 int|float": (t.FLOAT, "log10(" + refuse_if("{0} <= 1e-8", OUT_OF_RANGE, "{0}") + ")"),
    "pow int int": (t.INT, "trunc(pow({0}, {1}))::BIGINT"),
    "pow float int|float": (t.FLOAT, "pow({0}, {1})"),
    "pow int float": (t.FLOAT, "pow({0}, {1})"),
    "rand": (t.FLOAT, "random()"),
    "rand32|rand64 int": (t.INT, _random_from("0", "{0}")),
    "rand32|rand64 int int": (t.INT, _random_from("{0}", "{1}")),
    "pi": (t.FLOAT, "pi()"),
    "e": (t.FLOAT, "exp(1)"),
}
_STRICT = ("range", "lpad", "rpad", "pow", "rand32", "rand64", "(string)")  # a NULL is an error to these
_CHOICES = [([set(part.split("|")) for part in key.split()], *rest) for key, rest in SIGNATURES.items()]


def call(at: Token, catalog: Catalog, name: str, arguments: list[Value]) -> Value:
    types, sqls = [argument.type for argument in arguments], [argument.sql for argument in arguments]
    wanted = [name, *(kind.kind for kind in types)]
    for choices, result, template in _CHOICES:
        if len(choices) == len(wanted) and name in choices[0]:
            if all(word in choice for word, choice in zip(wanted, choices, strict=True)):
                return Value(template.format(*sqls), result if isinstance(result, t.Type) else result(types[0]))
            if types[:1] == [t.NULL] and name not in _STRICT:
                return NOTHING
    match name:
        case "coalesce":
            return Value(f"coalesce({', '.join(sqls)})", t.common_type(at, types))
        case "concat" if {*types} <= {t.NULL, t.BOOL, t.INT, t.STRING}:
            return bounded_text(" || ".join(map(as_text, arguments)))
        case "concat_ws" if types[0] == t.STRING and {*types} <= {t.NULL, t.BOOL, t.INT, t.STRING}:
            return bounded_text(f"concat_ws({', '.join(map(as_text, arguments))})")
        case "keys" if keys := _keys(catalog, arguments[0]):
            return keys
        case "size" if types[0].kind == "row":
            return Value(f"CASE WHEN {sqls[0]} IS NOT NULL THEN {len(types[0].inside)} END", t.INT)
        case "size" if types[0] not in (t.VERTEX, t.EDGE) and (keys := _keys(catalog, arguments[0])):
            return Value(f"len({keys.sql})", t.INT)
        case "toset" if types[0].kind in ("list", "set") and exact(types[0].item):
            return as_set(arguments[0])
    raise unsupported(at, f"`{at}({', '.join(map(str, types))})`")


def _keys(catalog: Catalog, owner: Value) -> Value | None:
    if owner.type.kind == "map":
        names = list(map(text, owner.type.keys))
    elif owner.type in (t.VERTEX, t.VERTEX_PROPERTIES, t.EDGE, t.EDGE_PROPERTIES):
        vertex = owner.type in (t.VERTEX, t.VERTEX_PROPERTIES)
        held = owner.field("tags") if vertex else f"[{owner.field('type')}]"
        with_properties = f"{owner.field('key' if vertex else 'id')} > 0"
        names = [
            f"CASE WHEN {with_properties} AND list_contains({held}, {text(kind)}) THEN {text(name)} END"
            for kind, properties in (catalog.tags if vertex else catalog.edges).items()
            for name in properties
        ]
    else:
        return None
    keys = f"list_sort(list_distinct([{', '.join(names)}]::VARCHAR[]))"
    return Value(f"CASE WHEN {owner.sql} IS NOT NULL THEN {keys} END", t.list_of(t.STRING))
