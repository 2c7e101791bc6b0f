"""What lets a phone install the page, and share a screenshot to it."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, JSONResponse

from graphstore.language import tr
from helper.web.hosting.keys import with_key
from helper.web.hosting.site import ThisSite

router = APIRouter(include_in_schema=False)
_PAPER = "#f7f5f0"


@router.get("/manifest.webmanifest")
async def manifest(site: ThisSite) -> JSONResponse:
    icons = [
        {"src": f"/static/icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": tr("Handle helper", "汉兜助手"),
        "lang": tr("en", "zh-Hans"),
        "start_url": with_key("", site.key) or "/",  # a home screen may not share the browser's cookies
        "scope": "/",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
        "share_target": {  # the service worker answers it
            "action": "/share",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"files": [{"name": "image", "accept": ["image/*"]}]},
        },
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/service-worker.js")
async def service_worker() -> FileResponse:
    """At the root, as a worker serves only what lies beneath it."""
    return FileResponse(Path(__file__).parents[1] / "static" / "service-worker.js")
