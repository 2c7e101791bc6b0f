"""An error's message states the cause, in words that suit every surface. Each surface adds its own cure.

Python shows a note under the traceback, a terminal names a flag or a command, and a web page adds nothing.
"""

from enum import Enum

from graphstore.language import tr


class Need(Enum):
    """What would cure a store's error, with its name in Python. The store knows of no commands."""

    LOAD = "Store.load"
    SERVER = "NebulaStore"
    RUNNING_SERVER = "NebulaStore(addresses=…)"
    OTHER_SPACE = "NebulaStore(space=…)"
    LOGIN = "NebulaStore(user=…, password=…)"
    AUTHORITY = "NebulaStore(tls=ssl.create_default_context(cafile=…))"
    FEWER_REPLICAS = "NebulaStore(replicas=…)"
    DISCARD = "NebulaStore(discard_mine=True)"


class CurableError(Exception):
    """A store gives its `need`. Code that knows the commands gives a sentence for the `terminal` and for `python`."""

    def __init__(self, cause: str, need: Need | None = None, *, terminal: str = "", python: str = "") -> None:
        super().__init__(cause)
        self.need, self.terminal = need, terminal
        if note := python or (need and tr(f"See {need.value}.", f"参见 {need.value}。")):
            self.add_note(note)
