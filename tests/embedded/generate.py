"""Random statements about the graph of idioms.tsv: well-typed ones, and mutants."""

import random

from graphstore.tokens import scan

IDS = {
    "idiom": ["惊世骇俗", "一心一意", "风调雨顺", "爱憎分明", "俗不可耐"],
    "character": ["惊", "一", "风", "心", "俗"],
    "character_pinyin": ["yi1", "ai4", "feng1", "su2", "da0"],
    "pinyin_part": ["ai", "eng", "j", "v", "u"],
}
EDGES = [
    ("idiom", "with_character", "character"),
    ("idiom", "with_pinyin", "character_pinyin"),
    ("character_pinyin", "with_pinyin_part", "pinyin_part"),
]
PROPERTIES = {
    "idiom": ("frequency", "int"),
    "character_pinyin": ("tone", "int"),
    "pinyin_part": ("part_type", "text"),
    "with_character": ("position", "int"),
    "with_pinyin": ("position", "int"),
    "with_pinyin_part": ("part_type", "text"),
}


def statement(seed):
    return Writer(random.Random(seed)).statement()


class Writer:
    def __init__(self, rng):
        self.rng, self.scope, self.names = rng, {}, 0  # scope: a tag, an edge type, int, text, ints or path, by name

    def pick(self, *options):
        chosen = self.rng.choice(options)
        return chosen() if callable(chosen) else chosen

    def chance(self, share):
        return self.rng.random() < share

    def declare(self, kind):
        self.names += 1
        self.scope[name := f"{kind[0]}{self.names}"] = kind
        return name

    def having(self, *kinds):
        return [name for name, kind in self.scope.items() if kind in kinds]

    def statement(self):
        clauses = [self.unwind()] if self.chance(0.1) else []
        clauses.append(self.match())
        for _ in range(self.pick(0, 0, 1, 1, 2)):
            follows = [self.match, self.match, self.optional_match] if self.having(*IDS) else []
            clauses.append(self.pick(lambda: self.project("WITH"), self.unwind, *follows))
        return " ".join([*clauses, self.project("RETURN")])

    def unwind(self):
        return f"UNWIND {self.ints()} AS {self.declare('int')}"

    def match(self):
        joined = bool(self.having(*IDS))
        text = self.pattern(self.pick(1, 1, 2) if joined else self.pick(0, 1, 1, 2))
        if self.chance(0.15):
            text += f", {self.pattern(1)}"
        tests = [self.seek()] if self.chance(0.15 if joined else 0.6) else []
        tests += [self.test(2, patterns=True) for _ in range(self.pick(0, 1, 1, 2))]
        return f"MATCH {text}" + (f" WHERE {' AND '.join(tests)}" if tests else "")

    def optional_match(self):
        return f"OPTIONAL MATCH {self.pattern(1)}"

    def pattern(self, hops, named=True):
        if vertices := self.having(*IDS):
            tag = self.scope[name := self.pick(*vertices)]
            parts = [f"({name})"]
        else:
            tag = self.pick(*IDS)
            parts = [f"({self.declare(tag)}{self.label(tag, 0.9)})"]
        for _ in range(hops):
            source, kind, target = self.pick(*(edge for edge in EDGES if tag in edge))
            name = self.declare(kind) if named and self.chance(0.6) else ""
            inside = name + (f":{kind}{self.properties(kind)}" if self.chance(0.9) else "")
            arrows = ("-", "-") if self.chance(0.1) else ("-", "->") if tag == source else ("<-", "-")
            tag = target if tag == source else source
            node = self.declare(tag) if named and self.chance(0.8) else ""
            parts += [f"[{inside}]".join(arrows), f"({node}{self.label(tag, 0.7)})"]
        if self.chance(0.3):
            parts = [_turned(part) for part in reversed(parts)]
        return (f"{self.declare('path')} = " if named and self.chance(0.1) else "") + "".join(parts)

    def label(self, tag, share):
        return f":{tag}{self.properties(tag) if tag != 'idiom' else ''}" if self.chance(share) else ""

    def properties(self, owner):
        if owner not in PROPERTIES or self.chance(0.75):
            return ""
        name, kind = PROPERTIES[owner]
        return f"{{{name}: {self.pick(0, 1, 2, 3) if kind == 'int' else self.pick(*map(repr, ['initial', 'final']))}}}"

    def seek(self):
        if not (vertices := self.having(*IDS)):
            return "true"
        ids = IDS[self.scope[name := self.pick(*vertices)]]
        return f"id({name}) " + self.pick(f"== {self.pick(*ids)!r}", f"IN {self.rng.sample(ids, 3)}")

    def leaves(self, wanted):
        found = self.having(wanted)
        for name, owner in self.scope.items():
            key, kind = PROPERTIES.get(owner, ("", ""))
            if kind == wanted:
                usual = f"{name}.{owner}.{key}" if owner in IDS else f"{name}.{key}"
                found += [usual] * 5 + [f"properties({name}).{key}"]
            if owner in IDS and wanted == "text":
                found += [f"id({name})"] * 4
            if owner.startswith("with"):
                found += [f"rank({name})"] if wanted == "int" else [f"{self.pick('type', 'src', 'dst')}({name})"]
            if owner == "path":
                found += [f"length({name})"] if wanted == "int" else [f"id(nodes({name})[0])"]
        return found

    def int(self, depth=1):
        leaf = self.pick(*self.leaves("int") or [lambda: f"size({self.text(0)})"])
        if not depth or self.chance(0.7):
            return leaf
        return self.pick(
            lambda: f"({leaf} {self.pick(*'+-*/%')} {self.pick(1, 2, 3)})",
            lambda: f"({self.pick(3, self.int(0))} {self.pick(*'+-*')} {leaf})",
            lambda: f"CASE WHEN {self.test(0)} THEN {leaf} ELSE 0 END",
            lambda: f"size({self.pick(self.ints, self.text)})",
            f"coalesce({leaf}, -1)",
        )

    def text(self, depth=1):
        leaf = self.pick(*self.leaves("text") or ["'ai'"])
        if not depth or self.chance(0.8):
            return leaf
        return self.pick(f"toUpper({leaf})", f"left({leaf}, 3)", f"({leaf} + 'x')", lambda: f"toString({self.int(0)})")

    def ints(self):
        return self.pick(
            "[1, 2, 2]",
            "range(0, 2)",
            *self.having("ints") * 4,
            lambda: f"[{self.int(0)}, 3]",
            lambda: f"[n IN range(0, 3) WHERE n != {self.int(0)} | n * 2]",
        )

    def test(self, depth, patterns=False):
        if depth and self.chance(0.35):
            first, second = self.test(depth - 1, patterns), self.test(depth - 1, patterns)
            return self.pick(*[f"({first} OR {second})"] * 3, f"({first} AND {second})", f"NOT ({first})")
        if patterns and self.having(*IDS) and self.chance(0.12):
            pattern = self.pattern(self.pick(1, 1, 2), named=False)
            return self.pick(pattern, f"NOT {pattern}", f"size({pattern}) > 1")
        compare = self.pick("==", "==", "!=", "<", "<=", ">", ">=")
        vertices = self.having(*IDS) or ["NULL"]
        return self.pick(
            *[lambda: f"{self.int()} {compare} {self.pick(0, 1, 2, 3, 4)}"] * 4,
            lambda: f"{self.int()} {compare} {self.int()}",
            lambda: f"{self.int()} {self.pick('IN', 'NOT IN')} {self.pick('[1, 3]', '[2]', self.ints)}",
            lambda: f"{self.text()} {self.pick(compare, 'CONTAINS', 'STARTS WITH', 'ENDS WITH')} {self.word()}",
            lambda: f"{self.pick(self.int, self.text, *vertices)} IS {self.pick('', 'NOT ')}NULL",
            lambda: f"{self.pick('all', 'any', 'none', 'single')}(k IN {self.ints()} WHERE k {compare} 2)",
            lambda: f"{self.pick(*vertices)} {self.pick('==', '!=')} {self.pick(*vertices)}",
            self.seek,
        )

    def word(self):
        return repr(self.pick("final", "i", "一", "ai", "1", "with_pinyin"))

    def project(self, keyword):
        if self.chance(0.05):
            return f"{keyword} *"
        items = self.rng.sample(list(self.scope.items()), min(3, len(self.scope)))
        items = [item for item in items if self.chance(0.7 if keyword == "WITH" else 0.5)]
        items += [self.pick((self.int(), "int"), (self.text(), "text")) for _ in range(self.pick(0, 1, 1, 2))]
        if not items or self.chance(0.45):
            counted = self.pick(*self.scope)
            aggregates = [f"{name}({self.int()})" for name in ("sum", "min", "max")]
            aggregates += ["count(*)", f"count({counted})", f"count(DISTINCT {counted})", f"size(collect({counted}))"]
            items.append((self.pick(*aggregates), "int"))
        before, self.scope = self.scope, {}
        columns = []
        for text, kind in items:
            if text in before and text not in self.scope and self.chance(0.85):
                self.scope[text] = kind
                columns.append(text)
            else:
                columns.append(f"{text} AS {self.declare(kind)}")
        text = f"{keyword} {'DISTINCT ' * self.chance(0.2)}{', '.join(columns)}"
        if self.chance(0.3) and len(self.having("int", "text", *IDS)) == len(items):  # a total order
            text += " ORDER BY " + ", ".join(name + self.pick("", " DESC") for name in self.scope)
            text += self.pick("", " LIMIT 5", " SKIP 1 LIMIT 3")
        return text + (f" WHERE {self.test(1, patterns=True)}" if keyword == "WITH" and self.chance(0.5) else "")


def _turned(part):
    """A node or an edge of a pattern, read from the right."""
    if part.startswith("<-"):
        return part[1:] + ">"
    return "<" + part[:-1] if part.endswith("->") else part


def mutant(statements, seed):
    """One of `statements` with a token dropped, doubled, swapped, or replaced by one from another."""
    rng = random.Random(seed)
    tokens, other = ([str(token) for token in scan(rng.choice(statements))] or ["x"] for _ in range(2))
    place = rng.randrange(len(tokens))
    tokens[place : place + 1] = rng.choice(
        [[], [tokens[place]] * 2, [rng.choice(tokens)], [rng.choice(other)], [rng.choice(other), tokens[place]]]
    )
    return " ".join(tokens)
