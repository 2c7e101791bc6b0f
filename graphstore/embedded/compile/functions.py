"""Compiles calls to functions. Text is measured and cut in bytes, as NebulaGraph does."""

from collections.abc import Callable
from string import ascii_lowercase, ascii_uppercase

from lark import Token

from graphstore.embedded.catalog import Catalog, text
from graphstore.embedded.compile.aggregates import as_set
from graphstore.embedded.compile.operators import as_text, exact
from graphstore.embedded.compile.values import (
    BOOL,
    EDGE,
    EDGE_PROPERTIES,
    FLOAT,
    INT,
    NOTHING,
    NULL,
    OUT_OF_RANGE,
    STRING,
    UNUSUAL,
    VERTEX,
    VERTEX_PROPERTIES,
    Type,
    Value,
    bounded,
    bounded_text,
    common_type,
    constant,
    list_of,
    refuse_if,
)
from graphstore.embedded.refusals import unsupported


def _same(first: Type) -> Type:
    return first


def _item(first: Type) -> Type:
    return first.item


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
SIGNATURES: dict[str, tuple[Type | Callable[[Type], Type], str]] = {
    # Graph
    "tags|labels vertex": (list_of(STRING), "({0}).tags"),
    "properties vertex": (VERTEX_PROPERTIES, "{0}"),
    "properties edge": (EDGE_PROPERTIES, "{0}"),
    "properties map": (_same, "{0}"),
    "type edge": (STRING, "({0}).type"),
    "src edge": (STRING, "({0}).src"),
    "dst edge": (STRING, "({0}).dst"),
    "rank edge": (INT, "({0}).rank"),
    "nodes path": (list_of(VERTEX), "({0}).nodes"),
    "relationships path": (list_of(EDGE), "({0}).edges"),
    "length path": (INT, "len(({0}).edges)"),
    "startnode path": (VERTEX, "({0}).nodes[1]"),
    "endnode path": (VERTEX, "({0}).nodes[-1]"),
    # Lists
    "size list|set": (INT, "len({0})"),
    "head list": (_item, "({0})[1]"),
    "last list": (_item, "({0})[-1]"),
    "tail list": (_same, "({0})[2:]"),
    "reverse list": (_same, "({0})[-1:-:-1]"),
    "range int int": (list_of(INT), f"generate_series({{0}}, {_STOP})"),
    "range int int int": (list_of(INT), f"generate_series({{0}}, {_STEPPED_STOP}, {{2}})"),
    # Text
    "size|length string": (INT, "strlen({0})"),
    "lower|tolower string": (STRING, f"translate({{0}}, '{ascii_uppercase}', '{ascii_lowercase}')"),
    "upper|toupper string": (STRING, f"translate({{0}}, '{ascii_lowercase}', '{ascii_uppercase}')"),
    "trim string": (STRING, f"trim({{0}}, {_BLANKS})"),
    "ltrim string": (STRING, f"ltrim({{0}}, {_BLANKS})"),
    "rtrim string": (STRING, f"rtrim({{0}}, {_BLANKS})"),
    "left string int": (STRING, _bytes("1", _natural("{1}"))),
    "right string int": (
        STRING,
        _bytes(f"greatest(strlen({{0}}) - {_natural('{1}')}, 0) + 1", "strlen({0}) + 0 * {1}"),
    ),
    "substr|substring string int": (STRING, _bytes(f"{_natural('{1}')} + 1", "")),
    "substr|substring string int int": (STRING, _bytes(f"{_natural('{1}')} + 1", f"{{1}} + {_natural('{2}')}::INT")),
    "replace string string string": (STRING, f"replace({_TO_REPLACE}, {{1}}, {{2}})"),
    "reverse string": (STRING, _ascii("array_to_string(string_split({0}, '')[-1:-:-1], '')")),
    "split string string": (
        list_of(STRING),
        refuse_if("{1} = ''", UNUSUAL, "CASE WHEN {1} IS NOT NULL THEN string_split({0}, {1}) END"),
    ),
    "lpad string int string": (STRING, _padded("lpad")),
    "rpad string int string": (STRING, _padded("rpad")),
    # Conversions
    "tostring string|int|bool": (STRING, "({0})::VARCHAR"),
    "(string) string|int|bool": (STRING, refuse_if("{0} IS NULL", UNUSUAL, "({0})::VARCHAR")),
    "tostring float": (STRING, f"regexp_replace({as_text(Value('{0}', FLOAT))}, '^[^.]+$', '\\0.0')"),
    "tointeger|(int) int": (INT, "{0}"),
    "tointeger|(int) float": (INT, "trunc({0})::BIGINT"),
    "tointeger|(int) string": (INT, _from_text(r"[-+]?[0-9]+(\.[0-9][0-9]?[0-9]?)?", _WHOLE_PART)),
    "tofloat|(float) int|float": (FLOAT, "({0})::DOUBLE"),
    "tofloat|(float) string": (FLOAT, _from_text(_DECIMAL, "({0})::DOUBLE")),
    "toboolean|(bool) bool": (BOOL, "{0}"),
    "toboolean|(bool) string": (BOOL, "CASE lower({0}) WHEN 'true' THEN true WHEN 'false' THEN false END"),
    # Numbers
    "abs int": (INT, "abs(({0})::BIGINT)"),
    "abs float": (FLOAT, "abs({0})"),
    "sign int|float": (INT, "sign({0})::BIGINT"),
    "floor int|float": (FLOAT, "floor(({0})::DOUBLE)"),
    "ceil int|float": (FLOAT, "ceil(({0})::DOUBLE)"),
    "round float": (FLOAT, "round({0})"),
    "round int|float int": (FLOAT, "(round({0} * pow(10, {1})) / pow(10, {1}))"),
    "sqrt int|float": (FLOAT, "sqrt(" + refuse_if("{0} < 0", OUT_OF_RANGE, "{0}") + ")"),
    "exp int|float": (FLOAT, "exp({0})"),
    "log int|float": (FLOAT, "ln(" + refuse_if("{0} <= 1e-8", OUT_OF_RANGE, "{0}") + ")"),
    "log2 int|float": (FLOAT, "log2(" + refuse_if("{0} <= 1e-8", OUT_OF_RANGE, "{0}") + ")"),
    "log10 int|float": (FLOAT, "log10(" + refuse_if("{0} <= 1e-8", OUT_OF_RANGE, "{0}") + ")"),
    "pow int int": (INT, "trunc(pow({0}, {1}))::BIGINT"),
    "pow float int|float": (FLOAT, "pow({0}, {1})"),
    "pow int float": (FLOAT, "pow({0}, {1})"),
    "rand": (FLOAT, "random()"),
    "rand32|rand64 int": (INT, _random_from("0", "{0}")),
    "rand32|rand64 int int": (INT, _random_from("{0}", "{1}")),
    "pi": (FLOAT, "pi()"),
    "e": (FLOAT, "exp(1)"),
}
_STRICT = ("range", "lpad", "rpad", "pow", "rand32", "rand64", "(string)")  # a NULL is an error to these
_CHOICES = [([set(part.split("|")) for part in key.split()], *rest) for key, rest in SIGNATURES.items()]


