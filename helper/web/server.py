"""Listens on this machine alone."""

import errno
import socket

import uvicorn

from graphstore.language import tr
from helper.web.app import create_app
from helper.web.helpers import Helpers

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Port 0 is any free one. Browsers that connect from now on wait until the server runs."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        taken = tr("it is taken, perhaps by another `helper serve`", "它已被占用，也许是另一个 `helper serve`")
        cause = taken if error.errno == errno.EADDRINUSE else str(error.strerror).partition(" (")[0]
        raise OSError(
            tr(
                f"Cannot listen on port {port}: {cause}. Choose another with --port N, or --port 0 for any free one.",
                f"无法监听端口 {port}：{cause}。请用 --port N 另选一个，或用 --port 0 自动选择。",
            )
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for an acknowledgement
    return listener


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}"


def new_server(helpers: Helpers) -> uvicorn.Server:
    app = create_app(helpers)
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", lifespan="off", proxy_headers=False))
