"""`etl load`."""

from itertools import islice
from pathlib import Path
from typing import Any

import etl
from etl.cli.graph import RULES, WORDLE, list_name, print_contents, recommend_game_data, status_of
from etl.graph.kinds import graph_for
from etl.graph.stores import open_graph
from etl.knowledge.dictionary import dictionary_credit
from etl.lists import Loss, Skipped, WordList
from etl.loading.load import Loaded
from etl.loading.upgrade import whole_details
from etl.terminal.shell import (
    NEBULA,
    SPACE,
    Reply,
    argument,
    aside,
    described,
    err,
    notice,
    option,
    progress_bar,
    say,
    warn,
)
from graphstore import InputError, tr

SHOWN = 5  # of the skipped texts, and of the odd readings
MOST_LOSSES_SHOWN = 20


@described(
    "Build the graph. What you do not name stays as it is.", "构建图谱，未指定的内容保持不变。", "etl load --game"
)
def load(
    paths: list[Path] | None = argument(
        "[DIR|FILE]",
        "The folder for --game; the file for --dictionary.",
        "--game 的文件夹，或 --dictionary 的文件。",
        None,
    ),
    game: bool = option(
        "--game",
        "Use the game's own idioms and readings: from DIR, or downloaded.",
        "使用游戏原版的成语和读音：从 DIR 读取，省略 DIR 则下载。",
    ),
    bundled: bool = option("--bundled", "Go back to the bundled list.", "改回自带词表。"),
    idioms: Path | None = option(
        "--idioms --words FILE",
        "Use this list of legal guesses: text, CSV, JSON or xlsx.",
        "使用这张词表：文本、CSV、JSON 或 xlsx。",
    ),
    add: Path | None = option(
        "--add FILE", "Add idioms or correct readings, in later loads too.", "添加成语或纠正读音，以后导入时仍然有效。"
    ),
    forget_added: bool = option("--forget-added", "Forget what --add remembered.", "清除此前用 --add 添加的内容。"),
    answers: Path | None = option(
        "--answers FILE", "The answers of a game of your own, with or without weights.", "自建游戏的答案表，可附权重。"
    ),
    forget_answers: bool = option("--forget-answers", "Go without those answers.", "不再使用该答案表。"),
    column: str | None = option(
        "--column NAME",
        "The column of words: its name or number, several, or all.",
        "词在哪一列：列名或序号，可写多个，或 all。",
    ),
    dry_run: bool = option(
        "--dry-run", "Say how the files are understood, and load nothing.", "只预览文件的解析结果，不导入。"
    ),
    dictionary: bool = option(
        "--dictionary",
        "Add Chinese explanations: from FILE, or downloaded.",
        "加入中文释义：从 FILE 读取，省略 FILE 则下载。",
    ),
    forget_dictionary: bool = option("--forget-dictionary", "Go without that dictionary.", "不再使用该词典。"),
    upgrade: bool = option(
        "--upgrade", "Bring a graph from an earlier release up to date.", "升级旧版本导入的图谱，词表不变。"
    ),
    wordle: bool = WORDLE,
    rules: str | None = RULES,
    nebula: str | None = NEBULA,
    space: str | None = SPACE,
    partitions: int | None = option(
        "--partitions N", "Partitions of a server's space.", "服务器上图空间的分片数。", min=1
    ),
    replicas: int | None = option("--replicas N", "Replicas of each partition.", "每个分片的副本数。", min=1),
    discard_mine: bool = option(
        "--discard-mine",
        "Delete your own tags, edge types and indexes on a server.",
        "删除你在服务器上自建的标签、边类型和索引。",
    ),
) -> Reply:
    folder, dictionary_file = _told_apart(paths or [], game, dictionary)
    options: dict[str, Any] = {
        "idioms": idioms,
        "game": folder or game,
        "bundled": bundled,
        "answers": answers,
        "forget_answers": forget_answers,
        "add": add,
        "forget_added": forget_added,
        "dictionary": dictionary_file or dictionary,
        "forget_dictionary": forget_dictionary,
        "column": column,
        "dry_run": dry_run,
    }
    if upgrade and any(options.values()):
        raise InputError(
            "--upgrade keeps what is loaded, and any other load upgrades too. Leave it out, or type it alone.",
            "--upgrade 只升级已导入的内容；导入其他内容时会自动升级。请去掉它，或单独使用。",
        )
    if dictionary and not (dictionary_file or dry_run):
        notice(dictionary_credit())

    graph = graph_for(wordle, rules)
    with open_graph(graph, nebula, space, partitions=partitions, replicas=replicas, discard_mine=discard_mine) as store:
        if (partitions or replicas or discard_mine) and store.kind == "embedded":
            raise InputError(
                "--partitions, --replicas and --discard-mine are for a server. Add --nebula HOST:PORT.",
                "--partitions、--replicas 和 --discard-mine 用于服务器，请加上 --nebula 主机:端口。",
            )
        if upgrade:
            whole_details(store, graph)
        with progress_bar() as progress:
            loaded = etl.load(store, rules=rules, wordle=wordle, progress=progress, **options)
        for words in loaded.files:
            _print_import_report(words, with_words=dry_run)
        yield status_of(store, loaded.details) | {"loaded": not dry_run} | _import_reports(loaded, dry_run)
        for name, words in loaded.replaced.items():
            _print_replacement(name, words, dry_run)
        if dry_run:
            count = sum(loaded.details["counts"].values())
            say(
                f"Nothing was loaded. Words that the graph would hold: {count:,}",
                f"尚未导入。导入后图谱将有 {count:,} 个词。",
            )
        else:
            print_contents(store, loaded.details)
            recommend_game_data(store, loaded.details)


