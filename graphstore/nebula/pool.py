"""Lends each statement a session of its own, so that none waits for another."""

import threading

from graphstore.errors import Need, QueryError, SlowServer
from graphstore.language import tr
from graphstore.nebula.address import Address
from graphstore.nebula.session import Disconnected, Login, MetadDown, NoAnswer, Session
from graphstore.values import Result

NO_PERMISSION = -1008
MAX_IDLE = 20  # the server allows a user 300 sessions from one machine
GREETING_SECONDS = 10.0  # for a login or a USE, which a working server answers at once


class Unreachable(Disconnected):
    """No address answers, so the statement was not sent."""


class SessionPool:
    def __init__(self, addresses: list[Address], login: Login) -> None:
        self.location = ",".join(map(str, addresses))
        self._addresses, self._login = addresses, login
        self._lock = threading.Lock()
        self._open: set[Session] = set()
        self._idle: list[Session] = []

    def run(self, statement: str, space: str | None, seconds: float) -> Result:
        """Send a statement once, in `space`. Raises QueryError, Disconnected, MetadDown or a refused login."""
        session = self._ready(space, min(max(seconds, 1), GREETING_SECONDS))
        try:
            result = self._send(session, statement, seconds)
        except NoAnswer as error:
            message = tr(
                f"NebulaGraph at {session.address} did not finish the statement in {seconds:g} s, "
                "and was told to stop it.",
                f"{session.address} 上的 NebulaGraph 未能在 {seconds:g} 秒内执行完语句，已通知它停止。",
            )
            raise SlowServer(message) from error
        except Disconnected as error:
            raise Disconnected(
                f"Lost the connection to NebulaGraph at {session.address} during a statement ({error}). "
                "It was not sent again, in case it is what took graphd down.",
                f"执行语句时与 {session.address} 上的 NebulaGraph 的连接断开（{error}）。"
                "graphd 可能正是因它而崩溃，所以没有重发。",
            ) from error
        self._give_back(session)
        return result

    def close(self) -> None:
        with self._lock:
            sessions, self._open, self._idle = self._open, set(), []
        for session in sessions:
            session.close()

    def _ready(self, space: str | None, seconds: float) -> Session:
        """A session that has just answered, and is in `space`.

        USE goes before every statement. It undoes a USE that the last caller typed, follows a space that was dropped
        and made again, and finds a dead connection while it is still safe to try another.
        """
        greeting = f"USE `{space}`" if space else "SHOW CHARSET"  # cheap, and open to every role
        if session := self._take_idle():
            try:
                self._send(session, greeting, seconds)
                return session
            except (Disconnected, QueryError) as error:
                if isinstance(error, QueryError) and error.code != NO_PERMISSION:
                    raise
                # The others are as old, so likely as dead; and a session has only the roles that it had at login.
                while session := self._take_idle():
                    self._discard(session)
        failures = []
        for address in self._addresses:
            try:
                session = Session(address, self._login, seconds)
                with self._lock:
                    self._open.add(session)
                    self._addresses = sorted(self._addresses, key=address.__ne__)  # next time, this one first
                self._send(session, greeting, seconds)
                return session
            except Disconnected as error:
                failures.append(f"{address} ({error})")
        tried = tr(", ", "，").join(failures)
        raise Unreachable(
            f"Cannot reach NebulaGraph at {tried}.", f"无法连接 NebulaGraph：{tried}。", need=Need.RUNNING_SERVER
        )

    def _send(self, session: Session, statement: str, seconds: float) -> Result:
        """On any error the caller no longer holds the session."""
        try:
            return session.run(statement, seconds)
        except (QueryError, MetadDown):
            self._give_back(session)
            raise
        except BaseException:  # Ctrl-C too, so that the server stops working on the statement
            self._discard(session)
            raise

    def _take_idle(self) -> Session | None:
        with self._lock:
            return self._idle.pop() if self._idle else None

    def _give_back(self, session: Session) -> None:
        with self._lock:
            if session in self._open and len(self._idle) < MAX_IDLE:
                self._idle.append(session)
                return
        self._discard(session)

    def _discard(self, session: Session) -> None:
        with self._lock:
            if session not in self._open:  # close() got there first
                return
            self._open.remove(session)
        session.close()
