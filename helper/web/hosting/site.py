"""Whom a server is for, and by which names it may be reached."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from functools import cache
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request

from graphstore import InputError

_HOST = re.compile(r"(?:(?P<name>[a-z0-9._-]+)|\[(?P<ipv6>[0-9a-f:.]+)\])(?::[0-9]{1,5})?")
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


@dataclass(frozen=True)
class Site:
    """By default, for this machine alone."""

    key: str | None = None  # without which nothing is served
    public: bool = False
    console: bool = True
    url: str | None = None  # the origin that browsers see, when that is a proxy's
    proxies: tuple[str, ...] = ()  # whose X-Forwarded-For is believed

    def answers_to(self, request: Request) -> bool:
        """A foreign name that resolves to this machine would make a foreign page the helper's own."""
        name = _host_name(request)
        known = [*_LOOPBACK, _arrived_at(request), urlsplit(self.url or "").hostname]
        if self.key or self.public:
            known += _machine_names()
        return name is not None and (name in known or (self.public and _is_address(name)))

    def is_own_page(self, request: Request, origin: str) -> bool:
        return origin == self.url or (origin == _direct_origin(request) and not self.is_asked_by_url(request))

    def is_asked_by_url(self, request: Request) -> bool:
        return self.url is not None and request.headers.get("host", "").lower() == urlsplit(self.url).netloc

    def origin(self, request: Request) -> str:
        """The address in use."""
        return self.url or _direct_origin(request)

    def is_from_owner(self, request: Request) -> bool:
        """Whether this machine itself asks. Behind a proxy, anybody's request may seem to."""
        is_relayed = self.url or self.proxies or {"forwarded", "x-forwarded-for"} & set(request.headers)
        if self.public or is_relayed or not request.client:
            return False
        return request.client.host in (*_LOOPBACK, _arrived_at(request))


def parse_url(text: str) -> str:
    """The origin as browsers write it."""
    scheme, _, host = text.strip().lower().removesuffix("/").partition("://")
    if scheme not in ("http", "https") or not _HOST.fullmatch(host):
        raise InputError(
            f"--public-url takes a scheme and a host in ASCII, with no path, not {text!r}. "
            "Type it like https://helper.example.org.",
            f"--public-url 应是协议加 ASCII 主机名，不带路径，而不是 {text!r}。请写成 https://helper.example.org。",
        )
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"


def parse_proxy(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise InputError(
            f"--proxy takes the proxy's IP address or network, not {text!r}. Type it like 127.0.0.1 or 10.0.0.0/8.",
            f"--proxy 应是代理的 IP 地址或网段，而不是 {text!r}。请写成 127.0.0.1 或 10.0.0.0/8。",
        ) from None


def _host_name(request: Request) -> str | None:
    found = _HOST.fullmatch(",".join(request.headers.getlist("host")).lower())
    return (found["name"] or found["ipv6"]) if found else None


def _direct_origin(request: Request) -> str:
    return f"http://{request.headers['host'].lower()}"


def _arrived_at(request: Request) -> str:
    return str(request.scope["server"][0])


@cache
def _machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
