"""What the commands of `etl` and `helper` share: options, help, consoles and the progress bar."""

import inspect
import json
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from functools import partial, wraps
from itertools import zip_longest
from typing import Any, Literal

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from graphstore import InputError, Progress, tr

Format = Literal["table", "json", "csv"]
Command = Callable[..., object]
Reply = Generator[object, None, None]
"""A command that yields its result has --json, which prints that and ends it. Otherwise it goes on, for people."""

# Markup is off so that users' text stays text; style with rich.text.Text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


def option(usage: str, english: str, chinese: str, default: object = None, **settings: Any) -> Any:
    """`usage` is as the help shows it: "--seed N", or "--all" for a flag."""
    *names, metavar = usage.split()
    if not names:
        return typer.Option(False, usage, help=tr(english, chinese), **settings)
    return typer.Option(default, *names, metavar=metavar, help=tr(english, chinese), **settings)


def argument(metavar: str, english: str, chinese: str, default: object = ...) -> Any:
    return typer.Argument(default, metavar=metavar, help=tr(english, chinese))


NEBULA = option(
    "--nebula HOST:PORT",
    "Use this NebulaGraph server, or several with commas between (HANDLE_NEBULA).",
    "使用这台 NebulaGraph 服务器；多台用逗号分隔（HANDLE_NEBULA）。",
)
SPACE = option(
    "--space NAME", "Use another graph space (HANDLE_NEBULA_SPACE).", "使用另一个图空间（HANDLE_NEBULA_SPACE）。"
)
JSON = option("--json", "Print JSON.", "输出 JSON。")


def described(english: str, chinese: str, example: str) -> Callable[[Command], Command]:
    """Give a command its help: one line, and an example that runs."""

    def describe(command: Command) -> Command:
        command.__doc__ = f"{tr(english, chinese)}\n\n{tr('Example: ', '示例：')}{example}"
        return _with_json(command) if inspect.isgeneratorfunction(command) else command

    return describe


def _with_json(command: Callable[..., Reply]) -> Command:
    @wraps(command)
    def run(*opened: object, as_json: bool, **given: Any) -> None:
        form = chosen_format(as_json, given.get("as_csv", False))
        with closing(command(*opened, **given)) as reply:
            for result in reply:
                if form == "json":
                    print_json(result)
                    break

    flag = inspect.Parameter("as_json", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=JSON, annotation=bool)
    run.__signature__ = inspect.Signature([*inspect.signature(command).parameters.values(), flag])  # type: ignore[attr-defined]
    return run


def chosen_format(as_json: bool, as_csv: bool) -> Format:
    if as_json and as_csv:
        raise InputError("Choose one of --json and --csv.", "--json 和 --csv 只能选一个。")
    return "json" if as_json else "csv" if as_csv else "table"


def new_app(english: str, chinese: str) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(help=tr(english, chinese))
    def options(
        # Only here to be listed: `launch` takes it first, since the help depends on it.
        lang: str | None = option("--lang en|zh", "The language, if not the locale's.", "语言；默认跟随系统。"),
        version: bool = option("--version", "Print the version.", "显示版本。", callback=_print_version),
    ) -> None: ...

    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"handle-helper {version('handle-helper')}")
        raise typer.Exit


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, default=asdict))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str | Text]], align: str) -> None:
    """`align` has < or > for each column."""
    frame = box.SIMPLE_HEAD if headings else None
    table = Table(box=frame, show_header=bool(headings), show_edge=False, pad_edge=False)
    for heading, side in zip_longest(headings, align, fillvalue=""):
        table.add_column(heading, justify="left" if side == "<" else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    out.print(table)


def say(english: str, chinese: str, **how: Any) -> None:
    out.print(tr(english, chinese), **how)


def aside(english: str, chinese: str, **how: Any) -> None:
    """For the person, and not for what the output is piped to."""
    err.print(tr(english, chinese), **how)


def notice(*messages: str) -> None:
    for message in messages:
        err.print(message, style="yellow")


def warn(english: str, chinese: str) -> None:
    notice(tr(english, chinese))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, which goes away when its step is done, and a line for each step elsewhere."""
    current, shown = "", ExitStack()
    update: Callable[..., None] | None = None

    def report(step: str, done: int, total: int) -> None:
        nonlocal current, update
        finished = 0 < total <= done
        if step != current or finished:
            shown.close()
            update = None
        if err.is_terminal and not finished:
            update = update or _start_bar(step, shown)
            update(completed=done, total=total or None)
        elif step != current and not finished:
            err.print(f"{step}…")
        current = step

    with shown:
        yield report


def _start_bar(step: str, shown: ExitStack) -> Callable[..., None]:
    from rich import progress

    label = progress.TextColumn("{task.description}", markup=False)
    columns = (label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
    bars = shown.enter_context(progress.Progress(*columns, console=err, transient=True, redirect_stdout=False))
    return partial(bars.update, bars.add_task(step, total=None))
