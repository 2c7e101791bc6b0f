"""How each game reads a guess. `listed` is the list's word for it, as typed or simplified, if there is one."""

from collections.abc import Callable

from etl.chinese.characters import default_reading
from etl.chinese.readings import bot_reading
from etl.chinese.syllables import Reading
from etl.chinese.words import Word
from graphstore import InputError

ReadingRule = Callable[[str, Word | None], Reading]


def as_listed_or_by_character(text: str, listed: Word | None) -> Reading:
    return listed.reading if listed else _by_character(text)


def whole_by_pypinyin(text: str, listed: Word | None) -> Reading:
    if listed and listed.text == text:
        return listed.reading  # which spares the import
    _by_character(text)  # refuses a character that nothing can read
    return bot_reading(text)


def unread(text: str, listed: Word | None) -> Reading:
    return ()


def _by_character(text: str) -> Reading:
    if unknown := next((character for character in text if not default_reading(character)), None):
        raise InputError(
            f"No reading is known for {unknown}. Give the one that the game shows after the guess, "
            "as in 一帆风顺 yi1 fan2 feng1 shun4.",
            f"不知道“{unknown}”的读音。请在所猜的词后写出游戏显示的读音，例如 一帆风顺 yi1 fan2 feng1 shun4。",
        )
    return tuple(filter(None, map(default_reading, text)))
