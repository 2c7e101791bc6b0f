import hashlib
import os
import socket
import socketserver
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import pytest

from etl.files import downloads
from etl.files.downloads import DownloadError, Pinned, download, github_file
from etl.lists import game

FILES = {"idioms.txt": "有所作为\n".encode(), "polyphones.json": b"{}"}


class Web(BaseHTTPRequestHandler):
    """Serves FILES, also when asked as an HTTP proxy is."""

    def do_GET(self):
        self.server.asked.append(self.path)
        path = urlsplit(self.path).path
        content = b"a portal" if path.startswith("/portal/") else FILES.get(path.removeprefix("/"))
        self.send_response(200 if content else 404)
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *arguments):
        pass


class Socks(Web):
    """Shakes hands as a SOCKS5 proxy, then answers in the place of the host that was asked for."""

    def handle(self):
        self.request.recv(16)
        self.request.sendall(b"\5\0")
        self.request.recv(300)
        self.request.sendall(b"\5\0\0\1" + bytes(6))
        super().handle()


class Gibberish(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.recv(300)
        self.request.sendall(b"no proxy lives here")


@contextmanager
def serving(handler):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.host = [], f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(downloads, "_failed_hosts", set())


@pytest.fixture
def web():
    with serving(Web) as server:
        yield server


@pytest.fixture
def closed():
    """An address that refuses connections."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{bound.getsockname()[1]}"


def pinned(*places, name="idioms.txt"):
    return Pinned(name, hashlib.sha256(FILES[name]).hexdigest(), tuple(f"http://{place}/{name}" for place in places))


def test_a_file_is_fetched_once_unless_it_is_damaged(web, tmp_path):
    steps = []
    path = download(pinned(web.host), tmp_path, lambda *step: steps.append(step))
    assert (download(pinned(web.host), tmp_path), len(web.asked)) == (path, 1)
    assert steps[-1] == ("Downloading idioms.txt", 13, 13)
    path.write_text("half")
    assert download(pinned(web.host), tmp_path).read_bytes() == FILES["idioms.txt"]


def test_a_git_blob_id_is_a_checksum_too():
    assert Pinned("a", "9e26dfeeb6e641a33dae4961196235bdb965b21b", ()).matches(b"{}")
    assert not Pinned("a", "9e26dfeeb6e641a33dae4961196235bdb965b21b", ()).matches(b"[]")


def test_jsdelivr_stands_behind_github():
    assert github_file("a/b", "c0ffee", "data/x.txt", "").addresses == (
        "https://raw.githubusercontent.com/a/b/c0ffee/data/x.txt",
        "https://cdn.jsdelivr.net/gh/a/b@c0ffee/data/x.txt",
    )


def test_the_game_comes_from_the_second_host_and_the_first_is_tried_once(web, cli, home, monkeypatch, words_only):
    with serving(Web) as portal:
        monkeypatch.setattr(game, "FILES", [pinned(f"{portal.host}/portal", web.host, name=name) for name in FILES])
        assert cli("etl load --game --json").json["counts"]["idiom"] == 1
    assert (portal.asked, web.asked) == (["/portal/idioms.txt"], ["/idioms.txt", "/polyphones.json"])


def test_each_failure_is_named_and_nothing_is_cached(web, closed, cli, home, monkeypatch):
    monkeypatch.setattr(game, "FILES", [pinned(closed, f"{web.host}/gone", f"{web.host}/portal")])
    ran = cli("etl load --game")
    assert ran.code == 1
    for words in ("no connection", "HTTP 404", "checksum does not match", "etl load --game FOLDER"):
        assert words in ran.err
    assert not list(home.rglob("idioms.txt"))


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [("all_proxy", "socks5://"), ("ALL_PROXY", "socks://"), ("http_proxy", "socks5h://"), ("HTTP_PROXY", "")],
)
def test_proxies(closed, tmp_path, monkeypatch, variable, scheme):
    with serving(Socks if "socks" in scheme else Web) as proxy:
        monkeypatch.setenv(variable, f"{scheme}{proxy.host}/")
        monkeypatch.setenv("no_proxy", "::1/128,[::1],*.local,192.168.0.0/16")
        assert download(pinned(closed), tmp_path).read_bytes() == FILES["idioms.txt"]


def test_no_proxy_is_honoured(web, closed, tmp_path, monkeypatch):
    monkeypatch.setenv("all_proxy", f"socks5://{closed}")
    monkeypatch.setenv("no_proxy", "::1/128,127.0.0.1")
    assert download(pinned(web.host), tmp_path).exists()


@pytest.mark.parametrize("proxy", ["socks4://{closed}", "socks5://{closed}", "socks5://{odd}", "http://127.0.0.1:x"])
def test_a_proxy_that_does_not_work_is_named(web, closed, tmp_path, monkeypatch, proxy):
    with serving(Gibberish) as odd:
        monkeypatch.setenv("all_proxy", proxy.format(closed=closed, odd=odd.host))
        with pytest.raises(DownloadError, match="proxy"):
            download(pinned(web.host), tmp_path)
