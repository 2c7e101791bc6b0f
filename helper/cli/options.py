"""The options that several commands of `helper` take, and the helper that they open."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from etl.cli.graph import recommend_game_data
from etl.terminal.shell import argument, notice, option, progress_bar
from helper.clues.evidence import Evidence
from helper.handle import Helper

TURNS = argument(
    "TURN",
    "A guess and its marks: 2 right place, 1 elsewhere, 0 grey, - unknown.",
    "所猜的词及其标记：2 位置正确，1 位置不对，0 不存在，- 不确定。",
    None,
)
HINT = option("--hint HINT", "The game's hint: de2, dé, ㄉㄜˊ or 得.", "游戏的提示：de2、dé、ㄉㄜˊ 或 得。")
MODE = option(
    "--mode MODE",
    "pinyin, zhuyin, sogou or xiaohe.",
    "pinyin（拼音）、zhuyin（注音）、sogou 或 xiaohe（双拼）。",
    "pinyin",
)
IMAGE = option("--image FILE", "Read the turns from a screenshot.", "从截图识别每一轮猜测。")
PRIOR = option(
    "--prior PRIOR",
    "frequency favours common idioms; uniform does not.",
    "frequency 偏向常见成语；uniform 一视同仁。",
    "frequency",
)
STRATEGY = option(
    "--strategy NAME",
    "search, entropy, rank-one, rank-one-26, letter-share, letter-rank, first or random.",
    "search、entropy、rank-one、rank-one-26、letter-share、letter-rank、first 或 random。",
    "search",
)
ANY_WORD = option("--any-word", "Do not prefer familiar idioms.", "不优先推荐常见成语。")
STRICT = option("--strict", "Leave out words that the game may not take for idioms.", "排除游戏可能不认作成语的词。")
ALL = option("--all", "List every candidate.", "列出所有候选。")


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
