"""Foreign, oversized and malformed requests get a clear refusal, and never a 5xx."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helper.screenshot.board import MAX_BYTES
from helper.web.hosting import limits
from tests.web.serving import TURN, post, refusal

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "foreign.test"},
        {"Host": "127.0.0.1.foreign.test"},
        {"Host": "localhost:80@foreign.test"},
        {"Origin": "http://foreign.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
@pytest.mark.parametrize("path", ["/", "/api/status", "/static/js/main.js"])
def test_a_foreign_host_or_origin_is_refused(api, path, headers):
    assert refusal(api.get(path, headers=headers), 403)["kind"] == "forbidden"


def test_another_site_may_link_to_the_page_and_no_more(api):
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert [api.get(path, headers=elsewhere).status_code for path in ("/", "/api/status")] == [200, 403]
    forwarded = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert api.get("/api/status", headers=forwarded).json()["space"] == "small"


@pytest.mark.parametrize(("route", "most"), [("candidates", limits.BODY_BYTES), ("read", MAX_BYTES)])
def test_a_large_body_is_refused_even_if_it_does_not_say_its_size(api, route, most):
    for body in (b" " * (most + 1), iter([b" " * most, b" "])):
        assert "over the limit" in refusal(api.post(f"/api/{route}", content=body, headers=JSON), 413)["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"turns": "x"}',
        b'{"limit": NaN}',
        b'{"\\ud800": 1}',
        b'{"turn": []}',
    ],
    ids=lambda body: ascii(body[:16]),
)
def test_a_malformed_body(api, body):
    response = api.post("/api/candidates", content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert "/openapi.json" in response.json()["error"]["message"]


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/api/nothing", "/static/%2e%2e/app.py", "/static/%00"])
def test_nothing_else_is_served(api, path):
    response = api.get(path)
    assert refusal(response, 404)["kind"] == "input"
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


pieces = st.sampled_from(
    [*TURN.split(), "crane", "00120", "de2", "ㄉㄜˊ", "𠀀", "〇", "\ud800", "\0", '"', "\\", "*/", " "]
)
texts = st.lists(pieces | st.text(max_size=3), max_size=6).map(" ".join) | st.sampled_from(
    [TURN, "惊世骇俗", "𠀀〇㐀鿿"]
)


@settings(max_examples=20)
@given(texts, texts, st.sampled_from(["pinyin", "zhuyin", "sogou"]))
def test_no_text_causes_a_server_error(api, one, other, mode):
    bodies = {
        "board": {"mode": mode, "turns": [one, other]},
        "graph": {"mode": mode, "hint": one},
        "feedback": {"mode": mode, "guess": one, "answer": other},
        "search": {"conditions": [{"kind": "syllable", "symbol": one, "place": 0}]},
        "neighbours": {"kind": "syllable", "vid": one},
        "query": {"text": f'RETURN {{vid: "{one}", tags: {{character_pinyin: 1}}}}, "\\ud800" {other}'},
    }
    for route, body in bodies.items():
        response = api.post(f"/api/{route}", content=json.dumps(body), headers=JSON)
        assert response.status_code in (200, 422), (route, response.text)


@pytest.fixture
def held_reader(api, monkeypatch):
    """Screenshots, which are read one at a time, wait until they are released."""
    read, begun, released = [], threading.Event(), threading.Event()

    def held(image):
        read.append(image)
        begun.set()
        released.wait(60)
        return {"turns": []}

    monkeypatch.setattr(api.helpers.handle, "read", held)
    with ThreadPoolExecutor(1) as client:
        client.submit(api.post, "/api/read", content=b"first")
        assert begun.wait(60)
        yield read, released
        released.set()


@pytest.mark.parametrize(("limit", "value"), [("SECONDS", 0.1), ("WAITING", 1)])
def test_a_request_that_would_wait_too_long_is_told_so(api, held_reader, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert refusal(api.post("/api/read", content=b"second"), 429)["kind"] == "busy"


def test_a_request_that_was_given_up_is_not_worked_on(api, held_reader):
    read, released = held_reader
    with pytest.raises(httpx.ReadTimeout):
        api.post("/api/read", content=b"given up", timeout=0.3)
    post(api, "board", turns=[TURN])  # by now the server has seen the connection close
    released.set()
    api.post("/api/read", content=b"last")
    assert read == [b"first", b"last"]


def test_a_turn_of_another_input_mode_names_that_mode(api):
    response = api.post("/api/board", json={"turns": ["爱憎分明 0000 -000 1101 ---0 1102"]})
    assert refusal(response)["mode"] == "zhuyin"
