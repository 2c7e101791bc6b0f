"""The commands of `helper`."""

from etl.terminal.shell import NEBULA, SPACE, new_app, option
from graphstore import tr
from helper.cli import advise, assistant, knowledge, play, practice, query, read, serve, solve, verify, wordle
from helper.cli.command_set import CommandSet
from helper.cli.options import MODE
from helper.handle import Helper
from helper.wordle import WordleHelper


def _open_handle(
    mode: str = MODE,
    rules: str = option(
        "--rules RULES", "web, or bot for the chat bot's game.", "web（网页版）或 bot（聊天机器人版）。", "web"
    ),
    nebula: str | None = NEBULA,
    space: str | None = SPACE,
) -> Helper:
    return Helper(mode, nebula, space, rules=rules)


def _open_wordle(
    hard: bool = option(
        "--hard", "Hard mode: every guess uses what was found.", "困难模式：每次猜测都要用上已知的字母。"
    ),
    word_list: str | None = option(
        "--list LIST",
        "today or 2021. Unless given, bench, letters and openers take 2021, and the others today.",
        "today（现行词表）或 2021（最初的词表）。不写时 bench、letters 和 openers 用 2021，其余用 today。",
    ),
    nebula: str | None = NEBULA,
    space: str | None = SPACE,
) -> WordleHelper:
    return WordleHelper(nebula, space, hard=hard, list=word_list)


app = new_app("A second brain for Handle, the Wordle of Chinese idioms.", "汉兜（成语版 Wordle）玩家的第二大脑。")
HANDLE = CommandSet(
    app,
    _open_handle,
    {
        "helper": "helper",
        "words": tr("idioms", "成语"),
        "turn": '"爱憎分明 0000 -000 1001 1102"',
        "game": "惊世骇俗 爱憎分明 惊世骇俗",
    },
)
for command in (solve.candidates, solve.ngql, solve.nudge, advise.suggest, play.play, advise.review, advise.bench):
    HANDLE.offer(command)
for command in (practice.practice, knowledge.explain, knowledge.find, knowledge.chain, assistant.mcp):
    HANDLE.offer(command)
HANDLE.offer(read.read, without=["mode", "rules"])
for command in (query.query, serve.serve, verify.verify):
    app.command()(command)

WORDLE = CommandSet(
    new_app("The same for English Wordle.", "英文 Wordle 的同类命令。"),
    _open_wordle,
    {"helper": "helper wordle", "words": tr("words", "单词"), "turn": '"crane 00120"', "game": "saint crane saint"},
    lacks=("hint", "image", "near", "prior", "strict", "any_word", "no_spoilers"),
)
for command in (solve.candidates, solve.ngql, advise.suggest, play.play, advise.review):
    WORDLE.offer(command)
WORDLE.offer(practice.practice, without=["level", "topic", "as_csv"])
WORDLE.offer(advise.bench, prior="uniform")
WORDLE.offer(wordle.letters, without=["hard"])
WORDLE.offer(wordle.openers)
app.add_typer(WORDLE.app, name="wordle")
