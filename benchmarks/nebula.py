"""Times loads and candidates on a NebulaGraph server, in spaces of its own that it drops afterwards.

python -m benchmarks.nebula HOST:PORT [--beside FILE.ngql ...] [--tenfold REPLICAS]
"""

import argparse
import secrets
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from random import Random

import etl
from benchmarks.measure import run_command, scratch_home, seconds
from benchmarks.speed import tenfold_list
from graphstore import Store
from helper import Helper, WordleHelper
from helper.rules.games import HANDLE

TURN = "爱憎分明 0000 -000 1001 1102"


@contextmanager
def dropped_afterwards(store: Store) -> Iterator[None]:
    try:
        yield
    finally:
        store.query(f"DROP SPACE {store.space}")
        store.close()


def time_load(title: str, store: Store, add: Path | None = None) -> None:
    starts: dict[str, float] = {}

    def note(step: str, done: int, total: int) -> None:
        starts.setdefault(step, time.perf_counter())

    total = seconds(lambda: etl.load(store, add=add, progress=note))
    spans = pairwise([*starts.values(), time.perf_counter()])
    steps = ", ".join(f"{step} {end - start:.1f}" for step, (start, end) in zip(starts, spans, strict=True))
    print(f"{title}: {total:.1f} s ({steps})", flush=True)


def time_candidates(helper: Helper, games: int, store: Store, beside: Sequence[str]) -> None:
    """After one random guess. The statements `beside` run in turn between the games, and so under the same load."""
    random, words = Random(0), [word.text for word in helper.vocabulary().words()]
    times, others = list[float](), list[float]()
    for played in range(games):
        answer, guess = random.sample(words, 2)
        times.append(seconds(helper.candidates, f"{guess} {helper.feedback(guess, answer)}"))
        if beside and played % 5 == 0:
            others.append(seconds(store.query, beside[len(others) % len(beside)]))
    line = f"Candidates, {helper.game.mode.name}: median {statistics.median(times):.3f} s, worst {max(times):.3f} s"
    print(line + (f"; the statements beside: mean {statistics.mean(others):.3f} s" if others else ""), flush=True)


def time_cold_command(address: str, space: str) -> None:
    runs = [run_command("helper", "candidates", TURN, "--nebula", address, "--space", space) for _ in range(5)]
    print(f"Cold `helper candidates`: median {statistics.median(run.seconds for run in runs):.2f} s")


def time_tenfold(address: str, space: str, replicas: int, home: Path) -> None:
    words = tenfold_list(home / "tenfold.txt", Random(0))
    where = ("--nebula", address, "--space", space)
    load = run_command("etl", "load", "--idioms", str(words), "--replicas", str(replicas), *where)
    print(f"Ten times the list: {load.seconds:.0f} s, {load.megabytes:.0f} MB in the loader", flush=True)
    helper = Helper(nebula=address, space=space)
    with dropped_afterwards(helper.store):
        time_candidates(helper, 30, helper.store, ())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address")
    parser.add_argument("--games", type=int, default=30, help="in each mode")
    parser.add_argument("--beside", type=Path, nargs="*", default=[], help="statements to compare with")
    parser.add_argument("--tenfold", type=int, metavar="REPLICAS", help="time only a list of ten times the size")
    arguments = parser.parse_args()
    beside = [path.read_text(encoding="utf-8") for path in arguments.beside]
    space = f"benchmark_{secrets.token_hex(4)}"
    with scratch_home() as home:
        if arguments.tenfold:
            time_tenfold(arguments.address, space, arguments.tenfold, home)
            return
        helper = Helper(nebula=arguments.address, space=space)
        wordle = WordleHelper(arguments.address, f"{space}_wordle")
        time_load("First load", helper.store)
        with dropped_afterwards(helper.store), dropped_afterwards(wordle.store):
            for player in (wordle, *map(helper.in_mode, HANDLE)):
                time_candidates(player, arguments.games, helper.store, beside)
            time_cold_command(arguments.address, space)
            (addition := home / "addition.txt").write_text("风平浪高", encoding="utf-8")
            time_load("Adding one word", helper.store, addition)


if __name__ == "__main__":
    main()
