"""Draws boards as the game's page lays them out.

`python -m tests.screenshot.boards FOLDER [COUNT]` draws random ones.
"""

import io
import json
import random
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from etl.chinese.readings import pypinyin_reading
from etl.chinese.syllables import split, zhuyin
from etl.lists.bundled import bundled_idioms
from helper.rules import shuangpin

# From Debian's fonts-noto-cjk, fonts-noto-mono, fonts-dejavu-core and fonts-liberation.
SERIF, SANS = "NotoSerifCJK-Regular.ttc", "NotoSansCJK-Regular.ttc"
DEJAVU, LIBERATION, PROPORTIONAL = "DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "LiberationSans-Regular.ttf"
NOTO_MONO = "NotoSansMono-Regular.ttf"
FONTS = (SERIF, SANS, DEJAVU, LIBERATION, PROPORTIONAL, NOTO_MONO)

FINE = 4  # pixels to a CSS pixel while drawing
MARKS = {
    "1": [(-3.2, 12), (3.2, 12)],
    "2": [(-2.8, 14), (2.9, 9.8)],
    "3": [(-3, 10.5), (0, 13.7), (3, 10.5)],
    "4": [(-2.8, 9.8), (2.9, 14)],
}


@cache
def font(name, size):
    simplified_chinese = 2
    return ImageFont.truetype(name, size * FINE, index=simplified_chinese if name.endswith(".ttc") else 0)


def mixed(under, over, opacity):
    return tuple(round(a + (b - a) * opacity) for a, b in zip(under, over, strict=True))


@dataclass(frozen=True)
class Look:
    scale: float = 2
    dark: bool = False
    colour_blind: bool = False
    numbers: bool = False
    mode: str = "pinyin"
    masked: bool = False
    characters: str = SERIF
    letters: str = DEJAVU
    baseline: float = 63
    """Of the characters. It depends on the device's fonts."""
    page: tuple[int, int] | None = None
    """The whole page's size in CSS pixels, or None for a crop to the played rows."""
    quality: int | None = None
    """As JPEG, or None for PNG."""

    @property
    def background(self):
        return (18, 18, 18) if self.dark else (255, 255, 255)

    @property
    def text(self):
        return (209, 213, 219) if self.dark else (55, 65, 81)

    @property
    def faint(self):
        return mixed(self.background, (156, 163, 175), 0.08)

    @property
    def colours(self):
        if self.colour_blind:
            return {"2": (91, 165, 84), "1": (255, 70, 255)}
        return {"2": (13, 142, 142) if self.dark else (29, 156, 156), "1": (222, 117, 37)}


def draw_tile(character, syllable, marks, look):
    """With no marks, a tile of the row being typed."""
    solid = bool(marks) and set(marks) <= set("2-")
    fill = look.colours["2"] if solid else look.faint if marks else look.background
    tile = Image.new("RGB", (80 * FINE, 80 * FINE), fill)
    pen = ImageDraw.Draw(tile)
    if not marks:
        pen.rectangle((0, 0, 80 * FINE - 1, 80 * FINE - 1), outline=look.faint, width=2 * FINE)
    if not character:
        return tile
    inks = [
        "white" if solid else look.colours.get(mark) or mixed(fill, look.text, opacity if marks else 1)
        for mark, opacity in zip(marks or "0000", (0.8, 0.35, 0.35, 0.35), strict=True)
    ]
    if look.masked:
        pen.rectangle([at * FINE for at in (24, 35, 56, 67)], inks[0])
        pen.rectangle([at * FINE for at in (24, 15, 56, 31)], inks[2])
    elif look.mode == "zhuyin":
        pen.text((14 * FINE, 51 * FINE), character, inks[0], font(look.characters, 30), "ls")
        symbols = zhuyin(syllable[:-1])
        for index, symbol in enumerate(symbols):
            pen.text((56 * FINE, (46 + 12 * index - 6 * len(symbols)) * FINE), symbol, inks[2], font(SANS, 12), "mm")
    else:
        pen.text((40 * FINE, look.baseline * FINE), character, inks[0], font(look.characters, 30), "ms")
        draw_pinyin(pen, syllable, inks, look)
    return tile


