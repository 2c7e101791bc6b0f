"""`helper serve`."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
import segno

from helper.web.hosting.network import addresses, listen
from tests.web.serving import PLAIN_HTTP

HELPER = [sys.executable, "-c", "from helper.cli import main; main()"]


@contextmanager
def serving(*options, stop=signal.SIGINT):
    """The address that the command prints, and the command, which must then stop quietly at the signal."""
    if os.name != "posix":
        pytest.skip("sends Ctrl-C as a signal")
    environment = os.environ | {"BROWSER": "echo opened %s"}
    command = [*HELPER, "serve", "--port", "0", "--space", "small", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, cwd=Path(__file__).parents[2], **pipes) as server:
        try:
            yield server.stdout.readline().strip(), server
        finally:
            server.send_signal(stop)
            try:
                server.said = server.communicate(timeout=60)[1]
            finally:
                server.kill()
        assert (server.returncode, "Traceback" in server.said) == (0, False), server.said


def get(url):
    return httpx.get(url, **PLAIN_HTTP)


def test_it_opens_a_browser_serves_and_stops_quietly(small_helper):
    with serving() as (address, server):
        assert address.startswith("http://127.0.0.1:")
        assert server.stdout.readline() == f"opened {address}\n"
        assert get(f"{address}/api/status").json()["space"] == "small"


def test_lan_prints_an_address_with_a_key_and_its_qr_code(small_helper):
    with serving("--lan", "--host", "127.0.0.1", "--no-open", stop=signal.SIGTERM) as (address, server):
        assert [get(url).status_code for url in (address, address.partition("?")[0])] == [303, 401]
    drawn = [line for line in server.said.splitlines() if line.startswith(("████", "▀▀▀▀"))]
    modules = [[sign in dark for sign in line] for line in drawn for dark in ("▄ ", "▀ ")]
    expected = segno.make_qr(address, error="L").matrix_iter(border=4)
    assert modules[:-1] == [list(map(bool, row)) for row in expected]


def test_a_public_server_with_two_workers(small_helper):
    with serving("--public", "--host", "127.0.0.1", "--workers", "2") as (address, _):
        assert get(f"{address}/healthz").json()["ok"]
        assert get(f"{address}/api/site").json() == {"console": False, "downloads": False}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--public --lan", "Choose one"),
        ("--workers 2", "--public"),
        ("--public-url helper.test", "https://helper.example.org"),
        ("--public-url https://helper.test/handle", "no path"),
        ("--proxy nginx", "IP address"),
    ],
)
def test_options_that_cannot_work(cli, options, cause):
    code, out, err = cli(f"helper serve {options}")
    assert (code, out, err.count("\n"), cause in err) == (2, "", 1, True)


def test_the_home_network_comes_before_a_containers(monkeypatch):
    owned = ["127.0.0.1", "172.17.0.1", "169.254.3.3", ("fe80::1", 0, 2), "192.168.1.5"]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in owned])
    everywhere = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8765))
    assert addresses(everywhere) == ["http://192.168.1.5:8765", "http://172.17.0.1:8765"]


def test_a_taken_port_is_named(cli):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        code, out, err = cli("helper serve --no-open --port", port)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert f"port {port}: it is taken" in err
