"""The offer of downloads, on the page's routes and on a terminal. A folder stands in for GitHub."""

import io
import threading
import time
from dataclasses import replace

import pytest

import etl
from etl.loading import offers
from etl.terminal.shell import err
from helper.cli.offers import offer_downloads
from tests.web.serving import from_address, post, refusal, served


@pytest.fixture
def store(prepare, words_only, tmp_path):
    (tmp_path / "old.txt").write_text("天长地久", encoding="utf-8")
    with etl.open_store() as opened:
        prepare("one old idiom", lambda: etl.load(opened, tmp_path / "old.txt"))
        yield opened


@pytest.fixture
def download(tmp_path, monkeypatch):
    """The game's offer, made of any list. It stops half way until `go_on` is set, and fails if `error` is."""
    (tmp_path / "idioms.txt").write_text("惊世骇俗\n惊愚骇俗\n", encoding="utf-8")
    (tmp_path / "polyphones.json").write_text("{}")

    def download(store, progress):
        download.calls += 1
        progress("Downloading", 1, 2)
        download.go_on.wait(60)
        if download.error:
            raise OSError(download.error)
        etl.load(store, game=tmp_path)

    download.calls, download.error, download.go_on = 0, "", threading.Event()
    game = replace(offers.offers()[0], download=download, is_useful=lambda details: details["source"] != "game")
    monkeypatch.setattr(offers, "offers", lambda: [game])
    monkeypatch.setattr("helper.web.helpers.Helpers.warm_up", lambda self: None)
    yield download
    download.go_on.set()


def awaited(server, **wanted):
    for _ in range(1200):
        (found,) = server.get("/api/downloads").json()["downloads"]
        if wanted.items() <= found.items():
            return found
        time.sleep(0.05)
    raise AssertionError(found)


def test_the_games_list_is_offered_in_place_of_the_bundled_one_alone(store, bundled_helper):
    assert [offer.name for offer in offers.open_offers(bundled_helper.store)] == ["game", "dictionary"]
    assert [offer.name for offer in offers.open_offers(store)] == ["dictionary"]


def test_a_download_waits_to_be_asked_shows_progress_and_can_be_tried_again(store, download):
    with served(None, None) as server:
        awaited(server, state="offered")
        assert download.calls == 0
        download.error = "no connection"
        for _ in range(2):
            post(server, "downloads/game", accept=True)
        awaited(server, state="running", step="Downloading", done=1, total=2)
        download.go_on.set()
        awaited(server, state="failed", error="no connection")
        assert (download.calls, server.get("/api/status").json()["source"]) == (1, "file")

        download.error = ""
        post(server, "downloads/game", accept=True)
        awaited(server, state="done")
        assert server.get("/api/status").json()["source"] == "game"
        assert "no longer on offer" in refusal(server.post("/api/downloads/game", json={"accept": True}))["message"]


def test_no_is_remembered(store, download):
    with served(None, None) as server:
        assert post(server, "downloads/game", accept=False) == {"downloads": []}
    assert (offers.open_offers(store), download.calls) == ([], 0)


def test_what_was_declined_can_be_had_later_and_leaves_the_answers(store, download):
    etl.load(store, answers=["天长地久"])
    download.go_on.set()
    with served(None, None) as server:
        for accept in (False, True):
            post(server, "downloads/game", accept=accept)
        awaited(server, state="done")
    assert (store.details()["source"], store.details()["answers"]) == ("game", {"answers": 1})


def test_another_machine_may_not_ask(store, download):
    with served(None, None) as server, from_address(server, "127.0.0.2") as phone:
        assert [client.get("/api/site").json()["downloads"] for client in (server, phone)] == [True, False]
        assert phone.post("/api/downloads/game", json={"accept": True}).status_code == 403
        relayed = {"X-Forwarded-For": "192.0.2.1"}
        assert server.post("/api/downloads/game", json={"accept": True}, headers=relayed).status_code == 403
    assert download.calls == 0


@pytest.mark.parametrize(
    ("typed", "error", "source", "said"),
    [("y", "", "game", "Loaded"), ("", "", "file", "etl load --game"), ("y", "offline", "file", "offline")],
)
def test_a_terminal_is_asked_once(store, download, monkeypatch, capsys, typed, error, source, said):
    download.error = error
    download.go_on.set()
    monkeypatch.setattr("sys.stdin", keyboard := io.StringIO(f"{typed}\ny\n"))
    offer_downloads(store)
    assert capsys.readouterr().err == ""  # not yet a terminal

    keyboard.isatty = lambda: True
    monkeypatch.setattr(type(err), "is_terminal", True)
    for _ in range(2):
        offer_downloads(store)
    printed = capsys.readouterr().err
    assert (printed.count("[y/N]"), said in printed, store.details()["source"]) == (1, True, source)


def test_a_turn_typed_ahead_is_no_answer(store, download, monkeypatch, capsys):
    download.go_on.set()
    monkeypatch.setattr("sys.stdin", keyboard := io.StringIO("爱憎分明 0000 -000 1001 1102\ny\n"))
    keyboard.isatty = lambda: True
    monkeypatch.setattr(type(err), "is_terminal", True)
    offer_downloads(store)
    assert ("Type y or n" in capsys.readouterr().err, store.details()["source"]) == (True, "game")