def call(at: Token, catalog: Catalog, name: str, arguments: list[Value]) -> Value:
    types, sqls = [argument.type for argument in arguments], [argument.sql for argument in arguments]
    wanted = [name, *(kind.kind for kind in types)]
    for choices, result, template in _CHOICES:
        if len(choices) == len(wanted) and name in choices[0]:
            if all(word in choice for word, choice in zip(wanted, choices, strict=True)):
                return Value(template.format(*sqls), result if isinstance(result, Type) else result(types[0]))
            if types[:1] == [NULL] and name not in _STRICT:
                return NOTHING
    match name:
        case "coalesce":
            return Value(f"coalesce({', '.join(sqls)})", common_type(at, types))
        case "concat" if {*types} <= {NULL, BOOL, INT, STRING}:
            return bounded_text(" || ".join(map(as_text, arguments)))
        case "concat_ws" if types[0] == STRING and {*types} <= {NULL, BOOL, INT, STRING}:
            return bounded_text(f"concat_ws({', '.join(map(as_text, arguments))})")
        case "keys" if keys := _keys(catalog, arguments[0]):
            return keys
        case "size" if types[0].kind == "row":
            return Value(f"CASE WHEN {sqls[0]} IS NOT NULL THEN {len(types[0].inside)} END", INT)
        case "size" if types[0] not in (VERTEX, EDGE) and (keys := _keys(catalog, arguments[0])):
            return Value(f"len({keys.sql})", INT)
        case "toset" if types[0].kind in ("list", "set") and exact(types[0].item):
            return as_set(arguments[0])
    raise unsupported(at, f"`{at}({', '.join(map(str, types))})`")


def _keys(catalog: Catalog, owner: Value) -> Value | None:
    if owner.type.kind == "map":
        names = [constant(key).sql for key in owner.type.keys]
    elif owner.type in (VERTEX, VERTEX_PROPERTIES, EDGE, EDGE_PROPERTIES):
        vertex = owner.type in (VERTEX, VERTEX_PROPERTIES)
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
    return Value(f"CASE WHEN {owner.sql} IS NOT NULL THEN {keys} END", list_of(STRING))
