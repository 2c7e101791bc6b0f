"""Stands before every request: who may ask, how much they may send, and in which language they are answered."""

import asyncio
import re
from contextlib import nullcontext

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY, RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphstore import tr
from graphstore.language import Language, language, speaking
from helper.screenshot.board import MAX_BYTES
from helper.web.errors import Refusal, error_response, tell_host
from helper.web.hosting import limits
from helper.web.hosting.clients import Clients
from helper.web.hosting.keys import at_the_door
from helper.web.hosting.site import Site

_ASKS_THE_STORE = ("/api/", "/healthz")
_ELSEWHERE = ("cross-site", "same-site")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old modules with new
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site
        self._clients = Clients()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope, receive)
        with speaking(_language(request.headers)):
            try:
                await self._answer(request, send_with_headers)
            except Refusal as refusal:
                await error_response(refusal)(scope, receive, send_with_headers)
            except ClientDisconnect:
                pass

    async def _answer(self, request: Request, send: Send) -> None:
        scope, receive = request.scope, request.receive
        _require_own_page(request, self.site)
        if response := at_the_door(request, self.site):
            await response(scope, receive, send)
        elif scope["path"].startswith(_ASKS_THE_STORE):
            most = MAX_BYTES if scope["path"] == "/api/read" else limits.BODY_BYTES
            limited = request.client if self.site.public else None
            with self._clients.at(limited.host).admitted() if limited else nullcontext():
                await RequestBodyLimitMiddleware(self._while_wanted, most)(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _while_wanted(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The page gives up a request at every tap. Its work is then dropped, or stops at its next step."""
        replayed: asyncio.Queue[Message] = asyncio.Queue()
        replayed.put_nowait({"type": "http.request", "body": await _body(Request(scope, receive))})
        answering = asyncio.ensure_future(self.app(scope, replayed.get, send))
        leaving = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            if answering.done():
                answering.result()
        finally:
            answering.cancel()
            leaving.cancel()


def _language(headers: Headers) -> Language:
    found = re.search(r"\b(en|zh)\b", headers.get("accept-language", "").lower())
    return language() if not found else "zh" if found[1] == "zh" else "en"


def _require_own_page(request: Request, site: Site) -> None:
    """Foreign pages may only link to the helper."""
    headers = request.headers
    is_embedded = request.scope["path"].startswith("/api/") and headers.get("sec-fetch-site") in _ELSEWHERE
    is_own = site.answers_to(request) and all(site.is_own_page(request, page) for page in headers.getlist("origin"))
    if is_embedded or not is_own:
        tell_host(
            tr(
                "A request for another address was refused. To be reached by another name, give it as --public-url.",
                "已拒绝一个发往其他地址的请求。要用别的域名访问，请通过 --public-url 指定。",
            )
        )
        message = tr(
            "Only the helper's own page may ask this. Open it at its own address.",
            "只接受助手自己页面的请求。请用它自己的地址打开。",
        )
        raise Refusal(403, "forbidden", message)


async def _body(request: Request) -> bytes:
    try:
        return await asyncio.wait_for(request.body(), limits.UPLOAD_SECONDS)
    except TimeoutError:
        message = tr("The request took too long to arrive. Send it again.", "请求传输超时，请重新发送。")
        raise Refusal(408, "limit", message) from None
    except HTTPException:  # the middleware's own reply is neither JSON nor translated
        most = request.scope[MAX_BODY_SIZE_SCOPE_KEY]
        size = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
        message = tr(f"That is over the limit of {size}. Send less.", f"超过了 {size} 的上限，请缩小。")
        raise Refusal(413, "limit", message) from None
