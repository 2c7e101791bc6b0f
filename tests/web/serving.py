"""A real server on a free port of this machine, and the turns that the tests play."""

import socket
import ssl
import threading
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from helper.web.app import create_app
from helper.web.helpers import Helpers
from helper.web.hosting.network import addresses, listen
from helper.web.hosting.site import Site
from helper.web.server import config

TURN = "爱憎分明 0000 -000 1001 1102"
FITTING = ["惊世骇俗", "惊愚骇俗"]
LOOSE_TURN = "爱憎分明 0000 ---- ---- ----"
# A context with no authorities, or each client would read the system's.
PLAIN_HTTP = {"timeout": 120, "trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


@contextmanager
def served(nebula, space, **options):
    """A client whose base URL is the server's."""
    site = Site(**options)
    with listen(0) as listener, Helpers(nebula, space) as helpers:
        server = uvicorn.Server(config(lambda: create_app(helpers, site), site))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=addresses(listener)[0], **PLAIN_HTTP) as client:
                client.helpers = helpers
                yield client
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


def from_address(client, address):
    """A client of the same server that comes from another loopback address, as another machine would."""
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        pytest.skip(f"{address} is not a loopback address on this system")
    transport = httpx.HTTPTransport(local_address=address, verify=PLAIN_HTTP["verify"])
    return httpx.Client(base_url=client.base_url, transport=transport, **PLAIN_HTTP)


def post(client, route, **fields):
    response = client.post(f"/api/{route}", json=fields)
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response, status=422):
    assert response.status_code == status, response.text
    return response.json()["error"]
