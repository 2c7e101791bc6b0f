import struct
import subprocess
import sys
import tomllib
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from graphstore.errors import InputError
from helper.screenshot import install, ocr
from helper.screenshot.board import MAX_BYTES
from helper.screenshot.reader import read_board
from tests.screenshot.boards import DEJAVU, Look, capture, draw, font, saved

TURNS = ["风起云涌 0120 0120 2021 1022"]


def png_claiming(width, height):
    data = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


NOISE = Image.effect_noise((400, 300), 80).convert("RGB")
FILES = {
    "empty": (b"", "not an image"),
    "text": ("爱憎分明".encode(), "not an image"),
    "PostScript": (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not an image"),
    "half a PNG": (saved(NOISE)[:5000], "damaged"),
    "half a JPEG": (saved(NOISE, 80)[:5000], "damaged"),
    "too many bytes": (bytes(MAX_BYTES + 1), "20 MB"),
    "too many pixels": (png_claiming(8000, 6000), "40 million pixels"),
    "far too many pixels": (png_claiming(60000, 60000), "40 million pixels"),
    "noise": (saved(NOISE), "No Handle board"),
    "blank": (saved(Image.new("RGB", (400, 300), "white")), "No Handle board"),
    "one pixel": (saved(Image.new("RGB", (1, 1))), "No Handle board"),
    "one line": (saved(Image.new("RGB", (900, 1))), "No Handle board"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_shows_no_board(name):
    data, cause = FILES[name]
    with pytest.raises(InputError, match=cause):
        read_board(data, lambda: pytest.fail("a refusal must not wait for the list"))


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        (Look(mode="zhuyin"), "zhuyin mode"),
        (Look(1, mode="zhuyin", dark=True, quality=70), "zhuyin mode"),
        (Look(mode="sogou", numbers=True), "shuangpin mode"),
        (Look(1, mode="xiaohe", numbers=True, dark=True, quality=70), "shuangpin mode"),
        (Look(masked=True), "masked"),
        (Look(0.4), "too small"),
    ],
)
def test_a_board_that_cannot_be_read_is_refused_by_name(read, look, cause):
    with pytest.raises(InputError, match=cause):
        read(capture(TURNS, look))


def test_one_tile_gives_shuangpin_away(read):
    turns = ["不可思议 0000 0100 0020 1020"]  # spelled alike in both modes
    assert read(capture(turns, Look(numbers=True))).turns == turns
    with pytest.raises(InputError, match="shuangpin mode"):
        read(capture(["不可一世 0000 0100 0020 1020"], Look(numbers=True, mode="sogou")))


def test_a_game_with_no_guess_yet(read):
    with pytest.raises(InputError, match="at least one whole guess"):
        read(capture([], Look(page=(390, 844))))


def test_a_picture_without_colour(read):
    with pytest.raises(InputError, match="shades of grey"):
        read(saved(draw(TURNS, Look(dark=True)).convert("L")))


@pytest.mark.parametrize("letters", ["WORD", "    "])
def test_the_squares_of_another_game(read, letters):
    image = Image.new("RGB", (720, 192), "white")
    pen = ImageDraw.Draw(image)
    for column, letter in enumerate(letters):
        pen.rectangle((16 + 176 * column, 16, 175 + 176 * column, 175), (106, 170, 100))
        pen.text((96 + 176 * column, 96), letter, "white", font(DEJAVU, 16), "mm")
    with pytest.raises(InputError, match="No Handle board"):
        read(saved(image))


@pytest.mark.parametrize(("folder", "command"), [(".", ": ./run helper read"), ("nowhere", ": helper read")])
def test_without_the_recogniser_the_message_says_how_to_install_it(monkeypatch, folder, command):
    monkeypatch.setattr(ocr, "find_spec", lambda name: None)
    monkeypatch.setattr(install, "CONSTRAINTS", install.CONSTRAINTS.parent / folder / "constraints.txt")
    with pytest.raises(InputError) as refusal:
        ocr.Recogniser()
    assert str(refusal.value).endswith(f"{command} --install")


@pytest.mark.parametrize("fails", [False, True])
def test_installing_takes_the_model_without_its_dependencies(cli, monkeypatch, fails):
    commands = []

    def pip(command, **options):
        commands.append(command)
        return subprocess.CompletedProcess(command, fails)

    monkeypatch.setattr(subprocess, "run", pip)
    ran = cli("helper read --install")
    if fails:
        assert (ran.code, "not installed" in ran.err) == (1, True)
        return
    project = tomllib.loads((install.CONSTRAINTS.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert (ran.code, ["--no-deps" in command for command in commands]) == (0, [False, True])
    assert {command[-1] for command in commands} <= set(project["optional-dependencies"]["ocr"])


def test_the_runtime_is_told_not_to_report_before_it_loads(read):
    script = """
import os, sys
from helper.screenshot.ocr import recogniser
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def watch(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"])  # if it is unset, the import fails
sys.addaudithook(watch)
recogniser()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (done.returncode, done.stdout) == (0, "1\n")
