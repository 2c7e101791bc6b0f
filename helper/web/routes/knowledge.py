"""The routes that say what idioms mean, and how they chain."""

from dataclasses import dataclass, replace

from fastapi import APIRouter
from pydantic import Field

from helper.knowledge.results import By, Chain, Explanation
from helper.web.helpers import Shared
from helper.web.hosting import workers
from helper.web.models import tiles
from helper.web.models.replies import Spellings
from helper.web.models.requests import Asked, Limit, Short

router = APIRouter(tags=["knowledge"])


class ExplainRequest(Asked):
    word: Short = Field(examples=["惊世骇俗"])


class MeaningsRequest(Asked):
    words: list[Short] = Field(max_length=2_000, examples=[["惊世骇俗"]])


class ChainRequest(Asked):
    start: Short = Field(examples=["一心一意"])
    end: Short | None = Field(None, description="Without it, the reply lists what can follow `start`.")
    by: By = "character"
    limit: Limit = 1_000


@dataclass(frozen=True)
class Card(Explanation):
    spellings: Spellings


@dataclass(frozen=True)
class Meanings:
    meanings: dict[str, str]


@dataclass(frozen=True)
class Links(Chain):
    count: int
    spellings: Spellings


@router.post("/explain")
@workers.CANDIDATES
def explain(asked: ExplainRequest, helpers: Shared) -> Card:
    """An idiom's reading, meaning, origin, characters and related idioms."""
    card = helpers.handle.explain(asked.word)
    readings = [card.pinyin, *(c.readings for c in card.characters), *(other.pinyin for other in card.summaries)]
    return Card(**vars(card), spellings=_spellings(helpers, readings))


@router.post("/meanings")
@workers.CANDIDATES
def meanings(asked: MeaningsRequest, helpers: Shared) -> Meanings:
    """A line of meaning for each word that has one."""
    return Meanings(helpers.handle.meanings(asked.words))


@router.post("/chain")
@workers.CANDIDATES
def chain(asked: ChainRequest, helpers: Shared) -> Links:
    """What can follow an idiom, or a shortest chain to another. `limit` never cuts a chain short."""
    found = helpers.handle.chain(asked.start, asked.end, by=asked.by)
    shown = found.summaries if found.end else found.summaries[: asked.limit]
    cut = replace(found, chain=[summary.word for summary in shown], summaries=shown)
    return Links(**vars(cut), count=len(found.chain), spellings=_spellings(helpers, [word.pinyin for word in shown]))


def _spellings(helpers: Shared, readings: list[list[str]]) -> Spellings:
    return tiles.spellings(helpers.handle.game, (syllable for reading in readings for syllable in reading))
