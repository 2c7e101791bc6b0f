"""Puts the server together: the guard, the API under /api, and the page's files."""

import mimetypes
import tomllib
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from helper.web.errors import Failure, answer_errors
from helper.web.helpers import Helpers
from helper.web.hosting.guard import Guard
from helper.web.hosting.site import Site
from helper.web.routes import companion, downloads, explore, home_screen, knowledge, play, practice, search, status

STATIC = Path(__file__).parent / "static"
GLOSSARY = Path(__file__).parent / "models" / "fields.toml"
API_VERSION = "1"

# Windows takes these from its registry, where other programs often get them wrong.
for _suffix, _type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_type, _suffix)


class _Described(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """A field that does not describe itself takes its description from the glossary."""
        schema, glossary = super().openapi(), tomllib.loads(GLOSSARY.read_text(encoding="utf-8"))
        for model in schema["components"]["schemas"].values():
            texts = glossary["any"] | glossary.get(model["title"], {})
            for name in texts.keys() & model.get("properties", {}):
                model["properties"][name].setdefault("description", texts[name])
        return schema


def create_app(helpers: Helpers, site: Site) -> FastAPI:
    app = _Described(
        title="handle-helper",
        summary="Candidates, advice and nGQL for Handle and Wordle. Accept-Language picks English or Chinese.",
        version=API_VERSION,
        docs_url=None,  # FastAPI's own pages load from a CDN
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"model": Failure, "description": "The request was refused."},
            503: {"model": Failure, "description": "The store cannot be reached, or holds no whole graph."},
        },
    )
    if site.public:
        helpers.stop_building()
    app.state.helpers, app.state.site = helpers, site
    app.state.downloader = downloads.Downloader(helpers.handle.store, helpers.warm_up)
    app.add_middleware(GZipMiddleware, minimum_size=1_400, compresslevel=3)  # less fits in one packet anyway
    app.add_middleware(Guard, site=site)
    answer_errors(app, public=site.public)
    for routes in (play, practice, search, explore, knowledge, downloads):
        app.include_router(routes.router, prefix="/api")
    for routes in (companion, home_screen, status):
        app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    return app
