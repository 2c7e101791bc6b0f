"""The routes and JSON fields that the released docs show."""

import pytest

from tests.released import examples as shown
from tests.released.examples import FITTING, SLIPPED, TURN, check, listed, shaped
from tests.web.serving import served

GAME = {"game": "handle", "turns": [TURN], "hint": None, "marks_from": "typed", "prior": "frequency"}
GAME |= {"rules": "web", "mode": "pinyin"}
DRAWING = shaped("drawn total", vertices=[..., ...], edges=[..., ...])
FOUND = shaped("ngql", count=2, candidates=listed(*FITTING), notices=[])
POSTS = [
    ("candidates", GAME | {"near": True, "strict": False, "limit": 5}, shown.REPORT | {"spellings": {"jing1": "jīng"}}),
    (
        "candidates",
        {"turns": SLIPPED, "marks_from": ["page", "screenshot"]},
        shaped(near_misses=[shown.NEAR_MISS, ...]),
    ),
    (
        "suggest",
        GAME | {"count": 1, "strategy": "search", "strict": True, "any_word": True},
        shaped(suggestions=[shown.SUGGESTION]),
    ),
    ("nudge", GAME, shaped(nudges=shown.NUDGES)),
    ("ngql", GAME, shaped("ngql fast_ngql", clues=[..., ...])),
    ("board", {"turns": [TURN, "惊世骇俗"]}, shaped(rows=[{"coloured": True}, {"coloured": False}])),
    ("graph", GAME | {"limit": 1}, DRAWING | {"drawn": 1}),
    ("feedback", {"guess": "爱憎分明", "answer": "惊世骇俗"}, {"marks": TURN[5:]}),
    ("review", {"answer": "惊世骇俗", "guesses": [TURN, "惊世骇俗"]}, shown.REVIEW),
    ("seen", {"mode": "pinyin", "rows": [], "hint": None}, shaped(mode="pinyin", turns=[], hint="", notices=[])),
    ("search", {"conditions": [{"kind": "character", "symbol": "骇", "place": 2}], "limit": 5}, FOUND),
    (
        "find",
        {"pattern": "惊???", "has": "俗", "tones": "1??2", "radical": "心", "prior": "uniform", "limit": 5},
        FOUND,
    ),
    ("find", {"book": "论语", "means": "shocking"}, shaped(count=0)),
    ("explain", {"word": "惊世骇俗"}, shown.CARD),
    ("meanings", {"words": ["惊世骇俗"]}, shaped(meanings=shaped("惊世骇俗"))),
    (
        "chain",
        {"start": "惊世骇俗", "end": "俗不可耐", "by": "sound", "limit": 5},
        shown.CHAIN | shaped("count ngql notices"),
    ),
    (
        "neighbours",
        {"kind": "character", "vid": "骇", "limit": 5, "rules": "web", "within": GAME},
        DRAWING | shaped("ngql"),
    ),
    (
        "query",
        {"text": shown.TONE_QUERY, "game": "handle", "limit": 5},
        shown.TONE_ROWS | shaped("printed drawing seconds", truncated=False, total=1, game="handle", hints=[]),
    ),
    ("query/csv", {"text": "RETURN 7 AS n", "game": "handle"}, shaped("csv", rows=1, truncated=False)),
]
GETS = {
    "/api/status": shaped(store="embedded", space="small"),
    "/api/site": shaped("downloads", console=True),
    "/api/queries": shaped(queries=[shaped(name="aabb"), ...]),
    "/api/downloads": shaped(downloads=[shaped("name title why step done total error", state="offered"), ...]),
    "/healthz": shaped(ok=True, store="embedded"),
    "/openapi.json": shaped(paths=shaped("/api/read /api/downloads/{name}")),
}


@pytest.fixture(scope="module")
def client(small_helper):
    with served(None, "small") as opened:
        yield opened


@pytest.mark.parametrize(("route", "asked", "promised"), POSTS, ids=[route for route, *_ in POSTS])
def test_post(client, route, asked, promised):
    check(client.post(f"/api/{route}", json=asked).json(), promised)


@pytest.mark.parametrize("route", GETS)
def test_get(client, route):
    check(client.get(route).json(), GETS[route])


def test_the_builders_pieces_and_the_companion_are_served(client):
    assert '"ing"' in client.get("/api/symbols").text
    assert "// @match" in client.get("/companion.user.js").text
    assert "companion" in client.get("/companion.js").text


def test_errors(client):
    reply = client.post("/api/query", json={"text": "RETURN 1 = 1"})
    assert reply.status_code == 422
    check(reply.json(), {"error": shaped("message column", kind="query", code=-1004, line=1, mode=None)})
    reply = client.post("/api/candidates", json={"turns": ["爱憎分明 0000"]}, headers={"Accept-Language": "zh"})
    check(reply.json(), {"error": shaped(kind="input", code=None, line=None, column=None)})
    assert "标记" in reply.json()["error"]["message"]
