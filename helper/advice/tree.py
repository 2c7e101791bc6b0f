"""A strategy as a file: the guess to make, and for each way that it is coloured, a tree of what to do then."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from etl.files.saving import write_json
from graphstore.errors import InputError
from helper.advice.playing import Guesses
from helper.advice.position import Position
from helper.rules.notation import write_marks
from helper.rules.scorer import score

FORMAT_VERSION = 1


def check_tree_path(path: Path | None) -> None:
    """Before the work that the tree is of."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise InputError(
            f"Cannot save the tree as {path}. Name a file in a folder that exists: --tree tree.json.",
            f"无法把决策树存为 {path}。请指定已有文件夹里的文件，例如 --tree tree.json。",
        )


def write_tree(path: Path, start: Position, games: Sequence[Guesses]) -> None:
    game, root = start.table.game, dict[str, Any]()
    for *misses, answer in games:
        node = root
        for guess in misses:
            node["guess"] = guess.text
            node = node.setdefault("then", {}).setdefault(write_marks(score(game, guess, answer)), {})
        node["guess"] = answer.text
    document = {
        "rules": game.rules.name,
        "mode": game.mode.name,
        "hard": start.demands is not None,
        "total": sum(map(len, games)),
        "answers": sorted(guesses[-1].text for guesses in games),
        "readings": {word.text: " ".join(word.reading) for guesses in games for word in guesses if word.reading},
        "tree": root,
    }
    try:
        write_json(path, FORMAT_VERSION, document)
    except OSError as error:
        raise InputError(
            f"Cannot save the tree as {path}: {error.strerror}. Name another file with --tree.",
            f"无法把决策树存为 {path}：{error.strerror}。请用 --tree 另选一个文件。",
        ) from error
