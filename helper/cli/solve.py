"""`helper candidates`, `helper ngql` and `helper nudge`."""

import sys
from pathlib import Path

from etl.terminal.shell import JSON, Reply, aside, described, notice, option, out, print_json
from graphstore import InputError
from helper.cli.display import print_notices, print_report, reply_ngql
from helper.cli.options import ALL, HINT, IMAGE, PRIOR, STRICT, TURNS, given_game
from helper.cli.tiles import print_tiles
from helper.handle import Helper


@described("List the likeliest {words}.", "列出最可能的{words}。", "{helper} candidates {turn}")
def candidates(
    helper: Helper,
    turns: list[str] | None = TURNS,
    hint: str | None = HINT,
    image: Path | None = IMAGE,
    everything: bool = ALL,
    near: bool = option("--near", "Show the near misses, however unlikely.", "列出近似结果，可能性再小也列出。"),
    prior: str = PRIOR,
    strict: bool = STRICT,
    as_json: bool = JSON,
) -> None:
    evidence = given_game(helper, turns, hint, image)
    report = helper.report(evidence, near=near, prior=prior, strict=strict)
    helper = helper.under_rules(evidence.game.rules.name)
    if as_json:
        print_notices(helper, report)
        print_json(report)
    else:
        print_tiles(evidence.game, evidence.turns, evidence.fitting())
        print_report(helper, report, everything=everything, near=near)


@described("Print the nGQL that finds the candidates.", "显示查找候选所用的 nGQL。", "{helper} ngql {turn}")
def ngql(
    helper: Helper,
    turns: list[str] | None = TURNS,
    hint: str | None = HINT,
    image: Path | None = IMAGE,
    fast: bool = option("--fast", "The faster statement that is run.", "改为显示实际运行的语句（更快）。"),
) -> Reply:
    yield from reply_ngql(helper.ngql(given_game(helper, turns, hint, image), fast=fast))


@described("Help a step at a time, naming no idiom.", "逐步点拨，不透露成语。", "{helper} nudge {turn} --step 2")
def nudge(
    helper: Helper,
    turns: list[str] | None = TURNS,
    step: int | None = option("--step N", "Go this far.", "点拨到第几步。"),
    hint: str | None = HINT,
    image: Path | None = IMAGE,
    prior: str = PRIOR,
) -> Reply:
    if step is not None and step < 1:
        raise InputError("Steps count from 1, as in --step 2.", "步数从 1 开始，例如 --step 2。")
    evidence = given_game(helper, turns, hint, image)
    report, steps = helper.report(evidence, prior=prior), helper.nudges(evidence, prior=prior)
    print_notices(helper.under_rules(evidence.game.rules.name), report)
    notice(*(doubt.text for doubt in report.doubts))
    shown, more = steps[: step or 1], steps[step or 1 :]
    yield {"count": report.count, "nudges": shown, "more": len(more)}
    out.print("\n".join(nudge.text for nudge in shown), soft_wrap=True)
    if step is None and sys.stdin.isatty() and out.is_terminal:
        while more and _wants_more():
            out.print(more.pop(0).text, soft_wrap=True)
    elif more:
        aside(f"--step {len(shown) + 1} tells more.", f"--step {len(shown) + 1} 会再多点拨一步。", style="dim")


def _wants_more() -> bool:
    aside("Enter for more, q to stop: ", "回车继续，q 停止：", style="dim", end="")
    return sys.stdin.readline() == "\n"
