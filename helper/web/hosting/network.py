"""Where the server listens, and the addresses by which others find it."""

import errno
import ipaddress
import socket

from graphstore import tr

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Home routers favour the first. The last is where Docker and its like put their own networks.
_HOME_NETWORKS = [ipaddress.ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Port 0 is any free one. Browsers that connect from now on wait until the server runs."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        raise OSError(_cannot_listen(error, host, port)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for an acknowledgement
    return listener


def _cannot_listen(error: Exception, host: str, port: int) -> str:
    code = getattr(error, "errno", None)
    if code not in (errno.EADDRINUSE, errno.EACCES):
        return tr(
            f"Cannot listen on {host!r}: it is not an address of this machine. Give one as --host, or use --lan alone.",
            f"无法监听 {host!r}：它不是本机的地址。请用 --host 指定本机地址，或只用 --lan。",
        )
    taken = tr("it is taken, perhaps by another `helper serve`", "它已被占用，也许是另一个 `helper serve`")
    cause = taken if code == errno.EADDRINUSE else tr("this user may not", "当前用户没有权限")
    return tr(
        f"Cannot listen on port {port}: {cause}. Choose another with --port N, or --port 0 for any free one.",
        f"无法监听端口 {port}：{cause}。请用 --port N 另选一个，或用 --port 0 自动选择。",
    )


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def addresses(listener: socket.socket) -> list[str]:
    """Its URLs, first the one that a phone is likeliest to reach."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    hosts = (_own_addresses(bound.version) or ["localhost"]) if bound.is_unspecified else [host]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]


def _own_addresses(version: int) -> list[str]:
    import ifaddr

    texts = [own.ip if isinstance(own.ip, str) else own.ip[0] for card in ifaddr.get_adapters() for own in card.ips]
    found = [own for own in map(ipaddress.ip_address, texts) if not (own.is_loopback or own.is_link_local)]
    found.sort(key=lambda own: [own not in network for network in _HOME_NETWORKS])
    return [str(own) for own in found if own.version == version]
