"""Encrypts a connection, having checked the server's certificate and name."""

import socket
import ssl

from graphstore.errors import Need, StoreError
from graphstore.language import tr
from graphstore.nebula.address import Address


def secured(plain: socket.socket, address: Address, context: ssl.SSLContext) -> ssl.SSLSocket:
    try:
        return context.wrap_socket(plain, server_hostname=address.host)
    except ssl.SSLCertVerificationError as error:
        reason = error.verify_message.rstrip(".")
        raise StoreError(
            f"The certificate of NebulaGraph at {address} was refused ({reason}). "
            "Use the host name that it was issued for, and trust the authority that signed it.",
            f"{address} 上的 NebulaGraph 的证书未通过校验（{reason}）。请使用证书上的主机名，并信任签发它的机构。",
            need=Need.AUTHORITY,
        ) from error
    except OSError as error:
        advice = tr(
            "the TLS handshake failed: is graphd run with --enable_graph_ssl?",
            "TLS 握手失败：graphd 是否启用了 --enable_graph_ssl？",
        )
        raise ConnectionError(error.errno, advice) from None
