"""One login to one graphd, over nebula3-python's Thrift client.

The library's own pools are not used: they fix one timeout per connection, refuse to start while any address is down,
resend a statement after a broken connection, and import httpx, which costs a cold command more than its query.
"""

import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from nebula3.fbthrift.protocol.THeaderProtocol import THeaderProtocol
from nebula3.fbthrift.transport.THeaderTransport import THeaderTransport
from nebula3.fbthrift.transport.TSocket import TSocket
from nebula3.fbthrift.transport.TTransport import TBufferedTransport
from nebula3.graph.GraphService import Client
from nebula3.graph.ttypes import VerifyClientVersionReq

from graphstore.errors import SEMANTIC_ERROR, SYNTAX_ERROR, Need, QueryError, StoreError
from graphstore.language import tr
from graphstore.nebula.address import Address
from graphstore.nebula.convert import decoded, result_of
from graphstore.values import Result

CONNECT_SECONDS = 3.0
_BAD_LOGIN = -1001
_SESSION_GONE = (-1002, -1003)
_NO_METAD = re.compile(r"RPC failure in MetaClient|Leader changed!|Not ready!")


class Disconnected(StoreError):
    """No connection could be made, or it ended before the reply."""


class NoAnswer(Disconnected):
    """The time ran out."""


class MetadDown(StoreError):
    """graphd answers, but no metad answers it."""


@dataclass(frozen=True)
class Login:
    user: str
    password: str = field(repr=False)
    tls: ssl.SSLContext | None = None


class _Connection:
    def __init__(self, address: Address, tls: ssl.SSLContext | None, seconds: float) -> None:
        seconds = min(seconds, CONNECT_SECONDS)
        with _as_disconnection(seconds):
            self._socket = socket.create_connection(address, seconds)
            if tls:
                self._socket = _secured(self._socket, address, tls)
        transport = TSocket()
        transport.setHandle(self._socket)
        self._client = Client(THeaderProtocol(THeaderTransport(TBufferedTransport(transport))))

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        with _as_disconnection(seconds):
            self._socket.settimeout(max(seconds, 0.001))
            return getattr(self._client, method)(*arguments)

    def close(self) -> None:
        self._socket.close()


def _secured(plain: socket.socket, address: Address, context: ssl.SSLContext) -> ssl.SSLSocket:
    """Encrypted, once the server's certificate and name are checked."""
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


@contextmanager
def _as_disconnection(seconds: float) -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except Exception as error:  # Thrift's errors share no base, and a port that is not graphd's can cause any
        cause = error if isinstance(error, OSError) else error.__context__
        if isinstance(cause, TimeoutError):
            raise NoAnswer(f"no answer in {seconds:g} s", f"{seconds:g} 秒内没有响应") from error
        reason = cause.strerror if isinstance(cause, OSError) else None
        raise Disconnected(reason or tr("no reply from a graphd", "没有收到 graphd 的应答")) from error


class Session:
    """For one thread at a time, though any may close it."""

    def __init__(self, address: Address, login: Login, seconds: float) -> None:
        self.address, self._tls = address, login.tls
        self._awaiting_reply = False
        self._connection = _Connection(address, login.tls, seconds)
        try:
            self._id = self._log_in(login.user, login.password, seconds)
        except BaseException:
            self._connection.close()
            raise

    def run(self, statement: str, seconds: float) -> Result:
        """Raises QueryError if the server refuses; after any other error the session is only fit to close."""
        self._awaiting_reply = True
        text = statement.encode(errors="replace")
        reply = self._connection.call("executeWithParameter", self._id, text, {}, seconds=seconds)
        self._awaiting_reply = False
        self._require_metad(reply)
        if reply.error_code in _SESSION_GONE:
            raise Disconnected(_message(reply))
        if reply.error_code:
            raise QueryError(decoded(reply.error_msg or b"") or _message(reply), reply.error_code)
        return result_of(reply)

    def close(self) -> None:
        """Sign out, which also makes the server stop the statement that this session is running."""
        with suppress(StoreError), closing(self._connection):
            if self._awaiting_reply:  # this connection is busy or broken
                with closing(_Connection(self.address, self._tls, 1)) as spare:
                    spare.call("signout", self._id, seconds=1)
            else:
                self._connection.call("signout", self._id, seconds=1)

    def _log_in(self, user: str, password: str, seconds: float) -> int:
        reply = self._connection.call("verifyClientVersion", VerifyClientVersionReq(), seconds=seconds)
        if reply.error_code:
            raise StoreError(
                f"The server at {self.address} does not take clients of NebulaGraph 3.x: {_message(reply)}",
                f"{self.address} 上的服务器不接受 NebulaGraph 3.x 客户端：{_message(reply)}",
            )
        login = (text.encode(errors="surrogateescape") for text in (user, password))
        reply = self._connection.call("authenticate", *login, seconds=seconds)
        self._require_metad(reply)
        if reply.error_code == _BAD_LOGIN:
            raise StoreError(
                f"NebulaGraph at {self.address} refused the login of {user!r} ({_message(reply)}).",
                f"{self.address} 上的 NebulaGraph 拒绝了 {user!r} 的登录（{_message(reply)}）。",
                need=Need.LOGIN,
            )
        if reply.error_code:  # too many sessions, say: another graphd may have room
            raise Disconnected(_message(reply))
        return int(reply.session_id)

    def _require_metad(self, reply: Any) -> None:
        quotes_the_statement = reply.error_code in (SYNTAX_ERROR, SEMANTIC_ERROR)
        if not quotes_the_statement and _NO_METAD.search(_message(reply)):
            raise MetadDown(
                f"NebulaGraph at {self.address} cannot reach its metad. Start metad again.",
                f"{self.address} 上的 NebulaGraph 连不上它的 metad。请重新启动 metad。",
            )


def _message(reply: Any) -> str:
    return " ".join(decoded(reply.error_msg or b"").split()) or f"error {reply.error_code}"
