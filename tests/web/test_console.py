"""The console only reads, stays in its spaces, and keeps to its limits."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from helper.cli.rows import run_and_print
from helper.knowledge.library import queries
from helper.web.hosting import limits
from tests.web.serving import TURN, post, refusal


def run(api, text):
    return api.post("/api/query", json={"text": text})


@pytest.mark.parametrize(
    "text",
    [
        'DELETE VERTEX "惊世骇俗"',
        'YIELD 1; /* ; */ delete vertex "惊世骇俗"',
        'YIELD "惊世骇俗" AS v | DELETE VERTEX $-.v',
        'PROFILE DELETE VERTEX "惊世骇俗"',
    ],
)
def test_nothing_is_written(either_api, text):
    assert "Only reading" in refusal(run(either_api, text))["message"]
    assert post(either_api, "candidates", turns=[TURN])["count"] == 2


@pytest.mark.parametrize(
    "text", ["USE elsewhere", "YIELD 1;\nuse /* */ `elsewhere`; SHOW TAGS", "PROFILE {USE elsewhere}"]
)
def test_use_cannot_leave_the_spaces_of_the_page(either_api, text):
    assert "USE can only name" in refusal(run(either_api, text))["message"]


def test_use_may_go_between_them(api):
    assert ["letter"] in post(api, "query", text="USE wordle; SHOW TAGS")["rows"]
    assert ["idiom"] in post(api, "query", text="USE `small`; SHOW TAGS", game="wordle")["rows"]


@pytest.mark.parametrize(("text", "place"), [("MATCH (x)\nWHERE id(x) = 1 RETURN x", (2, 13)), ("RETURN 1 +", (1, 10))])
def test_an_error_has_its_place_in_the_text_as_typed(either_api, text, place):
    error = refusal(run(either_api, text))
    assert (error["kind"], error["code"], error["line"]) == ("query", -1004, place[0])
    assert error["column"] - place[1] in (0, 1)
    assert "LIMIT" not in error["message"]


def test_the_library_gives_what_the_store_gives(either_api):
    listed = either_api.get("/api/queries").json()["queries"]
    assert [query["name"] for query in listed] == list(queries())
    for query in listed:
        reply, direct = post(either_api, "query", text=query["text"]), either_api.helpers.handle.query(query["text"])
        assert (reply["columns"], sorted(map(str, reply["rows"]))) == (direct.columns, sorted(map(str, direct.rows)))


@pytest.mark.parametrize("ending", ["", ";", " // why", " LIMIT 500", " LIMIT 4 + 4"])
def test_rows_are_limited(either_api, monkeypatch, ending):
    monkeypatch.setattr(limits, "QUERY_ROWS", 5)
    reply = post(either_api, "query", text=f"UNWIND range(1, 9) AS n RETURN n{ending}")
    assert (len(reply["rows"]), len(reply["printed"]), reply["truncated"]) == (5, 5, True)
    assert reply["total"] == (8 if "+" in ending else 9)
    assert not post(either_api, "query", text="UNWIND range(1, 9) AS n RETURN n LIMIT 5")["truncated"]


def test_the_store_is_asked_for_no_more_rows_than_are_shown(api):
    pairs = "MATCH (x:idiom), (y:idiom), (z:pinyin_part) RETURN id(x), id(y), id(z)"  # past the store's own limit
    reply = post(api, "query", text=pairs)
    assert (len(reply["rows"]), reply["total"]) == (limits.QUERY_ROWS, None)


def test_what_would_crash_a_server_is_refused(api):
    for route in ("query", "query/csv"):
        assert "can crash" in refusal(api.post(f"/api/{route}", json={"text": "RETURN round(7)"}))["message"]


def test_size_is_limited(api, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_PRINTED", 20)
    assert post(api, "query", text='UNWIND range(1, 9) AS n RETURN "123456"')["printed"] == [['"123456"']] * 2
    assert refusal(run(api, "RETURN range(1, 99)"))["kind"] == "limit"


def test_a_runaway_query_is_stopped(api, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_SECONDS", 0.3)
    runaway = "MATCH (a:idiom), (b:idiom), (c:idiom), (d:idiom) WHERE id(a) + id(b) > id(c) + id(d) RETURN count(*)"
    assert refusal(run(api, runaway))["kind"] == "limit"


def test_a_console_full_of_slow_queries_holds_up_no_game(api, monkeypatch):
    begun, released = threading.Semaphore(0), threading.Event()
    console = api.helpers.console["handle"]

    def slow(text, timeout):
        begun.release()
        released.wait(60)
        return console.store.query(text)

    monkeypatch.setattr(console, "query", slow)
    with ThreadPoolExecutor(8) as clients:
        held = [clients.submit(post, api, "query", text="RETURN 1") for _ in range(8)]
        assert all(begun.acquire(timeout=60) for _ in range(4))
        assert post(api, "candidates", turns=[TURN])["count"] == 2
        assert not any(reply.done() for reply in held)
        released.set()
        assert [reply.result()["rows"] for reply in held] == [[[1]]] * 8


def test_the_terminal_explains_a_shelf_too(small_helper, capsys):
    run_and_print(small_helper.store, 'MATCH (n) WHERE id(n) == "1442" RETURN n', "table")
    assert "same four tones" in capsys.readouterr().err
