"""Runs the LALR tables that Lark makes of the grammar.

Lark takes seconds to make them, and longer to load its own cache than a query takes. So they are kept as plain JSON.
"""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict

from lark import Lark, Token, Tree
from lark.grammar import Rule, Terminal
from platformdirs import user_cache_path

_FORMAT = 1
END = "$END"

# A rule: what it makes, of how many symbols; the builder's name; whether a lone child stands for the whole; and the
# children: the place of a symbol, its complement (~place) if it is a list to spread, or None for a part left out.
Reduction = tuple[str, int, str, bool, list[int | None]]


class ParseTables(TypedDict):
    terminals: dict[str, str]  # the tables' name for each type of token
    states: list[dict[str, int]]  # for each symbol: the next state, or the complement of a rule's number
    rules: list[Reduction]
    start: int
    end: int


class Parser:
    """Takes one token at a time. Each rule is built by the method of `builder` that is named for it, or is a Tree."""

    def __init__(self, tables: ParseTables, builder: object) -> None:
        self._tables, self._builder = tables, builder
        self._states = [tables["start"]]
        self.values: list[Any] = []

    @property
    def choices(self) -> Container[str]:
        """The terminals that may come next."""
        return self._tables["states"][self._states[-1]]

    def feed(self, terminal: str, token: Token) -> bool:
        """Whether the grammar allows the token here. After END, `values` holds just the result."""
        table, rules, states, values = self._tables["states"], self._tables["rules"], self._states, self.values
        while (action := table[states[-1]].get(terminal)) is not None:
            if action >= 0:
                states.append(action)
                values.append(token)
                return True
            made, size, name, may_stand_in, places = rules[~action]
            first = len(values) - size
            children: list[Any] = []
            for place in places:
                if place is None or place >= 0:
                    children.append(place if place is None else values[first + place])
                else:
                    children += values[first + ~place]
            values[first:] = [children[0] if may_stand_in and len(children) == 1 else self._built(name, children)]
            states[first + 1 :] = [table[states[first]][made]]
            if terminal == END and states[-1] == self._tables["end"]:
                return True
        return False

    def _built(self, name: str, children: list[Any]) -> Any:
        if name.startswith("_"):
            return children
        build: Callable[..., Any] | None = getattr(self._builder, name, None)
        return build(*children) if build else Tree(name, children)


def tables_of(grammar: str) -> ParseTables:
    """From the user's cache folder, if they are there or can be put there."""
    key = hashlib.sha256(grammar.encode()).hexdigest()[:16]
    file = user_cache_path("handle-helper") / f"ngql-{_FORMAT}-{key}.json"
    with suppress(OSError, ValueError):
        kept: ParseTables = json.loads(file.read_bytes())
        return kept
    tables = _made(grammar)
    with suppress(OSError):
        _keep(tables, file)
    return tables


def _keep(tables: ParseTables, file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    draft.write_text(json.dumps(tables, separators=(",", ":")), encoding="ascii")
    draft.replace(file)


def _made(grammar: str) -> ParseTables:
    lark = Lark(grammar, parser="lalr", lexer="basic")
    table = lark.parse_interactive().parser_state.parse_conf.parse_table
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    states = [
        {str(symbol): ~numbers[to] if isinstance(to, Rule) else to for symbol, (_, to) in table.states[state].items()}
        for state in range(len(table.states))
    ]
    texts = {terminal.pattern.value: terminal.name for terminal in lark.terminals}
    terminals = {("_" + text.replace(" ", "_") if text[0].isalpha() else text): name for text, name in texts.items()}
    rules = list(map(_reduction, lark.rules))
    start, end = table.start_states["start"], table.end_states["start"]
    return ParseTables(terminals=terminals, states=states, rules=rules, start=start, end=end)


def _reduction(rule: Rule) -> Reduction:
    places: list[int | None] = []
    symbols = enumerate(rule.expansion)
    for left_out in rule.options.empty_indices or [False] * len(rule.expansion):
        if left_out:
            places.append(None)
            continue
        place, symbol = next(symbols)
        if not isinstance(symbol, Terminal):
            places.append(~place if symbol.name.startswith("_") else place)
        elif rule.options.keep_all_tokens or not symbol.filter_out:
            places.append(place)
    name = rule.alias or rule.options.template_source or rule.origin.name
    return str(rule.origin.name), len(rule.expansion), str(name), rule.options.expand1 and not rule.alias, places
