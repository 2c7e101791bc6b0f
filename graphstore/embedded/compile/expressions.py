"""Compiles expressions."""

from dataclasses import dataclass, field, replace

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.compile import aggregates, elements, functions, operators
from graphstore.embedded.compile import types as t
from graphstore.embedded.compile.patterns import variants
from graphstore.embedded.compile.regex import matching, over_hex
from graphstore.embedded.compile.select import Select
from graphstore.embedded.compile.values import NOTHING, Value, constant, present
from graphstore.embedded.refusals import over_limit, unsupported
from graphstore.language import tr

# What each quantifier makes of the list of its tests' results. all() and none() stop at the first that is not a pass.
_QUANTIFIERS = {
    "all": "(list_filter({0}, lambda test: test IS NOT TRUE) || [true])[1]",
    "none": "(NOT (list_filter({0}, lambda test: test IS NOT FALSE) || [false])[1])",
    "any": "(list_contains({0}, true) OR CASE WHEN list_count({0}) = len({0}) THEN false END)",
    "single": "CASE WHEN len(list_filter({0}, lambda test: test)) > 1 THEN false "
    "WHEN list_count({0}) = len({0}) THEN list_contains({0}, true) END",
}
_KEYED = ("map", "edge", "vertex properties", "edge properties")


@dataclass
class Expressions:
    """Compiles over the rows of `select`, to which it adds the joins that it needs."""

    select: Select
    ready: dict[int, Value] = field(default_factory=dict)  # by id(node): what an earlier SELECT has computed
    loop_variables: dict[str, Value] = field(default_factory=dict)

    def value(self, node: s.Expression) -> Value:
        return self.select.whole(self.light(node))

    def light(self, node: s.Expression) -> Value:
        """The value of `node`; a vertex may come as its key alone."""
        return present(self.raw(node))

    def raw(self, node: s.Expression) -> Value:
        """The same, for a use that allows for the empty value."""
        value = self.ready.get(id(node)) or self._compile(node)
        if len(value.sql) > limits.SQL_CHARACTERS:
            raise over_limit(node.at, limits.SQL_CHARACTERS, "characters of SQL", "个字符的 SQL")
        if value.type.inside and value.type.size > limits.VALUE_SIZE:
            raise over_limit(node.at, limits.VALUE_SIZE, "fields in a value", "个字段（单个值）")
        return NOTHING if value.type == t.NULL else value

    def shown(self, node: s.Expression) -> Value:
        """The value of a column of the result."""
        if isinstance(node, s.Subscript) and id(node) not in self.ready:
            return self._subscript(node, shown=True)
        if isinstance(node, s.Provided) and id(node) not in self.ready:
            return self._provided(node, shown=True)
        return self.raw(node)

    def condition(self, node: s.Expression) -> str:
        """A WHERE, in which a pattern counts as true if it has a match."""
        match node:
            case s.Pattern():
                return f"EXISTS {self._matches(node)}"
            case s.Operation(_, "AND" | "OR" as operator, operands):
                return "(" + f" {operator} ".join(map(self.condition, operands)) + ")"
        return self._truth(node)

    def _truth(self, node: s.Expression) -> str:
        value = self.light(node)
        if value.type not in (t.BOOL, t.NULL):
            raise unsupported(node.at, tr(f"A condition of type {value.type}", f"以 {value.type} 作为条件"))
        return value.sql

    def _compile(self, node: s.Expression) -> Value:
        match node:
            case s.Operation():
                return self._operation(node)
            case s.Constant():
                return constant(node.value)
            case s.Variable():
                return self.loop_variables.get(node.name) or self.select.variables[node.name]
            case s.Attribute():
                return self._attribute(node)
            case s.Call():
                return self._call(node)
            case s.Aggregate():
                return self._aggregate(node)
            case s.Case():
                return self._case(node)
            case s.ListOf():
                return _list([self.value(item) for item in node.items])
            case s.MapOf():
                entries = {key: self.value(value) for key, value in reversed(node.entries)}  # the first one counts
                return elements.record("map", [entries[key] for key in sorted(entries)], tuple(sorted(entries)))
            case s.Subscript():
                return self._subscript(node, shown=False)
            case s.Slice():
                start = self.value(node.start) if node.start else constant(0)
                stop = self.value(node.stop) if node.stop else constant(2**31)
                return elements.sliced(node.at, self.value(node.owner), start, stop)
            case s.Loop():
                return self._loop(node)
            case s.Reduce():
                return self._reduce(node)
            case s.Provided():
                return self._provided(node, shown=False)
            case s.Trimmed():
                return elements.trimmed(self.select.catalog, self.value(node.vertex), node.tags)
        what = tr("A pattern outside WHERE and size()", "WHERE 与 size() 之外的模式")
        raise unsupported(node.at, what, "OPTIONAL MATCH")

    def _operation(self, node: s.Operation) -> Value:
        at, operator, operands = node
        if operator in operators.COMPARISONS:
            return operators.compare(at, operator, *map(self.raw, operands))
        if operator in operators.TEXT_TESTS:
            return operators.binary(at, operator, *map(self.raw, operands))
        match operator, operands:
            case "AND" | "OR", _:
                return Value("(" + f" {operator} ".join(map(self._truth, operands)) + ")", t.BOOL)
            case "!", [operand]:
                return Value(f"(NOT {self.condition(operand)})", t.BOOL)
            case _, [operand]:
                return operators.unary(at, operator, self.raw(operand))
            case _ if operator.startswith("NOT "):
                return Value(f"(NOT {self._operation(node._replace(operator=operator[4:])).sql})", t.BOOL)
            case "IN", [value, s.ListOf(_, options) as listed] if id(listed) not in self.ready:
                return operators.one_of(at, self.raw(value), [self.light(option) for option in options])
            case "=~", [subject, regex]:
                return self._regex(self.raw(subject), regex)
        return operators.binary(at, operator, *map(self.value, operands))

    def _regex(self, subject: Value, node: s.Expression) -> Value:
        written = node.value if isinstance(node, s.Constant) else None
        if (
            subject.type not in (t.STRING, t.NULL)
            or not isinstance(written, str)
            or (regex := over_hex(written)) is None
        ):
            raise unsupported(node.at, tr("This regular expression", "这个正则表达式"), "CONTAINS")
        return Value(matching(f"({subject.sql})::VARCHAR", written, regex), t.BOOL)

    def _attribute(self, node: s.Attribute) -> Value:
        inner = node.owner
        if isinstance(inner, s.Attribute) and id(inner) not in self.ready:
            if (owner := self.light(inner.owner)).type in (t.VERTEX, t.VERTEX_KEY):
                return self.select.tag_property(owner, inner.name, node.name)
            owner = elements.attribute(inner.at, self.select.catalog, owner, inner.name)
        else:
            owner = self.value(inner)
        return elements.attribute(node.at, self.select.catalog, owner, node.name)

    def _subscript(self, node: s.Subscript, *, shown: bool) -> Value:
        owner = self.value(node.owner)
        match node.key:
            case s.Constant(_, str(key)) if key and owner.type.kind in _KEYED:
                return elements.attribute(node.at, self.select.catalog, owner, key)
            case s.Constant(_, int(index)) if owner.type.kind == "row" and node.key.at.type == "INTEGER":
                if index < len(owner.type.inside):
                    return elements.record_field(owner, index)
        return elements.item(node.at, owner, self.value(node.key), shown=shown)

    def _provided(self, node: s.Provided, *, shown: bool) -> Value:
        return elements.provided(self.select, self.raw(node.value), self.light(node.owner), node.schema, shown=shown)

    def _call(self, node: s.Call) -> Value:
        name = node.name.lower()
        match name, node.arguments:
            case "id", [argument]:
                vertex = self.light(argument)
                if vertex.type not in (t.VERTEX, t.VERTEX_KEY, t.NULL):
                    raise unsupported(node.at, f"`id({vertex.type})`")
                return NOTHING if vertex.type == t.NULL else Value(self.select.vid(vertex), t.STRING)
            case "size", [s.Pattern() as pattern]:
                return Value(f"(SELECT count(*) FROM {self._matches(pattern)})", t.INT)
            case "exists", [argument]:
                return self._exists(argument)
        return functions.call(node.at, self.select.catalog, name, [self.value(part) for part in node.arguments])

    def _exists(self, node: s.Expression) -> Value:
        match node:
            case s.Attribute(_, s.Attribute(_, s.Variable() as owner, _), _) if self.light(owner).type == t.VERTEX_KEY:
                return Value(f"({self.value(node).sql} IS NOT NULL)", t.BOOL)
            case s.Attribute(_, owner, _) if (holder := self.value(owner)).type != t.VERTEX:
                return Value(f"CASE WHEN {holder.sql} IS NOT NULL THEN {self.value(node).sql} IS NOT NULL END", t.BOOL)
        raise unsupported(node.at, tr("This exists()", "这个 exists()"), "IS NOT NULL")

    def _aggregate(self, node: s.Aggregate) -> Value:
        if node.argument is None:
            return Value("count(*)", t.INT)
        name = node.name.lower()
        value = self.raw(node.argument) if name == "count" else self.select.whole(self.raw(node.argument))
        return aggregates.aggregate(node.at, name, value, self.select, distinct=node.distinct)

    def _case(self, node: s.Case) -> Value:
        if node.subject:
            subject = self.light(node.subject)
            tests = [_same(node, subject, self.light(when)) for when, _ in node.branches]
        else:
            tests = [self._truth(when) for when, _ in node.branches]
        results = [self.value(then) for _, then in node.branches]
        default = self.value(node.default) if node.default else NOTHING
        whens = " ".join(f"WHEN {test} THEN {result.sql}" for test, result in zip(tests, results, strict=True))
        kind = t.common_type(node.at, (result.type for result in [*results, default]))
        return Value(f"CASE {whens} ELSE {default.sql} END", kind)

    def _loop(self, node: s.Loop) -> Value:
        if (source := self._list_to_loop_over(node.source)).type == t.NULL:
            return NOTHING
        item = Value(self.select.name("v"), source.type.item)
        inside = replace(self, loop_variables=self.loop_variables | {node.variable: item})
        test = f"lambda {item.sql}: ({inside._truth(node.condition)})::BOOLEAN" if node.condition else ""
        if node.kind != "list":
            return Value(_QUANTIFIERS[node.kind].format(f"list_transform({source.sql}, {test})"), t.BOOL)
        kept = f"list_filter({source.sql}, {test})" if test else source.sql
        if not node.mapping:
            return Value(kept, source.type)
        mapped = inside.value(node.mapping)
        return Value(f"list_transform({kept}, lambda {item.sql}: {mapped.sql})", t.list_of(mapped.type))

    def _reduce(self, node: s.Reduce) -> Value:
        if (source := self._list_to_loop_over(node.source)).type == t.NULL:
            return NOTHING
        initial, total, item = self.value(node.initial), self.select.name("v"), self.select.name("v")
        names = {
            node.total: Value(f"{total}.total", initial.type),
            node.variable: Value(f"{item}.item", source.type.item),
        }
        step = replace(self, loop_variables=self.loop_variables | names).value(node.step)
        if step.type != initial.type:
            raise unsupported(node.at, f"`reduce({initial.type} … {step.type})`")
        # list_reduce wants the total and the items to be of one type, so each is given room for both.
        start = f"({initial.sql})::BIGINT" if initial.type == t.INT else initial.sql
        pairs = f"list_transform([NULL] || {source.sql}, lambda {item}: {{total: {start}, item: {item}}})"
        fold = f"lambda {total}, {item}: {{total: {step.sql}, item: {item}.item}}"
        return Value(f"(list_reduce({pairs}, {fold})).total", step.type)

    def _list_to_loop_over(self, node: s.Expression) -> Value:
        source = self.value(node)
        if source.type.kind not in ("list", "null"):
            raise unsupported(node.at, tr(f"A loop over a {source.type}", f"遍历 {source.type}"))
        return source

    def _matches(self, pattern: s.Pattern) -> str:
        """A subquery with a row for each match of `pattern`."""
        if self.loop_variables:
            raise unsupported(pattern.at, tr("A pattern inside a loop", "循环内的模式"), "UNWIND")
        inner = self.select.inner()
        return f"({' UNION ALL '.join(variant.sql([]) for variant in variants(inner, [pattern], self.value))})"


def _list(items: list[Value]) -> Value:
    kind = t.NULL
    for item in items:
        if (both := t.unify(kind, item.type)) is None:
            return elements.record("row", items)
        kind = both
    return Value(f"[{', '.join(item.sql for item in items)}]", t.list_of(kind))


def _same(node: s.Case, subject: Value, option: Value) -> str:
    """`CASE subject WHEN option`, where NULL does equal NULL."""
    equal = operators.compare(node.at, "==", subject, option)
    return f"coalesce({equal.sql}, {subject.sql} IS NULL AND {option.sql} IS NULL)"
