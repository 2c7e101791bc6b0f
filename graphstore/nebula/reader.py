"""Gives a statement the rows of one whole graph, through reloads and through a host's failure.

A load removes the INFO vertex before it changes a space, and writes another afterwards. So rows are of one graph if
that vertex is the same after the statement as before it. If it is not, the statement is sent again.
"""

import re
import time
from typing import NamedTuple

from graphstore.errors import SEMANTIC_ERROR, SYNTAX_ERROR, LimitExceeded, QueryError, StoreError
from graphstore.nebula import space as spaces
from graphstore.nebula.pool import NO_PERMISSION, SessionPool
from graphstore.nebula.session import MetadDown
from graphstore.nebula.space import CHANGING, FETCH_INFO, NO_SCHEMA, OUTAGE, Space
from graphstore.readonly import require_read_only
from graphstore.store import INFO
from graphstore.tokens import scan, words
from graphstore.values import Result

RETRY_SECONDS = 20.0  # long enough for the other replicas to elect a leader
_READING = words("( MATCH OPTIONAL UNWIND WITH RETURN GO FETCH LOOKUP FIND GET YIELD")
# These need no space, so they work before the first load. A second statement might, so there must be none.
_OF_THE_SERVER = re.compile(r"\s*(SHOW|ADD|CREATE|DROP)\s+(SPACES?|HOSTS|USERS?|SESSIONS)\b[^;|]*+[;\s]*", re.I)


class Edition(NamedTuple):
    """Where the graph is read, and what its load said of it: nothing, if there is no whole graph."""

    space: str
    info: str | None


class Reader:
    def __init__(self, pool: SessionPool, space: Space) -> None:
        self._pool, self._space, self._standby = pool, space, space.standby()
        self._edition = Edition(space.name, None)
        self._given_up = False  # then callers are told at once, until a statement succeeds

    def run(self, text: str, seconds: float) -> Result:
        """Only a statement that just reads the graph is ever sent twice, and only after graphd has replied to it."""
        repeatable = _reads_the_graph(text)
        deadline = time.monotonic() + min(seconds, RETRY_SECONDS)
        while True:
            try:
                if not repeatable:
                    return self._pool.run(text, None if _OF_THE_SERVER.fullmatch(text) else self._space.name, seconds)
                if result := self._of_one_edition(text, seconds, deadline):
                    self._given_up = False
                    return result
            except (QueryError, MetadDown) as error:
                if isinstance(error, QueryError) and not _is_outage(error):
                    raise
                if repeatable and time.monotonic() > deadline:
                    self._given_up = True
                if not repeatable or self._given_up:
                    if isinstance(error, MetadDown):
                        raise
                    raise self._unavailable(error) from error
                time.sleep(spaces.POLL_SECONDS)

    def _of_one_edition(self, text: str, seconds: float, deadline: float) -> Result | None:
        """None if the graph changed meanwhile."""
        before = self._edition if self._edition.info else self._look(seconds, deadline)
        try:
            result = self._pool.run(text, before.space, seconds)
        except QueryError as error:
            if isinstance(error, LimitExceeded) or self._look(seconds, deadline) == before:
                raise
            return None
        return result if self._look(seconds, deadline) == before else None

    def _look(self, seconds: float, deadline: float) -> Edition:
        """The edition to read now. If a load is about to finish one, that is waited for."""
        while True:
            for space in (self._space, self._standby, self._space):  # the standby goes once the space is whole again
                vertices = self._info_vertices(space, seconds)
                if INFO in vertices:
                    edition = self._edition = Edition(space.name, vertices[INFO])
                    return edition
            if time.monotonic() > deadline or not (CHANGING in vertices or self._standby_is_spreading()):
                edition = self._edition = Edition(self._space.name, None)
                return edition
            time.sleep(spaces.POLL_SECONDS)

    def _info_vertices(self, space: Space, seconds: float) -> dict[str, str]:
        try:
            return {row[0]: row[1] for row in self._pool.run(FETCH_INFO, space.name, seconds).rows}
        except QueryError as error:
            if error.code == NO_PERMISSION or NO_SCHEMA.search(error.message):
                return {}
            raise

    def _standby_is_spreading(self) -> bool:
        """Whether metad knows of a standby, which our graphd will then learn of within a heartbeat."""
        try:
            return self._standby.description() is not None
        except QueryError as error:
            return error.code == NO_PERMISSION  # our role on it is still spreading too

    def _unavailable(self, error: QueryError) -> StoreError:
        cause, location = " ".join(error.message.split()), self._space.location
        return StoreError(
            f"NebulaGraph at {location} cannot serve the graph just now ({cause}). Try again in a moment. "
            "If it lasts, `SHOW HOSTS` says which storaged is OFFLINE: start that again.",
            f"{location} 上的 NebulaGraph 暂时无法提供图数据（{cause}）。请稍后重试。"
            "如果一直如此，可用 `SHOW HOSTS` 查看哪个 storaged 处于 OFFLINE，并重新启动它。",
        )


def _is_outage(error: QueryError) -> bool:
    quotes_the_statement = error.code in (SYNTAX_ERROR, SEMANTIC_ERROR)
    return not quotes_the_statement and bool(OUTAGE.search(error.message))


def _reads_the_graph(text: str) -> bool:
    """SHOW and DESCRIBE do not, and must work while storaged is down."""
    first = next(scan(text), "").upper()
    try:
        require_read_only(text)
    except QueryError:
        return False
    return first in _READING or first.startswith("$")
