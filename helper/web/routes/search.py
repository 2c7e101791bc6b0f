"""The routes that search: by the builder's conditions, or by a pattern."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from etl.chinese.syllables import SOUNDS
from etl.knowledge.bundled import glyphs, radicals
from etl.knowledge.written import topics
from helper import Condition, Helper
from helper.clues.conditions import Kind
from helper.knowledge.find import find_conditions
from helper.knowledge.search import books_by_size
from helper.results import Candidate
from helper.rules.layers import CHARACTER, FINAL, INITIAL, SYLLABLE, TONE, Layer
from helper.rules.priors import PriorName
from helper.web.helpers import Shared
from helper.web.hosting import workers
from helper.web.models import tiles
from helper.web.models.requests import Asked, Limit, Short
from helper.web.routes.knowledge import Csv

router = APIRouter(tags=["search"])

_COMMONEST = 48  # of characters and of books
_SHAPES = ("AABB", "ABAB", "AABC", "ABAC", "ABCC", "ABCB", "ABBC", "ABCA")

Several = Short | Annotated[list[Short], Field(max_length=20)]


class SearchCondition(Asked):
    kind: Kind
    symbol: Short
    place: Annotated[int, Field(ge=0, le=3)] | Literal["somewhere", "nowhere"]


class SearchRequest(Asked):
    conditions: list[SearchCondition] = Field(max_length=100)
    prior: PriorName = "frequency"
    limit: Limit = 1_000


class FindRequest(Asked):
    pattern: Short = Field("", examples=["一?一?"])
    has: Several = Field("", description="Characters or syllables that it has anywhere.")
    tones: Short | None = Field(None, description="Four digits, with 0 for neutral and ? for any.")
    radical: Several = Field("", description="Radicals of its characters, such as 氵 or 三点水.")
    book: Short | None = Field(None, description="The book that it comes from.")
    means: Short | None = Field(None, description="What it means, in English or Chinese. The best match leads.")
    topic: Short | None = Field(None, description="One of /api/topics, in either language.")
    familiar: bool = Field(False, description="Only idioms that most people know.")
    prior: PriorName = "frequency"
    limit: Limit = 1_000


@dataclass(frozen=True)
class Found:
    count: int
    candidates: list[Candidate]
    spellings: tiles.Spellings
    ngql: str
    notices: list[str]  # of conditions that contradict each other, and of data that is not loaded


@dataclass(frozen=True)
class Symbol:
    symbol: str
    label: str


@router.get("/symbols")
@workers.CANDIDATES
def symbols(helpers: Shared) -> dict[Kind, list[Symbol]]:
    """The pieces that a search is built from, by kind. Of the characters and books, only the commonest."""
    return helpers.handle.vocabulary().once("symbols", lambda: _symbols(helpers.handle))


@router.post("/search")
@workers.CANDIDATES
def search(asked: SearchRequest, helpers: Shared) -> Found:
    """The idioms that meet every condition, commonest first, and the statement that found them."""
    conditions = [Condition(condition.kind, condition.symbol, condition.place) for condition in asked.conditions]
    return _found(helpers.handle, conditions, asked.prior, asked.limit)


@router.post("/find")
@workers.CANDIDATES
def find(asked: FindRequest, helpers: Shared) -> Found:
    """The same for a pattern such as 一?一?, AABB, `? ? hai4 ?` or jshs."""
    conditions = find_conditions(**asked.model_dump(exclude={"prior", "limit"}))
    return _found(helpers.handle, conditions, asked.prior, asked.limit)


@router.post("/find/csv")
@workers.CANDIDATES
def find_as_csv(asked: FindRequest, helpers: Shared) -> Csv:
    """The same idioms with their readings and meanings, for Anki or a spreadsheet."""
    return Csv(helpers.handle.csv(found.word for found in helpers.handle.find(**asked.model_dump())))


@router.get("/topics")
def list_topics() -> dict[str, str]:
    """Each topic's English name, with its Chinese one."""
    return topics()


def _found(helper: Helper, conditions: list[Condition], prior: str, limit: int) -> Found:
    report = helper.search_report(conditions, prior=prior)
    shown = report.candidates[:limit]
    spellings = tiles.spellings(helper.game, (word.pinyin for word in shown))
    return Found(report.count, shown, spellings, helper.search_ngql(conditions), report.notices)


def _symbols(helper: Helper) -> dict[Kind, list[Symbol]]:
    def labelled(layer: Layer, found: Iterable[str]) -> list[Symbol]:
        return [Symbol(symbol, tiles.label(helper.game, layer, symbol)) for symbol in dict.fromkeys(found) if symbol]

    vocabulary = helper.vocabulary()
    characters = Counter(character for word in vocabulary.words() for character in word.text)
    syllables = Counter(syllable for word in vocabulary.words() for syllable in word.reading)
    used_radicals = Counter(glyphs()[character].radical for character in characters if character in glyphs())
    initials, finals = zip(*SOUNDS.values(), strict=True)
    return {
        "character": labelled(CHARACTER, dict(characters.most_common(_COMMONEST))),
        "syllable": labelled(SYLLABLE, dict(syllables.most_common())),
        "initial": labelled(INITIAL, sorted(initials)),
        "final": labelled(FINAL, sorted(finals)),
        "tone": labelled(TONE, "12340"),
        "letter": [Symbol(letter, f"{letter}…") for letter in sorted({sound[0] for sound in SOUNDS})],
        "radical": [Symbol(name, radicals()[name]) for name, _ in used_radicals.most_common()],
        "shape": [Symbol(shape, shape) for shape in _SHAPES],
        "book": [Symbol(title, f"《{title}》") for title in islice(books_by_size(vocabulary), _COMMONEST)],
        "topic": [Symbol(name, f"{chinese} {name}") for name, chinese in topics().items()],
    }
