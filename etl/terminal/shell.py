"""What the commands of `etl` and `helper` share: options, help, consoles and the progress bar."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console

from graphstore import Progress
from graphstore.language import tr

Command = TypeVar("Command", bound=Callable[..., None])

# Markup is off so that users' text stays text; style with rich.text.Text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


def option(name: str, metavar: str | None, english: str, chinese: str, **settings: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=tr(english, chinese), **settings)


def argument(metavar: str, english: str, chinese: str) -> Any:
    return typer.Argument(metavar=metavar, help=tr(english, chinese))


NebulaOption = Annotated[
    str | None,
    option(
        "--nebula",
        "HOST:PORT",
        "Use this NebulaGraph server, or several with commas between (HANDLE_NEBULA).",
        "使用这台 NebulaGraph 服务器；多台用逗号分隔（HANDLE_NEBULA）。",
    ),
]
SpaceOption = Annotated[
    str | None,
    option(
        "--space", "NAME", "Use another graph space (HANDLE_NEBULA_SPACE).", "使用另一个图空间（HANDLE_NEBULA_SPACE）。"
    ),
]
JsonOption = Annotated[bool, option("--json", None, "Print JSON.", "输出 JSON。")]


def described(english: str, chinese: str, example: str) -> Callable[[Command], Command]:
    """Give a command its help: one line, and an example that runs."""

    def describe(command: Command) -> Command:
        command.__doc__ = f"{tr(english, chinese)}\n\n{tr('Example: ', '示例：')}{example}"
        return command

    return describe


def new_app(english: str, chinese: str) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(help=tr(english, chinese))
    def options(
        # Only here to be listed: `launch` takes it first, since the help depends on it.
        lang: Annotated[
            str | None,
            typer.Option(metavar="en|zh", help=tr("The language, if not the locale's.", "语言；默认跟随系统。")),
        ] = None,
        version: Annotated[
            bool, typer.Option("--version", callback=_print_version, help=tr("Print the version.", "显示版本。"))
        ] = False,
    ) -> None: ...

    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"handle-helper {version('handle-helper')}")
        raise typer.Exit


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def notice(*messages: str) -> None:
    for message in messages:
        err.print(message, style="yellow")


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
