"""`helper play`: the interactive loop."""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from etl.chinese.characters import HAN
from etl.terminal.cures import with_cure
from etl.terminal.shell import aside, described, err, notice, option, out, print_table, say, warn
from graphstore import InputError, StoreError, tr
from helper.advice.nudges import how_many_fit
from helper.cli import display
from helper.cli.knowledge import print_explanation
from helper.cli.offers import offer_downloads
from helper.cli.options import ANY_WORD, HINT, PRIOR, STRATEGY, STRICT
from helper.cli.tiles import print_tiles
from helper.handle import Helper
from helper.results import Report
from helper.rules.notation import parse_game, parse_turns, write_game


@described("Type each turn, and see what is left.", "逐轮输入，随时查看剩余候选。", "{helper} play")
def play(
    helper: Helper,
    no_spoilers: bool = option("--no-spoilers", "Nudge instead of naming idioms.", "防剧透：只点拨，不透露成语。"),
    hint: str | None = HINT,
    prior: str = PRIOR,
    strategy: str = STRATEGY,
    strict: bool = STRICT,
    any_word: bool = ANY_WORD,
) -> None:
    helper.vocabulary()
    offer_downloads(helper.store)
    start = State((f"hint {hint}",) if hint else (), no_spoilers)
    Play(helper, prior, strict, strategy, any_word, history=[start]).run()


@dataclass(frozen=True)
class State:
    turns: tuple[str, ...] = ()  # with the hints among them
    discreet: bool = False


@dataclass(frozen=True)
class Command:
    names: str  # in English, in Chinese, and short
    meaning: str
    run: Callable[..., None]
    spoils: bool = False
    takes_text: bool = False  # what follows its name


