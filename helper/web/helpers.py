"""The helpers that one server's requests share."""

from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Self

from fastapi import Depends, Request

from graphstore import StoreError
from helper import Helper, InputError, WordleHelper
from helper.clues.evidence import Evidence
from helper.rules.notation import SeenTurn
from helper.rules.turns import MarksFrom
from helper.web.models.requests import GameChoice, GameSoFar

_RECENT_GAMES = 64


class Helpers:
    def __init__(self, nebula: str | None = None, space: str | None = None) -> None:
        self.handle, self.wordle = Helper(nebula=nebula, space=space), WordleHelper(nebula)
        # With stores of its own, a runaway query cannot use up the memory that games are played in.
        self.console: dict[str, Helper] = {
            "handle": Helper(nebula=nebula, space=space),
            "bot": Helper(nebula=nebula, rules="bot"),
            "wordle": WordleHelper(nebula),
        }
        self.bot = self.handle.under_rules("bot")

    def playing(self, choice: GameChoice) -> Helper:
        if choice.game == "handle":
            return self.bot if choice.rules == "bot" else self.handle.in_mode(choice.mode)
        return self.wordle.on_list(choice.word_list).in_hard_mode(choice.hard)

    def evidence(self, asked: GameSoFar) -> Evidence:
        """The list, the graph, the advice and an undo all ask about the same game, which is parsed and run once."""
        helper = self.playing(asked)

        def parse(seen: tuple[tuple[str, MarksFrom], ...], hint: str | None) -> Evidence:
            return helper.evidence([SeenTurn(*turn) for turn in seen], hint)

        recent = helper.vocabulary().once((helper.game, "recent"), lambda: lru_cache(_RECENT_GAMES)(parse))
        return recent(tuple((str(turn), turn.marks_from) for turn in asked.seen(asked.turns)), asked.hint or None)

    def stop_building(self) -> None:
        for helper in (self.handle, self.bot, self.wordle, *self.console.values()):
            helper.stop_building()

    def warm_up(self) -> None:
        """Does ahead what the first requests would wait for. A failure is theirs to report."""
        with suppress(StoreError, InputError, OSError):
            self.handle.near_misses(self.handle.game.mode.example)
            self.handle.suggest()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for helper in (self.handle, self.wordle, *self.console.values()):
            helper.close()


async def _helpers(request: Request) -> Helpers:
    helpers: Helpers = request.app.state.helpers
    return helpers


Shared = Annotated[Helpers, Depends(_helpers)]
