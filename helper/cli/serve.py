"""`helper serve`: the web page and its API."""

from __future__ import annotations

import io
import os
import signal
import threading
from typing import TYPE_CHECKING

from etl.loading.first_use import ensure_graph
from etl.loading.upgrade import load_command
from etl.terminal.shell import NEBULA, SPACE, aside, described, err, option, progress_bar, warn
from graphstore import InputError

if TYPE_CHECKING:
    from helper.web.helpers import Helpers
    from helper.web.hosting.site import Site

PORT = 8765  # fixed, because the browser keeps a saved game by address, and a shared link holds it


@described("Open the helper as a web page.", "在网页中打开助手。", "helper serve --lan")
def serve(
    port: int = option("--port N", "The port; 0 for any.", "端口；0 为自动选择。", PORT, min=0, max=65535),
    no_open: bool = option("--no-open", "Open no browser.", "不打开浏览器。"),
    lan: bool = option("--lan", "Serve phones on the home network, with a key.", "凭密钥向家庭网络里的手机开放。"),
    new_key: bool = option("--new-key", "Replace the key.", "更换密钥。"),
    public: bool = option("--public", "Serve everyone, with a limit for each.", "向所有人开放，并对每位访客限流。"),
    console: bool = option("--console", "With --public, keep the nGQL console.", "在 --public 下保留 nGQL 控制台。"),
    workers: int = option(
        "--workers N", "With --public, how many processes.", "--public 下的进程数。", 1, min=1, max=64
    ),
    host: str | None = option("--host ADDRESS", "The address to listen on.", "监听的地址。"),
    public_url: str | None = option("--public-url URL", "Its address behind a proxy.", "反向代理对外的地址。"),
    proxy: list[str] | None = option(
        "--proxy ADDRESS", "Believe this proxy's X-Forwarded-For.", "信任这个代理的 X-Forwarded-For。"
    ),
    nebula: str | None = NEBULA,
    space: str | None = SPACE,
) -> None:
    import webbrowser

    from helper.web import server
    from helper.web.helpers import Helpers
    from helper.web.hosting import keys, network
    from helper.web.hosting.site import Site, parse_proxy, parse_url

    _refuse_misfits(lan=lan, public=public, new_key=new_key, workers=workers)
    url, proxies = parse_url(public_url) if public_url else None, tuple(map(parse_proxy, proxy or []))
    is_for_others = lan or (public and not url)  # a proxy is taken to be on this machine
    host = host or (network.EVERYWHERE if is_for_others else network.LOOPBACK)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Docker's way to stop it is then as clean as Ctrl-C
    with network.listen(port, host) as listener, Helpers(nebula, space) as helpers:
        needs_key = not public and (lan or new_key or url or proxies or not network.is_loopback(listener))
        key = keys.kept_key(renew=new_key) if needs_key else None
        site = Site(key, public, console or not public, url, proxies)
        _prepare(helpers, site)
        addresses = [keys.with_key(address, key) for address in ([url] if url else network.addresses(listener))]
        _announce(site, *addresses)
        if not (no_open or public):  # in a thread, as a text browser would not return
            threading.Thread(target=webbrowser.open, args=(addresses[0],), daemon=True).start()
        if workers > 1:
            server.run_workers(listener, site, workers, nebula, space)
        else:
            server.run_here(listener, site, helpers)
    os._exit(0)  # a query under way cannot be interrupted, and an ordinary exit would wait for it


def _refuse_misfits(*, lan: bool, public: bool, new_key: bool, workers: int) -> None:
    if public and (lan or new_key):
        other = "--lan" if lan else "--new-key"
        raise InputError(
            f"--public serves everyone, with no key, so it cannot go with {other}. Choose one.",
            f"--public 向所有人开放，没有密钥，不能和 {other} 同用。请只选一个。",
        )
    if workers > 1 and not public:
        raise InputError(
            "--workers is for --public. Add that, or leave it out.",
            "--workers 只用于 --public。请加上它，或去掉 --workers。",
        )


def _prepare(helpers: Helpers, site: Site) -> None:
    """A public server's visitors cannot have a graph built later."""
    builds_all = site.public and helpers.handle.store.kind == "embedded"
    with progress_bar() as progress:
        for helper in (helpers.handle, helpers.bot, helpers.wordle) if builds_all else (helpers.handle,):
            ensure_graph(helper.store, helper.game.rules.graph, progress)
    if helpers.handle.vocabulary().details["source"] == "bundled" and site.public:
        command = load_command(helpers.handle.store, helpers.handle.game.rules.graph, "--game")
        warn(
            f"Visitors get the bundled list. `{command}` loads the game's own, with no need to restart.",
            f"访客用的是内置词表。`{command}` 可导入游戏原版词表，无须重启。",
        )


def _announce(site: Site, address: str, *others: str) -> None:
    print(address, flush=True)
    if site.key:
        _print_qr_code(address)
        aside(
            "Scan this with your phone. Whoever has the address can use the helper; --new-key replaces its key.",
            "请用手机扫码。知道这个地址的人都能使用助手；--new-key 可更换密钥。",
        )
    for other in others:
        aside(f"On another of this machine's networks: {other}", f"本机其他网络上的地址：{other}")
    if address.startswith("http://localhost") and not site.url:
        warn("This machine is on no network, so no other can reach it.", "本机没有连接网络，其他设备无法访问。")
    if site.public and site.url and not site.proxies:
        warn(
            "Behind a proxy all players share one client's limit. Name it, as in --proxy 127.0.0.1.",
            "在代理后面，所有玩家会共用一份限额。请指明代理，例如 --proxy 127.0.0.1。",
        )
    aside("The helper is running there. Ctrl-C stops it.", "助手已启动，地址见上方；按 Ctrl-C 停止。")


def _print_qr_code(address: str) -> None:
    import segno

    segno.make_qr(address, error="L").terminal(blocks := io.StringIO(), compact=True)
    err.print(blocks.getvalue(), style="#ffffff on #000000", end="")  # or a light terminal would show its negative