def _told_apart(paths: list[Path], game: bool, dictionary: bool) -> tuple[Path | None, Path | None]:
    """The folder for --game and the file for --dictionary, either of which may be left out."""
    folders = [path for path in paths if game and not (dictionary and not path.is_dir())]
    files = [path for path in paths if dictionary and path not in folders]
    for path in paths:
        if path not in folders[:1] + files[:1]:
            raise InputError(
                f"Say what {path} is: `etl load --idioms FILE`, `--add FILE` or `--game DIR`.",
                f"请说明 {path} 是什么：`etl load --idioms 文件`、`--add 文件` 或 `--game 文件夹`。",
            )
    return next(iter(folders), None), next(iter(files), None)


def _print_replacement(name: str, old: WordList, dry_run: bool) -> None:
    """The summary that follows says what the space has in its place."""
    chinese = {"list": "词表", "answers": "答案表", "additions": "添加的内容", "dictionary": "词典"}[name]
    some = " ".join(islice(old.entries, SHOWN)) + " …" * (len(old.entries) > SHOWN)
    what = list_name(old.source, old.origin) or some
    what += tr(f" (words: {len(old.entries):,})", f"（{len(old.entries):,} 个词）") if old.entries else ""
    verb, done = ("Would replace", "将") if dry_run else ("Replaced", "已")
    say(f"{verb} the old {name}: {what}", f"{done}替换原有的{chinese}：{what}", soft_wrap=True)


def _import_reports(loaded: Loaded, with_words: bool) -> dict[str, Any]:
    def report(words: WordList) -> dict[str, Any]:
        told = {"origin": words.origin, "count": len(words.entries), "understood": words.understood}
        readings = ((text, " ".join(entry.reading) or None) for text, entry in words.entries.items())
        listed = {"words": dict(readings), "weights": words.weights} if with_words else {}
        return told | {"doubted": words.doubted} | listed

    replaced = {name: {"source": old.source, "origin": old.origin} for name, old in loaded.replaced.items()}
    return {"skipped": loaded.skipped, "files": list(map(report, loaded.files)), "replaced": replaced}


def _print_import_report(words: WordList, *, with_words: bool) -> None:
    name, count = Path(words.origin).name, len(words.entries)
    if words.understood:
        aside(f"{name}: {words.understood}. Words: {count:,}", f"{name}：{words.understood}。共 {count:,} 个词")
    if with_words:
        first = (f"{entry.text} {' '.join(entry.reading)}".strip() for entry in islice(words.entries.values(), SHOWN))
        err.print(f"  {', '.join(first)}{', …' * (count > SHOWN)}")
    if doubted := words.doubted:
        warn(f"Odd readings: {len(doubted):,}", f"有 {len(doubted):,} 个读音可疑：")
        _print_some(doubted, SHOWN)
    if skipped := sorted(words.skipped, key=lambda skip: -skip.loss):
        lines = len({skip.line for skip in skipped})
        warn(f"Lines skipped: {lines:,}, whole or in part", f"有 {lines:,} 行被整行或部分跳过：")
        likely_losses = sum(skip.loss == Loss.LIKELY for skip in skipped)
        _print_some(skipped, min(max(likely_losses, SHOWN), MOST_LOSSES_SHOWN))


def _print_some(texts: list[Skipped], most: int) -> None:
    for skip in texts[:most]:
        warn(f"  line {skip.line}, {skip.text!r}: {skip.reason}", f"  第 {skip.line} 行 {skip.text!r}：{skip.reason}")
    if (more := len(texts) - most) > 0:
        warn(f"  and {more:,} more, which --json lists", f"  另有 {more:,} 处，--json 会全部列出")
