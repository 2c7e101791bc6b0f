"""Read the bot's hint: one row with what has been guessed of the answer, in place, and a grey ? for the rest."""

from collections.abc import Collection, Sequence
from heapq import nlargest

import numpy as np

from etl.chinese.syllables import SOUNDS, with_umlaut
from graphstore import tr
from helper.screenshot.bot import layout
from helper.screenshot.bot.layout import DIGIT_AREAS, HIDDEN, LETTER_AREAS, Places, character_span, count_letters, mass
from helper.screenshot.bot.pinyin import FAINTEST_DIGIT, letters_alone, odds_of_a_stem, odds_of_dots, tone_fits
from helper.screenshot.colours import GREY_CONTRAST
from helper.screenshot.marks import name_unsure
from helper.screenshot.ocr import recogniser
from helper.screenshot.pinyin import with_margin
from helper.screenshot.sounds import read_letters
from helper.screenshot.tile import CHARACTER, Box, Cutout
from helper.screenshot.words import AROUND_THE_CHARACTER, known_readings

NO_INITIAL = "-"
WIDEST_QUESTION_MARK = 14  # a character is twice as wide
LEAST_CONTRAST = 114  # of what is shown: green on a bare tile, or white on green
SMALLEST_FOR_TONES = 60  # pixels to a tile; a digit is then 6 high
CLEAR_LEAD, ILLEGIBLE = 2.5, -5.0

_SPLITS = [Places.of(sound) for sound in SOUNDS]

Read = str | None
"""A symbol, HIDDEN, or None for what could not be made out."""


def is_hint(rows: Sequence[Sequence[Cutout]]) -> bool:
    """Of a board without an empty row. A character on a hint is either filled in or a question mark."""
    return len(rows) == 1 and all(tile.solid or character_span(tile)[1] < WIDEST_QUESTION_MARK for tile in rows[0])


def read_hint(row: Sequence[Cutout], side: float, idioms: Collection[str]) -> tuple[str, list[str]]:
    """The hint as text, and notices. What cannot be made out is left hidden, which rules nothing out."""
    familiar = set("".join(idioms))
    tiles = [_read_tile(tile, side, familiar) for tile in row]
    unsure = name_unsure(tiles, None)
    notice = tr(f"The hint: unsure of {unsure}; left as ?.", f"提示：{unsure}看不清，已记为 ?。")
    return " ".join("/".join(symbol or HIDDEN for symbol in tile) for tile in tiles), [notice] if unsure else []


def _read_tile(tile: Cutout, side: float, familiar: set[str]) -> tuple[Read, Read, Read, Read]:
    places = _sound(tile)
    initial, final = (places.initial_text or NO_INITIAL, with_umlaut(places.final_text)) if places else (None, None)
    # A digit's place follows from the letters, and no word vouches for it as one does on a board.
    tone = _tone(tile, places) if places and side >= SMALLEST_FOR_TONES else None
    return _character(tile, places, familiar) if tile.solid else HIDDEN, initial, final, tone


def _is_hidden(ink: float, question_mark: float, lightest_sign: float) -> bool | None:
    """By weight, since a grey question mark has far less ink than any sign in colour. None if it is in between."""
    hidden, shown = question_mark * GREY_CONTRAST, lightest_sign * LEAST_CONTRAST
    share = (ink - hidden) / (shown - hidden)
    return None if 0.35 < share < 0.55 else share <= 0.35


def _sound(tile: Cutout) -> Places | None:
    count = count_letters(tile)
    if not 1 <= count <= len("zhuang"):
        return None
    rough = Places.unread(tile)
    ends = (Box(left - 0.5, 12, left + layout.LETTER + 0.5, 31) for left in (rough.left, rough.right - layout.LETTER))
    first, last = (_is_hidden(mass(tile, box), LETTER_AREAS[HIDDEN], LETTER_AREAS["c"]) for box in ends)
    if first is None or last is None:
        return None
    if first and last:
        return {1: Places("", HIDDEN), 2: Places(HIDDEN, HIDDEN)}.get(count)

    masked = {Places(HIDDEN if first else own.initial_text, HIDDEN if last else own.final_text) for own in _SPLITS}
    shown = {(own.initial_text + own.final_text).replace(HIDDEN, ""): own for own in masked}
    texts = tuple(sorted(text for text in shown if len(text) == count - first - last))
    if not texts:
        return None
    box = shown[texts[0]].final if first else shown[texts[0]].initial if last else rough.line.letters
    letters = read_letters(letters_alone(tile, box), texts)
    fits = letters.fits
    for text in texts:
        final = shown[text].final_text
        if final[0] in "uv":
            dots = odds_of_dots(tile, shown[text])
            fits[text] += min(0, dots if final[0] == "v" else -dots)
    if "l" in fits and letters.text in ("i", "l", "r"):  # as an initial alone, the model takes l or r for any of these
        tall = odds_of_a_stem(tile, shown["l"])
        fits = {"l": min(tall, 0), "r": min(-tall, 0)}
    best = _clear_best(fits)
    return shown[best] if best else None


def _tone(tile: Cutout, places: Places) -> Read:
    ink = mass(tile, places.tone)
    if ink < FAINTEST_DIGIT:
        return "0" if ink < FAINTEST_DIGIT / 2 else None
    hidden = _is_hidden(ink, DIGIT_AREAS[HIDDEN], DIGIT_AREAS["1"])
    if hidden is not False:
        return HIDDEN if hidden else None
    [fits] = tone_fits([tile], [places])
    return _clear_best(dict(zip("01234", fits.tolist(), strict=True)))


def _character(tile: Cutout, places: Places | None, familiar: set[str]) -> Read:
    def agrees(character: str) -> bool:
        readings = (Places.of(syllable[:-1]) for syllable in known_readings(character))
        return not places or any(
            places.initial_text in (HIDDEN, own.initial_text) and places.final_text in (HIDDEN, own.final_text)
            for own in readings
        )

    ink = layout.as_on_the_web(tile).ink
    cells = (with_margin(ink[box.area] / ink.max(initial=1)) for box in (CHARACTER, AROUND_THE_CHARACTER))
    shapes = np.log(np.vstack([recogniser().cells([cell]) for cell in cells]) + 1e-6).mean(axis=0)
    likeliest = {recogniser().symbols[at]: float(shapes[at]) for at in np.argsort(-shapes)[:30]}
    return _clear_best({symbol: fit for symbol, fit in likeliest.items() if symbol in familiar and agrees(symbol)})


def _clear_best(fits: dict[str, float]) -> Read:
    ranked = nlargest(2, fits, key=fits.__getitem__)
    scores = [*(fits[text] for text in ranked), -np.inf, -np.inf]
    return ranked[0] if scores[0] > ILLEGIBLE and scores[0] - scores[1] > CLEAR_LEAD else None
