"""The routes for exploring the graph: the builder, the console and a vertex's neighbours."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from helper.knowledge import library
from helper.rules.games import RulesName
from helper.web.drawing import picture
from helper.web.drawing.game import game_neighbours
from helper.web.helpers import Shared
from helper.web.hosting import limits, workers
from helper.web.hosting.site import ThisSite
from helper.web.models.replies import Library, LibraryQuery, Status
from helper.web.models.requests import Asked, GameChoice, GameSoFar, Short
from helper.web.routes.console import MOST_SHOWN, QueryFile, QueryResult, query_file, run_query

router = APIRouter(tags=["explore"])


class NeighboursRequest(Asked):
    kind: Short = Field(description="A tag of the schema, `syllable` or `part`.", examples=["character"])
    vid: Short = Field(examples=["惊"])
    limit: int = Field(6, ge=1, le=100, description="The most neighbours along each type of edge.")
    rules: RulesName = Field("web", description="Whose graph of idioms, if `within` does not say.")
    within: GameSoFar | None = Field(None, description="A game, whose clues colour and order the neighbours.")


class StatementRequest(Asked):
    text: str = Field(max_length=limits.QUERY_CHARACTERS, examples=["MATCH (x:idiom) RETURN x LIMIT 3"])
    game: Literal["handle", "bot", "wordle"] = Field("handle", description="Whose space the statement starts in.")


class QueryRequest(StatementRequest):
    limit: int | None = Field(None, ge=1, le=MOST_SHOWN, description=f"The most rows; by default {limits.QUERY_ROWS}.")


@router.get("/status")
@workers.TILES
def status(helpers: Shared, site: ThisSite) -> Status:
    """Which store answers, and which list it holds."""
    store, details = helpers.handle.store, helpers.handle.vocabulary().details
    return Status(
        store=store.kind,
        location="" if site.public else store.location,
        space=store.space,
        source=details["source"],
        idioms=details["counts"]["idiom"],
    )


@router.post("/neighbours")
@workers.CANDIDATES
def neighbours(asked: NeighboursRequest, helpers: Shared) -> picture.Neighbourhood:
    """The vertices one edge away. `drawn` and `total` count them."""
    game = picture.game_with(asked.kind)
    if asked.within and asked.within.game == game:
        helper, evidence = helpers.playing(asked.within), helpers.evidence(asked.within)
        centre = picture.stored_vertex(asked.kind, asked.vid)
        return game_neighbours(helper, evidence, helper.chances(evidence, asked.within.prior), centre, asked.limit)
    helper = helpers.playing(GameChoice.model_validate({"game": game, "rules": asked.rules}))
    return picture.neighbours(helper, asked.kind, asked.vid, asked.limit)


@router.get("/queries")
def queries() -> Library:
    """The library of queries."""
    return Library([LibraryQuery(query.name, query.description, query.text) for query in library.queries().values()])


@router.post("/query")
@workers.CONSOLE
def query(asked: QueryRequest, helpers: Shared) -> QueryResult:
    """Runs nGQL that only reads. `truncated` says whether rows were left out."""
    return run_query(helpers.console, asked.game, asked.text, asked.limit)


@router.post("/query/csv")
@workers.CONSOLE
def query_as_csv(asked: StatementRequest, helpers: Shared) -> QueryFile:
    """The same, with far more rows, as the text of a CSV file."""
    return query_file(helpers.console, asked.game, asked.text)
