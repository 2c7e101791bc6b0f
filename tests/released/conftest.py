import lzma
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def old_home(home):
    """A data folder as the release left it."""
    home.mkdir()
    for packed, space in [("own_list", "chinese_idiom"), ("wordle", "wordle")]:
        (home / f"{space}.duckdb").write_bytes(lzma.decompress((STORED / f"{packed}.duckdb.xz").read_bytes()))
    shutil.copy(STORED / "additions.json", home)
    return home


@pytest.fixture
def second_home(home):
    """A data folder as 4bf27bd left it, after one load with a list, answers, additions and a dictionary."""
    shutil.copytree(STORED / "4bf27bd", home)
    (home / "chinese_idiom.duckdb").write_bytes(lzma.decompress((home / "chinese_idiom.duckdb.xz").read_bytes()))
    return home
