"""The routes for exploring the graph: its store, the library of queries and a vertex's neighbours."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from helper.knowledge import library
from helper.rules.games import RulesName
from helper.web.drawing import picture
from helper.web.drawing.game import game_neighbours
from helper.web.helpers import Shared
from helper.web.hosting import workers
from helper.web.hosting.site import ThisSite
from helper.web.models.requests import Asked, GameChoice, GameSoFar, Short
from helper.web.routes import console

router = APIRouter(tags=["explore"])
router.include_router(console.router)


class NeighboursRequest(Asked):
    kind: Short = Field(description="A tag of the schema, `syllable` or `part`.", examples=["character"])
    vid: Short = Field(examples=["惊"])
    limit: int = Field(6, ge=1, le=100, description="The most neighbours along each type of edge.")
    rules: RulesName = Field("web", description="Whose graph of idioms, if `within` does not say.")
    within: GameSoFar | None = Field(None, description="A game, whose clues colour and order the neighbours.")


@dataclass(frozen=True)
class Status:
    store: Literal["embedded", "nebula"]
    location: str
    space: str
    source: str
    idioms: int


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    description: str
    text: str


@dataclass(frozen=True)
class Library:
    queries: list[LibraryQuery]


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
