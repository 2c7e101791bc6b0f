"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    seconds: float
    megabytes: float


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A benchmark never touches the user's graph or server."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HANDLE_HOME"] = folder
        os.environ.pop("HANDLE_NEBULA", None)
        yield Path(folder)


def run_command(program: str, *arguments: str) -> Usage:
    """The wall time and peak memory of `etl` or `helper` in a process of its own."""
    began = time.perf_counter()
    command = [sys.executable, "-c", f"from {program}.cli import main; main()", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{program} {' '.join(arguments)} failed")
    return Usage(time.perf_counter() - began, megabytes(usage.ru_maxrss))


def megabytes(max_rss: int) -> float:
    return max_rss / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def spread(times: Sequence[float]) -> str:
    median, high = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"median {median * 1000:.0f} ms, 99th percentile {high * 1000:.0f} ms, of {len(times)}"
