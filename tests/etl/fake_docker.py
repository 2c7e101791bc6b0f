"""A fake Docker engine on a socket of its own, and a fake `docker` program. Neither runs a container."""

import json
import re
import socketserver
import threading
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote

SERVICES = ("metad", "storaged", "graphd", "register", "studio")

# Shell built-ins only, since it is alone on the PATH.
PROGRAM = """#!/bin/sh
case "$*" in *version*) echo "${FAKE_VERSION:-2.29.0}"; exit "${FAKE_VERSION_STATUS:-0}";; esac
echo "$HANDLE_GRAPHD_PORT $HANDLE_STUDIO_PORT $*" >> "$FAKE_CALLS"
printf 'Pulling\\n%s\\n' "$FAKE_ERROR" >&2
[ -z "$FAKE_ERROR" ]
"""


def container(status="running", health="healthy", exit_code=0, port=None):
    ports = {"9559/tcp": None} | ({"9669/tcp": [{"HostIp": "127.0.0.1", "HostPort": str(port)}]} if port else {})
    state = {"Status": status, "ExitCode": exit_code, "Health": {"Status": health}}
    return {"State": state, "NetworkSettings": {"Ports": ports}}


def stack(**changes):
    """A ready stack, but for `changes`."""
    return dict.fromkeys(SERVICES, container()) | {"register": container("exited")} | changes


class FakeDocker:
    """Until Compose has been called it shows `before`; then each of `after` in turn, and the last for good."""

    def __init__(self, folder, socket_path):
        self.before, self.after = {}, [stack()]
        self.calls_file, self.program = folder / "calls", folder / "docker"
        self.calls_file.touch()
        self.program.write_text(PROGRAM)
        self.program.chmod(0o755)
        self._shown = {}
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = json.dumps(fake._answer(unquote(self.path))).encode()
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        self._server = socketserver.ThreadingUnixStreamServer(str(socket_path), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    @property
    def calls(self):
        return self.calls_file.read_text().splitlines()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, path):
        if "/containers/json" in path:
            assert "com.docker.compose.project=handle-helper" in path
            self._shown = self.before
            if self.calls:
                self._shown = self.after.pop(0) if len(self.after) > 1 else self.after[0]
            return [{"Id": name} for name in self._shown]
        if match := re.search(r"/containers/(\w+)/json", path):
            return self._shown[match[1]] | {
                "Id": match[1],
                "Config": {"Labels": {"com.docker.compose.service": match[1]}},
            }
        return {"ApiVersion": "1.45"}
