"""The key of a server that other devices can reach: where it is kept, and how a browser shows it."""

import hashlib
import re
import secrets
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from string import Template

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from etl.files.paths import home
from etl.files.saving import DAMAGED, read_json, write_json
from graphstore import tr
from helper.web.errors import Refusal, error_response
from helper.web.hosting.site import Site

FORMAT_VERSION = 1
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def kept_key(*, renew: bool = False) -> str:
    """The same from one start to the next, so that a phone's home screen goes on working."""
    path = home() / "key.json"
    with suppress(FileNotFoundError, *DAMAGED):  # a new key costs one scan of the QR code
        if not renew and re.fullmatch(r"[\w-]{22}", kept := read_json(path, FORMAT_VERSION)["key"], re.ASCII):
            return str(kept)
    key = secrets.token_urlsafe(16)
    write_json(path, FORMAT_VERSION, {"key": key}, private=True)
    return key


def with_key(url: str, key: str | None) -> str:
    return f"{url}/?key={key}" if key else url


def at_the_door(request: Request, site: Site) -> Response | None:
    """The answer to a request that lacks the key, or that brings it in the page's address. None lets it in."""
    if not site.key:
        return None
    cookie = f"handle-helper-{hashlib.sha256(site.key.encode()).hexdigest()[:8]}"  # ports share their cookies
    bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
    shown = [request.cookies.get(cookie, ""), request.query_params.get("key", ""), bearer]
    if not any(secrets.compare_digest(text.encode(errors="replace"), site.key.encode()) for text in shown):
        return _locked(request)
    if request.scope["path"] != "/" or "key" not in request.query_params:
        return None

    # The key leaves the address, so that no link copied from there carries it.
    response = RedirectResponse("/", 303)
    is_https = request.scope["scheme"] == "https" or (site.is_asked_by_url(request) and "https:" in str(site.url))
    # Lax, as the companion opens the helper from the game's page.
    response.set_cookie(cookie, site.key, _COOKIE_SECONDS, secure=is_https, httponly=True, samesite="lax")
    return response


def _locked(request: Request) -> Response:
    challenge = {"WWW-Authenticate": "Bearer"}
    if request.scope["path"].startswith("/api/"):
        message = tr(
            "This helper needs its key. Scan its QR code, or open its whole address.",
            "访问这个助手需要密钥。请扫描它的二维码，或打开它的完整地址。",
        )
        return error_response(Refusal(401, "forbidden", message, challenge))
    template = Template(Path(__file__).with_name("locked.html").read_text(encoding="utf-8"))
    page = template.substitute(language=tr("en", "zh-Hans"), title=tr("Handle helper", "汉兜助手"))
    style = b64encode(hashlib.sha256(re.split("</?style>", page)[1].encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{style}'; frame-ancestors 'none'"
    return HTMLResponse(page, 401, challenge | {"Content-Security-Policy": policy})
