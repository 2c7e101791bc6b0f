"""What the passes of the reader hand to each other."""

from dataclasses import dataclass, field

from etl.lists import Skipped
from etl.lists.alphabets import Alphabet
from etl.lists.roles import Role
from graphstore import InputError, tr

SHOWN = 40  # characters of a skipped text
SAMPLE = 300  # lines, rows or keys that are looked at to tell a layout

Fields = tuple[tuple[Role, str], ...]
Record = tuple[int, str, Fields]
"""A line's number (in JSON, an entry's), a word, and what the file says of it, all as written."""


@dataclass
class ListImport:
    """What the user asked for, and the account of how the file was understood."""

    name: str
    alphabet: Alphabet
    chosen: list[str]  # the columns of words
    corrections: bool
    weighted: bool
    as_dictionary: bool
    skipped: list[Skipped] = field(default_factory=list)
    understood: dict[str, None] = field(default_factory=dict)  # in order, and each once
    columns_seen: list[str] = field(default_factory=list)
    lines_with_words: int = 0

    def say(self, english: str, chinese: str) -> None:
        self.understood[tr(english, chinese)] = None

    def skip(self, line: int, text: str, english: str = "a title or header", chinese: str = "标题或表头") -> None:
        """Whatever could be a word is named, however long the text."""
        cut_off = [run[0] for run in self.alphabet.run.finditer(text) if run.end() > SHOWN]
        self.skipped += [Skipped(line, part, tr(english, chinese)) for part in (text[:SHOWN], *cut_off) if part]

    def refusal(self, english: str, chinese: str) -> InputError:
        return InputError(f"{self.name}: {english}", f"{self.name}：{chinese}")
