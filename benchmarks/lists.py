"""Time and memory to read the largest legal lists: `./run python -m benchmarks.lists [MEGABYTES]`."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from etl.chinese.characters import readings
from etl.lists.bundled import bundled_idioms
from etl.lists.files import read_list


def made_up_words() -> Iterator[str]:
    """Nearly all different, which is the worst case for memory."""
    characters = sorted({character for word in bundled_idioms().entries for character in word})
    chance = random.Random(0)
    return ("".join(chance.choices(characters, k=4)) for _ in count())


def reading_of(word: str) -> str:
    return " ".join(readings(character)[0] for character in word)


LINES: dict[str, Callable[[str], str]] = {
    "words": lambda word: f"{word}\n",
    "words and readings": lambda word: f"{word} {reading_of(word)}\n",
    "CSV": lambda word: f"{word},{reading_of(word)},形容某种情形，也比喻别的情形。\n",
}


def write(path: Path, line: Callable[[str], str], size: int) -> None:
    with path.open("wb") as file:
        for word in made_up_words():
            if file.tell() >= size:
                return
            file.write(line(word).encode())


def measure(path: Path) -> None:
    """Run in a process of its own, so that the peak is this list's."""
    words = len(read_list(path).entries)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps({"words": words, "cpu_seconds": round(time.process_time(), 1), "peak_mb": round(peak)}))


def main(megabytes: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list")
        for name, line in LINES.items():
            write(path, line, int(megabytes * 10**6))
            print(name, end=" ", flush=True)
            subprocess.run([sys.executable, "-m", "benchmarks.lists", "--read", path], check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--read"]:
        measure(Path(sys.argv[2]))
    else:
        main(float(sys.argv[1]) if sys.argv[1:] else 31)
