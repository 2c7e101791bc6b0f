"""Opens the store that the user asked for."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from etl.files.paths import home
from etl.graph.kinds import WordGraph, graph_for
from graphstore import InputError, Store

if TYPE_CHECKING:
    from ssl import SSLContext


def open_store(
    nebula: str | None = None, space: str | None = None, *, wordle: bool = False, rules: str = "web", **options: Any
) -> Store:
    """The server at `nebula` or HANDLE_NEBULA, or else the embedded store. `options` go to NebulaStore."""
    return open_graph(graph_for(wordle, rules), nebula, space, **options)


def open_graph(graph: WordGraph, nebula: str | None = None, space: str | None = None, **options: Any) -> Store:
    nebula = os.environ.get("HANDLE_NEBULA") if nebula is None else nebula
    space = space or os.environ.get(graph.space_variable) or graph.space
    if not re.fullmatch(r"[A-Za-z_]\w{0,63}", space, re.ASCII):
        raise InputError(
            f"{space!r} cannot name a space. Use letters, digits and underscores, as in my_idioms.",
            f"{space!r} 不能用作图空间名。请用字母、数字和下划线，例如 my_idioms。",
        )
    if not nebula:
        from graphstore.embedded import EmbeddedStore

        return EmbeddedStore(home(), space)

    from graphstore.nebula import NebulaStore

    user = os.environ.get("HANDLE_NEBULA_USER") or "root"
    options.setdefault("tls", _tls())
    return NebulaStore(nebula, space, user, os.environ.get("HANDLE_NEBULA_PASSWORD", "nebula"), **options)


def _tls() -> SSLContext | None:
    """HANDLE_NEBULA_CA names the authority to trust. HANDLE_NEBULA_TLS=1 trusts those that the system does."""
    authority, switch = os.environ.get("HANDLE_NEBULA_CA"), os.environ.get("HANDLE_NEBULA_TLS", "")
    if switch.lower() not in ("", "0", "false", "1", "true"):
        raise InputError(
            f"HANDLE_NEBULA_TLS is {switch!r}. Set it to 1 or 0; a certificate's file goes in HANDLE_NEBULA_CA.",
            f"HANDLE_NEBULA_TLS 的值是 {switch!r}。请设为 1 或 0；证书文件请写在 HANDLE_NEBULA_CA 里。",
        )
    if not authority and switch.lower() not in ("1", "true"):
        return None

    import ssl

    try:
        return ssl.create_default_context(cafile=Path(authority).expanduser() if authority else None)
    except OSError as error:
        raise InputError(
            f"No certificate can be read from {authority}. Set HANDLE_NEBULA_CA to a PEM file.",
            f"无法从 {authority} 读取证书。请把 HANDLE_NEBULA_CA 设为 PEM 文件。",
        ) from error
