"""Tell the bot's board from the web game's, whose colours it copies. No sign may depend on the device's fonts."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from helper.screenshot.bot.hint import is_hint
from helper.screenshot.grid import Grid
from helper.screenshot.pinyin import has_tone_numbers, middle_of_letters
from helper.screenshot.tile import Cutout

# Each measure as the web game lays it out, and as the bot does.
GAPS = (8 / 88, 10 / 90)  # between tiles, as a share of their pitch
MIDDLES = (42, 40)  # of the letters before a tone's digit: only the bot centres them on the tile
CLEAR = 0.5


def bot_likeness(image: Image.Image, grid: Grid, rows: Sequence[Sequence[Cutout]], ends_empty: bool) -> float:
    """Above 0 for the bot's board, and below for the web game's. Within CLEAR of 0, the signs disagree."""
    tiles = [tile for row in rows for tile in row]
    if grid.dark:
        return -np.inf
    # Only the bot shades a row that is still to be played, or writes a question mark for a character.
    if ends_empty or (is_hint(rows) and not all(tile.solid for tile in tiles)):
        return np.inf
    if not has_tone_numbers(tiles):
        return -np.inf
    return _between(_gap(image, grid), *GAPS) + _between(middle_of_letters(tiles), *MIDDLES)


def _between(measure: float, web: float, bot: float) -> float:
    """-1 at the web game's value and 1 at the bot's."""
    return float(np.clip(2 * (measure - web) / (bot - web) - 1, -1, 1))


def _gap(image: Image.Image, grid: Grid) -> float:
    """From the brightness that a gap adds to the tiles beside it, which is finer than a count of pixels."""
    shade = 255 - np.asarray(image.convert("L"), dtype=np.int16)
    pitch = grid.left(1) - grid.left(0)
    reach, widths = round(0.11 * pitch), []
    for top in grid.tops:
        # Below the characters, a tile is bare.
        profile = shade[round(top + 0.84 * grid.side) : round(top + 0.94 * grid.side)].mean(axis=0)
        for column in (-1, 0, 1):
            middle = round(grid.middle + column * pitch)
            sides = profile[middle:], profile[middle - 1 :: -1]
            widths.append(sum((1 - side[:reach] / max(side[reach : 2 * reach].mean(), 1)).sum() for side in sides))
    return float(np.median(widths)) / pitch
