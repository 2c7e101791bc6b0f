"""The Store, on a server."""

from __future__ import annotations

import re
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ssl import SSLContext
from typing import TYPE_CHECKING, Any

from graphstore.crashes import require_no_known_crash
from graphstore.errors import SYNTAX_ERROR, InputError, LimitExceeded, MissingSpace, Need, QueryError, StoreError
from graphstore.language import tr
from graphstore.nebula.address import parse_addresses
from graphstore.nebula.pool import NO_PERMISSION, SessionPool
from graphstore.nebula.reader import Reader
from graphstore.nebula.session import Login
from graphstore.nebula.space import NO_SCHEMA, NO_SPACE, Sharding, Space, is_ours
from graphstore.schema import Schema
from graphstore.store import Graph, Progress, Store, checked_name, no_progress
from graphstore.values import Result

if TYPE_CHECKING:
    from graphstore.nebula.claim import Claim

_TOO_MUCH = re.compile(
    r"Query is too large|maximum number of statements|exceeds the maximum|MemoryExceeded|high watermark"
)


class NebulaStore(Store):
    """A space on a NebulaGraph server. Nothing connects until it is used.

    `addresses` names graphd as `HOST[:PORT]`, several joined by commas; the first that answers is used. `timeout`
    is the seconds that a statement may take. `partitions` and `replicas` matter only to `load`, as does `discard_mine`,
    which drops the user's own tags, edge types and indexes. With `tls`, such as
    `ssl.create_default_context(cafile=...)`, every connection is encrypted.
    """

    kind = "nebula"

    def __init__(
        self,
        addresses: str,
        space: str,
        user: str = "root",
        password: str = "nebula",
        *,
        partitions: int | None = None,
        replicas: int | None = None,
        discard_mine: bool = False,
        timeout: float = 30,
        tls: SSLContext | None = None,
    ) -> None:
        for name, number in (("partitions", partitions), ("replicas", replicas), ("timeout", timeout)):
            if number is not None and not 0 < number < 2**20:
                raise InputError(
                    f"{name} must be above 0 and below {2**20:,}, not {number}.",
                    f"{name} 必须大于 0 且小于 {2**20:,}，不能是 {number}。",
                )
        self._pool = SessionPool(parse_addresses(addresses), Login(user, password, tls))
        self._space = Space(self._pool, checked_name(space), timeout)
        self._reader = Reader(self._pool, self._space)
        self._claims: dict[int, Claim] = {}  # by thread
        self._user, self._partitions, self._replicas, self._timeout = user, partitions, replicas, timeout
        self._discard_mine = discard_mine
        self.space, self.location = space, self._pool.location
        weakref.finalize(self, self._pool.close)  # at exit too: the server keeps a forgotten session for 8 hours

    def _query(self, text: str, timeout: float | None) -> Result:
        def send(statement: str) -> Result:
            return self._reader.run(statement, self._timeout if timeout is None else timeout)

        require_no_known_crash(text)
        try:
            return send(text)
        except LimitExceeded:
            raise
        except QueryError as refusal:
            error = refusal
        if NO_SPACE.search(error.message) and not self._space.description():  # this one, not one that the text names
            message = tr(
                f"NebulaGraph at {self.location} has no space {self.space}.",
                f"{self.location} 上的 NebulaGraph 没有图空间 {self.space}。",
            )
            missing = MissingSpace(message, need=Need.LOAD)
            missing.address, missing.space = self.location, self.space
            raise missing
        if _TOO_MUCH.search(error.message):
            raise LimitExceeded(error.message, error.code)
        if error.code == SYNTAX_ERROR:
            from graphstore.nebula.locate import located

            error = located(error, text, send)
        raise QueryError(" ".join(error.message.splitlines()), error.code, error.line, error.column)

    def details(self) -> dict[str, Any]:
        try:
            return super().details()
        except QueryError as error:
            if error.code == NO_PERMISSION:
                grant = f"GRANT ROLE GUEST ON {self.space} TO {self._user}"
                raise StoreError(
                    f"{self._user!r} may not read the space {self.space} at {self.location}. Ask for `{grant}`.",
                    f"{self._user!r} 无权读取 {self.location} 上的图空间 {self.space}。请让管理员执行 `{grant}`。",
                ) from error
            if not NO_SCHEMA.search(error.message):
                raise
        if (description := self._space.description()) and not is_ours(description):
            raise self._space.foreign()
        raise self._incomplete()

    def load(self, graph: Graph, progress: Progress = no_progress) -> None:
        from graphstore.nebula.load import Load

        with self.claimed(progress), self._as_load_failure():
            claim = self._claims[threading.get_ident()]
            sharding = Sharding.of(self._space.description()).changed(self._partitions, self._replicas)
            Load(self._space, claim, graph, sharding, progress).run(discard=self._discard_mine)

    @contextmanager
    def claimed(self, progress: Progress = no_progress) -> Iterator[None]:
        from graphstore.nebula.load import claim_on

        if (thread := threading.get_ident()) in self._claims:
            yield
            return
        with ExitStack() as held:
            with self._as_load_failure():
                self._claims[thread] = held.enter_context(claim_on(self._space, self._replicas, progress))
            held.callback(self._claims.pop, thread)
            yield

    @contextmanager
    def _as_load_failure(self) -> Iterator[None]:
        try:
            yield
        except QueryError as error:  # no statement of the user's is at fault
            advice = (
                tr("Loading needs a user with the GOD role, such as root.", "导入需要 GOD 角色的用户，如 root。")
                if error.code == NO_PERMISSION
                else tr("Run it again to complete it.", "重新运行即可完成导入。")
            )
            cause = " ".join(error.message.split()).rstrip(".。")
            raise StoreError(
                f"The load into {self.space} at {self.location} stopped: {cause}. {advice}",
                f"导入 {self.location} 上的 {self.space} 时中止：{cause}。{advice}",
            ) from error

    def index_problems(self, schema: Schema) -> list[str]:
        from graphstore.nebula import indexes

        self.query("YIELD 1")  # a missing space or server is said at once, not waited for
        return list(indexes.problems(self._space, schema, self._space.counts()))

    def close(self) -> None:
        self._pool.close()
