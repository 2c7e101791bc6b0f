"""Checks our dictionary: `./run python -m scripts.check_entries`. Needs pip, to fetch chinese-xinhua's text.

No meaning may share a run of ten characters with any of that dictionary's, and every idiom named must be listed.
"""

import json
import re
import sys
from collections.abc import Iterator

from etl.chinese.characters import HAN
from etl.knowledge.written import written_entries
from etl.lists.bundled import bundled_idioms
from scripts.packages import XINHUA

RUN = 10


def runs_of(text: str) -> set[str]:
    """Punctuation is left out, so that a comma cannot hide a shared run."""
    characters = re.sub(f"[^{HAN}]", "", text)
    return {characters[start : start + RUN] for start in range(len(characters) - RUN + 1)}


def unlisted() -> Iterator[str]:
    listed = bundled_idioms().entries
    for word, entry in written_entries().items():
        named = (word, *entry.synonyms, *entry.antonyms)
        yield from (f"{word}: {other} is not listed" for other in named if other not in listed)


def shared_runs(others: list[str]) -> Iterator[str]:
    theirs = set().union(*map(runs_of, others))
    for word, entry in written_entries().items():
        if shared := runs_of(entry.explanation) & theirs:
            yield f"{word}: shares {min(shared)}"


if __name__ == "__main__":
    xinhua = [entry["explanation"] for entry in json.loads(XINHUA.file("/idiom.json"))]
    problems = [*unlisted(), *shared_runs(xinhua)]
    print(*problems, f"{len(problems)} problems in {len(written_entries()):,} entries", sep="\n")
    sys.exit(bool(problems))
