"""Draws boards and hints as the chat bot lays them out, and shrinks them as chat apps do.

`python -m tests.screenshot.bot_boards FOLDER [COUNT]` draws random ones.
"""

import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw

from etl.chinese.readings import bot_reading
from etl.chinese.syllables import split
from etl.lists.bundled import bundled_idioms
from tests.screenshot.boards import FINE, NOTO_MONO, SERIF, font, saved

SIDE, PITCH, MARGIN, TRIES = 160, 180, 40, 10
BARE, GREY, DARK_GREY = (247, 248, 249), (180, 184, 190), (93, 102, 115)


@dataclass(frozen=True)
class Chat:
    """How a picture reaches the player."""

    scale: float = 1
    quality: int = 75
    green: bool = False
    backdrop: str | None = None
    """The colour of the chat around the picture, in a screenshot."""

    @property
    def colours(self):
        return {"2": (91, 165, 84), "1": (255, 70, 255)} if self.green else {"2": (29, 156, 156), "1": (222, 117, 37)}

    def sent(self, image):
        image = image.resize([round(side * self.scale) for side in image.size], Image.Resampling.LANCZOS)
        if self.backdrop:
            screen = Image.new("RGB", (image.width + 230, image.height + 300), self.backdrop)
            screen.paste(image, (110, 90))
            image = screen
        return saved(image, self.quality)


def parts(syllable):
    initial = split(syllable)[0]
    return initial, syllable[len(initial) : -1].replace("v", "ü"), syllable[-1].strip("0")


def draw_tile(fill, texts, inks, underline=None):
    """`texts` and `inks` are of the character, initial, final and tone."""
    tile = Image.new("RGB", (SIDE, SIDE), fill)
    pen, letters = ImageDraw.Draw(tile), font(NOTO_MONO, 30 / FINE)
    character, initial, final, tone = texts
    width = 18 * len(initial + final) + (5 if initial else 0)
    left, right = (SIDE - width) / 2, (SIDE + width) / 2
    pen.text((SIDE / 2, 120), character, inks[0], font(SERIF, 60 / FINE), "ms")
    pen.text((left, 53), initial, inks[1], letters, "ls")
    pen.text((right, 53), final, inks[2], letters, "rs")
    pen.text((right + 4, 36), tone, inks[3], font(NOTO_MONO, 22 / FINE), "ls")
    if underline:
        top = 62 if set(initial + final) & set("gjpqy") else 55
        for y in (top, top + 3):
            pen.line((left, y, right, y), underline)
    return tile


def laid_out(tiles, rows):
    board = Image.new("RGB", [2 * MARGIN + PITCH * (count - 1) + SIDE for count in (4, rows)], "white")
    for at in range(4 * rows):
        tile = tiles[at] if at < len(tiles) else Image.new("RGB", (SIDE, SIDE), BARE)
        board.paste(tile, (MARGIN + PITCH * (at % 4), MARGIN + PITCH * (at // 4)))
    return board


def draw_board(turns, chat, readings=None):
    tiles = []
    for word, *layers in map(str.split, turns):
        reading = (readings or {}).get(word, "").split() or bot_reading(word)
        for character, syllable, *marks, underline in zip(word, reading, *layers, strict=True):
            texts = character, *parts(syllable)
            if marks[0] == "2":
                tiles.append(draw_tile(chat.colours["2"], texts, ["white"] * 4))
            else:
                inks = list(map(chat.colours.get, marks, (DARK_GREY, GREY, GREY, GREY)))
                tiles.append(draw_tile(BARE, texts, inks, chat.colours.get(underline)))
    return laid_out(tiles, min(len(turns) + 1, TRIES))


def draw_hint(hint, chat):
    tiles = []
    for character, initial, final, tone in (tile.split("/") for tile in hint.split()):
        texts = character, initial.strip("-"), final, tone.strip("0")
        fill, ink = (BARE, chat.colours["2"]) if character == "?" else (chat.colours["2"], "white")
        inks = [grey if text == "?" else ink for text, grey in zip(texts, (DARK_GREY, GREY, GREY, GREY), strict=True)]
        tiles.append(draw_tile(fill, texts, inks))
    return laid_out(tiles, 1)


def random_turn(chance, words):
    word, tiles = chance.choice(words), []
    for syllable in bot_reading(word):
        initial, final, tone = chance.choices("00012", k=3)
        marks = [chance.choice("0001"), initial, final, tone, "2" if initial == final == "2" else chance.choice("0001")]
        marks = list("22222") if chance.random() < 0.1 else marks
        tiles.append(
            [mark if shown else "-" for mark, shown in zip(marks, (word, *parts(syllable), word), strict=True)]
        )
    return " ".join([word, *map("".join, zip(*tiles, strict=True))])


def random_hint(chance, words):
    word, tiles = chance.choice(words), []
    for character, (initial, final, tone) in zip(word, map(parts, bot_reading(word)), strict=True):
        shown = (character, initial or "-", final, tone or "0")
        hidden = ("?", *(chance.choice([text, "?"]) for text in shown[1:]))
        tiles.append("/".join(shown if chance.random() < 0.25 else hidden))
    return " ".join(tiles)


def draw_folder(folder, count):
    chance, words = random.Random(0), list(bundled_idioms().entries)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "expected.jsonl").open("w", encoding="utf-8") as expected:
        for number in range(count):
            backdrop = chance.choice([None, None, "#ededed", "#191919"])
            chat = Chat(chance.uniform(0.4, 1), chance.choice([50, 60, 75, 85]), chance.random() < 0.4, backdrop)
            case = {"file": f"{number:03}.jpg", "rules": "bot", "turns": [], "hint": None}
            if number % 4:
                case["turns"] = [random_turn(chance, words) for _ in range(chance.randint(1, 4))]
                image = draw_board(case["turns"], chat)
            else:
                case["hint"] = random_hint(chance, words)
                image = draw_hint(case["hint"], chat)
            (folder / case["file"]).write_bytes(chat.sent(image))
            print(json.dumps(case, ensure_ascii=False), file=expected)


if __name__ == "__main__":
    draw_folder(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100)
