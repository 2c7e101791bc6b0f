"""The helpers that one server's requests share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Self

from fastapi import Depends, Request, Response
from pydantic_core import to_json

from graphstore import StoreError
from graphstore.language import language
from helper import Helper, InputError, WordleHelper
from helper.clues.evidence import Evidence
from helper.knowledge.meanings import every_gist
from helper.rules.memo import Memo
from helper.web.hosting import limits
from helper.web.models.requests import GameChoice, GameSoFar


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
        helper, turns = self.playing(asked), asked.seen(asked.turns)
        key = (
            helper.game.rules.name,
            helper.game.mode.name,
            asked.hint or None,
            *((str(turn), turn.marks_from) for turn in turns),
        )
        return _recent(helper)(key, lambda: helper.evidence(turns, asked.hint), _bytes_of_game)

    def reply(self, asked: GameSoFar, answer: Callable[[], object]) -> Response:
        """Kept as it is sent, since every player begins with an empty board and many with the same opener."""
        key = (type(asked), asked.model_dump_json(), language())
        content = _recent(self.playing(asked))(key, lambda: to_json(answer()), len)
        return Response(content, media_type="application/json")

    def stop_building(self) -> None:
        for helper in (self.handle, self.bot, self.wordle, *self.console.values()):
            helper.stop_building()

    def warm_up(self) -> None:
        """Does ahead what the first requests would wait for. A failure is theirs to report."""
        with suppress(StoreError, InputError, OSError):
            self.handle.suggest(self.handle.game.mode.example)
            self.handle.suggest()
            every_gist(self.handle.vocabulary())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for helper in (self.handle, self.wordle, *self.console.values()):
            helper.close()


def _recent(helper: Helper) -> Memo:
    """What is kept goes with its list, so that a reload leaves nothing stale."""
    return helper.vocabulary().once("recent", lambda: Memo(limits.RECENT_BYTES))


def _bytes_of_game(evidence: Evidence) -> int:
    """Roughly, with its odds."""
    return 30_000 * (1 + len(evidence.turns)) + 800 * len(evidence.fitting())


async def _helpers(request: Request) -> Helpers:
    helpers: Helpers = request.app.state.helpers
    return helpers


Shared = Annotated[Helpers, Depends(_helpers)]
