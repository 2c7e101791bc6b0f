from importlib.util import find_spec

import pytest

from etl.chinese.readings import pypinyin_reading
from etl.lists.bundled import bundled_idioms
from helper.screenshot import read_board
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
        pytest.skip("drawing a board needs fonts-noto-cjk, fonts-noto-mono, fonts-dejavu-core and fonts-liberation")


@pytest.fixture(scope="session")
def read(lexicon, fonts):
    if not find_spec("rapidocr"):
        pytest.skip("the extra 'ocr' is not installed")
    return lambda image: read_board(image, lambda: lexicon)
