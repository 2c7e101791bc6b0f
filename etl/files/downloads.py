"""Downloads a pinned file: checked, cached, and through whatever proxy the user's environment names."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from etl.files.saving import write_whole
from graphstore import Progress, no_progress, tr
from graphstore.errors import CurableError

CONNECT_SECONDS, READ_SECONDS = 8.0, 20.0
MAX_BYTES = 64 * 2**20

_failed_hosts: set[str] = set()  # tried last from then on, so that a blocked host is waited for only once


class DownloadError(CurableError, OSError):
    """Says why a file could not be had."""


@dataclass(frozen=True)
class Pinned:
    """A file whose content is known beforehand, so that any address that has it is as safe as another."""

    name: str
    checksum: str  # SHA-256, or git's blob id
    addresses: tuple[str, ...]
    size: int = 0  # in bytes, if known; for the progress bar

    def matches(self, content: bytes) -> bool:
        blob = b"blob %d\0" % len(content) + content
        return self.checksum in (hashlib.sha256(content).hexdigest(), hashlib.sha1(blob).hexdigest())


def github_file(repository: str, commit: str, path: str, checksum: str, size: int = 0) -> Pinned:
    """GitHub's own host is blocked in mainland China, so jsDelivr's copy of the commit stands behind it."""
    addresses = (
        f"https://raw.githubusercontent.com/{repository}/{commit}/{path}",
        f"https://cdn.jsdelivr.net/gh/{repository}@{commit}/{path}",
    )
    return Pinned(path.rpartition("/")[2], checksum, addresses, size)


def download(file: Pinned, folder: Path, progress: Progress = no_progress, *, otherwise: str = "") -> Path:
    """The file in `folder`, fetched if it is missing or damaged. `otherwise` is the cure if that fails."""
    path = folder / file.name
    if path.is_file() and file.matches(path.read_bytes()):
        return path
    problems = []
    for address in sorted(file.addresses, key=lambda address: urlsplit(address).netloc in _failed_hosts):
        try:
            write_whole(path, _fetch(file, address, progress))
            return path
        except DownloadError as problem:
            _failed_hosts.add(urlsplit(address).netloc)
            problems.append(f"  {address}: {problem}")
    heading = tr(f"Could not download {file.name}:", f"无法下载 {file.name}：")
    raise DownloadError("\n".join([heading, *problems]), terminal=f"\n{otherwise}")


def _fetch(file: Pinned, address: str, progress: Progress) -> bytes:
    import httpx

    step = tr(f"Downloading {file.name}", f"下载 {file.name}")
    progress(step, 0, file.size)
    proxy = _proxy_for(address)
    content = bytearray()
    try:
        transport, timeout = httpx.HTTPTransport(proxy=proxy), httpx.Timeout(READ_SECONDS, connect=CONNECT_SECONDS)
        with (
            httpx.Client(transport=transport, timeout=timeout, follow_redirects=True) as client,
            client.stream("GET", address) as response,
        ):
            for chunk in response.raise_for_status().iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    break
                progress(step, len(content), file.size)
    except httpx.HTTPStatusError as error:
        raise DownloadError(f"HTTP {error.response.status_code}") from error
    except Exception as error:  # httpx passes on whatever a bad proxy makes its parts raise
        route = tr(" through the proxy", "通过代理") if proxy else ""
        raise DownloadError(f"no connection{route}: {error}", f"无法{route}连接：{error}") from error
    if not file.matches(bytes(content)):
        raise DownloadError("the checksum does not match", "校验和不符")
    progress(step, len(content), len(content))
    return bytes(content)


def _proxy_for(address: str) -> str | None:
    """Left to itself, httpx refuses socks:// and some common values of no_proxy."""
    from urllib.request import getproxies, proxy_bypass

    url, proxies = urlsplit(address), getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc):
        return None
    return proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"
