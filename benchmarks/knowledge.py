"""Times explain, find and chain, and checks each chain's length: `python -m benchmarks.knowledge [HOST:PORT SPACE]`.

With no server it loads the bundled list, and counts CPU time. A server's space must be loaded already.
"""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from benchmarks.measure import scratch_home, spread
from etl.chinese.readings import spoken_reading
from etl.chinese.words import Word
from helper import Helper
from helper.knowledge.results import By

T = TypeVar("T")

SAMPLES = 100
LINKS: dict[By, Callable[[Word, int], str]] = {
    "character": lambda word, at: word.text[at],
    "sound": lambda word, at: spoken_reading(word.text)[at][:-1],
}
SEARCHES = ("一?一?", "AABB", "? ? hai4 ?", "jshs")


def timed(helper: Helper, work: Callable[..., T], *arguments: object, **options: object) -> tuple[float, T]:
    """The embedded store works in this process, so its CPU time is the wait on an idle machine."""
    clock = time.process_time if helper.store.kind == "embedded" else time.perf_counter
    began = clock()
    result = work(*arguments, **options)
    return clock() - began, result


def shortest_length(following: dict[str, set[str]], source: str, target: str) -> int:
    """How many idioms a chain needs, by a plain breadth-first search from one link to another. 0 if there is none."""
    seen, level, length = {source}, {source}, 2
    while level and target not in level:
        level = {link for last in level for link in following[last]} - seen
        seen |= level
        length += 1
    return length if level else 0


def measure_chains(helper: Helper, by: By, pairs: list[list[Word]]) -> None:
    link, following = LINKS[by], defaultdict(set)
    for word in helper.vocabulary().words():
        following[link(word, 0)].add(link(word, -1))
    times, lengths, agreeing = [], [], 0
    for start, end in pairs:
        spent, found = timed(helper, helper.chain, start.text, end.text, by=by)
        times.append(spent)
        lengths.append(len(found.chain))
        agreeing += lengths[-1] == shortest_length(following, link(start, -1), link(end, 0))
    joined = sum(map(bool, lengths))
    print(f"chain by {by}: {spread(times)}; {joined} joined, longest {max(lengths)}, {agreeing} as short as can be")


def main(nebula: str | None = None, space: str | None = None) -> None:
    with scratch_home(), Helper(nebula=nebula, space=space) as helper:
        words, rng = helper.vocabulary().words(), random.Random(0)
        helper.explain("惊世骇俗")
        times = [timed(helper, helper.explain, word.text)[0] for word in rng.sample(words, SAMPLES)]
        print(f"explain: {spread(times)}")
        for pattern in SEARCHES:
            print(f"find {pattern}: {spread([timed(helper, helper.find, pattern)[0] for _ in range(3)])}")
        pairs = [rng.sample(words, 2) for _ in range(SAMPLES)]
        for by in LINKS:
            measure_chains(helper, by, pairs)


if __name__ == "__main__":
    main(*sys.argv[1:])
