"""What the commands of `etl` and `helper` share: options, help, consoles and the progress bar."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated, TypeVar

import typer
from rich.console import Console

from graphstore import Progress
from graphstore.language import tr

Command = TypeVar("Command", bound=Callable[..., None])

# Markup is off so that users' text stays text; style with rich.text.Text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)

NebulaOption = Annotated[
    str | None,
    typer.Option(
        "--nebula",
        metavar="HOST:PORT",
        help=tr(
            "Use this NebulaGraph server, or several with commas between (HANDLE_NEBULA).",
            "使用这台 NebulaGraph 服务器；多台用逗号分隔（HANDLE_NEBULA）。",
        ),
    ),
]
SpaceOption = Annotated[
    str | None,
    typer.Option(
        "--space",
        metavar="NAME",
        help=tr("Use another graph space (HANDLE_NEBULA_SPACE).", "使用另一个图空间（HANDLE_NEBULA_SPACE）。"),
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help=tr("Print JSON.", "输出 JSON。"))]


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
    ) -> None: ...

    return app


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def notice(message: str) -> None:
    err.print(message, style="yellow")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and a line for each step elsewhere. Shows nothing until it is first called."""
    with ExitStack() as stack:
        bars = None
        current = ""

        def report(step: str, done: int, total: int) -> None:
            nonlocal bars, current
            if not err.is_terminal:
                if step != current:
                    err.print(f"{step}…")
            else:
                from rich import progress

                if bars is None:
                    label = progress.TextColumn("{task.description}", markup=False)
                    columns = (label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
                    bars = stack.enter_context(progress.Progress(*columns, console=err, transient=True))
                if step != current:
                    for task in bars.task_ids:
                        bars.remove_task(task)
                    bars.add_task(step, total=None)
                bars.update(bars.task_ids[0], completed=done, total=total or None)
            current = step

        yield report
