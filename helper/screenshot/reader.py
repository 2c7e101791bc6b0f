"""From an image to turns: find the tiles, read their words and pinyin, then their colours."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median

from PIL import Image

from etl.chinese.syllables import Reading, tone_marked
from etl.errors import InputError
from graphstore.language import tr
from helper.screenshot.board import Board, Lexicon
from helper.screenshot.bot.hint import is_hint, read_hint
from helper.screenshot.bot.layout import aligned
from helper.screenshot.bot.telling import bot_likeness
from helper.screenshot.colours import UNSURE
from helper.screenshot.grid import Grid, find_grids
from helper.screenshot.image import open_picture
from helper.screenshot.marks import layer_names
from helper.screenshot.ocr import recogniser
from helper.screenshot.refusals import refuse_at_a_glance
from helper.screenshot.scripts import BotScript, Script, WebScript
from helper.screenshot.syllables import Face, Sighting
from helper.screenshot.tile import Cutout, cut_rows
from helper.screenshot.words import Decipherment, WordReader, listed_reading

SMALLEST_TILE = 44  # pixels; the pinyin is then 9 high
MOST_ROWS = 30  # the game gives ten tries, and lets a player go on


def read(data: bytes, load_lexicon: Callable[[], Lexicon]) -> Board:
    picture = open_picture(data)
    grid, notices = _find_board(picture.image)
    rows, ends_empty = _played_rows(picture.image, grid)
    refuse_at_a_glance(picture.image, [tile for row in rows for tile in row])

    likeness = bot_likeness(picture.image, grid, rows, ends_empty)
    if abs(likeness) < 1:
        notices.append(_whose_board(likeness))
    script: Script
    if likeness > 0:
        grid = aligned(grid, rows)
        rows, _ = _played_rows(picture.image, grid)
        if not ends_empty and is_hint(rows):
            hint, doubts = read_hint(rows[0], grid.side, load_lexicon(), recogniser())
            return Board([], notices + doubts, [], "bot", hint)
        script = BotScript(recogniser())
    else:
        script = WebScript(recogniser(), rows)

    lexicon = load_lexicon()
    words, sightings = _read_rows(rows, script, lexicon)
    faces = script.faces(sightings)
    marks = script.marks(faces, grid, picture.rounding)

    board = Board([], notices, [], script.rules)
    for index, word in enumerate(words):
        own = slice(4 * index, 4 * index + 4)
        layers = _layers(marks[own], word)
        reading = _other_reading(faces[own], sightings[own])
        board.turns.append(" ".join([word.text, *layers]))
        board.readings.append(reading)
        row_name = tr(f"Row {index + 1}, {word.text}: ", f"第 {index + 1} 行“{word.text}”：")
        board.notices.extend(row_name + notice for notice in _row_notices(word, layers, reading, lexicon))
    return board


def _find_board(image: Image.Image) -> tuple[Grid, list[str]]:
    grids = find_grids(image)
    if not grids or len(grids[0].tops) > MOST_ROWS:
        raise _no_board()
    grid, notices = grids[0], []
    if grid.side < SMALLEST_TILE:
        raise InputError(
            tr(
                f"The board is too small to read: its tiles are {grid.side:.0f} pixels wide, and {SMALLEST_TILE} "
                "are needed. Use the screenshot at its full size.",
                f"棋盘太小，无法识别：每格只有 {grid.side:.0f} 像素，至少需要 {SMALLEST_TILE}。请使用截图原图。",
            )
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
        tr(
            "No Handle board was found in this image. Take a screenshot that shows at least one whole guess.",
            "图片中没有找到汉兜棋盘。请截取至少包含一整行猜测的画面。",
        )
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
    rows: Sequence[Sequence[Cutout]], script: Script, lexicon: Lexicon
) -> tuple[list[Decipherment], list[Sighting]]:
    reader = WordReader(lexicon, recogniser())
    words: list[Decipherment] = []
    sightings: list[Sighting] = []
    for row in rows:
        lines = list(map(script.line, row))
        letters = list(map(script.letters, row, lines))
        words.append(word := reader.read(list(map(script.character, row)), letters))
        sightings += map(Sighting, row, lines, letters, word.text, script.assumed(word.text, lexicon))
        if len(words) == min(len(rows), 2) and median(chance for word in words for chance in word.chances) < 0.2:
            raise _no_board()
    return words, sightings


def _layers(marks: Sequence[str], word: Decipherment) -> list[str]:
    tiles = [UNSURE + own[1:] if doubtful else own for own, doubtful in zip(marks, word.doubtful, strict=True)]
    return ["".join(layer) for layer in zip(*tiles, strict=True)]


def _other_reading(faces: Sequence[Face], sightings: Sequence[Sighting]) -> Reading | None:
    """The row's syllables, if any that was made out is not the one that the helper would assume."""

    def shown(face: Face, assumed: str) -> str:
        sound = face.syllable[:-1] if face.sound_is_sure else assumed[:-1]
        return sound + (face.syllable[-1] if face.tone_is_sure else assumed[-1])

    reading = tuple(shown(face, seen.assumed or face.syllable) for face, seen in zip(faces, sightings, strict=True))
    return None if reading == tuple(seen.assumed for seen in sightings) else reading


def _row_notices(word: Decipherment, layers: Sequence[str], reading: Reading | None, lexicon: Lexicon) -> Iterator[str]:
    if not listed_reading(word.text, lexicon):
        yield tr("this is not in the idiom list; check its characters.", "不在成语表中，请核对汉字。")
    elif faint := "".join(text for text, chance in zip(word.text, word.chances, strict=True) if chance < 0.3):
        yield tr(
            f"{faint} was hard to make out, and is taken from the idiom list; check it.",
            f"“{faint}”看不清，是按成语表补出的，请核对。",
        )
    if word.rival:
        yield tr(f"this could also be {word.rival}.", f"也可能是“{word.rival}”。")
    unsure = [
        tr(f"the {name} of tile {place + 1}", f"第 {place + 1} 格的{name}")
        for place in range(4)
        for name, layer in zip(layer_names(), layers, strict=False)
        if layer[place] == UNSURE
    ]
    if unsure:
        yield tr(f"unsure of {', '.join(unsure)}; marked ?.", f"{'、'.join(unsure)}看不清，已记为 ?。")
    if reading:
        spoken = " ".join(map(tone_marked, reading))
        yield tr(
            f"the tiles read {spoken}. If you type this turn, put {' '.join(reading)} after the guess.",
            f"格子上的读音是 {spoken}。手动输入这一行时，请在成语后加上 {' '.join(reading)}。",
        )
