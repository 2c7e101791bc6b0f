"""How well and how fast screenshots are read.

    python -m benchmarks.screenshots FOLDER [--scale 0.8] [--quality 60] [--rules bot]

FOLDER holds images and one .jsonl file, whose lines are like {"file": "00.png", "turns": ["爱憎分明 0000 ..."]}.
A line may also give `rules` and `hint`. `python -m tests.screenshot.boards FOLDER` draws such a folder, and
`python -m tests.screenshot.bot_boards FOLDER` one of the chat bot's boards.
"""

import argparse
import io
import json
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image

from graphstore.errors import InputError
from helper import Helper
from helper.screenshot.board import Board

OUTCOMES = WHOLE, UNSURE, REFUSED, WRONG = "whole", "right but for ?", "refused", "wrong"


def outcome(turns: list[str], expected: list[str]) -> str:
    """A board is wrong if anything but a `?` differs, whatever its notices say."""
    if turns == expected:
        return WHOLE
    got, wanted = "\n".join(turns), "\n".join(expected)
    same = len(got) == len(wanted) and all(ours in (theirs, "?") for ours, theirs in zip(got, wanted, strict=True))
    return UNSURE if same else WRONG


def board_outcome(board: Board, case: dict[str, Any]) -> str:
    if board.rules != case["rules"]:
        return WRONG
    if board.hint == case.get("hint"):
        width = len(case["turns"][0]) if case["turns"] else 0  # a case may leave out the bot's underlines
        return outcome([turn[:width] for turn in board.turns], case["turns"])
    ours, theirs = (re.split("[ /]", hint or "") for hint in (board.hint, case.get("hint")))
    same = len(ours) == len(theirs) and all(one in (other, "?") for one, other in zip(ours, theirs, strict=True))
    return UNSURE if same else WRONG


def degraded(data: bytes, scale: float, quality: int | None) -> bytes:
    if scale == 1 and quality is None:
        return data
    image = Image.open(io.BytesIO(data)).convert("RGB")
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)
    file = io.BytesIO()
    image.save(file, "JPEG" if quality else "PNG", quality=quality)
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="resize each image first")
    parser.add_argument("--quality", type=int, help="save each image as JPEG first")
    parser.add_argument("--rules", default="web", help="whose boards they are, where a line does not say")
    options = parser.parse_args()
    [expected] = options.folder.glob("*.jsonl")
    cases = [{"rules": options.rules} | json.loads(line) for line in expected.read_text(encoding="utf-8").splitlines()]

    helper = Helper()
    helper.read(options.folder / cases[0]["file"])  # loads the list and the model
    outcomes: Counter[str] = Counter()
    seconds, unsure_marks, noticed = [], 0, 0
    for case in cases:
        data = degraded((options.folder / case["file"]).read_bytes(), options.scale, options.quality)
        started = time.perf_counter()
        try:
            board = helper.read(data)
        except InputError as error:
            result, details = REFUSED, [str(error)]
        else:
            result = board_outcome(board, case)
            details = [
                board.hint or board.rules,
                *(turn for turn in board.turns if turn not in case["turns"]),
                *board.notices,
            ]
            unsure_marks += "".join(board.turns).count("?")
            noticed += bool(board.notices)
        seconds.append(time.perf_counter() - started)
        outcomes[result] += 1
        if result != WHOLE or board.notices:
            print(f"{case['file']}: {result}, for {case.get('hint') or case['turns']}", *details, sep="\n    ")

    print(f"{len(cases)} boards: " + ", ".join(f"{outcomes[name]} {name}" for name in OUTCOMES))
    print(f"{unsure_marks} marks are ?, and {noticed} boards have a notice")
    print(f"seconds a board: median {median(seconds):.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
