"""Serving other devices: the key, a proxy, and a public server. 127.0.0.2 and up stand for other machines."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection

import httpx
import pytest
from limits import RateLimitItemPerHour

from graphstore import StoreError
from helper.advice.budget import Budget
from helper.rules.memo import Memo
from helper.web.hosting import limits
from helper.web.hosting.clients import Clients
from helper.web.hosting.keys import kept_key
from tests.web.serving import TURN, from_address, post, refusal, served

KEY = "k" * 22
URL = "https://helper.test"
PROXIED = {"Host": "helper.test", "Origin": URL}


@pytest.fixture(scope="module")
def keyed_server(small_helper):
    with served(None, "small", key=KEY) as client:
        yield client


@pytest.fixture
def lan(keyed_server):
    keyed_server.cookies.clear()
    return keyed_server


@pytest.fixture
def public(small_helper):
    with served(None, "small", public=True, console=False, url=URL, proxies=("127.0.0.1/32",)) as client:
        yield client


def test_without_the_key_every_route_says_only_that(lan):
    described = lan.get("/openapi.json", headers={"Authorization": f"Bearer {KEY}"}).json()["paths"]
    files = "/ /static/js/main.js /companion.js /companion.user.js /manifest.webmanifest /service-worker.js /nothing"
    for path in [*described, *files.split(), "/openapi.json", "/?key=wrong", "/?key=钥匙", "/?key="]:
        for method in ("GET", "POST"):
            response = lan.request(method, path)
            assert (response.status_code, "needs its key" in response.text) == (401, True), path
            assert KEY not in response.text + str(response.headers)


def test_the_browser_keeps_the_key_and_the_address_loses_it(lan):
    response = lan.get("/", params={"key": KEY})
    assert (response.status_code, response.headers["Location"]) == (303, "/")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert "Secure" not in response.headers["Set-Cookie"]
    assert post(lan, "candidates", turns=[TURN])["count"]
    assert lan.get("/manifest.webmanifest").json()["start_url"] == f"/?key={KEY}"
    for script in ("/companion.js", "/companion.user.js"):
        assert f'"{lan.base_url}"' in lan.get(script).text
        assert KEY not in lan.get(script).text


@pytest.mark.parametrize(
    "headers", [{"Host": "foreign.test"}, {"Host": "192.0.2.1"}, {"Origin": "http://foreign.test"}]
)
def test_the_key_does_not_excuse_a_foreign_host_or_origin(lan, headers):
    assert refusal(lan.get("/api/status", params={"key": KEY}, headers=headers), 403)["kind"] == "forbidden"


def test_the_key_lasts_until_it_is_renewed_or_damaged(home):
    first = kept_key()
    assert kept_key() == first
    assert (home / "key.json").stat().st_mode & 0o077 == 0
    second = kept_key(renew=True)
    assert kept_key() == second != first
    (home / "key.json").write_text('{"format_version": 1, "key": ""}')
    assert len(kept_key()) == len(first)


def test_the_key_that_a_release_kept_still_opens_the_page(home):
    home.mkdir()
    (home / "key.json").write_text('{"format_version": 1, "key": "Zm9y-dGhlX3Rlc3Rz_b25s"}')
    assert kept_key() == "Zm9y-dGhlX3Rlc3Rz_b25s"


def test_behind_a_proxy_with_tls(small_helper):
    with served(None, "small", key=KEY, url=URL) as proxy:
        assert "Secure" in proxy.get("/", params={"key": KEY}, headers=PROXIED).headers["Set-Cookie"]
        proxy.headers["Authorization"] = f"Bearer {KEY}"
        assert proxy.get("/api/status", headers=PROXIED).status_code == 200
        assert proxy.get("/api/status", headers={"Origin": URL}).status_code == 200  # a proxy that rewrites Host
        assert proxy.get("/api/status", headers=PROXIED | {"Origin": "http://helper.test"}).status_code == 403
        assert f'"{URL}"' in proxy.get("/companion.js").text
        assert proxy.get("/api/downloads").status_code == 403


def test_a_public_server_plays_but_has_no_console_and_no_downloads(public):
    assert post(public, "candidates", turns=[TURN])["count"]
    assert public.get("/api/site").json() == {"console": False, "downloads": False}
    assert "no console" in refusal(public.post("/api/query", json={"text": "RETURN 1"}), 403)["message"]
    assert public.post("/api/downloads/game", json={"accept": True}).status_code == 403
    assert public.get("/", headers={"Host": "foreign.test"}).status_code == 403


def test_no_visitor_has_a_graph_built(home):
    with served(None, None, public=True) as server:
        for game in ("handle", "wordle"):
            assert refusal(server.post("/api/candidates", json={"game": game}), 503)["kind"] == "store"
    assert not list(home.glob("*"))


def test_health_follows_the_store_and_a_failure_names_no_place(public, monkeypatch):
    assert public.get("/healthz").json() == {"ok": True, "store": "embedded"}

    def fail(*arguments, **options):
        raise StoreError("Cannot reach db1:9669")

    monkeypatch.setattr(public.helpers.handle.store, "query", fail)
    response = public.get("/healthz")
    assert (response.status_code, response.json()["ok"]) == (503, False)
    assert "db1" not in refusal(public.post("/api/candidates", json={"turns": [TURN]}), 503)["message"]


@pytest.fixture
def three_requests(monkeypatch):
    monkeypatch.setattr(limits, "CLIENT_REQUESTS", RateLimitItemPerHour(3))


def statuses(client, *forwarded_for):
    return [client.get("/api/site", headers={"X-Forwarded-For": name}).status_code for name in forwarded_for]


def test_each_client_behind_the_named_proxy_has_its_own_limit(public, three_requests):
    assert statuses(public, *["192.0.2.1"] * 4, "192.0.2.2") == [200, 200, 200, 429, 200]
    assert statuses(public, "192.0.2.9, 192.0.2.1") == [429]  # the proxy wrote only the last
    response = public.get("/api/site", headers={"X-Forwarded-For": "192.0.2.1"})
    assert f"{response.headers['Retry-After']} s" in refusal(response, 429)["message"]


def test_nobody_else_can_name_the_client(public, three_requests):
    with from_address(public, "127.0.0.2") as other:
        assert statuses(other, "192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.4") == [200, 200, 200, 429]


def test_an_ipv6_household_is_one_client():
    at = Clients().at
    assert at("2001:db8::1") is at("2001:db8::2") is not at("2001:db8:0:1::1")
    assert at("::ffff:192.0.2.1") is at("192.0.2.1") is not at("::ffff:192.0.2.2")


@contextmanager
def slow_feedback(server, monkeypatch):
    """The guess "slow" holds its thread until the end. Gives the number of threads held."""
    held, released = threading.Semaphore(0), threading.Event()

    def feedback(guess, answer):
        if guess == "slow":
            held.release()
            released.wait(60)
        return guess

    monkeypatch.setattr(type(server.helpers.handle), "feedback", staticmethod(feedback))
    try:
        yield held
    finally:
        released.set()


SLOW, QUICK = {"guess": "slow", "answer": ""}, {"guess": "quick", "answer": ""}


def test_a_client_holds_one_thread_even_by_leaving_and_asking_again(public, monkeypatch):
    with slow_feedback(public, monkeypatch) as held, from_address(public, "127.0.0.2") as greedy:
        for _ in range(6):
            with pytest.raises(httpx.ReadTimeout):
                greedy.post("/api/feedback", json=SLOW, timeout=0.2)
        assert public.post("/api/feedback", json=QUICK, timeout=30).json() == {"marks": "quick"}
        assert [held.acquire(timeout=30), held.acquire(blocking=False)] == [True, False]


def test_a_search_stops_when_its_client_leaves(public, monkeypatch):
    searching, stopped, spend = threading.Event(), threading.Event(), Budget.spend

    def for_ever(budget, work):
        searching.set()
        try:
            while not stopped.wait(0.01):
                spend(budget, work)
        finally:
            stopped.set()

    monkeypatch.setattr(Budget, "spend", for_ever)
    body = json.dumps({"answer": "惊世骇俗", "guesses": [TURN]})
    with closing(HTTPConnection(public.base_url.host, public.base_url.port)) as leaving:
        leaving.request("POST", "/api/review", body, {"Content-Type": "application/json"})
        assert searching.wait(60)
    has_stopped = stopped.wait(30)
    stopped.set()
    assert has_stopped


def test_what_is_kept_is_bounded_in_bytes_and_worked_out_once():
    recent, worked = Memo(10_000), []
    for name, size in zip("aabaccda", [4_000] * 4 + [20_000] * 2 + [9_000, 4_000], strict=True):
        recent((name,), partial(worked.append, name), lambda _, size=size: size)
    assert "".join(worked) == "abccda"


def test_the_page_without_the_key_is_styled_and_in_both_languages(lan):
    response = lan.get("/", headers={"Accept-Language": "zh"})
    assert all(text in response.text for text in ('<html lang="zh-Hans">', "needs its key", "需要密钥", "<style>"))
    assert "style-src 'sha256-" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_visitor_is_never_sent_to_a_terminal(public, language):
    public.headers["Accept-Language"] = language
    asked = {
        "candidates": {"turns": ["爱憎分明 2220 2200 0011 1111"]},
        "board": {"turns": ["爱憎分明 0000 -000 1001 ---0 1102"]},
        "review": {"answer": "爱憎分分", "guesses": [TURN]},
        "explain": {"word": "惊世"},
        "find": {"book": "无此书", "means": "无此义"},
        "query": {"text": "RETURN 1"},
    }
    said = [public.post(f"/api/{route}", json=fields).text for route, fields in asked.items()]
    said.append(public.get("/", headers={"Host": "foreign.test"}).text)
    assert not re.findall(r"\betl |`helper|[ `]--[a-z]+|terminal|终端", "".join(said))


def test_a_client_cannot_keep_many_requests_open(public, monkeypatch):
    monkeypatch.setattr(limits, "CLIENT_OPEN_REQUESTS", 1)
    with ThreadPoolExecutor(1) as waiting, slow_feedback(public, monkeypatch) as held:
        waiting.submit(public.post, "/api/feedback", json=SLOW)
        assert held.acquire(timeout=30)
        assert public.get("/api/site").status_code == 429


def test_work_is_paid_for(public, monkeypatch):
    monkeypatch.setattr(limits, "CLIENT_WORK_MILLISECONDS", RateLimitItemPerHour(1))
    assert [public.post("/api/board", json={"turns": [TURN]}).status_code for _ in range(2)] == [200, 429]


def test_the_manifest_names_files_that_exist(api):
    manifest = api.get("/manifest.webmanifest", headers={"Accept-Language": "zh"}).json()
    assert (manifest["name"], manifest["start_url"]) == ("汉兜助手", "/")
    assert {api.get(icon["src"]).headers["Content-Type"] for icon in manifest["icons"]} == {"image/png"}
