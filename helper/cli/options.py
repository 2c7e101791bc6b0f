"""The options that several commands of `helper` take, and the helper that they open."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from etl.cli.graph import recommend_game_data
from etl.terminal.shell import argument, notice, option, progress_bar
from helper.clues.evidence import Evidence
from helper.handle import Helper

TurnsArgument = Annotated[
    list[str] | None,
    argument(
        "TURN",
        "A guess and its marks: 2 right place, 1 elsewhere, 0 grey, - unknown.",
        "所猜的词及其标记：2 位置正确，1 位置不对，0 不存在，- 不确定。",
    ),
]
HintOption = Annotated[
    str | None, option("--hint", "HINT", "The game's hint: de2, dé, ㄉㄜˊ or 得.", "游戏的提示：de2、dé、ㄉㄜˊ 或 得。")
]
ModeOption = Annotated[
    str,
    option(
        "--mode",
        "MODE",
        "pinyin, zhuyin, sogou or xiaohe.",
        "pinyin（拼音）、zhuyin（注音）、sogou 或 xiaohe（双拼）。",
    ),
]
ImageOption = Annotated[
    Path | None, option("--image", "FILE", "Read the turns from a screenshot.", "从截图识别每一轮猜测。")
]
PriorOption = Annotated[
    str,
    option(
        "--prior",
        "PRIOR",
        "frequency favours common idioms; uniform does not.",
        "frequency 偏向常见成语；uniform 一视同仁。",
    ),
]
StrategyOption = Annotated[
    str,
    option(
        "--strategy",
        "NAME",
        "search, entropy, rank-one, rank-one-26, letter-share, letter-rank, first or random.",
        "search、entropy、rank-one、rank-one-26、letter-share、letter-rank、first 或 random。",
    ),
]
HardOption = Annotated[
    bool,
    option("--hard", None, "Hard mode: every guess uses what was found.", "困难模式：每次猜测都要用上已知的字母。"),
]
RulesOption = Annotated[
    str, option("--rules", "RULES", "web, or bot for the chat bot's game.", "web（网页版）或 bot（聊天机器人版）。")
]
ListOption = Annotated[
    str | None,
    option(
        "--list",
        "LIST",
        "today or 2021. Unless given, bench, letters and openers take 2021, and the others today.",
        "today（现行词表）或 2021（最初的词表）。不写时 bench、letters 和 openers 用 2021，其余用 today。",
    ),
]
AnyWordOption = Annotated[bool, option("--any-word", None, "Do not prefer familiar idioms.", "不优先推荐常见成语。")]
StrictOption = Annotated[
    bool,
    option("--strict", None, "Leave out words that the game may not take for idioms.", "排除游戏可能不认作成语的词。"),
]
AllOption = Annotated[bool, option("--all", None, "List every candidate.", "列出所有候选。")]
CountOption = Annotated[int, option("--count", "N", "How many to show.", "显示多少个。")]
PlotOption = Annotated[
    Path | None, option("--plot", "FILE", "Save a picture: .png, .svg or .pdf.", "保存图片：.png、.svg 或 .pdf。")
]


@contextmanager
def ready(helper: Helper) -> Iterator[Helper]:
    """The helper with its graph loaded, showing progress on whatever takes long."""
    with helper, progress_bar() as progress:
        helper.progress, helper.when_built = progress, recommend_game_data
        yield helper


def given_game(helper: Helper, typed: list[str] | None, hint: str | None, image: Path | None) -> Evidence:
    """The screenshot's turns, then the typed ones, which a shell may have split anywhere."""
    rest = " ".join(typed or [])
    if not image:
        return helper.evidence(rest, hint)
    board = helper.read(image)
    notice(*board.notices)
    return helper.evidence(replace(board, turns=[*board.turns, rest]), hint)
