"""Recognise the boards that cannot be read, and say which kind each is."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from graphstore import InputError
from helper.rules.shuangpin import sogou, xiaohe
from helper.screenshot.syllables import Sighting
from helper.screenshot.tile import Box, Cutout

INKED = 25
ABOVE_THE_CHARACTER = Box(10, 12, 70, 21)  # pinyin stands here
BESIDE_THE_CHARACTER = Box(57, 32, 72, 56)  # and zhuyin here
MIDDLE_OF_THE_CHARACTER = Box(30, 42, 50, 62)
TWO_KEYS = 25  # two letters are no wider


def refuse_at_a_glance(image: Image.Image, tiles: Sequence[Cutout]) -> None:
    if _most([_inked(tile, BESIDE_THE_CHARACTER) and not _inked(tile, ABOVE_THE_CHARACTER) for tile in tiles]):
        raise _other_mode("zhuyin", "注音")
    if not any(tile.tint.any() for tile in tiles) and _is_greyscale(image):
        raise InputError(
            "This image is in shades of grey, so the board's colours are lost. Use a screenshot in colour.",
            "这是一张灰度图片，看不出棋盘的颜色。请使用彩色截图。",
        )
    if _most([_is_covered(tile) for tile in tiles]):
        raise InputError(
            "This board has its characters masked for sharing. Turn the mask off and take the screenshot again.",
            "这个棋盘开启了分享遮罩，看不到汉字。请关闭遮罩后重新截图。",
        )


def refuse_shuangpin(sightings: Sequence[Sighting]) -> None:
    """Shuangpin is laid out like pinyin with tone numbers, but spells every character in at most two keys."""

    def is_pinyin(seen: Sighting) -> bool:
        return any(seen.letters.fits[syllable[:-1]] > -2 for syllable in seen.priors())

    def is_keys(seen: Sighting) -> bool:
        keys = {scheme(syllable[:-1])[:2].strip(";") for scheme in (sogou, xiaohe) for syllable in seen.priors()}
        return seen.letters.text in keys

    short = all(seen.line.letters.right - seen.line.letters.left < TWO_KEYS for seen in sightings)
    odd = [seen for seen in sightings if not is_pinyin(seen)]
    if short and (any(map(is_keys, odd)) or len(odd) > len(sightings) / 3):
        raise _other_mode("shuangpin", "双拼")


def _other_mode(english: str, chinese: str) -> InputError:
    return InputError(
        f"This board is in {english} mode, and only pinyin boards can be read. "
        "Choose pinyin in the game's settings and take the screenshot again, or type the turns.",
        f"这个棋盘是{chinese}模式，目前只能识别拼音模式。请在游戏设置中选择拼音后重新截图，或手动输入。",
    )


def _is_greyscale(image: Image.Image) -> bool:
    return image.convert("HSV").getchannel("S").getbbox() is None


def _is_covered(tile: Cutout) -> bool:
    middle = tile.ink[MIDDLE_OF_THE_CHARACTER.area]
    return bool(middle.min() > max(INKED, 0.7 * middle.max()))


def _inked(tile: Cutout, box: Box) -> bool:
    return bool(np.mean(tile.ink[box.area] > INKED) > 0.005)


def _most(flags: Sequence[bool]) -> bool:
    return sum(flags) > len(flags) / 2
