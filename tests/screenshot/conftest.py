from importlib.util import find_spec

import pytest

from etl.chinese.readings import pypinyin_reading
from etl.lists.bundled import bundled_idioms
from helper.screenshot.reader import read_board
from tests.optional import lacking
from tests.screenshot.boards import FONTS, font


class BundledReadings(dict):
    """The bundled list, with each reading worked out only when it is asked for."""

    def get(self, word, default=None):
        return pypinyin_reading(word) if word in self else default


@pytest.fixture(scope="session")
def lexicon():
    return BundledReadings.fromkeys(bundled_idioms().entries)


@pytest.fixture(scope="session")
def fonts():
    try:
        return [font(name, 16) for name in FONTS]
    except OSError:
        lacking("drawing a board needs fonts-noto-cjk, fonts-noto-mono, fonts-dejavu-core and fonts-liberation")


@pytest.fixture(scope="session")
def ocr(fonts):
    """The recogniser, and the fonts to draw it a board."""
    if not (find_spec("rapidocr") and find_spec("onnxruntime")):
        lacking("needs the text recogniser: ./run helper read --install")


@pytest.fixture(scope="session")
def read(lexicon, ocr):
    return lambda image: read_board(image, lambda: lexicon)
