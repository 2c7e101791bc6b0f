"""How each game writes on its tiles. The reader goes through a board in the same steps, whoever drew it."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from etl.chinese.characters import default_reading
from etl.chinese.readings import bot_reading
from etl.chinese.syllables import Syllable
from helper.screenshot import marks, pinyin, syllables
from helper.screenshot.board import Lexicon
from helper.screenshot.bot import layout as bot_layout
from helper.screenshot.bot import marks as bot_marks
from helper.screenshot.bot import pinyin as bot_pinyin
from helper.screenshot.grid import Grid
from helper.screenshot.ocr import Recogniser
from helper.screenshot.pinyin import Line
from helper.screenshot.refusals import refuse_shuangpin
from helper.screenshot.sounds import Letters, read_letters
from helper.screenshot.syllables import Face, Sighting
from helper.screenshot.tile import Cutout
from helper.screenshot.words import listed_reading


class Script(Protocol):
    rules: Literal["web", "bot"]

    def line(self, tile: Cutout) -> Line: ...

    def letters(self, tile: Cutout, line: Line) -> Letters: ...

    def character(self, tile: Cutout) -> Cutout:
        """The tile with its character where words are read from."""

    def assumed(self, word: str, lexicon: Lexicon) -> Iterable[Syllable | None]:
        """How the helper would read the word if it were typed."""

    def faces(self, sightings: Sequence[Sighting]) -> list[Face]: ...

    def marks(self, faces: Sequence[Face], grid: Grid, rounding: float) -> list[str]:
        """For each tile, its mark in each layer."""


class WebScript(Script):
    def __init__(self, recogniser: Recogniser, rows: Sequence[Sequence[Cutout]]) -> None:
        self.rules, self._recogniser = "web", recogniser
        self._numbered = pinyin.has_tone_numbers([tile for row in rows for tile in row])

    def line(self, tile: Cutout) -> Line:
        return pinyin.find_line(tile, self._numbered)

    def letters(self, tile: Cutout, line: Line) -> Letters:
        return read_letters(pinyin.letters_alone(tile, line), self._recogniser)

    def character(self, tile: Cutout) -> Cutout:
        return tile

    def assumed(self, word: str, lexicon: Lexicon) -> Iterable[Syllable | None]:
        return listed_reading(word, lexicon) or map(default_reading, word)

    def faces(self, sightings: Sequence[Sighting]) -> list[Face]:
        if self._numbered:
            refuse_shuangpin(sightings)
        return syllables.read_faces(sightings, self._numbered, self._recogniser)

    def marks(self, faces: Sequence[Face], grid: Grid, rounding: float) -> list[str]:
        return marks.read_marks(faces, self._numbered, grid, rounding)


class BotScript(Script):
    def __init__(self, recogniser: Recogniser) -> None:
        self.rules, self._recogniser = "bot", recogniser

    def line(self, tile: Cutout) -> Line:
        return bot_layout.Places.unread(tile).line

    def letters(self, tile: Cutout, line: Line) -> Letters:
        return read_letters(bot_pinyin.letters_alone(tile, line.letters), self._recogniser)

    def character(self, tile: Cutout) -> Cutout:
        return bot_layout.as_on_the_web(tile)

    def assumed(self, word: str, lexicon: Lexicon) -> Iterable[Syllable | None]:
        return bot_reading(word) if all(map(default_reading, word)) else map(default_reading, word)

    def faces(self, sightings: Sequence[Sighting]) -> list[Face]:
        return bot_pinyin.read_faces(sightings, self._recogniser)

    def marks(self, faces: Sequence[Face], grid: Grid, rounding: float) -> list[str]:
        return bot_marks.read_marks(faces, grid, rounding)
