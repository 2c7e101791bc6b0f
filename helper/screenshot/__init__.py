"""Read a Handle board from a screenshot, on this machine."""

from helper.screenshot.board import MAX_BYTES, MAX_PIXELS, Board, Lexicon

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Board", "Lexicon", "read_board"]


def read_board(image: bytes, lexicon: Lexicon) -> Board:
    """The turns that an image file shows. Raises `InputError` for one that shows no readable pinyin board."""
    from helper.screenshot.reader import read  # NumPy, Pillow and the model load only when an image comes

    return read(image, lexicon)
