"""The error for what a user can put right."""

from typing import TypeVar

from graphstore.errors import CurableError

T = TypeVar("T")


class InputError(CurableError, ValueError):
    """Bad input. The message names the cause and what to type instead."""


def one_of(name: str, choices: dict[str, T], what: str) -> T:
    """The choice of that name, or an error that lists them all."""
    if name not in choices:
        names = ", ".join(choices)
        raise InputError(f"{what} {name!r} is unknown. Use one of: {names}.", f"没有 {what} {name!r}，可选：{names}。")
    return choices[name]