def draw_pinyin(pen, syllable, inks, look):
    initial, final = split(syllable)
    if look.mode != "pinyin":
        keys = getattr(shuangpin, look.mode)(syllable[:-1])[:2]
        initial, final = keys[:-1], keys[-1]
    face = font(look.letters, 16)
    marked = 1 if final == "iu" else next((final.index(vowel) for vowel in "aeoiuv" if vowel in final), 0)
    shown = final.replace("v", "u") if look.mode == "pinyin" else final
    if not look.numbers and shown[marked] == "i":
        shown = shown[:marked] + "ı" + shown[marked + 1 :]
    gap = 2 * FINE * bool(initial)
    x = (42 if look.numbers else 40) * FINE - (sum(map(face.getlength, initial + shown)) + gap) / 2
    pen.text((x, 25.5 * FINE), initial, inks[1], face, "ls")
    x += face.getlength(initial) + gap
    for index, letter in enumerate(shown):
        pen.text((x, 25.5 * FINE), letter, inks[2], face, "ls")
        middle, dotted = x + face.getlength(letter) / 2, final[index] != letter == "u"
        for side in (-2.7, 2.7) if dotted else ():
            pen.circle((middle + side * FINE, 15.2 * FINE), FINE, inks[2])
        if index == marked and not look.numbers and syllable[-1] in MARKS:
            points = [(middle + across * FINE, (down - 1.1 * dotted) * FINE) for across, down in MARKS[syllable[-1]]]
            pen.line(points, inks[3], round(1.4 * FINE), "curve")
        x += face.getlength(letter)
    if look.numbers:
        pen.text((x + 2 * FINE, 19 * FINE), syllable[-1], inks[3], font(look.letters, 12), "ls")


def draw(turns, look=None, readings=None, typing=""):
    """`readings` gives the syllables shown for a word, where they are not pypinyin's."""
    look = look or Look()
    rows = [turn.split() for turn in turns] + [[typing]] * bool(look.page)
    width, height = look.page or (360, 8 + 88 * len(rows))
    page = Image.new("RGB", (round(width * look.scale), round(height * look.scale)), look.background)
    board = Image.new("RGB", (360 * FINE, (8 + 88 * len(rows)) * FINE), look.background)
    for row, (word, *layers) in enumerate(rows):
        reading = (readings or {}).get(word, "").split() or (pypinyin_reading(word) if word else ())
        for column in range(4):
            marks = "".join(layer[column] for layer in layers)
            tile = draw_tile(word[column : column + 1], reading[column] if word else "", marks, look)
            board.paste(tile, ((8 + 88 * column) * FINE, (8 + 88 * row) * FINE))
    size = [round(side * look.scale / FINE) for side in board.size]
    top = round(80 * look.scale) if look.page else 0
    page.paste(board.resize(size, Image.Resampling.LANCZOS), ((page.width - size[0]) // 2, top))
    if look.page:
        pen = ImageDraw.Draw(page)
        pen.text((page.width / 2, top / 3), "汉兜", look.text, font(SERIF, round(6 * look.scale)), "mm")
        box = [page.width / 2 - 172 * look.scale, top + size[1], page.width / 2 + 172 * look.scale]
        pen.rectangle([*box, box[1] + 52 * look.scale], outline=look.faint, width=round(2 * look.scale))
    return page


def saved(image, quality=None, **options):
    file = io.BytesIO()
    image.save(file, **({"format": "JPEG", "quality": quality} if quality else {"format": "PNG"}) | options)
    return file.getvalue()


def capture(turns, look=None, **more):
    return saved(draw(turns, look, **more), look and look.quality)


def random_turn(chance, words, numbers):
    word = chance.choice(words)
    tiles = []
    for syllable in pypinyin_reading(word):
        character, initial, final, tone = "2222" if chance.random() < 0.08 else chance.choices("00012", k=4)
        tiles.append(
            (character, initial if split(syllable)[0] else "-", final, tone if numbers or syllable[-1] != "0" else "-")
        )
    return " ".join([word, *map("".join, zip(*tiles, strict=True))])


def random_look(chance):
    return Look(
        scale=chance.choice([1, 1.2, 1.5, 1.8, 2, 3]),
        dark=chance.random() < 0.4,
        colour_blind=chance.random() < 0.2,
        numbers=chance.random() < 0.3,
        characters=chance.choice([SERIF, SANS]),
        letters=chance.choice([DEJAVU, LIBERATION]),
        page=chance.choice([None, (390, 844), (1280, 800)]),
        quality=chance.choice([None, None, None, 60, 75, 90]),
        baseline=chance.uniform(59, 63),
    )


def draw_folder(folder, count):
    chance, words = random.Random(0), list(bundled_idioms().entries)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "expected.jsonl").open("w", encoding="utf-8") as expected:
        for number in range(count):
            look = random_look(chance)
            turns = [random_turn(chance, words, look.numbers) for _ in range(chance.randint(1, 6))]
            name = f"{number:03}.{'jpg' if look.quality else 'png'}"
            (folder / name).write_bytes(capture(turns, look))
            print(json.dumps({"file": name, "turns": turns, "look": str(look)}, ensure_ascii=False), file=expected)


if __name__ == "__main__":
    draw_folder(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 200)
