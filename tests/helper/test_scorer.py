import csv
import json

import pytest

import etl
from etl.chinese.characters import simplified
from etl.chinese.syllables import parse_reading, parse_syllable
from etl.chinese.words import Word
from helper import Helper, WordleHelper
from helper.rules.games import HANDLE
from helper.rules.notation import write_marks
from helper.rules.scorer import score


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


@pytest.mark.parametrize(
    ("guess", "answer", "marks"),
    [
        ("爱憎分明", "惊世骇俗", "0000 -000 1001 1102"),
        ("一言为定", "得不偿失", "0000 0001 1000 1121"),
        ("首当其冲", "得不偿失", "0000 1101 0110 0022"),
        ("先声夺人", "异口同声", "0100 0100 0100 1020"),
        ("呼呼呼呼", "足不出户", "0000 0002 2222 0020"),
        ("参差不齐", "首当其冲", "0000 0001 0100 1201"),
        ("风起云涌", "囫囵吞枣", "0000 0000 0000 1012"),
        ("无拘无束", "虚怀若谷", "0000 0000 0102 1101"),
        ("作恶多端", "好善恶恶", "0100 0100 0100 1200"),
        ("长治久安", "拔苗助长", "1000 110- 1000 1100"),
        ("长治久安", "天长地久", "1010 101- 1110 1111"),
    ],
)
def test_cases_that_players_reported(bundled_helper, guess, answer, marks):
    assert bundled_helper.feedback(guess, answer) == marks
    assert answer in [candidate.word for candidate in bundled_helper.candidates(f"{guess} {marks}")]


@pytest.mark.parametrize(
    ("guess", "answer", "marks"),
    [("geese", "eerie", "02102"), ("speed", "abide", "00101"), ("allee", "label", "11120")],
)
def test_wordle_repeats(isolated, guess, answer, marks):
    assert WordleHelper().feedback(guess, answer) == marks


def test_the_scorer_colours_and_shows_as_the_game_does(shared):
    for row in table(shared / "game" / "feedback.tsv"):
        game = HANDLE[row["mode"]]
        guess, answer = (Word(row[name], parse_reading(row[f"{name}_reading"])) for name in ("guess", "answer"))
        assert write_marks(score(game, guess, answer)) == row["marks"], row
        shown = game.as_shown(guess, answer)
        assert [syllable[-1] for syllable in shown.reading] == [s[-1] for s in row["shown"].split()]


def test_syllables_split_as_in_the_game(shared):
    for row in table(shared / "game" / "syllables.tsv"):
        syllable = parse_syllable(row["syllable"] + "1")
        for mode, game in HANDLE.items():
            symbols = [symbol for layer in game.layers[1:-1] for symbol in layer.tile(syllable) if symbol]
            assert ".".join(symbols) == row[mode]


def test_the_games_data_gives_the_games_marks_and_keeps_the_answer(shared, home, tmp_path):
    """On the entries that these turns use. tests/etl/test_game_data.py checks the reading of every other."""
    rows = table(shared / "game" / "feedback.tsv")[::48]
    used = {simplified(word) for row in rows for word in (row["guess"], row["answer"], "一帆风顺")}
    idioms = (shared / "game" / "idioms.txt").read_text("utf-8").split()
    polyphones = json.loads((shared / "game" / "polyphones.json").read_bytes())
    (tmp_path / "idioms.txt").write_text("\n".join(word for word in idioms if simplified(word) in used), "utf-8")
    readings = {word: reading for word, reading in polyphones.items() if simplified(word) in used}
    (tmp_path / "polyphones.json").write_text(json.dumps(readings))
    with Helper() as loaded:
        etl.load(loaded.store, game=tmp_path)
        assert loaded.word("一帆风顺").reading[1] == "fan2"
        for row in rows:
            helper = loaded.in_mode(row["mode"])
            assert helper.feedback(row["guess"], row["answer"]) == row["marks"], row
            assert row["answer"] in [found.word for found in helper.candidates(f"{row['guess']} {row['marks']}")], row
