"""Plays every answer to the end, counts the guesses, and saves the play as a tree."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

from etl.chinese.words import Word
from etl.files.saving import write_json
from graphstore import InputError
from helper.advice.exact import best_play
from helper.advice.playing import Guesses, play_all
from helper.advice.position import Position
from helper.advice.start_position import Settings, start_position
from helper.advice.strategies import strategy_of
from helper.advice.suggestions import suggest
from helper.clues.evidence import Evidence
from helper.results import Bench
from helper.rules.notation import write_marks
from helper.rules.scorer import score

TREE_FORMAT_VERSION = 1


def bench(
    evidence: Evidence,
    settings: Settings,
    answers: Iterable[str] | None,
    opener: Word | None,
    tree: Path | None,
    minutes: float,
) -> Bench:
    """`evidence` holds no turn."""
    if tree and (tree.is_dir() or not tree.parent.is_dir()):
        raise InputError(
            f"Cannot save the tree as {tree}. Name a file in a folder that exists: --tree tree.json.",
            f"无法把决策树存为 {tree}。请指定已有文件夹里的文件，例如 --tree tree.json。",
        )
    start, chosen = start_position(evidence, settings), settings.strategy

    def as_suggested(position: Position, count: int) -> list[Word]:
        position.table.budget.left = settings.work
        return strategy_of(chosen)(position, count)

    numbers = start.table.numbers
    wanted = [word.text for word in start.words(start.candidates)] if answers is None else [*dict.fromkeys(answers)]
    if chosen == "exact":
        start.table.budget.left = inf
        _check_provable(start, answers, minutes)
        began = time.perf_counter()
        games, lower_bound = best_play(start, opener, 60 * minutes, settings.progress)
    else:
        if not (played := [numbers[text] for text in wanted if text in numbers]):
            raise InputError(
                "None of those answers is in the list. Give some that are.", "这些答案都不在词表里，请换一些。"
            )
        opener = opener or start.table.words[numbers[suggest(evidence, replace(settings, any_word=True), 1)[0].word]]
        began = time.perf_counter()
        games, lower_bound = play_all(start, as_suggested, opener, played, settings.progress), None
    seconds, lengths = time.perf_counter() - began, Counter(map(len, games))
    if tree:
        write_tree(tree, start, games)
    total = sum(lengths.elements())
    return Bench(
        games=len(games),
        mean=round(total / len(games), 4),
        worst=max(lengths),
        histogram={str(length): lengths[length] for length in sorted(lengths)},
        seconds=round(seconds, 2),
        total=total,
        lost=sum(count for length, count in lengths.items() if length > evidence.game.rules.tries),
        strategy=chosen if isinstance(chosen, str) else getattr(chosen, "__name__", repr(chosen)),
        prior=settings.prior,
        opener=games[0][0].text,
        unlisted=[text for text in wanted if text not in numbers],
        lower_bound=lower_bound,
    )


def _check_provable(start: Position, answers: Iterable[str] | None, minutes: float) -> None:
    if len({start.table.weights[number] for number in start.candidates}) > 1:
        raise InputError(
            "The strategy exact counts all answers alike. Add --prior uniform.",
            "exact 策略对所有答案一视同仁，请加上 --prior uniform。",
        )
    if answers is not None:
        raise InputError(
            "The strategy exact is proved over the whole list. Leave out --answers, or load those words as a list.",
            "exact 策略的证明针对整个词表。请去掉 --answers，或把这些词导入为词表。",
        )
    if not minutes >= 0:
        raise InputError("Give --minutes as 0 or more, such as 10.", "--minutes 不能小于 0，例如 10。")


def write_tree(path: Path, start: Position, games: Sequence[Guesses]) -> None:
    """The guess to make, and for each way that it is coloured, a tree of what to do then."""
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
        write_json(path, TREE_FORMAT_VERSION, document)
    except OSError as error:
        raise InputError(
            f"Cannot save the tree as {path}: {error.strerror}. Name another file with --tree.",
            f"无法把决策树存为 {path}：{error.strerror}。请用 --tree 另选一个文件。",
        ) from error
