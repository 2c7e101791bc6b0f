"""One command serves every game. A set of them says how its helper is opened, and which options it has no use for."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import typer

from helper.cli.options import ready
from helper.handle import Helper

# A group of marks may begin with a dash, and must not be taken for an option.
_TAKES_TURNS = {"ignore_unknown_options": True}


@dataclass(frozen=True)
class CommandSet:
    app: typer.Typer
    open: Callable[..., Helper]  # its parameters are options of every command
    phrases: dict[str, str]  # for the gaps in a command's help
    lacks: Collection[str] = ()

    def offer(self, command: Callable[..., object], *, without: Collection[str] = (), **fixed: object) -> None:
        """Adds a command whose first parameter is the helper. `fixed` settles parameters that are not offered."""
        _, *own = inspect.signature(command).parameters.values()
        opening = inspect.signature(self.open).parameters
        left_out = {*self.lacks, *without, *fixed}
        parameters = [*own, *opening.values()]
        offered = [parameter for parameter in parameters if parameter.name not in left_out]
        defaults = {parameter.name: parameter.default.default for parameter in parameters}

        def run(**given: Any) -> None:
            given = defaults | fixed | given
            with ready(self.open(**{name: given.pop(name) for name in opening})) as helper:
                command(helper, **given)

        run.__signature__ = inspect.Signature(offered)  # type: ignore[attr-defined]
        run.__doc__ = (command.__doc__ or "").format(**self.phrases)
        settings = _TAKES_TURNS if {"turns", "guesses"} & defaults.keys() else None
        self.app.command(command.__name__, context_settings=settings)(run)
