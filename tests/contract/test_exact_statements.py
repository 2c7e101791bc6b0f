"""What `helper ngql` prints returns just the words that the scorer accepts, on both stores."""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

import etl
from etl.chinese.words import Word
from helper import Helper, WordleHelper
from helper.clues.evidence import Evidence
from helper.clues.ngql.fast import fast_statement
from helper.clues.ngql.readable import readable_statement
from helper.rules.games import HANDLE
from helper.rules.scorer import fits, score_as_given
from helper.rules.turns import Hint, Turn
from tests.contract.test_statements import ENGLISH, address_of, dropped
from tests.helper.words import TILES, word_of

ROUNDS = 3
SHARING = "一言为定 0010 1010 0010 0111"


def tangled_words(random, count):
    """Of so few characters that nearly every guess shares one of several readings with the answer."""
    return list({word.text: word for word in (word_of(random.choices(TILES, k=4)) for _ in range(count))}.values())


@pytest.fixture(scope="module")
def tangled(store, tmp_path_factory):
    """Loads them under some rules, into a space beside the store's."""
    path = tmp_path_factory.mktemp("tangled") / "words.txt"
    lines = (f"{word.text}\t{' '.join(word.reading)}" for word in tangled_words(Random(0), 250))
    path.write_text("\n".join(lines), encoding="utf-8")
    with dropped(Helper(nebula=address_of(store), space=f"{store.space}_tangled")) as web:
        etl.load(web.store, path)
        yield web, path


def random_game(random, game, vocabulary, guesses):
    answer, unknown = random.choice(vocabulary.words()), random.choice([0, 0.2, 0.5, 0.7])
    turns = []
    for guess in random.sample(guesses, random.choice([1, 1, 2])):
        marks = score_as_given(game, guess, answer)
        turns.append(Turn(guess, tuple(tuple(None if random.random() < unknown else m for m in g) for g in marks)))
    shown = game.as_answer(answer)
    hinted = random.choice([*shown.text, *shown.reading]) if shown.reading and random.random() < 0.3 else ""
    return Evidence(game, vocabulary, turns, [Hint(hinted)] if hinted else [])


@cache
def as_answers(game, vocabulary):
    return {word: game.as_answer(word) for word in vocabulary.words()}


def meeting(evidence, clues):
    scored = as_answers(evidence.game, evidence.vocabulary)
    return [word for word, answer in scored.items() if all(clue.holds_for(answer) for clue in clues)]


def fitting(evidence, words):
    return [word for word in words if all(fits(evidence.game, turn, word) for turn in evidence.turns)]


def clues_suffice(evidence):
    return all(fitting(evidence, [word]) for word in meeting(evidence, evidence.clues))


def check(helper, guesses):
    """Two games in three are such that their clues alone would return too much."""
    random = Random(f"{helper.game.rules.name} {helper.game.mode.name}")
    vocabulary = helper.vocabulary()
    games = (random_game(random, helper.game, vocabulary, guesses) for _ in range(5000))
    for is_ordinary, fast in [(True, False), (False, False), (False, True)] * ROUNDS:
        evidence = next(game for game in games if clues_suffice(game) == is_ordinary)
        expected = sorted(word.text for word in fitting(evidence, meeting(evidence, evidence.hint_clues)))
        printed = helper.ngql(evidence, fast=fast)
        assert sorted(row[0] for row in helper.query(printed).rows) == expected, printed
        assert sorted(word.text for word in evidence.fitting()) == expected
        assert (printed == (fast_statement if fast else readable_statement)(helper.game, evidence.clues)) == is_ordinary


@pytest.mark.parametrize("mode", HANDLE)
def test_borrowed_readings_unknown_marks_and_hints(tangled, mode):
    check(tangled[0].in_mode(mode), tangled_words(Random(1), 50))


def test_the_bots_rules(store, tangled):
    with dropped(Helper(nebula=address_of(store), space=f"{store.space}_tangled_bot", rules="bot")) as helper:
        etl.load(helper.store, tangled[1], rules="bot")
        check(helper, helper.vocabulary().words())


def test_wordle(store, tmp_path):
    random = Random(2)
    words = sorted({*ENGLISH, *("".join(random.choices("aelst", k=5)) for _ in range(200))})
    (path := tmp_path / "words.txt").write_text("\n".join(words))
    with dropped(WordleHelper(address_of(store), f"{store.space}_tangled_wordle")) as helper:
        etl.load_wordle(helper.store, path)
        check(helper, list(map(Word, words)))


def test_a_borrowed_reading_is_explained(bundled_helper):
    statement = bundled_helper.ngql(SHARING)
    assert [row[0] for row in bundled_helper.query(statement).rows] == [
        c.word for c in bundled_helper.candidates(SHARING)
    ]
    page = (Path(__file__).parents[2] / "docs" / "statement.md").read_text(encoding="utf-8")
    assert re.search("```ngql\n(.*?)```", page, re.DOTALL)[1] in statement
