"""A clue is data: a symbol is at, is not at, or occurs so many times."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, product

from etl.chinese.characters import variants
from etl.chinese.syllables import SOUNDS
from etl.chinese.words import Word
from etl.knowledge.bundled import glyphs, radicals
from helper.rules.layers import CHARACTER, SYLLABLE, TONE, Layer

# No game colours these two, but a search may speak of them.
FIRST_LETTER = Layer("first letter", lambda syllable: (syllable[0],))
RADICAL = Layer("radical", lambda character: (glyphs()[character].radical,), spoken=False)

Placement = tuple[int, ...]
"""How many copies of one symbol each position holds."""


@dataclass(frozen=True)
class Clue:
    """Between them, `positions` hold `symbol` at least `least` times and at most `most`."""

    layer: Layer
    symbol: str
    positions: tuple[int, ...]
    least: int = 1
    most: int | None = None

    @property
    def rules_out(self) -> bool:
        return self.most == 0 and self.least == 0

    @property
    def pins(self) -> bool:
        """Whether it says which position holds the symbol."""
        return self.least > 0 and len(self.positions) == 1

    def allows(self, placement: Placement) -> bool:
        count = sum(placement[position] for position in self.positions)
        return self.least <= count and (self.most is None or count <= self.most)

    def holds_for(self, word: Word) -> bool:
        """Of the word as it is read here: pass an answer as its game scores it."""
        return self.allows(tuple(tile.count(self.symbol) for tile in self.layer.tiles(word)))


@lru_cache(maxsize=4096)
def sounds_showing(layer: Layer, symbol: str, times: int = 1) -> tuple[str, ...]:
    """The graph has no zhuyin or shuangpin; a symbol stands for the toneless syllables that are written with it."""
    return tuple(sorted(sound for sound in SOUNDS if layer.tile(f"{sound}1").count(symbol) >= times))


def values_showing(layer: Layer, symbol: str, times: int = 1) -> Sequence[str]:
    """What the graph has for a symbol: characters, syllables, a tone or a letter, and otherwise toneless syllables."""
    if layer is CHARACTER:
        return variants(symbol)
    if layer.name == SYLLABLE.name:
        return symbol.split("/")  # a hint's keys may stand for either of two
    return sounds_showing(layer, symbol, times) if layer.spoken and layer is not TONE else [symbol]


def radicals_written(form: str) -> list[str]:
    """The names of the radicals that have this form: 阝 is both 邑 and 阜."""
    return [name for name, forms in radicals().items() if len(form) == 1 and form in forms]


def every_placement(layer: Layer, length: int) -> Iterator[Placement]:
    return product(range(layer.copies + 1), repeat=length)


def by_symbol(clues: Iterable[Clue]) -> dict[tuple[Layer, str], list[Clue]]:
    groups = defaultdict(list)
    for clue in clues:
        groups[clue.layer, clue.symbol].append(clue)
    return groups


def absent_by_layer(clues: Iterable[Clue], length: int) -> list[list[Clue]]:
    """The clues that rule a symbol out of every position, in a group for each layer."""
    absent = (clue for clue in clues if clue.rules_out and len(clue.positions) == length)
    in_order = sorted(absent, key=lambda clue: clue.layer.name)
    return [list(group) for _, group in groupby(in_order, key=lambda clue: clue.layer)]


def allowed_by(clues: Sequence[Clue], length: int) -> list[Placement]:
    """Where one symbol may be, given some clues about it."""
    return _allowed(clues[0].layer, length, frozenset((clue.positions, clue.least, clue.most) for clue in clues))


@lru_cache(maxsize=4096)
def _allowed(layer: Layer, length: int, bounds: frozenset[tuple[tuple[int, ...], int, int | None]]) -> list[Placement]:
    clues = [Clue(layer, "", *bound) for bound in bounds]
    return [p for p in every_placement(layer, length) if all(clue.allows(p) for clue in clues)]


def merged(clues: Iterable[Clue], length: int) -> list[Clue]:
    """The same knowledge in fewer clues."""
    # Blanking the symbol lets all symbols with clues of one shape share a cache entry.
    return [
        replace(clue, symbol=symbol)
        for (_, symbol), group in by_symbol(clues).items()
        for clue in _without_implied(tuple(dict.fromkeys(replace(clue, symbol="") for clue in group)), length)
    ]


@lru_cache(maxsize=4096)
def _without_implied(clues: Sequence[Clue], length: int) -> list[Clue]:
    """For clues about one symbol. Counts go first, as the hardest to read."""
    barred = sorted({position for clue in clues if clue.rules_out for position in clue.positions})
    kept = [clue for clue in clues if not clue.rules_out]
    if barred:
        kept.append(replace(clues[0], positions=tuple(barred), least=0, most=0))
    allowed = allowed_by(kept, length)
    for clue in sorted(kept, key=lambda clue: clue.pins or clue.rules_out):
        others = [other for other in kept if other is not clue]
        if others and allowed_by(others, length) == allowed:
            kept = others
    return kept
