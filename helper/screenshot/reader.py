"""From an image to turns: find the tiles, read their words and pinyin, then their colours."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

from PIL import Image

from etl.chinese.characters import default_reading
from etl.chinese.readings import bot_reading
from etl.chinese.syllables import Reading, tone_marked
from graphstore import InputError, tr
from helper.screenshot import pinyin
from helper.screenshot.board import Board, Lexicon
from helper.screenshot.bot import marks as bot_marks
from helper.screenshot.bot import pinyin as bot_pinyin
from helper.screenshot.bot.hint import is_hint, read_hint
from helper.screenshot.bot.layout import aligned
from helper.screenshot.bot.telling import CLEAR, bot_likeness
from helper.screenshot.colours import UNSURE
from helper.screenshot.grid import Grid, find_grids
from helper.screenshot.image import open_image
from helper.screenshot.marks import name_unsure, read_marks
from helper.screenshot.ocr import recogniser
from helper.screenshot.refusals import refuse_at_a_glance, refuse_shuangpin
from helper.screenshot.sounds import read_letters
from helper.screenshot.syllables import Face, Sighting, read_faces
from helper.screenshot.tile import Cutout, cut_rows
from helper.screenshot.words import ReadWord, WordReader, listed_reading

SMALLEST_TILE = 44  # pixels; the pinyin is then 9 high
MOST_ROWS = 30  # the game gives ten tries, and lets a player go on


def read_board(source: bytes | Path, load_lexicon: Callable[[], Lexicon]) -> Board:
    """The turns that an image shows. `load_lexicon` is slow, so it is called only once a board has been found."""
    image, rounding = open_image(source)
    grid, notices = _find_board(image)
    rows, ends_empty = _played_rows(image, grid)
    tiles = [tile for row in rows for tile in row]
    refuse_at_a_glance(image, tiles)
    likeness = bot_likeness(image, grid, rows, ends_empty)
    if abs(likeness) < CLEAR:
        notices.append(_whose_board(likeness))

    recogniser()  # if it is missing, that is said before the slow step
    lexicon = load_lexicon()
    if likeness > 0:
        grid = aligned(grid, rows)
        rows, _ = _played_rows(image, grid)
        if not ends_empty and is_hint(rows):
            hint, doubts = read_hint(rows[0], grid.side, lexicon)
            return Board([], notices + doubts, [], "bot", hint)
        words, sightings = _read_rows(rows, lexicon, bot_pinyin.writing, _bots_reading)
        faces = bot_pinyin.read_faces(sightings)
        marks = bot_marks.read_marks(faces, grid, rounding)
    else:
        numbered = pinyin.has_tone_numbers(tiles)
        words, sightings = _read_rows(
            rows, lexicon, lambda tile: pinyin.writing(tile, numbered), lambda word: listed_reading(word, lexicon)
        )
        if numbered:
            refuse_shuangpin(sightings)
        faces = read_faces(sightings, numbered)
        marks = read_marks(faces, numbered, grid, rounding)

    board = Board([], notices, [], "bot" if likeness > 0 else "web")
    for index, word in enumerate(words):
        own = slice(4 * index, 4 * index + 4)
        shown = [UNSURE + tile[1:] if doubt else tile for tile, doubt in zip(marks[own], word.doubtful, strict=True)]
        reading = _other_reading(faces[own], sightings[own])
        board.turns.append(" ".join([word.text, *map("".join, zip(*shown, strict=True))]))
        board.readings.append(reading)
        row_name = tr(f"Row {index + 1}, {word.text}: ", f"第 {index + 1} 行“{word.text}”：")
        board.notices.extend(row_name + notice for notice in _row_notices(word, shown, reading, lexicon))
    return board


def _find_board(image: Image.Image) -> tuple[Grid, list[str]]:
    grids = find_grids(image)
    if not grids or len(grids[0].tops) > MOST_ROWS:
        raise _no_board()
    grid, notices = grids[0], []
    if grid.side < SMALLEST_TILE:
        raise InputError(
            f"The board is too small to read: its tiles are {grid.side:.0f} pixels wide, and {SMALLEST_TILE} "
            "are needed. Use the screenshot at its full size.",
            f"棋盘太小，无法识别：每格只有 {grid.side:.0f} 像素，至少需要 {SMALLEST_TILE}。请使用截图原图。",
        )
    if grid.left_out or len(grids) > 1:
        notices.append(
            tr(
                "Some tiles were left out: they are cut off, covered or apart from the board. Check for missing turns.",
                "有些格子被截断、被遮挡或不在棋盘上，已略过。请检查是否漏了某一行。",
            )
        )
    return grid, notices


def _no_board() -> InputError:
    return InputError(
        "No Handle board was found in this image. Take a screenshot that shows at least one whole guess.",
        "图片中没有找到汉兜棋盘。请截取至少包含一整行猜测的画面。",
    )


def _played_rows(image: Image.Image, grid: Grid) -> tuple[list[list[Cutout]], bool]:
    """The rows that have something on them, and whether an empty one follows."""
    rows = cut_rows(image, grid)
    played = [row for row in rows if not all(tile.empty for tile in row)]
    if not played:
        raise _no_board()
    return played, played[-1] is not rows[-1]


def _whose_board(likeness: float) -> str:
    ours = tr("the chat bot's", "聊天机器人") if likeness > 0 else tr("the web game's", "网页版")
    return tr(
        f"It is not clear whose board this is. It was read as {ours}; check the rules and the turns.",
        f"看不清这是网页版还是聊天机器人的棋盘，已按{ours}识别。请核对规则和各轮。",
    )


def _read_rows(
    rows: Sequence[Sequence[Cutout]],
    lexicon: Lexicon,
    writing: Callable[[Cutout], pinyin.Writing],
    assumed: Callable[[str], Reading | None],
) -> tuple[list[ReadWord], list[Sighting]]:
    """`assumed` is how the helper would read a word if it were typed."""
    reader = WordReader(lexicon)
    words: list[ReadWord] = []
    sightings: list[Sighting] = []
    for row in rows:
        lines, inks, characters = zip(*map(writing, row), strict=True)
        letters = list(map(read_letters, inks))
        words.append(word := reader.read(characters, letters))
        reading = assumed(word.text) or list(map(default_reading, word.text))
        sightings += map(Sighting, row, lines, letters, word.text, reading)
        if len(words) == min(len(rows), 2) and median(chance for word in words for chance in word.chances) < 0.2:
            raise _no_board()
    return words, sightings


def _bots_reading(word: str) -> Reading | None:
    return bot_reading(word) if all(map(default_reading, word)) else None


def _other_reading(faces: Sequence[Face], sightings: Sequence[Sighting]) -> Reading | None:
    """The row's syllables, if any that was made out is not the one that the helper would assume."""

    def shown(face: Face, assumed: str) -> str:
        sound = face.syllable[:-1] if face.sound_is_sure else assumed[:-1]
        return sound + (face.syllable[-1] if face.tone_is_sure else assumed[-1])

    reading = tuple(shown(face, seen.assumed or face.syllable) for face, seen in zip(faces, sightings, strict=True))
    return None if reading == tuple(seen.assumed for seen in sightings) else reading


def _row_notices(word: ReadWord, tiles: Sequence[str], reading: Reading | None, lexicon: Lexicon) -> Iterator[str]:
    if not listed_reading(word.text, lexicon):
        yield tr("this is not in the idiom list; check its characters.", "不在成语表中，请核对汉字。")
    elif faint := "".join(text for text, chance in zip(word.text, word.chances, strict=True) if chance < 0.3):
        yield tr(
            f"{faint} was hard to make out, and is taken from the idiom list; check it.",
            f"“{faint}”看不清，是按成语表补出的，请核对。",
        )
    if word.runner_up:
        yield tr(f"this could also be {word.runner_up}.", f"也可能是“{word.runner_up}”。")
    if unsure := name_unsure(tiles, UNSURE):
        yield tr(f"unsure of {unsure}; marked ?.", f"{unsure}看不清，已记为 ?。")
    if reading:
        spoken = " ".join(map(tone_marked, reading))
        yield tr(
            f"the tiles read {spoken}. If you type this turn, put {' '.join(reading)} after the guess.",
            f"格子上的读音是 {spoken}。手动输入这一行时，请在成语后加上 {' '.join(reading)}。",
        )
