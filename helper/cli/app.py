"""The commands of `helper`."""

from etl.terminal.shell import NebulaOption, SpaceOption, new_app
from graphstore.language import tr
from helper.cli import advise, assistant, knowledge, play, practice, query, read, serve, solve, verify, wordle
from helper.cli.command_set import CommandSet
from helper.cli.options import HardOption, ListOption, ModeOption, RulesOption
from helper.handle import Helper
from helper.wordle import WordleHelper


def _open_handle(
    mode: ModeOption = "pinyin", rules: RulesOption = "web", nebula: NebulaOption = None, space: SpaceOption = None
) -> Helper:
    return Helper(mode, nebula, space, rules=rules)


def _open_wordle(
    hard: HardOption = False, word_list: ListOption = None, nebula: NebulaOption = None, space: SpaceOption = None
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
HANDLE.offer(practice.practice)
for question in (knowledge.explain, knowledge.find, knowledge.chain, assistant.mcp):
    HANDLE.offer(question)
for other in (query.query, read.read, serve.serve, verify.verify):
    app.command()(other)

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
