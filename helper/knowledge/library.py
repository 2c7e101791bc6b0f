"""The library of queries, and the parameters of any statement.

The library is the files of queries/, whose first comment describes them in English, then in Chinese. A parameter is
`$word`, or has a default, as in /*word*/"一心一意", so that a file runs as it stands, here or in Studio. Its value is
written into the text as a literal, which both stores read alike.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import inf

from etl.chinese.syllables import narrowed
from etl.files.paths import shipped
from graphstore import InputError, literal, tr
from graphstore.tokens import scan

_NAME_OF_DEFAULT = re.compile(r"/\*(\w+)\*/\Z")
_DEFAULT = re.compile(r'"(?:[^"\\]|\\.)*"|\d+(?![\w.])|\[[^\]]*\]')
_EMPTY_LIST = "tail([NULL])"  # the server cannot parse []


@dataclass(frozen=True)
class NamedQuery:
    name: str
    english: str
    chinese: str
    text: str

    @property
    def description(self) -> str:
        return tr(self.english, self.chinese)

    @property
    def defaults(self) -> dict[str, object]:
        return {name: json.loads(self.text[start:end]) for name, start, end in _places(self.text)}

    @property
    def parameters(self) -> dict[str, str]:
        """Each with its default, as one would type it."""
        return {name: _as_typed(default) for name, default in self.defaults.items()}

    @property
    def usage(self) -> str:
        return " ".join(f"--set {name}={default}" for name, default in self.parameters.items())


@cache
def queries() -> dict[str, NamedQuery]:
    """Every query by its name, in alphabetical order."""
    found = {}
    for file in sorted(shipped("queries").glob("*.ngql"), key=lambda file: file.stem):
        text = file.read_text(encoding="utf-8")
        english, chinese = text.removeprefix("/*").partition("*/")[0].strip().splitlines()
        found[file.stem] = NamedQuery(file.stem, english, chinese.strip(), text)
    return found


def statement(source: str, params: Mapping[str, object] | None = None) -> str:
    """The text of a library query, or `source` itself, with these values for its parameters."""
    if not (query := queries().get(source)):
        return source if params is None else _bound(source, params)
    defaults, params = query.defaults, params or {}
    if unknown := sorted(params.keys() - defaults.keys()):
        names = ", ".join(defaults) or tr("none", "无")
        raise InputError(
            f"{source} has no parameter {unknown[0]!r}. It takes {names}.",
            f"{source} 没有参数 {unknown[0]!r}。可用的参数：{names}。",
            terminal=tr(f"Type {query.usage}.", f"请写成 {query.usage}。") * bool(defaults),
        )
    return _bound(query.text, {name: _like(defaults[name], name, value) for name, value in params.items()})


def query_text(name: str, settings: Iterable[str] = ()) -> str:
    """A query's statement, given settings such as `word=惊世骇俗`."""
    pairs = [setting.replace("＝", "=", 1).partition("=") for setting in settings]
    if bare := [parameter for parameter, equals, _ in pairs if not equals]:
        raise InputError(f"{bare[0]!r} sets nothing. Type NAME=VALUE.", f"{bare[0]!r} 不完整，请写成 参数=值。")
    return statement(name, {parameter.strip(): value.strip() for parameter, _, value in pairs})


def _places(text: str) -> Iterator[tuple[str, int, int]]:
    """Each name with the span of its `$name` or default. Going by tokens leaves strings and comments alone."""
    end = 0
    for token in scan(text):
        start = token.start_pos or 0
        if token.type == "VARIABLE":
            yield token[1:], start, start + len(token)
        elif (named := _NAME_OF_DEFAULT.search(text, end, start)) and (default := _DEFAULT.match(text, start)):
            yield named[1], *default.span()
        end = start + len(token)


def _bound(text: str, params: Mapping[str, object]) -> str:
    assigned = {name[1:] for name, sign in pairwise(scan(text)) if name.type == "VARIABLE" and sign.type == "="}
    pieces, done = [], 0
    for name, start, end in _places(text):
        is_variable = text[start] == "$"
        if is_variable and (name in params) == (name in assigned):
            clash = tr(
                f"The statement assigns ${name}, so name the parameter otherwise.",
                f"语句给 ${name} 赋了值，请给参数换个名字。",
            )
            raise InputError(clash if name in params else tr(f"${name} has no value.", f"${name} 没有值。"))
        if name in params and start >= done:
            gap = " " * is_variable  # or 5-$n could become 5--3, which has an edge in it
            pieces += [text[done:start], gap, _literal(name, params[name]), gap]
            done = end
    return "".join([*pieces, text[done:]])


def _literal(name: str, value: object) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value  # from NumPy or pandas
    if isinstance(value, list | tuple | set | frozenset):
        return f"[{', '.join(_literal(name, item) for item in value)}]" if value else _EMPTY_LIST
    if value is None or isinstance(value, str):
        return literal(value)
    if isinstance(value, int | float) and abs(value) < inf:
        return json.dumps(value)
    raise InputError(
        f"{name} cannot be {value!r:.60}. Give text, a number, a truth value, None or a list of them.",
        f"{name} 不能是 {value!r:.60}。请给出文本、数字、布尔值、None 或它们的列表。",
    )


def _as_typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _like(default: object, name: str, typed: object) -> object:
    """Text, as a value of the default's type."""
    if isinstance(default, str) or not isinstance(typed, str):
        return typed
    if isinstance(default, list) and (items := re.findall(r"[^\s,、]+", narrowed(typed))):
        return [_like(default[0], name, item) for item in items]
    if isinstance(default, int) and re.fullmatch("[0-9]{1,9}", narrowed(typed)):
        return int(typed)
    sample = _as_typed(default)
    raise InputError(
        f"{typed!r} is no value for {name}. Type one like {sample}.",
        f"{name} 不能是 {typed!r}，请写成像 {sample} 这样。",
    )
