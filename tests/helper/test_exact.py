"""The proof and its tree."""

import json
from collections import defaultdict
from functools import cache
from random import Random

import pytest

from etl.chinese.words import Word
from graphstore.store import no_progress
from helper import InputError
from helper.advice.bench import write_tree
from helper.advice.exact import Prover, best_play
from helper.advice.playing import play_out
from helper.advice.position import Position
from helper.advice.table import Table
from helper.rules.games import HANDLE, WORDLE
from helper.rules.hard import demands_of, meets
from helper.rules.scorer import score
from helper.rules.turns import Turn
from scripts.check_tree import check

VARIANTS = {"采": "cai3", "採": "cai3", "彩": "cai3", "踩": "cai3", "安": "an1"}


def small_list(seed, hard=False):
    """Words that differ little, so that probes, twins and long games are common."""
    random = Random(seed)
    if seed % 2:
        texts = {"".join(random.choices(list(VARIANTS), k=2)) + "安安" for _ in range(16)}
        game, words = HANDLE["pinyin"], [Word(text, tuple(map(VARIANTS.get, text))) for text in sorted(texts)]
        return Position.of(Table(game, words, [1.0] * len(words), len(words)))
    answers = sorted({random.choice("abcdefgh") + random.choice("abc") + "xyz" for _ in range(14)})
    probes = sorted({"".join(random.choices("abcdefghx", k=5)) for _ in range(5)})
    words = [Word(text) for text in answers + probes]
    return Position.of(Table(WORDLE, words, [1.0] * len(words), len(answers)), frozenset() if hard else None)


def by_brute_force(start, opener=None):
    table = start.table
    marks_of = cache(lambda guess, answer: score(table.game, guess, answer))

    def total_after(guess, left, demands):
        groups = defaultdict(tuple)
        for answer in left:
            if answer != guess:
                groups[marks_of(guess, answer)] += (answer,)
        if left in groups.values():
            return float("inf")
        return len(left) + sum(
            fewest(group, demands if start.demands is None else demands | demands_of(Turn(guess, marks)))
            for marks, group in groups.items()
        )

    @cache
    def fewest(left, demands):
        allowed = [word for word in table.words if all(meets(word.text, demand) for demand in demands)]
        return min(total_after(guess, left, demands) for guess in allowed)

    answers = tuple(start.words(start.candidates))
    return total_after(opener, answers, frozenset()) if opener else fewest(answers, frozenset())


@pytest.mark.parametrize(("seed", "hard"), [*((seed, False) for seed in range(8)), (0, True), (2, True), (4, True)])
def test_the_proof_finds_what_brute_force_does(seed, hard):
    start = small_list(seed, hard)
    for opener in (None, start.table.words[1]):
        prover = Prover(60)
        bound, first_guess = prover.prove(start, 1000, opener, no_progress)
        assert bound == by_brute_force(start, opener)
        assert sum(map(len, play_out(start, prover.strategy, first_guess))) == bound
        assert Prover(60).prove(start, bound, opener, no_progress) == (bound, None)


def test_without_time_the_bound_is_still_true():
    start = small_list(0)
    games, bound = best_play(start, None, 0, no_progress)
    assert bound < by_brute_force(start) <= sum(map(len, games))
    games, bound = best_play(start, None, 60, no_progress)
    assert bound == sum(map(len, games)) == by_brute_force(start)


@pytest.mark.parametrize(("seed", "hard"), [(1, False), (2, True)])
def test_the_checker_replays_the_tree_and_catches_a_false_one(tmp_path, seed, hard):
    path, start = tmp_path / "tree.json", small_list(seed, hard)
    games, total = best_play(start, None, 60, no_progress)
    write_tree(path, start, games)
    document = json.loads(path.read_bytes())
    assert check(document).startswith(f"All {len(start.candidates)} answers are reached, in {total} guesses")
    with pytest.raises(SystemExit, match="claims"):
        check(document | {"total": total - 1})
    document["tree"]["then"].popitem()
    with pytest.raises(SystemExit, match="never reaches"):
        check(document)


def test_the_checker_holds_a_tree_to_hard_mode(tmp_path):
    words = [Word(text) for text in "batch catch hatch latch match climb".split()]
    path = tmp_path / "tree.json"
    start = Position.of(Table(WORDLE, words, [1.0] * 6, 5))
    write_tree(path, start, best_play(start, words[0], 60, no_progress)[0])
    with pytest.raises(SystemExit, match="forbids climb"):
        check(json.loads(path.read_bytes()) | {"hard": True})


def test_the_command_says_what_is_proved_and_saves_a_tree_that_checks(cli, small_helper, tmp_path):
    path = tmp_path / "tree.json"
    assert "Proved: no" in cli("helper bench --space small --strategy exact --prior uniform --tree", path).out
    assert check(json.loads(path.read_bytes())).startswith(f"All {len(small_helper.candidates())} answers")
    hurried = cli("helper wordle bench --strategy exact --opener salet --minutes 0")
    assert "7,920 guesses" in hurried.out  # the proven optimum
    assert "from salet needs at least 6,797" in hurried.out


@pytest.mark.parametrize(
    ("asked", "cure"),
    [
        ({"prior": "frequency"}, "--prior uniform"),
        ({"answers": ["惊世骇俗"]}, "--answers"),
        ({"minutes": float("nan")}, "--minutes"),
        ({"tree": "no/tree.json"}, "folder that exists"),
    ],
)
def test_what_cannot_be_proved_or_saved_is_refused_at_once(small_helper, monkeypatch, asked, cure):
    monkeypatch.setattr("helper.advice.bench.best_play", pytest.fail)
    with pytest.raises(InputError, match=cure):
        small_helper.bench(**{"strategy": "exact", "prior": "uniform"} | asked)
