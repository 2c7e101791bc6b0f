"""`helper serve`."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from helper.web.server import listen

HELPER = [sys.executable, "-c", "from helper.cli import main; main()"]


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C as a signal")
def test_it_opens_a_browser_serves_and_stops_quietly(small_helper):
    environment = os.environ | {"BROWSER": "echo opened %s"}
    command = [*HELPER, "serve", "--port", "0", "--space", "small"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, cwd=Path(__file__).parents[2], **pipes) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert server.stdout.readline() == f"opened {address}\n"
            assert httpx.get(f"{address}/api/status", trust_env=False, timeout=60).json()["space"] == "small"
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()


def test_a_taken_port_is_named(cli):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        code, out, err = cli("helper serve --no-open --port", port)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert f"port {port}: it is taken" in err
