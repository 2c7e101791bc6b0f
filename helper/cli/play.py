"""`helper play`: the interactive loop."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from etl.errors import InputError
from etl.terminal.cures import with_cure
from etl.terminal.shell import described, err, notice, option, out
from graphstore import StoreError
from graphstore.language import tr
from helper.advice.nudges import how_many_fit
from helper.cli.display import print_possible, print_report, print_review, print_suggestions, print_table
from helper.cli.offers import offer_downloads
from helper.cli.options import AnyWordOption, HintOption, PriorOption, StrategyOption, StrictOption
from helper.cli.tiles import print_tiles
from helper.handle import Helper
from helper.results import Report, Suggestion
from helper.rules.notation import parse_turns, write_turn


@described("Type each turn, and see what is left.", "逐轮输入，随时查看剩余候选。", "{helper} play")
def play(
    helper: Helper,
    no_spoilers: Annotated[
        bool, option("--no-spoilers", None, "Nudge instead of naming idioms.", "防剧透：只点拨，不透露成语。")
    ] = False,
    hint: HintOption = None,
    prior: PriorOption = "frequency",
    strategy: StrategyOption = "search",
    strict: StrictOption = False,
    any_word: AnyWordOption = False,
) -> None:
    helper.vocabulary()
    offer_downloads(helper.store)
    suggest = partial(helper.suggest, count=5, prior=prior, strategy=strategy, strict=strict, any_word=any_word)
    Play(helper, prior, strict, suggest, _State(hint=hint, discreet=no_spoilers)).run()


@dataclass(frozen=True)
class _State:
    turns: tuple[str, ...] = ()
    hint: str | None = None
    discreet: bool = False


@dataclass(frozen=True)
class _Command:
    names: str  # in English, in Chinese, and short
    meaning: str
    run: Callable[..., None]
    spoils: bool = False
    takes_text: bool = False  # what follows its name


class Play:
    """A change is kept only once it has been shown, so a typo or a failing store never costs a turn."""

    def __init__(
        self, helper: Helper, prior: str, strict: bool, suggest: partial[list[Suggestion]], start: _State
    ) -> None:
        self.helper, self.prior, self.strict, self.suggest = helper, prior, strict, suggest
        self.new_game = _State(discreet=start.discreet)
        self.history = [start]
        self.nudged = 0
        self.playing = True
        self.commands = list(self._commands())

    @property
    def state(self) -> _State:
        return self.history[-1]

    def run(self) -> None:
        sample = self.helper.game.mode.example
        out.print(
            tr(f"Type a turn, like {sample}, or help.", f"输入一轮，例如 {sample}；或输入 help。"), soft_wrap=True
        )
        if self.state.hint:
            self._show(self.state)
        for line in self._lines():
            try:
                self._obey(line.strip())
            except (InputError, StoreError) as error:
                notice(with_cure(error))
            except KeyboardInterrupt:
                err.print()
            if not self.playing:
                break

    def _commands(self) -> Iterator[_Command]:
        yield _Command("undo 撤销 u", tr("take back the last change", "撤销上一步"), self._undo)
        yield _Command("restart 重来 r", tr("begin a new game", "开始新的一局"), self._restart)
        yield _Command("suggest 建议 s", tr("rank the next guesses", "推荐下一步猜什么"), self._suggest, spoils=True)
        yield _Command("all 全部 a", tr("list every candidate", "列出所有候选"), self._list_all, spoils=True)
        mending = tr(
            "put right the likeliest slip, or that of a word", "改正最可能标错的地方；后面写一个词，则按那个词改"
        )
        yield _Command("mend 改正 m", mending, self._mend, takes_text=True)
        winning = tr("after a guess, for marks that are all right", "写在所猜的词后面，表示猜中了")
        yield _Command("win 猜中", winning, self._win, takes_text=True)
        reviewing = tr("go over this game; name the answer if you lost", "复盘这一局；没猜中时请写出答案")
        yield _Command("review 复盘", reviewing, self._review, takes_text=True)
        yield _Command("ngql 语句", tr("show the nGQL", "显示 nGQL"), self._ngql)
        if self.helper.game.has_readings:
            yield _Command("near 接近", tr("show near misses", "列出近似结果"), self._near, spoils=True)
            hinting = tr("give the game's hint: hint de2", "输入游戏的提示：hint de2")
            yield _Command("hint 提示", hinting, self._hint, takes_text=True)
            yield _Command("nudge 点拨 n", tr("help a little, naming no idiom", "点拨一下，不透露成语"), self._nudge)
            yield _Command("reveal 揭晓", tr("stop hiding the idioms", "不再隐藏成语"), self._reveal)
        yield _Command("help 帮助 ?", tr("show this", "显示帮助"), self._help)
        yield _Command("quit 退出 q exit", tr("leave", "退出"), self._quit)

    def _lines(self) -> Iterator[str]:
        if not (sys.stdin.isatty() and out.is_terminal):
            yield from sys.stdin
            return
        from prompt_toolkit import PromptSession

        prompts: PromptSession[str] = PromptSession()
        while True:
            try:
                yield prompts.prompt(f"{len(self.state.turns) + 1}> ")
            except KeyboardInterrupt:
                if not prompts.default_buffer.text:
                    return
            except EOFError:
                return

    def _obey(self, line: str) -> None:
        word, _, rest = " ".join(line.lower().removeprefix(":").split()).partition(" ")
        command = next((command for command in self.commands if word in command.names.split()), None)
        if command and command.takes_text:
            command.run(rest)
        elif command and command.spoils and self.state.discreet:
            notice(
                tr("That would name idioms. Type reveal first, or nudge.", "这会剧透。请先输入 reveal，或用 nudge。")
            )
        elif command:
            command.run()
        elif line:
            self._add(line)
        elif self.state.discreet:
            self._nudge()

    def _add(self, line: str) -> None:
        turns = map(write_turn, parse_turns(self.helper.game, line))
        self._change(replace(self.state, turns=(*self.state.turns, *turns)))

    def _change(self, state: _State) -> None:
        self._show(state)
        self.history.append(state)

    def _show(self, state: _State, *, everything: bool = False, near: bool = False) -> None:
        evidence = self.helper.evidence(state.turns, state.hint)
        game, turns = evidence.game, evidence.turns
        self.nudged = 1
        if not (turns or state.hint or everything):
            out.print(tr("No turns yet.", "还没有输入任何一轮。"))
            return
        report = self.helper.report(evidence, near=near, prior=self.prior, strict=self.strict)
        print_tiles(game, turns, evidence.fitting())
        if turns and turns[-1].is_won:
            count = len(turns)
            out.print(
                tr(
                    f"Solved in {count}! Type review, restart or quit.",
                    f"第 {count} 次猜中！可输入 review、restart 或 quit。",
                )
            )
            return
        if state.discreet:
            out.print(how_many_fit(report.count))
            notice(*report.notices)
        else:
            print_report(game, report, everything=everything, near=near, how_to_see_all="`all`")
        print_possible(game, report)
        _point_at_slips(report)
        if state.discreet:
            err.print(
                tr("Enter for a nudge; reveal shows the idioms.", "回车获得点拨；输入 reveal 揭晓。"), style="dim"
            )

    def _mend(self, word: str) -> None:
        state = self.state
        report = self.helper.report(state.turns, state.hint, prior=self.prior, strict=self.strict)
        # Without spoilers, whether a word can be mended would tell too much.
        reasons = [] if state.discreet else [likely for likely in report.likeliest if word in ("", likely.word)]
        doubts = [] if word else report.doubts
        if mended := next(filter(None, [one.mended for one in doubts] + [one.mended for one in reasons]), None):
            self._change(replace(state, turns=tuple(mended)))
        else:
            notice(tr("There is no slip to put right. undo takes a turn back.", "没有可改正的地方。undo 可撤销一轮。"))

    def _review(self, answer: str) -> None:
        state = self.state
        winners = [turn.guess.text for turn in parse_turns(self.helper.game, state.turns) if turn.is_won]
        if state.turns and (answer or winners):
            print_review(self.helper.review(answer or winners[0], state.turns, state.hint, prior=self.prior))
        else:
            notice(
                tr("Finish the game first, or type review and the answer.", "请先玩完这一局，或在 review 后写出答案。")
            )

    def _win(self, guess: str) -> None:
        if guess:
            self._add(f"{guess} win")
        else:
            guess = self.helper.game.mode.example.split()[0]
            notice(tr(f"Type the guess that won before it: {guess} win.", f"请在前面写出猜中的词：{guess} win。"))

    def _nudge(self) -> None:
        steps = self.helper.nudges(self.state.turns, self.state.hint, prior=self.prior)
        last = tr(
            "Any more would give it away. Guess again, or type reveal.", "再说就剧透了。请再猜一次，或输入 reveal。"
        )
        out.print(steps[self.nudged].text if self.nudged < len(steps) else last, soft_wrap=True)
        self.nudged += 1

    def _undo(self) -> None:
        if len(self.history) == 1:
            notice(tr("There is nothing to undo.", "没有可撤销的操作。"))
        else:
            undone = self.history.pop()
            if undone.turns or undone.hint:  # still the same game, which stays revealed if it was
                self.history[-1] = replace(self.state, discreet=undone.discreet)
            self._show(self.state)

    def _restart(self) -> None:
        self._change(self.new_game)

    def _reveal(self) -> None:
        self.history[-1] = replace(self.state, discreet=False)
        self._show(self.state)

    def _hint(self, hint: str) -> None:
        if hint:
            self._change(replace(self.state, hint=hint))
        else:
            notice(tr("Type the hint after it: hint de2, or hint 得.", "请把提示写在后面：hint de2，或 hint 得。"))

    def _suggest(self) -> None:
        print_suggestions(self.suggest(self.state.turns, self.state.hint))

    def _list_all(self) -> None:
        self._show(self.state, everything=True)

    def _near(self) -> None:
        self._show(self.state, near=True)

    def _ngql(self) -> None:
        print(self.helper.ngql(self.state.turns, self.state.hint))

    def _help(self) -> None:
        rows = [(", ".join(command.names.split()), command.meaning) for command in self.commands]
        print_table([], [(self.helper.game.mode.example, tr("a turn", "一轮")), *rows], "<<")

    def _quit(self) -> None:
        self.playing = False


def _point_at_slips(report: Report) -> None:
    for doubt in report.doubts:
        notice(doubt.text)
    if report.doubts:
        notice(tr("mend puts the first right; undo takes the turn back.", "mend 可改正第一处；undo 可撤销这一轮。"))
    elif not report.count:
        notice(
            tr("If a mark is wrong, type undo and give that turn again.", "如果标记有误，请输入 undo 后重输那一轮。")
        )