@dataclass
class Play:
    """A change is kept only once it has been shown, so a typo or a failing store never costs a turn."""

    helper: Helper
    prior: str
    strict: bool
    strategy: str
    any_word: bool
    history: list[State]

    def __post_init__(self) -> None:
        self.new_game = State(discreet=self.state.discreet)
        self.nudged, self.playing = 0, True
        self.commands = list(self._commands())

    @property
    def state(self) -> State:
        return self.history[-1]

    def run(self) -> None:
        out.print(self._greeting(), soft_wrap=True)
        if self.state.turns:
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

    def _greeting(self) -> str:
        sample = self.helper.game.mode.example
        return tr(f"Type a turn, like {sample}, or help.", f"输入一轮，例如 {sample}；或输入 help。")

    def _commands(self) -> Iterator[Command]:
        yield Command("undo 撤销 u", tr("take back the last change", "撤销上一步"), self._undo)
        yield Command("restart 重来 r", tr("begin a new game", "开始新的一局"), partial(self._change, self.new_game))
        yield Command("suggest 建议 s", tr("rank the next guesses", "推荐下一步猜什么"), self._suggest, spoils=True)
        listing = tr("list every candidate", "列出所有候选")
        yield Command("all 全部 a", listing, lambda: self._show(self.state, everything=True), spoils=True)
        mending = tr("put right a slip: mend, mend 2, or mend WORD", "改正标错的地方：改正、改正 2，或 改正 某个词")
        yield Command("mend 改正 m", mending, self._mend, takes_text=True)
        winning = tr("after a guess, for marks that are all right", "写在所猜的词后面，表示猜中了")
        yield Command("win 猜中", winning, self._win, takes_text=True)
        reviewing = tr("go over this game; name the answer if you lost", "复盘这一局；没猜中时请写出答案")
        yield Command("review 复盘", reviewing, self._review, takes_text=True)
        yield Command("ngql 语句", tr("show the nGQL", "显示 nGQL"), lambda: print(self.helper.ngql(self.state.turns)))
        if self.helper.game.has_readings:
            nearing = tr("show near misses", "列出近似结果")
            yield Command("near 接近", nearing, lambda: self._show(self.state, near=True), spoils=True)
            hinting = tr("give the game's hint: hint de2", "输入游戏的提示：hint de2")
            yield Command("hint 提示", hinting, self._hint, takes_text=True)
            yield Command("nudge 点拨 n", tr("help a little, naming no idiom", "点拨一下，不透露成语"), self._nudge)
            explaining = tr("say what an idiom means: the answer, unless named", "解释一个成语；不写则解释答案")
            yield Command("explain 解释 e", explaining, self._explain, takes_text=True)
            yield Command("reveal 揭晓", tr("stop hiding the idioms", "不再隐藏成语"), self._reveal)
        yield Command("help 帮助 ?", tr("show this", "显示帮助"), self._help)
        yield Command("quit 退出 q exit", tr("leave", "退出"), self._quit)

    def _lines(self) -> Iterator[str]:
        if not (sys.stdin.isatty() and out.is_terminal):
            yield from sys.stdin
            return
        from prompt_toolkit import PromptSession

        prompts: PromptSession[str] = PromptSession()
        while True:
            try:
                guesses = [] if self._winner(self.state) else parse_turns(self.helper.game, self.state.turns)
                yield prompts.prompt(f"{len(guesses) + 1}> ")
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
            warn("That would name idioms. Type reveal first, or nudge.", "这会剧透。请先输入 reveal，或用 nudge。")
        elif command:
            command.run()
        elif line:
            self._add(line)
        elif self.state.discreet:
            self._nudge()

    def _add(self, line: str) -> None:
        """What follows a win begins a new game, and a hint takes the place of one of the same kind."""
        state = self.state
        for text in write_game(*parse_game(self.helper.game, line)):
            state = self.new_game if self._winner(state) else state
            kept = (old for old in state.turns if not _hint_kind(text) or _hint_kind(old) != _hint_kind(text))
            state = replace(state, turns=(*kept, text))
        self._change(state)

    def _winner(self, state: State) -> str:
        return next((turn.guess.text for turn in parse_turns(self.helper.game, state.turns) if turn.is_won), "")

    def _change(self, state: State) -> None:
        self._show(state)
        self.history.append(state)

    def _show(self, state: State, *, everything: bool = False, near: bool = False) -> None:
        evidence = self.helper.evidence(state.turns)
        game, count = evidence.game, len(evidence.turns)
        self.nudged = 1
        if not (state.turns or everything):
            say("No turns yet.", "还没有输入任何一轮。")
            return
        report = self.helper.report(evidence, near=near, prior=self.prior, strict=self.strict)
        print_tiles(game, evidence.turns, evidence.fitting())
        if winner := self._winner(state):
            if meaning := display.meanings_of(self.helper, [winner]).get(winner):
                out.print(f"{winner}  {meaning}", soft_wrap=True)
            solved = f"Solved in {count}! Type review, quit, or the first turn of the next game."
            say(solved, f"第 {count} 次猜中！可输入 review、quit，或直接输入下一局的第一轮。")
            return
        if state.discreet:
            out.print(how_many_fit(report.count))
            display.print_notices(self.helper, report)
        else:
            display.print_report(self.helper, report, everything=everything, near=near, how_to_see_all="`all`")
        # The sounds of the likely words would give the last of them away.
        display.print_possible(game, report.possible if state.discreet else report.likely_sounds)
        _point_at_slips(report)
        if state.discreet:
            aside("Enter for a nudge; reveal shows the idioms.", "回车获得点拨；输入 reveal 揭晓。", style="dim")

    def _mend(self, text: str) -> None:
        state, word, number = self.state, text.rstrip("123456789 "), int(text[-1]) if text[-1:].isdecimal() else 1
        report = self.helper.report(state.turns, prior=self.prior, strict=self.strict)
        # Without spoilers, whether a word can be mended would tell too much.
        named = [] if state.discreet else [likely for likely in report.likeliest if word in ("", likely.word)]
        mends = [] if word else [doubt.mended for doubt in report.doubts]
        mends = mends or [way.mended for likely in named for way in likely.explanations if way.mended]
        if 0 < number <= len(mends):
            self._change(replace(state, turns=tuple(mends[number - 1])))
        else:
            warn("There is no slip to put right. undo takes a turn back.", "没有可改正的地方。undo 可撤销一轮。")

    def _review(self, answer: str) -> None:
        if self.state.turns and (answer := answer or self._winner(self.state)):
            review = partial(self.helper.review, prior=self.prior, strict=self.strict, any_word=self.any_word)
            display.print_review(review(answer, self.state.turns))
        else:
            warn("Finish the game first, or type review and the answer.", "请先玩完这一局，或在 review 后写出答案。")

    def _explain(self, word: str) -> None:
        if word := word or self._winner(self.state):
            print_explanation(self.helper, self.helper.explain(word))
        else:
            warn("Type the idiom after it: explain 惊世骇俗.", "请把成语写在后面：解释 惊世骇俗。")

    def _win(self, guess: str) -> None:
        if guess:
            self._add(f"{guess} win")
        else:
            guess = self.helper.game.mode.example.split()[0]
            warn(f"Type the guess that won before it: {guess} win.", f"请在前面写出猜中的词：{guess} win。")

    def _nudge(self) -> None:
        steps = self.helper.nudges(self.state.turns, prior=self.prior)
        last = tr(
            "Any more would give it away. Guess again, or type reveal.", "再说就剧透了。请再猜一次，或输入 reveal。"
        )
        out.print(steps[self.nudged].text if self.nudged < len(steps) else last, soft_wrap=True)
        self.nudged += 1

    def _undo(self) -> None:
        if len(self.history) == 1:
            warn("There is nothing to undo.", "没有可撤销的操作。")
        else:
            undone = self.history.pop()
            if undone.turns and not self._winner(self.state):  # still the same game, which stays revealed if it was
                self.history[-1] = replace(self.state, discreet=undone.discreet)
            self._show(self.state)

    def _reveal(self) -> None:
        self.history[-1] = replace(self.state, discreet=False)
        self._show(self.state)

    def _hint(self, hint: str) -> None:
        if hint:
            self._add(f"hint {hint}")
        else:
            warn("Type the hint after it: hint de2, or hint 得.", "请把提示写在后面：hint de2，或 hint 得。")

    def _suggest(self) -> None:
        suggest = partial(self.helper.suggest, prior=self.prior, strict=self.strict, any_word=self.any_word)
        display.print_suggestions(self.helper, suggest(self.state.turns, count=5, strategy=self.strategy))

    def _help(self) -> None:
        rows = [(", ".join(command.names.split()), command.meaning) for command in self.commands]
        out.print(self._greeting(), soft_wrap=True)
        print_table([], rows, "<<")

    def _quit(self) -> None:
        self.playing = False


def _hint_kind(text: str) -> tuple[bool, ...]:
    """Whether it tells a character, and whether a sound. Empty for a turn."""
    hint = text.removeprefix("hint ")
    return tuple(bool(re.search(signs, hint)) for signs in (f"[{HAN}]", rf"[^\W{HAN}]")) if hint != text else ()


def _point_at_slips(report: Report) -> None:
    if doubts := [doubt.text for doubt in report.doubts]:
        first = tr("mend puts the first right", "mend 可改正第一处")
        second = tr(", and mend 2 the second", "，mend 2 改正第二处") * (len(doubts) > 1)
        notice(*doubts, first + second + tr("; undo takes the turn back.", "；undo 可撤销这一轮。"))
    elif not report.count:
        warn("If a mark is wrong, type undo and give that turn again.", "如果标记有误，请输入 undo 后重输那一轮。")
