"""The routes that say what idioms mean, and how they chain."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from etl.knowledge.dictionary import dictionary_credit
from helper.knowledge.results import By, Chain, Explanation
from helper.rules.games import HANDLE, RulesName
from helper.web.helpers import Shared
from helper.web.hosting import workers
from helper.web.hosting.site import ThisSite
from helper.web.models.requests import Asked, Limit, Notation, Short
from helper.web.models.tiles import Spellings, spellings

router = APIRouter(tags=["knowledge"])
PINYIN = HANDLE["pinyin"]


class ExplainRequest(Asked):
    word: Short = Field(description="Four Chinese characters.", examples=["惊世骇俗"])
    rules: RulesName = Field("web", description="Whose list to ask, and whose reading to compare.")


class MeaningsRequest(Asked):
    words: list[Short] = Field(max_length=2_000, description="The idioms.", examples=[["惊世骇俗"]])


class ChainRequest(Asked):
    start: Short = Field(description="An idiom, or one character.", examples=["一心一意"])
    end: Short | None = Field(None, description="Without it, the reply lists what can follow `start`.")
    by: By = Field("character", description="What two idioms share: a character, a sound, or a sound and its tone.")
    backwards: bool = Field(False, description="Each idiom ends where the one before it begins.")
    used: Annotated[list[Short], Field(max_length=2_000)] | Notation = Field([], description="Idioms to leave out.")
    limit: Limit = 1_000


@dataclass(frozen=True)
class Card(Explanation):
    spellings: Spellings
    offer: str  # what to know before downloading a dictionary; empty unless the card needs one and the asker may


@dataclass(frozen=True)
class Csv:
    csv: str


@dataclass(frozen=True)
class Meanings:
    meanings: dict[str, str]


@dataclass(frozen=True)
class Links(Chain):
    count: int
    spellings: Spellings


@router.post("/explain")
@workers.CANDIDATES
def explain(asked: ExplainRequest, helpers: Shared, site: ThisSite, request: Request) -> Card:
    """An idiom's reading, meaning, origin, characters, synonyms and antonyms."""
    card = helpers.handle.under_rules(asked.rules).explain(asked.word)
    others = (other.pinyin for group in card.groups for other in group.summaries)
    readings = [card.pinyin, card.game_pinyin, *(c.readings for c in card.characters), *others]
    may_download = card.needs_dictionary and asked.rules == "web" and site.is_from_owner(request)
    return Card(**vars(card), spellings=spellings(PINYIN, readings), offer=dictionary_credit() * may_download)


@router.post("/csv")
@workers.CANDIDATES
def words_as_csv(asked: MeaningsRequest, helpers: Shared) -> Csv:
    """Their readings and meanings, as the text of a file that Anki and a spreadsheet import."""
    return Csv(helpers.handle.csv(asked.words))


@router.post("/meanings")
@workers.CANDIDATES
def meanings(asked: MeaningsRequest, helpers: Shared) -> Meanings:
    """A line of meaning for each word that has one."""
    return Meanings(helpers.handle.meanings(asked.words))


@router.post("/chain")
@workers.CANDIDATES
def chain(asked: ChainRequest, helpers: Shared) -> Links:
    """What can follow an idiom, or a shortest chain to another. `limit` never cuts a chain short."""
    found = helpers.handle.chain(asked.start, asked.end, by=asked.by, backwards=asked.backwards, used=asked.used)
    shown = found.summaries if found.end else found.summaries[: asked.limit]
    cut = replace(found, chain=[summary.word for summary in shown], summaries=shown)
    return Links(**vars(cut), count=len(found.chain), spellings=spellings(PINYIN, (word.pinyin for word in shown)))
