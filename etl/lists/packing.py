"""Holds the entries of a list that is being read, in a tenth of the memory that a dict of them takes."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import Any

from etl.chinese.syllables import Reading
from etl.lists import Entry

_BUCKETS = 2**17


class PackedEntries(Mapping[str, Entry]):
    """A legal file has up to two million words, and an object for each would take 700 MB.

    So each word is a line, followed by its reading, in one of many strings, which its hash picks.
    """

    def __init__(self) -> None:
        self.notes: dict[str, dict[str, Any]] = {}
        self._buckets = ["\n"] * _BUCKETS
        self._in_order = bytearray()
        self._count = 0

    def add(self, word: str, reading: Reading = ()) -> bool:
        """Whether that was news: a new word, or the first reading of an old one."""
        index, start = hash(word) % _BUCKETS, f"\n{word} "
        bucket, spelled = self._buckets[index], " ".join(reading)
        if start not in bucket:
            self._buckets[index] = f"{bucket}{word} {spelled}\n"
            self._in_order += f"{word}\n".encode()
            self._count += 1
            return True
        if reading and f"{start}\n" in bucket:
            self._buckets[index] = bucket.replace(start, start + spelled)
            return True
        return False

    def __getitem__(self, word: str) -> Entry:
        _, found, rest = self._buckets[hash(word) % _BUCKETS].partition(f"\n{word} ")
        if not found:
            raise KeyError(word)
        return Entry(word, tuple(rest.partition("\n")[0].split()), **self.notes.get(word, {}))

    def __iter__(self) -> Iterator[str]:
        return (line.decode().rstrip() for line in BytesIO(self._in_order))

    def __len__(self) -> int:
        return self._count
