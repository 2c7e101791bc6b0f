"""What lets a phone install the page, and share a screenshot to it."""

import json
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, JSONResponse

from graphstore import tr
from helper.web.hosting.keys import with_key
from helper.web.hosting.site import ThisSite

router = APIRouter(include_in_schema=False)
_STATIC = Path(__file__).parents[1] / "static"


@router.get("/manifest.webmanifest")
async def manifest(site: ThisSite) -> JSONResponse:
    """The service worker answers its `share_target`."""
    own = {
        "name": tr("Handle helper", "汉兜助手"),
        "lang": tr("en", "zh-Hans"),
        "start_url": with_key("", site.key) or "/",  # a home screen may not share the browser's cookies
    }
    shared = json.loads((_STATIC / "manifest.json").read_bytes())
    return JSONResponse(shared | own, media_type="application/manifest+json")


@router.get("/service-worker.js")
async def service_worker() -> FileResponse:
    """At the root, as a worker serves only what lies beneath it."""
    return FileResponse(_STATIC / "service-worker.js")
