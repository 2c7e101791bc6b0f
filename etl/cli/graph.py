"""`etl status` and `etl export`, and how a loaded graph is shown."""

from pathlib import Path
from typing import Any

from etl.graph.export import export_csv
from etl.graph.kinds import GRAPHS, IDIOMS, Details, graph_for
from etl.graph.stores import open_graph
from etl.loading.first_use import ensure_graph
from etl.loading.upgrade import OutdatedGraph, is_current, load_command, whole_details
from etl.terminal.cures import with_cure
from etl.terminal.shell import (
    NEBULA,
    SPACE,
    Reply,
    argument,
    described,
    notice,
    option,
    out,
    print_table,
    progress_bar,
    warn,
)
from graphstore import MissingGraph, Store, tr
from graphstore.store import FORMAT_VERSION

WORDLE = option("--wordle", "English Wordle's graph.", "使用英文 Wordle 的图谱。")
RULES = option(
    "--rules web|bot", "The web game's graph, or the chat bot's.", "选择图谱：web（网页版）或 bot（聊天机器人版）。"
)


@described("Say what is loaded, and from what.", "显示已导入的内容及其来源。", "etl status")
def status(
    wordle: bool = WORDLE, rules: str | None = RULES, nebula: str | None = NEBULA, space: str | None = SPACE
) -> Reply:
    graph = graph_for(wordle, rules)
    with open_graph(graph, nebula, space) as store:
        try:
            details = whole_details(store, graph)
        except MissingGraph as missing:
            if store.kind != "embedded":
                raise
            yield status_of(store, None)
            out.print(with_cure(missing), soft_wrap=True)
        else:
            yield status_of(store, details)
            print_contents(store, details)


@described("Write the vertex and edge tables as CSV.", "把点表和边表写成 CSV。", "etl export tables")
def export(
    folder: Path = argument("DIR", "Where to write.", "输出文件夹。"),
    wordle: bool = WORDLE,
    rules: str | None = RULES,
    nebula: str | None = NEBULA,
    space: str | None = SPACE,
) -> Reply:
    graph = graph_for(wordle, rules)
    with open_graph(graph, nebula, space) as store:
        with progress_bar() as progress:
            ensure_graph(store, graph, progress)
        written = {str(path): rows for path, rows in export_csv(store, folder).items()}
    yield {"files": written}
    _print_counts(tr("File", "文件"), written)


def list_name(source: str, origin: str) -> str:
    game = tr(f"the game's data in {origin}", f"游戏数据（{origin}）")
    return {"bundled": tr("the bundled list", "自带词表"), "game": game, "file": origin}[source]


def print_contents(store: Store, details: Details) -> None:
    source = list_name(details["source"], details["origin"])
    if details["added"]:
        source += tr(f", with {details['added']:,} of your own", f"，另有你添加的 {details['added']:,} 条")
    out.print(tr("Graph:  ", "图谱：") + f"{store.space} ({store.location})", soft_wrap=True)
    out.print(tr("From:   ", "来源：") + source, soft_wrap=True)
    if answers := details["answers"]:
        out.print(tr("Answers: ", "答案：") + ", ".join(f"{count:,} ({name})" for name, count in answers.items()))
    if dictionary := details["dictionary"]:
        out.print(tr("Dictionary: ", "词典：") + dictionary, soft_wrap=True)
    out.print(tr("Loaded: ", "时间：") + details["loaded_at"])
    _print_counts(tr("Tag or edge", "点或边"), details["counts"])
    if not is_current(details):
        notice(with_cure(OutdatedGraph(store, GRAPHS[details["game"]])))


def recommend_game_data(store: Store, details: Details) -> None:
    if (details["game"], details["source"]) == (IDIOMS.name, "bundled"):
        command = load_command(store, IDIOMS, "--game")
        warn(
            f"Tip: `{command}` downloads the game's own idioms and readings, and matches it better.",
            f"提示：`{command}` 会下载游戏原版的成语和读音，与游戏更一致。",
        )


def status_of(store: Store, details: Details | None) -> dict[str, Any]:
    where = {"store": store.kind, "location": store.location, "space": store.space, "format_version": FORMAT_VERSION}
    return {"loaded": bool(details)} | where | dict(details or {})


def _print_counts(heading: str, counts: dict[str, int]) -> None:
    print_table([heading, tr("Count", "数量")], ((name, f"{count:,}") for name, count in counts.items()), "<>")
