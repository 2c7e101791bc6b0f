import json
from collections import defaultdict
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helper import InputError
from helper.advice.playing import play_out
from helper.advice.position import Position
from helper.advice.search import expected_guesses, search
from helper.advice.strategies import STRATEGIES
from helper.advice.table import Table
from helper.rules.games import HANDLE, WORDLE
from helper.rules.scorer import score
from tests.helper.words import english_words

TURN = "爱憎分明 0000 -000 1001 1102"


@settings(max_examples=30)
@given(
    st.lists(english_words, min_size=1, max_size=6, unique=True), st.lists(st.integers(1, 9), min_size=6, max_size=6)
)
def test_search_is_optimal_where_it_can_weigh_every_guess(words, weights):
    weights = sorted(weights[: len(words)], reverse=True)

    @cache
    def least_cost(left):
        def cost_after(guess):
            groups = defaultdict(tuple)
            for answer in left:
                if words[answer] != guess:
                    groups[score(WORDLE, guess, words[answer])] += (answer,)
            return sum(map(least_cost, groups.values())) if left not in groups.values() else float("inf")

        return sum(weights[answer] for answer in left) + min(map(cost_after, words))

    position = Position(Table(WORDLE, words, list(map(float, weights)), len(words)), tuple(range(len(words))))
    best = search(position, 1)[0]
    assert best == search(position, 3)[0]
    assert expected_guesses(position, best) == pytest.approx(least_cost(position.candidates) / sum(weights))


def test_variant_spellings_are_told_apart_by_guessing_one(small_helper):
    words = [small_helper.word(text) for text in ("惊世骇俗", "不揪不采", "不揪不採")]
    position = Position(Table(HANDLE["pinyin"], words, [1.0] * 3, 3), (0, 1, 2))
    assert search(position, 1) == [words[1]]


def test_any_plain_function_is_a_strategy(small_helper):
    def last(position, count):
        return position.words(position.candidates[::-1][:count])

    words = [small_helper.word(text) for text in ("不揪不采", "不揪不採", "惊世骇俗")]
    position = Position(Table(HANDLE["pinyin"], words, [1.0] * 3, 3), (0, 1, 2))
    assert sorted(map(len, play_out(position, last, words[2]))) == [1, 2, 3]
    assert small_helper.suggest(TURN, count=1, strategy=last)[0].word == "惊愚骇俗"
    assert small_helper.bench(strategy=last).strategy == "last"


@pytest.mark.parametrize("mode", HANDLE)
def test_suggestions_follow_the_mode_and_the_hint(small_helper, mode):
    helper = small_helper.in_mode(mode)
    assert helper.suggest(f"一言为定 {helper.feedback('一言为定', '得不偿失')}", "de2")[0].word == "得不偿失"


def test_openers_are_cached_for_each_list_and_survive_damage(small_helper, home):
    openers = small_helper.suggest(strategy="entropy")
    fingerprint = small_helper.store.details()["fingerprint"]
    [path] = (home / "openers").glob(f"{fingerprint}-*.json")
    stored = json.loads(path.read_bytes())
    path.write_text(json.dumps(stored | {"suggestions": stored["suggestions"][1:]}))
    assert small_helper.suggest(strategy="entropy") == openers[1:]
    path.write_text("{")
    assert small_helper.suggest(strategy="entropy") == openers


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_finishes_every_game(small_helper, strategy):
    bench = small_helper.bench(strategy=strategy, prior="uniform")
    assert bench.games == sum(bench.histogram.values()) == len(small_helper.candidates())
    assert bench.total == sum(int(length) * games for length, games in bench.histogram.items())
    assert small_helper.bench(prior="uniform").mean <= bench.mean < 2.6


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda helper: helper.review("不在表里", ["惊世骇俗"]), "not in the list"),
        (lambda helper: helper.review("惊世骇俗", ["惊世骇俗"], "de2"), "hint"),
        (lambda helper: helper.suggest(strategy="../best"), "search, entropy"),
        (lambda helper: helper.suggest(prior="mine"), "frequency, uniform"),
        (lambda helper: helper.suggest(count=0), "1 to 100"),
        (lambda helper: helper.bench(["不在表里"]), "None of those"),
    ],
)
def test_bad_requests(small_helper, ask, message):
    with pytest.raises(InputError, match=message):
        ask(small_helper)
