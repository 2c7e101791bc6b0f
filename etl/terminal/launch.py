"""Starts a command line: picks its language, and turns every foreseen failure into a message and an exit code."""

import atexit
import gc
import io
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from importlib import import_module

from etl.terminal.cures import with_cure
from graphstore import InputError, LimitExceeded, QueryError, StoreError, Unsupported
from graphstore.errors import SEMANTIC_ERROR, SYNTAX_ERROR, SlowServer
from graphstore.language import LANGUAGES, Language, speaking

BAD_INPUT, FAILURE = 2, 1
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def launch(program: str, module: str) -> None:
    """The `app` of that module is imported last, because its help is in the chosen language."""
    # A command's time goes to imports, whose objects are no garbage: searching them for it would add a fifth.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would give a pipe its old code page, such as GBK
            stream.reconfigure(encoding="utf-8", errors="replace")
    with ExitStack() as held:
        try:
            chosen, arguments = _take_language(sys.argv[1:])
            held.enter_context(speaking(chosen))
            import_module(module).app(arguments, prog_name=program)
        except (InputError, StoreError, OSError) as error:
            print(with_cure(error), file=sys.stderr)
            sys.exit(exit_code(error))


def exit_code(error: Exception) -> int:
    if isinstance(error, SlowServer):
        return FAILURE
    refused = isinstance(error, QueryError) and error.code in (SYNTAX_ERROR, SEMANTIC_ERROR)
    return BAD_INPUT if refused or isinstance(error, InputError | Unsupported | LimitExceeded) else FAILURE


def _take_language(arguments: list[str]) -> tuple[Language | None, list[str]]:
    """`--lang` may stand anywhere."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?", const="", type=lambda name: name.lower()[:2])
    given, others = parser.parse_known_args(arguments)
    if given.lang not in (None, *LANGUAGES):
        raise InputError("--lang takes en or zh, as in --lang zh.", "--lang 只能是 en 或 zh，例如 --lang zh。")
    return given.lang, others
