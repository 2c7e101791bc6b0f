import uuid

import pytest

import etl
from etl.lists.bundled import bundled_idioms
from helper import Helper
from tests.knowledge.samples import READINGS, WORDS, as_xinhua, write_dictionary


@pytest.fixture(scope="session", params=["embedded", "nebula"])
def knowing(request, tmp_path_factory, isolated):
    """A helper on each store, with about 1,300 idioms and the sample dictionary."""
    folder = tmp_path_factory.mktemp("knowing")
    words = dict.fromkeys([*list(bundled_idioms().entries)[::25], *WORDS], "") | READINGS
    (folder / "list.txt").write_text("".join(f"{word} {reading}\n" for word, reading in words.items()), "utf-8")
    address = request.getfixturevalue("live_address") if request.param == "nebula" else None
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDLE_HOME", str(folder))
        helper = Helper(nebula=address, space=f"test_{uuid.uuid4().hex[:8]}")
        etl.load(
            helper.store, folder / "list.txt", dictionary=as_xinhua(write_dictionary(folder / "idiom.json"), patch)
        )
    with helper:
        yield helper
        if address:
            helper.store.query(f"DROP SPACE {helper.store.space}")


@pytest.fixture
def dictionary(tmp_path):
    return write_dictionary(tmp_path / "idiom.json")
