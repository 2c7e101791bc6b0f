"""The library of queries: the files of queries/, whose first comment describes them in English, then in Chinese.

A literal with a comment right before it, as in /*word*/"一心一意", is a parameter and its default. So each file runs
as it stands, here or in Studio.
"""

import json
import re
from collections.abc import Iterable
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
    query, values = queries()[name], {}
    for setting in settings:
        parameter, equals, value = map(str.strip, setting.replace("＝", "=", 1).partition("="))
        if not (parameter and equals):
            sample = query.usage or "--set NAME=VALUE"
            raise InputError(
                tr(f"{setting!r} sets nothing. Type {sample}.", f"{setting!r} 的写法不对，请写成 {sample}。")
            )
        if parameter not in query.parameters:
            others = tr(f"It takes {query.usage}.", f"可用的是 {query.usage}。") if query.usage else ""
            problem = tr(f"{name} has no parameter {parameter!r}. ", f"{name} 没有参数 {parameter!r}。")
            raise InputError(problem + (others or tr("Leave out --set.", "请去掉 --set。")))
        values[parameter] = value

    def fill(found: re.Match[str]) -> str:
        key, default = found[1], json.loads(found[2])
        return f"/*{key}*/{literal(_like(default, key, values[key]))}" if key in values else found[0]

    return _PARAMETER.sub(fill, query.text)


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
