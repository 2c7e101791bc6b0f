"""The routes for playing a game."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from helper.clues.clue import absent_by_layer
from helper.clues.evidence import Evidence
from helper.clues.sentences import absent_sentence, sentence
from helper.handle import MOST_SUGGESTIONS, SUGGESTIONS
from helper.results import Nudge, Report, Review, Suggestion
from helper.rules.notation import MAX_TURNS
from helper.screenshot.board import Board
from helper.web.drawing.game import game_drawing
from helper.web.drawing.picture import Drawing
from helper.web.helpers import Helpers, Shared
from helper.web.hosting import workers
from helper.web.models.requests import GameChoice, GameSoFar, Limit, Notation, SeenGame, Short
from helper.web.models.tiles import Rows, Spellings, rows, spellings

router = APIRouter(tags=["play"])

DRAWN = 10  # words
_QUICK_TO_ADVISE = 200  # likely words; the list is not kept waiting for advice among more
_IMAGE = {"required": True, "content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}

Strict = Annotated[bool, Field(description="Leave out words that the game may not take for idioms.")]


class CandidatesRequest(GameSoFar):
    strict: Strict = False
    near: bool = Field(False, description="List near misses even if something fits.")
    limit: Limit = 1_000
    also: list[Literal["meanings", "statement", "graph", "advice"]] = Field([], max_length=4)


class SuggestRequest(GameSoFar):
    count: int = Field(SUGGESTIONS, ge=1, le=MOST_SUGGESTIONS)
    strategy: Short = "search"
    strict: Strict = False
    any_word: bool = Field(False, description="Do not prefer familiar idioms.")


class GraphRequest(GameSoFar):
    limit: int = Field(DRAWN, ge=0, le=50, description="How many of the likeliest words to draw.")


class FeedbackRequest(GameChoice):
    guess: Short = Field(examples=["爱憎分明"])
    answer: Short = Field(examples=["惊世骇俗"])


class ReviewRequest(SeenGame):
    answer: Short = Field(examples=["惊世骇俗"])
    guesses: list[Notation] = Field(max_length=MAX_TURNS, examples=[["爱憎分明 0000 -000 1001 1102", "惊世骇俗"]])
    strict: Strict = False
    any_word: bool = False


@dataclass(frozen=True)
class Feedback:
    marks: str


@dataclass(frozen=True)
class Statement:
    ngql: str
    clues: list[str]  # in plain words
    fast_ngql: str  # with the same rows: the one that is run


@dataclass(frozen=True)
class Suggestions:
    suggestions: list[Suggestion]
    spellings: Spellings


@dataclass(frozen=True)
class Nudges:
    nudges: list[Nudge]


@dataclass(frozen=True)
class Candidates(Report):
    spellings: Spellings
    meanings: dict[str, str] | None  # these four only if `also` asks for them
    statement: Statement | None
    graph: Drawing | None
    advice: Suggestions | None


@router.post("/board")
@workers.TILES
def board(asked: GameSoFar, helpers: Shared) -> Rows:
    """The turns as tiles. A guess without marks is taken too, and comes back grey."""
    return rows(helpers.playing(asked), asked.turns, asked.hint)


@router.post("/feedback")
@workers.TILES
def feedback(asked: FeedbackRequest, helpers: Shared) -> Feedback:
    """The marks that the game gives a guess."""
    return Feedback(helpers.playing(asked).feedback(asked.guess, asked.answer))


@router.post("/ngql")
@workers.CANDIDATES
def ngql(asked: GameSoFar, helpers: Shared) -> Statement:
    """The statement that finds the candidates, and its clues in plain words."""
    return _statement(helpers.evidence(asked))


@router.post("/candidates", response_model=Candidates)
@workers.CANDIDATES
def candidates(asked: CandidatesRequest, helpers: Shared) -> Response:
    """The likeliest words, slips allowed for; those that fit exactly; and if none does, why not."""
    return helpers.reply(asked, lambda: _candidates(asked, helpers))


def _candidates(asked: CandidatesRequest, helpers: Helpers) -> Candidates:
    helper, evidence = helpers.playing(asked), helpers.evidence(asked)
    report = helper.report(evidence, near=asked.near, prior=asked.prior, strict=asked.strict)
    shown = replace(
        report,
        likeliest=report.likeliest[: asked.limit],
        candidates=report.candidates[: asked.limit],
        near_misses=report.near_misses[: asked.limit],
    )
    words = [*shown.likeliest, *shown.candidates, *shown.near_misses]
    has_meanings = "meanings" in asked.also and helper.game.has_readings
    is_advised = "advice" in asked.also and evidence.clues and len(report.likeliest) <= _QUICK_TO_ADVISE
    return Candidates(
        **vars(shown),
        spellings=spellings(helper.game, (word.pinyin for word in words)),
        meanings=helper.meanings([likely.word for likely in shown.likeliest]) if has_meanings else None,
        statement=_statement(evidence) if "statement" in asked.also else None,
        graph=game_drawing(evidence, helper.chances(evidence, asked.prior), DRAWN) if "graph" in asked.also else None,
        advice=_suggestions(asked, helpers, strict=asked.strict) if is_advised and not helper.hard else None,
    )


@router.post("/graph")
@workers.CANDIDATES
def graph(asked: GraphRequest, helpers: Shared) -> Drawing:
    """The clues and the likeliest candidates, with what joins them. `drawn` and `total` count words."""
    evidence = helpers.evidence(asked)
    return game_drawing(evidence, helpers.playing(asked).chances(evidence, asked.prior), asked.limit)


@router.post("/suggest", response_model=Suggestions)
async def suggest(asked: SuggestRequest, helpers: Shared) -> Response:
    """The next guesses, best first. A list's first openers take some seconds."""
    chosen = asked.model_dump(include={"count", "strategy", "strict", "any_word"})
    threads = workers.ADVICE if asked.turns or asked.hint else workers.OPENERS
    return await threads.run(lambda: helpers.reply(asked, lambda: _suggestions(asked, helpers, **chosen)))


def _suggestions(asked: GameSoFar, helpers: Helpers, **chosen: Any) -> Suggestions:
    helper = helpers.playing(asked)
    found = helper.suggest(helpers.evidence(asked), prior=asked.prior, **chosen)
    return Suggestions(found, spellings(helper.game, (word.pinyin for word in found)))


@router.post("/nudge")
@workers.ADVICE
def nudge(asked: GameSoFar, helpers: Shared) -> Nudges:
    """Every step of help that names no idiom, mildest first."""
    return Nudges(helpers.playing(asked).nudges(helpers.evidence(asked), prior=asked.prior))


@router.post("/review")
@workers.REVIEWS
def review(asked: ReviewRequest, helpers: Shared) -> Review:
    """Goes over a finished game, guess by guess."""
    helper, guesses = helpers.playing(asked), asked.seen(asked.guesses)
    return helper.review(
        asked.answer, guesses, asked.hint, prior=asked.prior, strict=asked.strict, any_word=asked.any_word
    )


@router.post("/read", openapi_extra={"requestBody": _IMAGE})
async def read(request: Request, helpers: Shared) -> Board:
    """The turns in a screenshot of Handle. The body is the image file itself."""
    image = await request.body()
    return await workers.IMAGES.run(lambda: helpers.handle.read(image))


def _statement(evidence: Evidence) -> Statement:
    clues, length = evidence.clues, evidence.game.length
    absent = absent_by_layer(clues, length)
    said = [sentence(clue, length) for clue in clues if not any(clue in group for group in absent)]
    said += [absent_sentence(group, length) for group in absent]
    return Statement(evidence.statement(), said, evidence.statement(fast=True))
