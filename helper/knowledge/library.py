"""The library of queries: the files of queries/, whose first comment describes them in English, then in Chinese.

A literal with a comment right before it, as in /*word*/"一心一意", is a parameter and its default. So each file runs
as it stands, here or in Studio.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from etl.chinese.syllables import narrowed
from etl.errors import InputError
from etl.files.paths import shipped
from graphstore import literal
from graphstore.language import tr

_PARAMETER = re.compile(r'/\*(\w+)\*/("[^"]*"|\d+|\[[^\]]*\])')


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
    def parameters(self) -> dict[str, str]:
        """Each with its default, as one would type it."""
        return {name: _as_typed(json.loads(default)) for name, default in _PARAMETER.findall(self.text)}

    @property
    def usage(self) -> str:
        return " ".join(f"--set {name}={default}" for name, default in self.parameters.items())

    def filled(self, values: Mapping[str, str]) -> str:
        """The statement with these values in place of the defaults."""
        if unknown := next((name for name in values if name not in self.parameters), None):
            others = tr(f"It takes {self.usage}.", f"可用的是 {self.usage}。") if self.usage else ""
            problem = tr(f"{self.name} has no parameter {unknown!r}. ", f"{self.name} 没有参数 {unknown!r}。")
            raise InputError(problem + (others or tr("Leave out --set.", "请去掉 --set。")))

        def fill(found: re.Match[str]) -> str:
            name, default = found[1], json.loads(found[2])
            return f"/*{name}*/{literal(_like(default, name, values[name]))}" if name in values else found[0]

        return _PARAMETER.sub(fill, self.text)


@cache
def queries() -> dict[str, NamedQuery]:
    """Every query by its name, in alphabetical order."""
    found = {}
    for file in sorted(shipped("queries").glob("*.ngql"), key=lambda file: file.stem):
        text = file.read_text(encoding="utf-8")
        english, chinese = text.removeprefix("/*").partition("*/")[0].strip().splitlines()
        found[file.stem] = NamedQuery(file.stem, english, chinese.strip(), text)
    return found


def query_text(name: str, settings: Iterable[str] = ()) -> str:
    """A query's statement, given settings such as `word=惊世骇俗`."""
    values = {}
    for setting in settings:
        parameter, equals, value = setting.replace("＝", "=", 1).partition("=")
        if not (parameter and equals):
            sample = queries()[name].usage or "--set NAME=VALUE"
            raise InputError(
                tr(f"{setting!r} sets nothing. Type {sample}.", f"{setting!r} 的写法不对，请写成 {sample}。")
            )
        values[parameter.strip()] = value.strip()
    return queries()[name].filled(values)


def _as_typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _like(default: object, name: str, typed: str) -> object:
    """What was typed, as a value of the default's type."""
    if isinstance(default, str):
        return typed
    if isinstance(default, list) and (items := re.findall(r"[^\s,、]+", narrowed(typed))):
        return [_like(default[0], name, item) for item in items]
    if isinstance(default, int) and re.fullmatch("[0-9]{1,9}", narrowed(typed)):
        return int(typed)
    sample = _as_typed(default)
    raise InputError(
        tr(
            f"{typed!r} is no value for {name}. Type one like {sample}.",
            f"{name} 不能是 {typed!r}，请写成像 {sample} 这样。",
        )
    )
