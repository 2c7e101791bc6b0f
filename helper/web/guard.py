"""Stands before every request: who may ask, how much they may send, and in which language they are answered."""

import asyncio
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphstore.language import Language, speaking, tr
from helper.screenshot import MAX_BYTES
from helper.web import limits
from helper.web.errors import Refusal, error_response

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old modules with new
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request, is_api = Request(scope, receive), scope["path"].startswith("/api/")
        with speaking(_language(request.headers)):
            try:
                _require_local(request.headers, is_api)
                if is_api:
                    await self._while_wanted(scope, await _body(request), receive, send_with_headers)
                else:
                    await self.app(scope, receive, send_with_headers)
            except Refusal as refusal:
                await error_response(refusal)(scope, receive, send_with_headers)
            except ClientDisconnect:
                pass

    async def _while_wanted(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        """The page gives up a request at every tap. Work that has not begun by then is never done."""
        replayed: asyncio.Queue[Message] = asyncio.Queue()
        replayed.put_nowait({"type": "http.request", "body": body})
        answering = asyncio.ensure_future(self.app(scope, replayed.get, send))
        leaving = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            if answering.done():
                answering.result()
        finally:
            answering.cancel()
            leaving.cancel()


def _language(headers: Headers) -> Language | None:
    found = re.search(r"\b(en|zh)\b", headers.get("accept-language", "").lower())
    return None if not found else "zh" if found[1] == "zh" else "en"


def _require_local(headers: Headers, is_api: bool) -> None:
    """Host stops a foreign name that resolves to this machine; the others stop foreign pages, which may only link."""
    host = ",".join(headers.getlist("host"))
    foreign = any(origin != f"http://{host}" for origin in headers.getlist("origin"))
    embedded = is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign or embedded or not _LOCAL_HOST.fullmatch(host):
        message = tr(
            "Only the helper's own page may ask this. Open it at 127.0.0.1 or localhost.",
            "只接受助手自己页面的请求。请通过 127.0.0.1 或 localhost 打开。",
        )
        raise Refusal(403, "forbidden", message)


async def _body(request: Request) -> bytes:
    most = MAX_BYTES if request.scope["path"] == "/api/read" else limits.BODY_BYTES
    body = bytearray()
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise _too_large(most)
    except TimeoutError:
        message = tr("The request took too long to arrive. Send it again.", "请求传输超时，请重新发送。")
        raise Refusal(408, "limit", message) from None
    return bytes(body)


def _too_large(most: int) -> Refusal:
    size = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
    return Refusal(413, "limit", tr(f"That is over the limit of {size}. Send less.", f"超过了 {size} 的上限，请缩小。"))
