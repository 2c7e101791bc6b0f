"""The readable statement and the fast one give the rows that their clues mean, on both stores."""

from contextlib import contextmanager
from random import Random

import pytest

import etl
from helper import Helper, WordleHelper
from helper.clues.clue import Clue, merged
from helper.clues.ngql.fast import fast_statement
from helper.clues.ngql.readable import readable_statement
from helper.rules.games import HANDLE, WORDLE
from helper.rules.layers import SOUND, SYLLABLE

TURN = "爱憎分明 0000 -000 1001 1102"
BOT_IDIOMS = "板上钉钉 无拘无束 虚怀若谷 风起云涌 囫囵吞枣 攻城掠地 不揪不採 不揪不采 惊世骇俗".split()
ENGLISH = "geese crane slate eerie allay mamma fuzzy lymph stare roast abbey siege loyal queue".split()


def some_clues(random, game, answer, others, how_many):
    """Clues of every shape, mostly true of `answer` so that some word fits."""
    layers = game.layers + ((SYLLABLE, SOUND) if game.has_readings else ())
    for _ in range(how_many):
        layer = random.choice(layers)
        symbol = random.choice([s for tile in layer.tiles(random.choice([answer, *others])) for s in tile if s] or "b")
        positions = tuple(sorted(random.sample(range(game.length), random.choice([1, 2, 3, game.length]))))
        count = sum(layer.tiles(answer)[position].count(symbol) for position in positions) + (random.random() < 0.05)
        least, most = random.choice([(count, count), (min(count, 1), None), (count, None), (0, count), (0, count + 1)])
        if least or most is not None:
            yield Clue(layer, symbol, positions, least, most)


def check(helper, game, sizes=(1, 2, 3, 5, 8)):
    random, words = Random(game.mode.name), list(map(game.as_answer, helper.vocabulary().words()))
    for how_many in sizes:
        given = some_clues(random, game, random.choice(words), random.sample(words, 1), how_many)
        clues = merged(given, game.length)
        fast, readable = (helper.query(render(game, clues)) for render in (fast_statement, readable_statement))
        assert fast == readable, clues
        assert sorted(row[0] for row in fast.rows) == sorted(
            word.text for word in words if all(clue.holds_for(word) for clue in clues)
        ), clues


def address_of(store):
    return store.location if store.kind == "nebula" else ""


@contextmanager
def dropped(helper):
    with helper:
        try:
            yield helper
        finally:
            if address_of(helper.store):
                helper.store.query(f"DROP SPACE {helper.store.space}")


@pytest.mark.parametrize("mode", HANDLE)
def test_idioms(store, mode):
    with Helper(mode, address_of(store), store.space) as helper:
        check(helper, helper.game)


def test_the_bots_rules(store, tmp_path):
    (path := tmp_path / "idioms.txt").write_text("\n".join(BOT_IDIOMS), encoding="utf-8")
    with dropped(Helper(nebula=address_of(store), space=f"{store.space}_bot", rules="bot")) as helper:
        etl.load(helper.store, path, rules="bot")
        check(helper, helper.game)


def test_wordle(store, tmp_path):
    (path := tmp_path / "words.txt").write_text("\n".join(ENGLISH))
    with dropped(WordleHelper(address_of(store), f"{store.space}_wordle")) as helper:
        etl.load_wordle(helper.store, path)
        check(helper, WORDLE, (0, 1, 1, 2, 2, 3, 4, 6, 8))


def test_the_command_prints_a_pattern_for_each_clue_or_the_statement_that_is_run(store, cli):
    where = f"--space {store.space} --nebula '{address_of(store)}'"
    readable, fast = (cli(f"helper ngql '{TURN}' {where} {flag}").out for flag in ("", "--fast"))
    assert "/* tone 2 is in fourth place */\nMATCH (x)-[:with_pinyin{position: 3}]->" in readable
    assert fast.startswith("MATCH (s:shelf)-[h:holds]->(x:idiom)")
    assert store.query(fast) == store.query(readable)
