"""`helper query`: raw nGQL, from the command line, a file, stdin, the library or a console."""

import os
import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import typer

from etl.files.reading import read_text
from etl.graph.kinds import graph_named_for
from etl.graph.stores import open_store
from etl.loading.first_use import ensure_graph
from etl.loading.upgrade import OutdatedGraph, usable_details
from etl.terminal.cures import with_cure
from etl.terminal.launch import exit_code
from etl.terminal.shell import JSON, NEBULA, SPACE, argument, chosen_format, described, notice, option, progress_bar
from graphstore import IncompleteGraph, InputError, Store, StoreError
from graphstore.tokens import scan, without_continuations
from helper.cli.rows import print_library, run_and_print
from helper.knowledge.library import queries, query_text


@described("Run nGQL. With nothing to run, open a console.", "运行 nGQL；不给语句则打开控制台。", "helper query chain")
def query(
    source: str | None = argument(
        "[TEXT|FILE|NAME|-]",
        "A statement, a file, a name from --list, or - for stdin.",
        "语句、文件、--list 中的名称，或 -（标准输入）。",
        None,
    ),
    listing: bool = option("--list", "List the library's queries.", "列出查询库。"),
    show: bool = option("--show", "Print the nGQL instead of running it.", "只显示 nGQL，不运行。"),
    settings: list[str] | None = option("--set NAME=VALUE", "Set a library query's parameter.", "设置库查询的参数。"),
    as_json: bool = JSON,
    as_csv: bool = option("--csv", "Print CSV.", "输出 CSV。"),
    nebula: str | None = NEBULA,
    space: str | None = SPACE,
) -> None:
    form = chosen_format(as_json, as_csv)
    if listing or (show and source is None):
        print_library(form)
        return
    if settings and source not in queries():
        example = "helper query neighbourhood --set word=惊世骇俗"
        raise InputError(
            f"--set is for a query of the library, as in `{example}`.", f"--set 只用于库查询，例如 `{example}`。"
        )
    typed = source is None and sys.stdin.isatty()
    text = None if typed else without_continuations(statement_from("-" if source is None else source, settings or ()))
    if text is not None and all(token == ";" for token in scan(text)):
        raise InputError(
            'There is no statement to run. Try `helper query "SHOW TAGS"`.',
            '没有可运行的语句。试试 `helper query "SHOW TAGS"`。',
        )
    if show and text is not None:
        print(text.rstrip())
        return

    def open_space(name: str | None) -> Store:
        return open_store(nebula, name)

    with open_space(space) as store:
        if store.kind == "embedded":
            with progress_bar() as progress:
                ensure_graph(store, graph_named_for(store.space), progress)
        elif not re.match(r"\s*(SHOW|DESC)", text or "", re.IGNORECASE):  # these must work while storaged is down
            _check_graph(store, is_needed=source in queries())
        if text is None:
            from helper.cli.console import Console

            Console(store, open_space, form).run()
        elif error := run_and_print(store, text, form, is_listed=source in queries()):
            raise typer.Exit(exit_code(error))


def _check_graph(store: Store, *, is_needed: bool) -> None:
    """A server may hold any graph, or none yet, and one of ours that is unfit may still be looked into."""
    try:
        usable_details(store, graph_named_for(store.space))
    except (IncompleteGraph, OutdatedGraph) as error:
        if is_needed:
            raise
        notice(with_cure(error))
    except StoreError:
        pass  # the statement's own reply will say it


def statement_from(source: str, settings: Iterable[str] = ()) -> str:
    if source == "-":
        text = sys.stdin.read().removeprefix("\ufeff")
        if "\ufffd" in text:
            raise InputError(
                "The input is not UTF-8. Name its file instead.", "输入不是 UTF-8 编码。请直接给出文件名。"
            )
        return text
    if source in queries():
        return query_text(source, settings)
    if os.path.exists(source):  # noqa: PTH110 (Path.exists raises for a text too long for a name)
        return read_text(Path(source))
    # Every statement has at least two words, or a bracket, a quote or a sign.
    if source and (source.endswith(".ngql") or not any(char.isspace() or char in "(\"'*[" for char in source)):
        likely = next(iter(get_close_matches(source, queries())), "--list")
        raise InputError(
            f"There is no file or library query named {source!r}. Try `helper query {likely}`.",
            f"没有名为 {source!r} 的文件或库查询。试试 `helper query {likely}`。",
        )
    return source
