"""`helper practice`: the loop of `helper play`, in a game that the helper hosts."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count

from etl.terminal.shell import described, option, out, say, warn
from graphstore import InputError, tr
from helper.cli import display
from helper.cli.knowledge import print_explanation
from helper.cli.play import Command, Play, State
from helper.cli.record import Record
from helper.cli.rows import print_csv
from helper.cli.tiles import print_sheet, print_tiles
from helper.handle import Helper
from helper.practice.host import Host
from helper.practice.puzzles import Level

_DRAWS = 20  # of which the one that was played least is taken


@described("Play a puzzle here.", "在这里练习一局。", "{helper} practice")
def practice(
    helper: Helper,
    level: Level | None = option("--level LEVEL", "easy, normal or hard.", "easy、normal 或 hard。"),
    topic: str | None = option("--topic TOPIC", "Such as study or weather.", "如 学习、天气。"),
    seed: str | None = option("--seed SEED", "The same puzzles for all.", "让大家做同样的题。"),
    answer: str | None = option("--answer WORD", "Choose the answer.", "指定答案。"),
    puzzle: str | None = option("--puzzle LINK", "Play a friend's challenge.", "做朋友出的题。"),
    show_record: bool = option("--record", "Show your record.", "显示战绩。"),
    as_csv: bool = option("--csv", "Print missed idioms as CSV.", "以 CSV 输出没猜中的成语。"),
) -> None:
    record = Record(helper.store.space)
    if as_csv:
        print_csv(helper.csv(record.missed()))
    elif show_record:
        record.show()
    else:
        record.games()  # a record that cannot be kept is refused before the game, not after it
        first = [helper.host(answer, puzzle=puzzle)] if answer or puzzle else []
        draw = partial(helper.host, level=level, topic=topic)
        seeded = (draw(seed=f"{seed} {number}" if number else seed) for number in count())
        later = seeded if seed else iter(partial(_next_puzzle, draw, record), None)
        Practice(helper, chain(first, later), record).run()


def _next_puzzle(draw: Callable[..., Host], record: Record) -> Host:
    for answer in record.missed(due=True):
        with suppress(InputError):  # it may have left the list
            return draw(answer)
    played = Counter(game.answer for game in record.games())
    return min((draw() for _ in range(_DRAWS)), key=lambda host: played[host.answer])


class Practice(Play):
    def __init__(self, helper: Helper, puzzles: Iterator[Host], record: Record) -> None:
        self.puzzles, self.record, self.host = puzzles, record, next(puzzles)
        self.told: list[str] = []
        super().__init__(helper, "frequency", False, "search", False, [State(discreet=True)])

    def _greeting(self) -> str:
        example, tries = self.helper.game.mode.example.split()[0], self.helper.game.rules.tries
        english = f"You have {tries} tries. Type a guess, like {example}; or Enter for a nudge, or help."
        return tr(english, f"共 {tries} 次机会。请输入所猜的词，例如 {example}；回车获得点拨，或输入 help。")

    def _commands(self) -> Iterator[Command]:
        names = "nudge 点拨 n" if self.helper.game.has_readings else "hint 点拨 n"  # "nudge" is a guess in Wordle
        yield Command(names, tr("help a little", "点拨一下"), self._nudge)
        yield Command("list 候选 l", tr("list the likeliest that fit", "列出最可能的候选"), self._list)
        yield Command("all 全部 a", tr("list every candidate", "列出所有候选"), partial(self._list, None))
        yield Command("reveal 揭晓", tr("give up, and see the answer", "放弃并揭晓答案"), self._reveal)
        yield Command("next 下一题", tr("end this puzzle, and begin another", "结束这一题，开始下一题"), self._next)
        yield Command("record 战绩", tr("show your record", "显示战绩"), self.record.show)
        yield Command("challenge 挑战", tr("pass this puzzle to a friend", "把这道题发给朋友"), self._challenge)
        for command in super()._commands():
            if command.run in (self._suggest, self._explain, self._help, self._quit):
                yield replace(command, spoils=False)

    def _winner(self, state: State) -> str:
        return self.host.answer if self.host.over else ""

    def _add(self, line: str) -> None:
        self.host.guess(line)
        self.history = [State(tuple(self.host.turns), discreet=True)]
        print_tiles(self.host.game, self.host.played)
        if self.host.over:
            self._finish()
        else:
            print_sheet(self.host.sheet())
            fit, left = self.host.count(), self.host.game.rules.tries - len(self.host.turns)
            say(f"Still fit: {fit:,}. Tries left: {left}.", f"还有 {fit:,} 个符合，剩 {left} 次机会。")

    def _finish(self) -> None:
        skills: list[int] = []
        try:
            if self.host.game.has_readings:
                print_explanation(self.helper, self.helper.explain(self.host.answer))
            display.print_review(review := self.host.review())
            skills = [guess.skill for guess in review.guesses]
        finally:  # a list's first review takes some seconds, and may be cut short
            self.record.add(self.host, skills)
        out.print(self.host.squares())
        say("Enter for the next puzzle; or challenge, record, quit.", "回车开始下一题；或输入 挑战、战绩、退出。")

    def _nudge(self) -> None:
        if self.host.over:
            self._next()
        elif fresh := [step.text for step in self.host.nudges() if step.text not in self.told]:
            self.told.append(fresh[0])
            out.print(fresh[0], soft_wrap=True)
        else:
            warn("Any more would give it away. Guess again, or reveal.", "再说就剧透了。请再猜一次，或输入 揭晓。")

    def _list(self, most: int | None = display.CANDIDATES_SHOWN) -> None:
        words = [found.word for found in self.helper.candidates(self.host.turns)[:most]]
        meanings = display.meanings_of(self.helper, words)
        print("\n".join(display.with_meaning(word, meanings.get(word)) for word in words))

    def _reveal(self) -> None:
        if not self.host.over:
            self.host.give_up()
            self._finish()

    def _next(self) -> None:
        self._reveal()
        self.host, self.told, self.history = next(self.puzzles), [], [State(discreet=True)]
        out.print(self._greeting(), soft_wrap=True)

    def _challenge(self) -> None:
        game = self.host.game
        command = "helper practice" if game.has_readings else "helper wordle practice"
        print(f"{command}{' --rules bot' * (game.rules.name == 'bot')} --puzzle {self.host.puzzle}")
        say("The code stops spoilers, not cheats.", "题目代码只防剧透，不防作弊。", style="dim")
