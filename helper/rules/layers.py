"""A layer is one kind of symbol, coloured apart from the others: characters, initials, tones, letters."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from etl.chinese.characters import simplified
from etl.chinese.syllables import SOUNDS, TONES, split, split_as_spelled, zhuyin
from etl.chinese.words import Word
from helper.rules.shuangpin import sogou, xiaohe

Slots = tuple[str, ...]
"""The symbols that one tile shows in one layer. An empty slot is ""."""


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    tile: Callable[[str], Slots] = field(repr=False)  # of a syllable if `spoken`, else of a character
    spoken: bool = True
    slots: int = 1
    visible: int = 1  # a slot past these is scored but never shown
    copies: int = 1  # how often one symbol can stand in one tile

    def tiles(self, word: Word) -> list[Slots]:
        return [self.tile(unit) for unit in (word.reading if self.spoken else word.text)]


@cache
def symbols_of(layer: Layer) -> frozenset[str]:
    """All that a spoken layer can show, with "" if a slot can be empty."""
    tiles = (layer.tile(sound + tone) for sound in SOUNDS for tone in TONES)
    return frozenset(symbol for tile in tiles for symbol in tile[: layer.visible])


def _in_slots(spell: Callable[[str], str]) -> Callable[[str], Slots]:
    """Up to three symbols for a syllable. A lone one stands in the second slot."""

    @cache
    def tile(syllable: str) -> Slots:
        symbols = tuple(spell(syllable[:-1]))
        return ("", *symbols, "") if len(symbols) == 1 else (*symbols, "")[:3]

    return tile


CHARACTER = Layer("character", lambda character: (simplified(character),), spoken=False)
INITIAL = Layer("initial", lambda syllable: split(syllable)[:1])
FINAL = Layer("final", lambda syllable: split(syllable)[1:])
TONE = Layer("tone", lambda syllable: (syllable[-1],))
ZHUYIN = Layer("zhuyin", _in_slots(zhuyin), slots=3, visible=3)
SOGOU = Layer("sogou", _in_slots(sogou), slots=3, visible=2, copies=2)
XIAOHE = Layer("xiaohe", _in_slots(xiaohe), slots=3, visible=2, copies=2)
LETTER = Layer("letter", lambda letter: (letter,), spoken=False)
SYLLABLE = Layer("syllable", lambda syllable: (syllable,))  # no game colours it, but hints speak of it

# The chat bot simplifies nothing, takes finals as they are spelled, and underlines toneless syllables.
TYPED_CHARACTER = Layer("character", lambda character: (character,), spoken=False)
SPELLED_FINAL = Layer("final", lambda syllable: split_as_spelled(syllable)[1:])
SOUND = Layer("sound", lambda syllable: (syllable[:-1],))
