"""The record of the puzzles that were played in the terminal, in a file for each space."""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from etl.files.paths import home
from etl.files.saving import DAMAGED, locked, read_json, write_json
from etl.terminal.shell import out, say
from graphstore import InputError, tr
from helper.cli.display import print_histogram
from helper.practice.host import Host

FORMAT_VERSION = 1
_BETWEEN = 3  # puzzles, before a missed one comes back
_CHARTED = 40  # games


class Result(NamedTuple):
    answer: str
    won: bool
    guesses: int
    skill: int | None  # the mean of the review's; None without one
    at: str


class Record:
    def __init__(self, space: str) -> None:
        self.path: Path = home() / "practice" / f"{space}.json"

    def games(self) -> list[Result]:
        try:
            stored = (Result(**game) for game in read_json(self.path, FORMAT_VERSION)["games"])
            return [Result(str(g.answer), bool(g.won), int(g.guesses), g.skill and int(g.skill), g.at) for g in stored]
        except FileNotFoundError:
            return []
        except DAMAGED as error:
            english = f"{self.path} cannot be used: {error}. Mend it, or move it away to begin a new record."
            raise InputError(english, f"{self.path} 无法使用：{error}。请修好它，或移走它以重新记录。") from None

    def add(self, host: Host, skills: list[int]) -> None:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        game = Result(host.answer, host.won, len(host.turns), round(mean(skills)) if skills else None, now)
        with locked(self.path):
            write_json(self.path, FORMAT_VERSION, {"games": [one._asdict() for one in (*self.games(), game)]}, indent=1)

    def missed(self, *, due: bool = False) -> list[str]:
        """The answers that were not found when they last came up."""
        games = self.games()
        recent = {game.answer for game in games[-_BETWEEN:] if due}
        return [answer for answer, won in {g.answer: g.won for g in games}.items() if not won and answer not in recent]

    def show(self) -> None:
        games = self.games()
        spread = Counter(game.guesses for game in games if game.won)
        say(f"Won {spread.total()} of {len(games)}.", f"共 {len(games)} 局，猜中 {spread.total()} 局。")
        if spread:
            print_histogram({str(length): spread[length] for length in range(1, max(spread) + 1)})
        if skills := [game.skill for game in games if game.skill is not None][-_CHARTED:]:
            chart = "".join("▁▂▃▄▅▆▇█"[sum(skill > step for step in range(13, 100, 13))] for skill in skills)
            out.print(tr("Skill, oldest first: ", "技巧（从早到晚）：") + f"{skills[0]} {chart} {skills[-1]}")
        if missed := self.missed():
            out.print(tr("Missed: ", "没猜中：") + " ".join(missed))
