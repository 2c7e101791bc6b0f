"""Plays every answer to the end, and counts the guesses."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from etl.chinese.words import Word
from etl.errors import InputError
from graphstore import Progress
from graphstore.language import tr
from helper.advice.exact import Prover
from helper.advice.playing import Guesses, play_all
from helper.advice.position import Position, Strategy
from helper.advice.search import search
from helper.advice.tree import check_tree_path, write_tree
from helper.results import Bench


def bench(
    start: Position,
    strategy: Strategy,
    first_guess: Callable[[], Word],
    answers: Iterable[str] | None,
    progress: Progress,
    names: tuple[str, str],
    tree: Path | None = None,
) -> Bench:
    """`names` are those of the strategy and the prior."""
    check_tree_path(tree)
    numbers = start.table.numbers
    wanted = [word.text for word in start.words(start.candidates)] if answers is None else [*dict.fromkeys(answers)]
    played = [numbers[text] for text in wanted if text in numbers]
    if not played:
        raise InputError(
            tr("None of those answers is in the list. Give some that are.", "这些答案都不在词表里，请换一些。")
        )
    opener = first_guess()
    began = time.perf_counter()
    games = play_all(start, strategy, opener, played, progress)
    result = _counted(start, games, time.perf_counter() - began, names)
    if tree:
        write_tree(tree, start, games)
    return replace(result, unlisted=[text for text in wanted if text not in numbers])


def exact_bench(
    start: Position,
    opener: Word | None,
    answers: Iterable[str] | None,
    progress: Progress,
    prior: str,
    minutes: float,
    tree: Path | None = None,
) -> Bench:
    """The strategy with the fewest guesses that can be found in time, and what no strategy can beat."""
    check_tree_path(tree)
    _check_provable(start, answers, minutes)
    began, prover = time.perf_counter(), Prover(60 * minutes)
    first_guess = opener or search(replace(start, progress=progress), 1)[0]
    games = play_all(start, search, first_guess, start.candidates, progress)
    proof = prover.prove(start, sum(map(len, games)), opener, progress)
    if proof.opener:
        games = play_all(start, prover.strategy, proof.opener, start.candidates, progress)
    result = _counted(start, games, time.perf_counter() - began, ("exact", prior))
    if tree:
        write_tree(tree, start, games)
    return replace(result, lower_bound=proof.lower_bound)


def _check_provable(start: Position, answers: Iterable[str] | None, minutes: float) -> None:
    if len({start.table.weights[number] for number in start.candidates}) > 1:
        raise InputError(
            tr(
                "The strategy exact counts all answers alike. Add --prior uniform.",
                "exact 策略对所有答案一视同仁，请加上 --prior uniform。",
            )
        )
    if answers is not None:
        raise InputError(
            tr(
                "The strategy exact is proved over the whole list. Leave out --answers, or load those words as a list.",
                "exact 策略的证明针对整个词表。请去掉 --answers，或把这些词导入为词表。",
            )
        )
    if not minutes >= 0:
        raise InputError(tr("Give --minutes as 0 or more, such as 10.", "--minutes 不能小于 0，例如 10。"))


def _counted(start: Position, games: Sequence[Guesses], seconds: float, names: tuple[str, str]) -> Bench:
    lengths = Counter(map(len, games))
    total = sum(lengths.elements())
    return Bench(
        games=len(games),
        mean=round(total / len(games), 4),
        worst=max(lengths),
        histogram={str(length): lengths[length] for length in sorted(lengths)},
        seconds=round(seconds, 2),
        total=total,
        lost=sum(count for length, count in lengths.items() if length > start.table.game.rules.tries),
        strategy=names[0],
        prior=names[1],
        opener=games[0][0].text,
        unlisted=[],
    )
