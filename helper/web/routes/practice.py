"""The routes that host a puzzle. Each request brings the whole game, so the server keeps none."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from helper.practice.host import Column, Host
from helper.practice.puzzles import Level
from helper.rules.notation import MAX_TURNS
from helper.web.helpers import Helpers, Shared
from helper.web.hosting import workers
from helper.web.models import tiles
from helper.web.models.requests import GameChoice, Short
from helper.web.routes.play import Nudges

router = APIRouter(prefix="/practice", tags=["practice"])


class PuzzleRequest(GameChoice):
    answer: Short | None = Field(None, description="A word of the list. Without it, one is drawn.")
    seed: int | Short | None = Field(None, description="The same seed and list give the same puzzle.")
    level: Level | None = Field(None, description="How rare the idiom is. A list of answers has no levels.")
    topic: Short | None = Field(None, description="One of /api/topics, in either language.")


class Guesses(GameChoice):
    puzzle: Short = Field(description="From /api/practice/new.")
    guesses: list[Short] = Field([], max_length=MAX_TURNS, description="All so far.", examples=[["爱憎分明"]])


class PlayRequest(Guesses):
    give_up: bool = Field(False, description="End the game, and name the answer.")
    count: bool = Field(False, description="Count the words that fit too.")


@dataclass(frozen=True)
class Puzzle:
    puzzle: str  # a token that hides the answer from a glance, and not from a program


@dataclass(frozen=True)
class Played:
    turns: list[str]  # each guess with its marks, as the other routes take them
    rows: list[tiles.Row]  # the same as tiles
    tries: int  # how many guesses the game allows
    won: bool  # whether the last guess is the answer
    over: bool  # won, out of tries or given up
    answer: str | None  # once the game is over
    sheet: list[Column]  # the game's cheat sheet
    squares: str  # the result without its words, a line for each guess
    count: int | None  # of the words that fit, if asked for


@router.post("/new")
@workers.CANDIDATES
def new_puzzle(asked: PuzzleRequest, helpers: Shared) -> Puzzle:
    """Draws a puzzle, or makes one of a chosen word."""
    host = helpers.playing(asked).host(asked.answer, seed=asked.seed, level=asked.level, topic=asked.topic)
    return Puzzle(host.puzzle)


@router.post("/play")
@workers.TILES
def play_puzzle(asked: PlayRequest, helpers: Shared) -> Played:
    """Colours the guesses."""
    host = _replayed(asked, helpers)
    over, turns = host.over or asked.give_up, host.turns
    rows, answer = [tiles.row(host.game, turn, True) for turn in host.played], host.answer if over else None
    count = host.count() if asked.count else None
    return Played(turns, rows, host.game.rules.tries, host.won, over, answer, host.sheet(), host.squares(), count)


@router.post("/nudge")
@workers.ADVICE
def nudge_puzzle(asked: Guesses, helpers: Shared) -> Nudges:
    """True steps of help that do not give the answer away, mildest first."""
    return Nudges(_replayed(asked, helpers).nudges())


def _replayed(asked: Guesses, helpers: Helpers) -> Host:
    host = helpers.playing(asked).host(puzzle=asked.puzzle)
    for word in asked.guesses:
        host.guess(word)
    return host
