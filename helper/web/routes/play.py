"""The routes for playing a game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from fastapi import APIRouter, Request, Response

from helper.clues.clue import absent_by_layer
from helper.clues.evidence import Evidence
from helper.clues.sentences import absent_sentence, sentence
from helper.results import Candidate, Likely, Report, Review, Suggestion
from helper.rules.games import Game
from helper.screenshot.board import Board
from helper.web.drawing.game import game_drawing
from helper.web.drawing.picture import Drawing
from helper.web.helpers import Shared
from helper.web.hosting import workers
from helper.web.models import tiles
from helper.web.models.replies import Feedback, Nudges, Spellings, Statement, Suggestions
from helper.web.models.requests import (
    DRAWN,
    CandidatesRequest,
    FeedbackRequest,
    GameSoFar,
    GraphRequest,
    ReviewRequest,
    SuggestRequest,
)

router = APIRouter(tags=["play"])

_IMAGE = {"required": True, "content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}


@dataclass(frozen=True)
class Candidates(Report):
    spellings: Spellings
    meanings: dict[str, str] | None  # these three only if `also` asks for them
    statement: Statement | None
    graph: Drawing | None


@router.post("/board")
@workers.TILES
def board(asked: GameSoFar, helpers: Shared) -> tiles.Rows:
    """The turns as tiles. A guess without marks is taken too, and comes back grey."""
    return tiles.rows(helpers.playing(asked), asked.turns, asked.hint)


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


def _candidates(asked: CandidatesRequest, helpers: Shared) -> Candidates:
    helper, evidence = helpers.playing(asked), helpers.evidence(asked)
    report = helper.report(evidence, near=asked.near, prior=asked.prior, strict=asked.strict)
    shown = replace(
        report,
        likeliest=report.likeliest[: asked.limit],
        candidates=report.candidates[: asked.limit],
        near_misses=report.near_misses[: asked.limit],
    )
    words: list[Candidate | Likely] = [*shown.likeliest, *shown.candidates, *shown.near_misses]
    has_meanings = "meanings" in asked.also and helper.game.has_readings
    return Candidates(
        **vars(shown),
        spellings=spellings_of(helper.game, words),
        meanings=helper.meanings([likely.word for likely in shown.likeliest]) if has_meanings else None,
        statement=_statement(evidence) if "statement" in asked.also else None,
        graph=game_drawing(evidence, helper.chances(evidence, asked.prior), DRAWN) if "graph" in asked.also else None,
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

    def answer() -> Suggestions:
        helper, chosen = helpers.playing(asked), asked.model_dump(include={"count", "strategy", "strict", "any_word"})
        found = helper.suggest(helpers.evidence(asked), prior=asked.prior, **chosen)
        return Suggestions(found, spellings_of(helper.game, found))

    threads = workers.ADVICE if asked.turns or asked.hint else workers.OPENERS
    return await threads.run(lambda: helpers.reply(asked, answer))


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


def spellings_of(game: Game, words: Iterable[Candidate | Likely | Suggestion]) -> Spellings:
    return tiles.spellings(game, (syllable for word in words for syllable in word.pinyin))
