"""Where files live."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parents[1]
DATA = _PACKAGE / "data"


def home() -> Path:
    """The user's folder of graphs, additions and caches."""
    chosen = os.environ.get("HANDLE_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("handle-helper", appauthor=False)


def shipped(name: str) -> Path:
    """`schema`, `queries` or `docker-compose.yml`: inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / "shipped" / name
    return in_wheel if in_wheel.exists() else _PACKAGE.parent / name


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keeps other threads and processes out. A read-only data folder cannot be locked, but nor can it be changed."""
    from filelock import FileLock

    lock = FileLock(home() / f"{name}.lock", is_singleton=True)  # so that a thread may take it again
    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(lock)
        yield


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a reader, or a crash, never sees half of it."""
    import tempfile

    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
