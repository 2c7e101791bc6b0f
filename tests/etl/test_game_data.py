import json

import pytest

from etl.chinese.syllables import parse_reading
from etl.lists import game
from etl.lists.game import game_idioms
from graphstore.errors import InputError

FILES = {
    "idioms.txt": "有所作为\n不揪不採\n一帆風順\n".encode(),
    "polyphones.json": json.dumps({"一帆风顺": "yi1 fan2 feng1 shun4", "狐狸尾巴": "hu2 li wei3 ba"}).encode(),
}


@pytest.fixture
def checkout(tmp_path):
    data = tmp_path / "handle" / "src" / "data"
    data.mkdir(parents=True)
    for name, content in FILES.items():
        (data / name).write_bytes(content)
    return tmp_path / "handle"


def test_a_checkout_or_its_data_folder_reads_as_the_game_does(checkout):
    assert game_idioms(checkout).entries == game_idioms(checkout / "src" / "data").entries
    assert {word: " ".join(entry.reading) for word, entry in game_idioms(checkout).entries.items()} == {
        "有所作为": "you3 suo3 zuo4 wei4",
        "不揪不採": "bu4 jiu1 bu4 cai3",
        "一帆风顺": "yi1 fan2 feng1 shun4",
        "一帆風順": "yi1 fan2 feng1 shun4",
        "狐狸尾巴": "hu2 li0 wei3 ba0",
    }


def test_other_folders_are_refused(checkout):
    with pytest.raises(InputError, match="does not hold both"):
        game_idioms(checkout.parent)
    (checkout / "src" / "data" / "polyphones.json").write_text("[1]")
    with pytest.raises(InputError, match="not a JSON map"):
        game_idioms(checkout)


def test_the_games_files_give_the_games_readings(shared):
    lines = (shared / "game" / "readings.tsv").read_text(encoding="utf-8").splitlines()
    expected = {line[:4]: parse_reading(line[5:]) for line in lines}
    found = {word: entry.reading for word, entry in game_idioms(shared / "game").entries.items()}
    assert found == expected
    assert all(file.matches((shared / "game" / file.name).read_bytes()) for file in game.FILES)
