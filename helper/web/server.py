"""Runs the app, in this process or in several."""

import gc
import socket
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from etl.terminal.launch import OBJECTS_BETWEEN_COLLECTIONS
from helper.web.app import create_app
from helper.web.helpers import Helpers
from helper.web.hosting.site import Site


def run_here(listener: socket.socket, site: Site, helpers: Helpers) -> None:
    """Until Ctrl-C or SIGTERM."""
    server = uvicorn.Server(config(partial(_warming_app, helpers, site), site))
    with suppress(KeyboardInterrupt):
        server.run([listener])


def run_workers(listener: socket.socket, site: Site, workers: int, nebula: str | None, space: str | None) -> None:
    """Until Ctrl-C or SIGTERM. A worker that dies is replaced."""
    Multiprocess(config(partial(_worker_app, site, nebula, space), site, workers), sockets=[listener]).run()


def _worker_app(site: Site, nebula: str | None, space: str | None) -> FastAPI:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # a worker does not start as a command does
    return _warming_app(Helpers(nebula, space), site)


def _warming_app(helpers: Helpers, site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        with helpers:  # closing them ends their logins, of which a NebulaGraph allows only so many
            threading.Thread(target=helpers.warm_up, daemon=True).start()
            yield

    app = create_app(helpers, site)
    app.router.lifespan_context = lifespan
    return app


def config(make_app: Callable[[], FastAPI], site: Site, workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        make_app,
        factory=True,
        workers=workers,
        log_level="warning",  # a log of requests would hold the key
        ws="none",
        timeout_graceful_shutdown=2,
        proxy_headers=bool(site.proxies),
        forwarded_allow_ips=list(site.proxies),
        timeout_worker_healthcheck=60,  # a worker that is computing openers is slow to answer, not dead
    )
