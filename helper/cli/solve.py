"""`helper candidates`, `helper ngql` and `helper nudge`."""

import sys
from dataclasses import asdict
from typing import Annotated

from etl.errors import InputError
from etl.terminal.shell import JsonOption, described, err, notice, option, out, print_json
from graphstore.language import tr
from helper.cli.display import print_notices, print_report
from helper.cli.options import AllOption, HintOption, ImageOption, PriorOption, StrictOption, TurnsArgument, given_game
from helper.cli.tiles import print_tiles
from helper.handle import Helper


@described("List the likeliest {words}.", "列出最可能的{words}。", "{helper} candidates {turn}")
def candidates(
    helper: Helper,
    turns: TurnsArgument = None,
    hint: HintOption = None,
    image: ImageOption = None,
    everything: AllOption = False,
    near: Annotated[
        bool, option("--near", None, "Show the near misses, however unlikely.", "列出近似结果，可能性再小也列出。")
    ] = False,
    prior: PriorOption = "frequency",
    strict: StrictOption = False,
    as_json: JsonOption = False,
) -> None:
    evidence = given_game(helper, turns, hint, image)
    report = helper.report(evidence, near=near, prior=prior, strict=strict)
    if as_json:
        print_notices(evidence.game, report)
        print_json(asdict(report))
    else:
        print_tiles(evidence.game, evidence.turns, evidence.fitting())
        print_report(helper.under_rules(evidence.game.rules.name), report, everything=everything, near=near)


@described("Print the nGQL that finds the candidates.", "显示查找候选所用的 nGQL。", "{helper} ngql {turn}")
def ngql(
    helper: Helper,
    turns: TurnsArgument = None,
    hint: HintOption = None,
    image: ImageOption = None,
    fast: Annotated[
        bool, option("--fast", None, "The faster statement that is run.", "改为显示实际运行的语句（更快）。")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    statement = helper.ngql(given_game(helper, turns, hint, image), fast=fast)
    if as_json:
        print_json({"ngql": statement})
    else:
        print(statement)


@described("Help a step at a time, naming no idiom.", "逐步点拨，不透露成语。", "{helper} nudge {turn} --step 2")
def nudge(
    helper: Helper,
    turns: TurnsArgument = None,
    step: Annotated[int | None, option("--step", "N", "Go this far.", "点拨到第几步。")] = None,
    hint: HintOption = None,
    image: ImageOption = None,
    prior: PriorOption = "frequency",
    as_json: JsonOption = False,
) -> None:
    if step is not None and step < 1:
        raise InputError(tr("Steps count from 1, as in --step 2.", "步数从 1 开始，例如 --step 2。"))
    evidence = given_game(helper, turns, hint, image)
    report, steps = helper.report(evidence, prior=prior), helper.nudges(evidence, prior=prior)
    print_notices(evidence.game, report)
    notice(*(doubt.text for doubt in report.doubts))
    shown, more = steps[: step or 1], steps[step or 1 :]
    if as_json:
        print_json({"count": report.count, "nudges": list(map(asdict, shown)), "more": len(more)})
        return
    out.print("\n".join(nudge.text for nudge in shown), soft_wrap=True)
    if step is None and sys.stdin.isatty() and out.is_terminal:
        while more and _wants_more():
            out.print(more.pop(0).text, soft_wrap=True)
    elif more:
        err.print(tr(f"--step {len(shown) + 1} tells more.", f"--step {len(shown) + 1} 会再多点拨一步。"), style="dim")


def _wants_more() -> bool:
    err.print(tr("Enter for more, q to stop: ", "回车继续，q 停止："), style="dim", end="")
    return sys.stdin.readline() == "\n"
