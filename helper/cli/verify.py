"""`helper verify`."""

import typer

from etl.cli.graph import WORDLE
from etl.terminal.launch import FAILURE
from etl.terminal.shell import JSON, NEBULA, SPACE, described, option, out, print_json
from graphstore import tr
from helper.cli.options import MODE, ready
from helper.clues import verification
from helper.handle import Helper
from helper.wordle import WordleHelper


@described("Check the graph against the reference scorer.", "对照游戏的判色规则检查图谱。", "helper verify")
def verify(
    games: int = option("--games N", "How many games to play.", "对局数。", 20, min=1),
    seed: int = option("--seed N", "Another number plays other games.", "随机种子；换个数就换一批对局。", 0),
    mode: str = MODE,
    wordle: bool = WORDLE,
    nebula: str | None = NEBULA,
    space: str | None = SPACE,
    as_json: bool = JSON,
) -> None:
    with ready(WordleHelper(nebula, space) if wordle else Helper(mode, nebula, space)) as helper:
        checks = verification.verify(helper.game, helper.vocabulary(), games, seed, helper.progress)
    passed = not any(checks.values())
    if as_json:
        print_json({"ok": passed, "checks": [{"name": name, "problems": found} for name, found in checks.items()]})
    else:
        names = {"counts": tr("Counts", "数量"), "indexes": tr("Indexes", "索引"), "games": tr("Games", "对局")}
        for name, problems in checks.items():
            verdict = tr("FAILED", "未通过") if problems else tr("ok", "通过")
            out.print(f"{names[name]}: {verdict}", *problems, sep="\n  ", soft_wrap=True)
    if not passed:
        raise typer.Exit(FAILURE)
