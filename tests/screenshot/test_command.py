import io
import json
from types import SimpleNamespace

import pytest

from tests.screenshot.boards import capture

TURN = "爱憎分明 0000 -000 1001 1102"


@pytest.fixture
def helper(cli, monkeypatch):
    def run(*arguments, stdin=b""):
        piped = SimpleNamespace(buffer=io.BytesIO(stdin), isatty=lambda: False)
        monkeypatch.setattr("helper.cli.read.sys", SimpleNamespace(stdin=piped))
        return cli("helper", *arguments, "--space", "small")

    return run


def test_a_file_becomes_turns_and_then_candidates(helper, ocr, small_helper, tmp_path):
    image = tmp_path / "棋盘 1.png"
    image.write_bytes(capture([TURN]))
    assert helper("read", image) == (0, TURN + "\n", "")
    assert "惊世骇俗" in helper("candidates", "--image", image, "--all")[1]


def test_a_pipe_gives_json_and_notices_stay_out_of_it(helper, ocr, small_helper):
    turn, shown = "长治久安 1000 110- 1000 1100", "zhang3 zhi4 jiu3 an1"
    code, out, err = helper("read", "-", "--json", stdin=capture([turn], readings={"长治久安": shown}))
    assert code == 0
    expected = {"turns": [turn], "readings": [shown.split()], "notices": [err.strip()], "rules": "web", "hint": None}
    assert json.loads(out) == expected


@pytest.mark.parametrize(("source", "cause"), [("missing.png", "Cannot read"), ("-", "not an image")])
def test_bad_input_is_refused_before_a_graph_is_built(helper, home, source, cause):
    code, out, err = helper("read", source, stdin=b"hello")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not list(home.glob("*"))
