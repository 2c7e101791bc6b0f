"""The companion's script, for the game's page, and the route that makes turns of what it sees there."""

import json
from pathlib import Path

from fastapi import APIRouter, Request, Response

from graphstore import tr
from helper.web.hosting import workers
from helper.web.hosting.site import ThisSite
from helper.web.routes.seen import Played, SeenBoard, played

GAME = "https://handle.antfu.me"
SCRIPT_VERSION = 2  # a userscript's manager updates it when this grows
_SOURCE = Path(__file__).parents[1] / "static" / "companion" / "main.js"

router = APIRouter(tags=["play"])


@router.post("/api/seen")
@workers.TILES
def seen(board: SeenBoard) -> Played:
    """The tiles on the game's page as turns, with their shown readings, and its hint."""
    return played(board)


@router.get("/companion.js", include_in_schema=False)
def bookmarklet(request: Request, site: ThisSite) -> Response:
    """Without comments or layout: Chrome on Android cuts a bookmark's address at 5,000 characters."""
    lines = map(str.strip, _script(site.origin(request), open_at_once=True).splitlines())
    return _served("".join(line for line in lines if not line.startswith(("//", "/*"))))


@router.get("/companion.user.js", include_in_schema=False)
def userscript(request: Request, site: ThisSite) -> Response:
    origin = site.origin(request)
    fields = {
        "name": tr("Handle helper's companion", "汉兜助手同步脚本"),
        "description": tr("Keeps the helper in step with the game.", "让助手与游戏同步。"),
        "namespace": origin,
        "version": SCRIPT_VERSION,
        "match": f"{GAME}/*",
        "run-at": "document-idle",
        "grant": "none",
    }
    header = "".join(f"// @{name} {value}\n" for name, value in fields.items())
    return _served(f"// ==UserScript==\n{header}// ==/UserScript==\n{_script(origin, open_at_once=False)}")


def _script(origin: str, *, open_at_once: bool) -> str:
    """It knows the helper's address, and never its key."""
    body = _SOURCE.read_text(encoding="utf-8")
    return f"void ((HELPER, OPEN_AT_ONCE) => {{\n{body}}})({json.dumps(origin)}, {json.dumps(open_at_once)});\n"


def _served(script: str) -> Response:
    return Response(script, media_type="text/javascript", headers={"Cross-Origin-Resource-Policy": "cross-origin"})
