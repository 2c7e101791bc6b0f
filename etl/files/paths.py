"""Where files live."""

import os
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
