"""Pictures of the graph, as plain vertices and edges, and that of one vertex's neighbours."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from etl.chinese.syllables import tone_marked, with_umlaut
from etl.graph.kinds import ENGLISH, IDIOMS
from etl.knowledge.ids import MOST_BYTES
from graphstore import literal, one_of, tr
from graphstore.schema import Schema
from helper import Helper
from helper.knowledge.bookkeeping import explanations
from helper.rules.turns import Mark
from helper.web.hosting import limits
from helper.web.models.requests import GameName


@dataclass(frozen=True)
class Vertex:
    id: str
    kind: str
    vid: str | None  # None for what the store has no vertex for, such as a tone
    label: str
    mark: Mark = None
    note: str = ""
    fits: bool | None = None  # whether a word fits the clues, where one might not


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    type: str = ""
    mark: Mark = None
    positions: tuple[int, ...] = ()


@dataclass(frozen=True)
class Drawing:
    vertices: list[Vertex]
    edges: list[Edge]
    drawn: int
    total: int  # more than `drawn` if some were left out


@dataclass(frozen=True)
class Neighbourhood(Drawing):
    ngql: str  # lists every neighbour


OUTWARD, INWARD = "-[e]->", "<-[e]-"

# A vertex's kind is its tag, but for these.
_KINDS = {"character_pinyin": "syllable", "pinyin_part": "part"}
_COMMONNESS = {"idiom": "frequency", "word": "common"}  # the property that ranks a tag's vertices
_PREFIX = re.compile("^[a-z_]+:(?=.)")  # keeps the id "radical:心" apart from the character
_FEW = 8  # edges of one type out of a vertex, which are drawn whatever the limit
_MOST_IDS = 2_000  # that are looked up at once


@cache
def _schemas() -> dict[GameName, Schema]:
    return {"handle": IDIOMS.schema(), "wordle": ENGLISH.schema()}


@cache
def tags_by_kind() -> dict[str, str]:
    """In the order of the schemas."""
    return {_KINDS.get(tag, tag): tag for schema in _schemas().values() for tag in schema.tags}


def game_with(kind: str) -> GameName:
    """The game whose graph has vertices of this kind."""
    tag = one_of(kind, tags_by_kind(), "kind")
    return next(game for game, schema in _schemas().items() if tag in schema.tags)


def stored_vertex(kind: str, vid: str) -> Vertex:
    label = with_umlaut(vid) if kind == "part" else _PREFIX.sub("", vid)
    if kind == "syllable":
        with suppress(ValueError, IndexError):  # a request can name any text
            label = tone_marked(vid)
    return Vertex(f"{kind}:{vid}", kind, vid, label)


def looked_up(helper: Helper, ids: Iterable[str]) -> dict[str, Vertex]:
    """Those that the store has, in the same order. An edge tells nothing of its ends but their ids."""
    asked = [vid for vid in dict.fromkeys(ids) if len(vid.encode(errors="replace")) <= MOST_BYTES][:_MOST_IDS]
    text = f"MATCH (v) WHERE id(v) IN {literal(asked)} RETURN v"
    rows = helper.store.query(text, timeout=limits.QUERY_SECONDS).rows if asked else []
    tags = {vertex["vid"]: vertex["tags"] for [vertex] in rows}
    return {vid: _described(vid, tags[vid]) for vid in asked if vid in tags}


def _described(vid: str, tags: dict[str, dict[str, Any]]) -> Vertex:
    """A vertex with several tags is drawn once, as the first that the schema defines."""
    kinds = [kind for kind, tag in tags_by_kind().items() if tag in tags]
    vertex = stored_vertex(next(iter([*kinds, *tags]), "vertex"), vid)
    own = tags[vertex.kind] if vertex.kind in ("meaning", "keyword", "topic") else {}  # whose ids are not for reading
    names = tr("word english explanation", "word chinese explanation english").split()
    label = next(filter(None, map(own.get, names)), vertex.label)
    return replace(vertex, label=label, note=" ".join(explanations(tags)))


def neighbours(helper: Helper, kind: str, vid: str, limit: int) -> Neighbourhood:
    """The commonest neighbours along each type of edge, each way."""
    centre = stored_vertex(kind, vid)
    outward, inward = adjacent(helper, centre, OUTWARD), adjacent(helper, centre, INWARD)
    inward.pop("holds", None)  # a word's shelf says nothing of the word
    steps = []
    for edge in dict.fromkeys([*_schemas()[game_with(kind)].edges, *outward, *inward]):
        steps += [(vid, target, edge) for target in outward[edge][: max(limit, _FEW)]]
        steps += [(source, vid, edge) for source in inward[edge][:limit]]
    ends = looked_up(helper, (end for step in steps for end in step[:2]))
    edges = [Edge(ends[one].id, ends[other].id, edge) for one, other, edge in steps if one in ends and other in ends]
    total = len({other for others in (*outward.values(), *inward.values()) for other in others} - {vid})
    return Neighbourhood(list(ends.values()), edges, len(ends.keys() - {vid}), total, listing(centre))


def listing(centre: Vertex) -> str:
    return f"{_around(centre, '-[e]-')}\nRETURN DISTINCT id(n) AS neighbour, type(e) AS via\nORDER BY via, neighbour"


def _around(centre: Vertex, arrow: str) -> str:
    return f"MATCH (v:`{tags_by_kind()[centre.kind]}`){arrow}(n) WHERE id(v) == {literal(centre.vid)}"


def adjacent(helper: Helper, centre: Vertex, arrow: str) -> defaultdict[str, list[str]]:
    """Ids by type of edge: commonest first, and a word's symbols in their order."""
    tags = _schemas()[game_with(centre.kind)].tags
    weight = next((f"n.{tag}.{name}" for tag, name in _COMMONNESS.items() if tag in tags), "0")
    rows = helper.query(f"{_around(centre, arrow)} RETURN type(e), id(n), {weight}, rank(e)").rows
    order = ((-(commonness or 0), rank * (commonness is None), vid, edge) for edge, vid, commonness, rank in rows)
    found = defaultdict(list)
    for vid, edge in dict.fromkeys(row[2:] for row in sorted(order)):
        found[edge].append(vid)
    return found
