"""Starts a command line: picks its language, and turns every foreseen failure into a message and an exit code."""

import atexit
import copy
import gc
import io
import sys
from importlib import import_module
from typing import cast

from typer import Typer

from etl.errors import InputError
from etl.terminal.cures import with_cure
from graphstore import QueryError, StoreError, Unsupported
from graphstore.errors import SEMANTIC_ERROR, SYNTAX_ERROR, LimitExceeded, SlowServer
from graphstore.language import Language, speaking, tr

BAD_INPUT, FAILURE = 2, 1
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def launch(program: str, module: str) -> None:
    """The `app` of that module is imported last, because its help is in the chosen language."""
    # A command's time goes to imports, whose objects are no garbage: searching them for it would add a fifth.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would give a pipe its old code page, such as GBK
            stream.reconfigure(encoding="utf-8", errors="replace")
    chosen, arguments = _take_language(sys.argv[1:])
    with speaking(chosen):
        try:
            _narrowed(import_module(module).app, arguments)(arguments, prog_name=program)
        except (InputError, StoreError, OSError) as error:
            print(with_cure(error), file=sys.stderr)
            sys.exit(exit_code(error))


def exit_code(error: Exception) -> int:
    if isinstance(error, SlowServer):
        return FAILURE
    refused = isinstance(error, QueryError) and error.code in (SYNTAX_ERROR, SEMANTIC_ERROR)
    return BAD_INPUT if refused or isinstance(error, InputError | Unsupported | LimitExceeded) else FAILURE


def _narrowed(app: Typer, arguments: list[str]) -> Typer:
    """With only the command that the arguments name, if they name one: Typer builds every command that it has."""
    name, narrowed = next(iter(arguments), ""), copy.copy(app)
    commands = {each.name or getattr(each.callback, "__name__", ""): each for each in app.registered_commands}
    narrowed.registered_commands = [commands[name]] if name in commands else []
    narrowed.registered_groups = [group for group in app.registered_groups if group.name == name]
    return narrowed if narrowed.registered_commands or narrowed.registered_groups else app


def _take_language(arguments: list[str]) -> tuple[Language | None, list[str]]:
    """`--lang` may stand anywhere."""
    chosen, others = None, []
    remaining = iter(arguments)
    for argument in remaining:
        name, equals, value = argument.partition("=")
        if name == "--lang":
            chosen = (value if equals else next(remaining, "")).lower()[:2]
        else:
            others.append(argument)
    if chosen not in (None, "en", "zh"):
        print(
            tr("--lang takes en or zh, as in --lang zh.", "--lang 只能是 en 或 zh，例如 --lang zh。"), file=sys.stderr
        )
        sys.exit(BAD_INPUT)
    return cast("Language | None", chosen), others
