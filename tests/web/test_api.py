"""The API answers as the Python API does."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import pytest

import etl
from helper import Condition
from tests.screenshot.boards import capture
from tests.web.serving import FITTING, LOOSE_TURN, TURN, post, refusal, served


def words(found):
    return [item["word"] for item in found]


def test_candidates_and_their_statement(either_api, small_helper):
    reply = post(either_api, "candidates", turns=[TURN])
    assert reply.pop("spellings")["jing1"] == "jīng"
    assert reply == asdict(small_helper.report([TURN])) | dict.fromkeys(["meanings", "statement", "graph", "advice"])
    assert words(reply["candidates"]) == FITTING
    statement = post(either_api, "ngql", turns=[TURN])
    assert statement["ngql"] == small_helper.ngql([TURN])
    assert "the characters 爱, 憎, 分 and 明 are absent" in statement["clues"]
    assert [row[0] for row in post(either_api, "query", text=statement["ngql"])["rows"]] == FITTING


def test_one_request_brings_all_of_a_turn_compressed(api):
    asked = {"turns": [TURN], "also": ["meanings", "statement", "graph", "advice"]}
    response = api.post("/api/candidates", json=asked)
    reply = response.json()
    assert response.num_bytes_downloaded < len(response.content) / 3
    assert (reply["statement"], reply["graph"]) == (post(api, "ngql", turns=[TURN]), post(api, "graph", turns=[TURN]))
    assert reply["meanings"] == post(api, "meanings", words=words(reply["likeliest"]))["meanings"] != {}
    assert reply["advice"] == post(api, "suggest", turns=[TURN])


@pytest.mark.parametrize("turns", [[], ["爱憎分明 0000 ---- ---- ----"]])
def test_the_list_never_waits_for_advice_that_is_slow_to_find(api, turns):
    reply = post(api, "candidates", turns=turns, also=["advice"])
    assert (reply["advice"], reply["count"] > 200) == (None, True)


def test_a_hint_keeps_its_place_on_the_board_and_in_a_review(api, small_helper):
    board = post(api, "board", turns=[TURN, "hint 惊", "一心一意"])
    assert (len(board["rows"]), board["hints"]) == (2, [{"text": "惊", "after": 1}])
    game = {"answer": "惊世骇俗", "guesses": [TURN, "hint 惊", "惊世骇俗"], "strict": True, "any_word": True}
    assert post(api, "review", **game) == asdict(small_helper.review(**game))


def test_a_limit_cuts_the_lists_and_not_the_count(api, small_helper):
    reply = post(api, "candidates", turns=[LOOSE_TURN], limit=3)
    assert (len(reply["candidates"]), reply["count"]) == (3, len(small_helper.candidates([LOOSE_TURN])))
    slip = TURN.replace("1102", "1100")
    assert "惊世骇俗" in words(post(api, "candidates", turns=[slip])["near_misses"])
    assert post(api, "candidates", turns=[slip], limit=0)["near_misses"] == []


def test_advice(api, small_helper):
    suggested = post(api, "suggest", turns=[LOOSE_TURN], hint="de2", count=3)["suggestions"]
    assert suggested == list(map(asdict, small_helper.suggest([LOOSE_TURN], "de2", count=3)))
    assert post(api, "nudge", turns=[TURN])["nudges"] == list(map(asdict, small_helper.nudges([TURN])))
    game = {"answer": "惊世骇俗", "guesses": ["爱憎分明", "惊世骇俗"]}
    assert post(api, "review", **game) == asdict(small_helper.review(**game))
    assert post(api, "feedback", guess="爱憎分明", answer="惊世骇俗") == {"marks": TURN[5:]}


def test_search(either_api, small_helper):
    conditions = [
        Condition("character", "惊", 0),
        Condition("final", "ai", "somewhere"),
        Condition("tone", "3", "nowhere"),
    ]
    reply = post(either_api, "search", conditions=[condition._asdict() for condition in conditions])
    assert words(reply["candidates"]) == FITTING
    assert reply["ngql"] == small_helper.search_ngql(conditions)


@pytest.mark.parametrize(
    ("mode", "guess", "marks", "first_tile"),
    [
        ("pinyin", "爱憎分明", "0000 -000 0000 0000", "爱 ai 4"),
        ("pinyin", "榆木圪垯 yu2 mu4 ge1 da0", "0000 0000 0000 000-", "榆 y ü 2"),
        ("pinyin", "強顏歡笑", "0000 0000 0000 0000", "強 q iang"),
        ("zhuyin", "爱憎分明", "0000 -000 0000 ---0 0000", "爱 ㄞ 4"),
        ("xiaohe", "双管齐下", "0000 0000 0000 0000", "双 u l 1"),
    ],
)
def test_a_guess_alone_comes_back_as_grey_tiles(api, mode, guess, marks, first_tile):
    [row] = post(api, "board", mode=mode, turns=[guess])["rows"]
    assert (" ".join(row["marks"]), row["reading_given"]) == (marks, " " in guess)
    assert " ".join(cell["label"] for cell in row["tiles"][0]["cells"]).startswith(first_tile)


def test_a_board_tells_a_guess_alone_from_a_turn_and_leaves_the_bots_underline_open(api):
    rows = post(api, "board", rules="bot", turns=[f"{TURN} {TURN}", "绿水青山"])["rows"]
    assert [row["coloured"] for row in rows] == [True, True, False]
    assert rows[2]["marks"] == ["0000", "0000", "0000", "0000", "----"]
    assert [cell["label"] for cell in rows[2]["tiles"][0]["cells"]] == ["绿", "l", "ü", "4", "lü"]


def test_wordle_and_its_hard_mode(api):
    game = {"game": "wordle", "turns": ["crane 00120"]}
    assert "among" in words(post(api, "candidates", **game)["candidates"])
    easy, hard = (words(post(api, "suggest", **game, hard=hard)["suggestions"]) for hard in (False, True))
    assert all(word[3] == "n" and "a" in word for word in hard)
    assert not all(word[3] == "n" for word in easy)
    assert "no nudges" in refusal(api.post("/api/nudge", json=game))["message"]


def test_a_screenshot(api, ocr):
    board = api.post("/api/read", content=capture([TURN])).json()
    assert board == {"turns": [TURN], "notices": [], "readings": [None], "rules": "web", "hint": None}
    assert "not an image" in refusal(api.post("/api/read", content=b"hello"))["message"]


def test_each_request_has_its_own_language(api):
    def said(languages, route, turn):
        reply = api.post(f"/api/{route}", json={"turns": [turn]}, headers={"Accept-Language": languages}).json()
        return reply["error"]["message"] if "error" in reply else reply["notices"][0]

    for route, turn in [
        ("board", "爱憎分 0000"),
        ("candidates", "爱憎分明 0000 -000 1001 0100 爱憎分明 2222 2222 2222 2222"),
    ]:
        assert said("en-GB,zh;q=0.5", route, turn)[0].isascii()
        assert not said("fr,zh-TW;q=0.8,en;q=0.5", route, turn)[0].isascii()


def test_twenty_clients_each_get_their_own_answer(either_api, small_helper):
    answers = [candidate.word for candidate in small_helper.candidates()][:20]

    def play(answer):
        turns = [f"一言为定 {post(either_api, 'feedback', guess='一言为定', answer=answer)['marks']}"]
        found = words(post(either_api, "candidates", turns=turns)["candidates"])
        queried = post(either_api, "query", text=f'MATCH (x:idiom) WHERE id(x) == "{answer}" RETURN id(x)')["rows"]
        return found == [candidate.word for candidate in small_helper.candidates(turns)], answer in found, queried

    with ThreadPoolExecutor(20) as clients:
        assert list(clients.map(play, answers)) == [(True, True, [[answer]]) for answer in answers]


def test_a_reload_of_the_graph_is_noticed(home, tmp_path, play_only, nothing_unlisted):
    with served(None, "reloaded") as api:
        for idioms in (FITTING, FITTING[:1]):
            (tmp_path / "list.txt").write_text("\n".join(idioms), encoding="utf-8")
            etl.load(api.helpers.handle.store, tmp_path / "list.txt")
            assert words(post(api, "candidates", turns=[TURN])["candidates"]) == idioms
        (home / "reloaded.duckdb").write_bytes(b"damaged")
        assert refusal(api.post("/api/candidates", json={}), 503)["kind"] == "store"


def test_every_route_is_typed_and_documented(api):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    paths = api.get("/openapi.json").json()["paths"]
    assert set(re.findall(r"`(?:GET|POST) (/[\w/{}]+)`", manual)) == set(paths)
    for operation in (operation for methods in paths.values() for operation in methods.values()):
        assert operation["responses"]["200"]["content"]["application/json"]["schema"].keys() & {"$ref", "type"}
        assert operation["responses"]["4XX"]["content"]["application/json"]["schema"]["$ref"].endswith("/Failure")


def test_every_field_is_described(api):
    """A new one takes `Field(description=...)`, or a line in helper/web/models/fields.toml."""
    schema = api.get("/openapi.json").json()
    models = schema["components"]["schemas"]
    fields = {f"{model}.{name}": one for model in models for name, one in models[model].get("properties", {}).items()}
    operations = [operation for methods in schema["paths"].values() for operation in methods.values()]
    fields |= {one["name"]: one for operation in operations for one in operation.get("parameters", [])}
    assert [name for name, one in fields.items() if not one.get("description")] == []
