"""The scorers side by side, each rating guesses by entropy: `./run python -m benchmarks.kernel`.

It also holds the openers that screening finds against those from rating every pair.
"""

import resource
from collections import Counter
from math import log2

import numpy as np

from benchmarks.measure import megabytes, run_command, scratch_home, seconds
from etl.chinese.words import Word
from helper import Helper
from helper.advice.matchup import CORES, Matchup
from helper.advice.position import Position
from helper.advice.screening import best_guesses
from helper.advice.table import Table
from helper.advice.tally import Ratings
from helper.rules.games import HANDLE
from helper.rules.scorer import score

OPENERS = 10


def by_reference(table: Table, guess: Word) -> float:
    sizes = Counter(score(table.game, guess, answer) for answer in table.words).values()
    return -sum(size / len(table.words) * log2(size / len(table.words)) for size in sizes)


def report(name: str, pairs: int, taken: float) -> None:
    print(f"  {name:28}{pairs / taken / 1e6:8.2f} million pairs a second")


def measure(table: Table) -> None:
    size, everyone, weights = len(table.words), table.everything, table.weight_array
    rated: list[Ratings] = []
    Matchup(table.packed, everyone[:1], everyone).compiled_ratings(weights)  # compiles, if it must
    report("reference scorer", size, seconds(by_reference, table, table.words[0]))
    report(f"NumPy by pairs, {CORES} threads", 100 * size, seconds(table.ratings, everyone[:100], everyone))
    report(f"NumPy by rows, {CORES} threads", size * 256, seconds(table.ratings, everyone, everyone[:256]))
    report(f"Numba, {CORES} threads", size * size, seconds(lambda: rated.append(table.ratings(everyone, everyone))))
    best = np.argsort(-rated[0].bits)[:OPENERS]
    found, _ = best_guesses(Position.of(table), everyone, OPENERS, lambda ratings, _: ratings.bits)
    first = "the best" if found[0] == best[0] else "NOT the best"
    print(f"  screening finds {len(np.intersect1d(best, found))} of the {OPENERS} with the most bits, {first} first")


def main() -> None:
    with scratch_home():
        run_command("etl", "load")
        with Helper() as helper:
            words = helper.vocabulary().words()
    for mode, game in HANDLE.items():
        print(f"{mode}: {len(words):,} answers")
        measure(Table(game, words, [1.0] * len(words), len(words)))
    print(f"Peak memory: {megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss):.0f} MB")


if __name__ == "__main__":
    main()
