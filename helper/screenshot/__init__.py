"""Read a Handle board from a screenshot, on this machine."""

from collections.abc import Callable

from helper.screenshot.board import MAX_BYTES, MAX_PIXELS, Board, Lexicon
from helper.screenshot.files import image_bytes

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Board", "Lexicon", "image_bytes", "read_board"]


def read_board(image: bytes, load_lexicon: Callable[[], Lexicon]) -> Board:
    """The turns that an image file shows. Raises `InputError` for one that shows no readable pinyin board.

    `load_lexicon` is slow, so it is called only once a board has been found.
    """
    from helper.screenshot.reader import read_board as read  # NumPy, Pillow and the model load only when an image comes

    return read(image, load_lexicon)
