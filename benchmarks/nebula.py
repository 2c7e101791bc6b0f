"""Times a load and the candidates' queries on a NebulaGraph server, in a space of its own that it drops afterwards.

python -m benchmarks.nebula HOST:PORT
"""

import argparse
import secrets
import statistics
import time
from itertools import pairwise
from random import Random

import etl
from benchmarks.measure import run_command, seconds
from etl.lists.bundled import bundled_idioms
from graphstore import Store
from helper import Helper

TURN = "爱憎分明 0000 -000 1001 1102"


def time_load(title: str, store: Store) -> None:
    starts: dict[str, float] = {}

    def note(step: str, done: int, total: int) -> None:
        starts.setdefault(step, time.perf_counter())

    total = seconds(lambda: etl.load(store, progress=note))
    spans = pairwise([*starts.values(), time.perf_counter()])
    steps = ", ".join(f"{step} {end - start:.1f}" for step, (start, end) in zip(starts, spans, strict=True))
    print(f"{title}: {total:.1f} s ({steps})", flush=True)


def time_queries(helper: Helper, games: int) -> None:
    random, words = Random(0), list(bundled_idioms().entries)
    for length in (1, 2, 3):
        times = []
        for _ in range(games):
            answer, *guesses = random.sample(words, 1 + length)
            turns = [f"{guess} {helper.feedback(guess, answer)}" for guess in guesses]
            times.append(seconds(helper.candidates, turns))
        print(
            f"Candidates, {length} turns: median {statistics.median(times):.2f} s, worst {max(times):.2f} s", flush=True
        )


def time_cold_command(address: str, space: str) -> None:
    runs = [run_command("helper", "candidates", TURN, "--nebula", address, "--space", space) for _ in range(5)]
    print(f"Cold `helper candidates`: median {statistics.median(run.seconds for run in runs):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address")
    parser.add_argument("--games", type=int, default=30, help="of each length")
    arguments = parser.parse_args()
    space = f"benchmark_{secrets.token_hex(4)}"
    with Helper(nebula=arguments.address, space=space) as helper:
        time_load("First load", helper.store)
        try:
            time_load("Reload", helper.store)
            time_queries(helper, arguments.games)
            time_cold_command(arguments.address, space)
        finally:
            helper.store.query(f"DROP SPACE {space}")


if __name__ == "__main__":
    main()
