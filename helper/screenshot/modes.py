"""Recognise the boards that cannot be read, and say which kind each is."""

from collections.abc import Sequence

import numpy as np

from etl.errors import InputError
from graphstore.language import tr
from helper.screenshot.syllables import ILLEGIBLE, Sighting
from helper.screenshot.tile import Box, Tile

INKED = 25
BESIDE_THE_CHARACTER = Box(58, 33, 72, 50)  # zhuyin stands here, where a pinyin tile is blank
LEFT_OF_THE_CHARACTER = Box(4, 33, 11, 50)
MIDDLE_OF_THE_CHARACTER = Box(30, 42, 50, 62)
TWO_KEYS = 25  # two letters are no wider


def refuse_other_layouts(tiles: Sequence[Tile]) -> None:
    """Those that show at a glance."""
    if _most([_inked(tile, BESIDE_THE_CHARACTER) > 0.02 > _inked(tile, LEFT_OF_THE_CHARACTER) for tile in tiles]):
        raise _other_mode("zhuyin", "注音")
    if _most([_is_covered(tile) for tile in tiles]):
        raise InputError(
            tr(
                "This board has its characters masked for sharing. Turn the mask off and take the screenshot again.",
                "这个棋盘开启了分享遮罩，看不到汉字。请关闭遮罩后重新截图。",
            )
        )


def refuse_shuangpin(sightings: Sequence[Sighting]) -> None:
    """Shuangpin is laid out like pinyin with tone numbers, but spells every character in at most two keys."""

    def misspelt(seen: Sighting) -> bool:
        return all(seen.letters.fits[syllable[:-1]] < ILLEGIBLE / 2 for syllable in seen.priors())

    short = all(seen.line.letters.right - seen.line.letters.left < TWO_KEYS for seen in sightings)
    if short and any(map(misspelt, sightings)):
        raise _other_mode("shuangpin", "双拼")


def _other_mode(english: str, chinese: str) -> InputError:
    return InputError(
        tr(
            f"This board is in {english} mode, and only pinyin boards can be read. "
            "Choose pinyin in the game's settings and take the screenshot again, or type the turns.",
            f"这个棋盘是{chinese}模式，目前只能读取拼音模式。请在游戏设置中选择拼音后重新截图，或手动输入。",
        )
    )


def _is_covered(tile: Tile) -> bool:
    middle = tile.ink[MIDDLE_OF_THE_CHARACTER.area]
    return bool(middle.min() > max(INKED, 0.7 * middle.max()))


def _inked(tile: Tile, box: Box) -> float:
    return float(np.mean(tile.ink[box.area] > INKED))


def _most(flags: Sequence[bool]) -> bool:
    return sum(flags) > len(flags) / 2
