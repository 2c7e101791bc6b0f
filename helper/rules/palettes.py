"""A game's colours: what they are called, how they look, and the signs that players write for them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from graphstore import tr
from helper.rules.turns import CYAN, GREY, ORANGE, Mark

SIGNS: dict[str, Mark] = {
    sign: mark
    for signs, mark in {"2gG🟩🟢": CYAN, "1yY🟨🟡": ORANGE, "0xXbB⬛⬜⚫⚪◼◻": GREY, "-_?—–−ー❓❔": None}.items()
    for sign in signs
}
"""Those that mean the same in every game."""

_SQUARES = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "black": "⬛", "white": "⬜"}
_SHORTCODE = re.compile(rf":(?:large_)?({'|'.join(_SQUARES)})_(?:large_|medium_)?(?:square|circle):", re.IGNORECASE)


def with_emoji(text: str) -> str:
    """Slack and Discord copy a square as its name, such as :large_green_square:."""
    return _SHORTCODE.sub(lambda found: _SQUARES[found[1].lower()], text)


class Colour(NamedTuple):
    english: str
    chinese: str
    fill: str = ""  # of a tile, as rich writes a style


@dataclass(frozen=True)
class Palette:
    colours: tuple[Colour, Colour, Colour]  # by mark
    signs: dict[str, Mark]

    def name(self, mark: Mark) -> str:
        colour = self.colours[mark or GREY]
        return tr(colour.english, colour.chinese)


_GREY = Colour("grey", "灰色")
HANDLE_PALETTE = Palette(
    (_GREY, Colour("orange", "橙色", "bold #ffffff on #de7525"), Colour("cyan", "青色", "bold #ffffff on #1d9c9c")),
    SIGNS | dict.fromkeys("🟦🔵", CYAN) | dict.fromkeys("🟧🟠", ORANGE),
)
WORDLE_PALETTE = Palette(
    (_GREY, Colour("yellow", "黄色", "bold #000000 on #d7b945"), Colour("green", "绿色", "bold #ffffff on #538d4e")),
    SIGNS | dict.fromkeys("🟧🟠", CYAN) | dict.fromkeys("🟦🔵", ORANGE),  # its high-contrast squares
)
