"""The Python calls that the released docs show."""

from dataclasses import FrozenInstanceError

import pytest

import etl
import graphstore
import helper
from graphstore.crashes import require_no_known_crash
from graphstore.nebula import NebulaStore
from graphstore.readonly import require_read_only
from helper import Condition, Helper, WordleHelper
from tests.released import examples as shown
from tests.released.examples import FITTING, SLIPPED, TURN, check, listed, shaped

CONDITIONS = [Condition("character", "骇", 2), Condition("final", "ing", "somewhere"), Condition("tone", "2", 3)]


def test_a_game(small_helper):
    h = small_helper
    assert h.feedback("爱憎分明", "惊世骇俗") == "0000 -000 1001 1102"
    for turns in (TURN, [TURN], h.evidence([TURN], hint=None)):
        check(h.candidates(turns, hint=None, prior="frequency", strict=False), listed(*FITTING))
    check(h.report([TURN], hint="shi4", near=True, prior="uniform", strict=True), shaped(count=1))
    check(h.report([TURN]), shown.REPORT)
    check(h.report(SLIPPED), shown.SLIP_REPORT)
    check(h.near_misses(SLIPPED, hint=None, count=1), [shown.NEAR_MISS])
    for fast in (False, True):
        assert [row[0] for row in h.query(h.ngql([TURN], hint=None, fast=fast), timeout=10).rows] == FITTING
    check(h.in_mode("zhuyin").candidates("爱憎分明 0000 -000 1101 ---0 1102"), [shown.CANDIDATE, ...])
    assert h.under_rules("web").feedback("爱憎分明", "惊世骇俗") == TURN[5:]


def test_advice(small_helper, tmp_path):
    h = small_helper
    options = {"prior": "frequency", "strategy": "search", "strict": True, "any_word": True}
    check(h.suggest([TURN], hint=None, count=1, **options), [shown.SUGGESTION])
    check(h.nudges([TURN], hint=None, prior="frequency"), shown.NUDGES)
    check(h.review("惊世骇俗", ["爱憎分明", "惊世骇俗"], hint=None, prior="frequency"), shown.REVIEW)
    tree = tmp_path / "tree.json"
    played = h.bench(answers=FITTING, strategy="first", prior="uniform", opener="惊世骇俗", tree=tree, minutes=1)
    check(played, shown.BENCH | shaped(games=2, total=3, worst=2, opener="惊世骇俗"))
    assert tree.exists()


def test_a_strategy_is_a_function(small_helper):
    def last(position, count):
        return position.words(position.bets[::-1][:count])

    assert small_helper.suggest([TURN], strategy=last, count=1)[0].word != "惊世骇俗"


def test_knowledge(small_helper):
    h = small_helper
    check(h.search(CONDITIONS), listed(*FITTING))
    assert [row[0] for row in h.query(h.search_ngql(CONDITIONS)).rows] == FITTING
    assert h.search_report([Condition("tone", "1", 0), Condition(kind="tone", symbol="1", place="nowhere")]).notices
    check(h.explain("惊世骇俗"), shown.CARD)
    found = h.find("惊???", has="俗", tones="1??2", radical="心", book=None, means="shocking")
    check(found, listed("惊世骇俗"))
    check(h.chain("惊世骇俗", "俗不可耐", by="sound"), shown.CHAIN)
    assert "shocking" in h.meanings(["惊世骇俗"])["惊世骇俗"]


def test_results_and_errors(small_helper):
    result = small_helper.query(shown.TONE_QUERY)
    check({"columns": result.columns, "rows": result.rows}, shown.TONE_ROWS)
    assert small_helper.query('MATCH (p:character_pinyin) WHERE id(p) == "jing1" RETURN p.tone').hints
    with pytest.raises(FrozenInstanceError):
        small_helper.candidates(TURN)[0].word = ""
    with pytest.raises(helper.InputError) as bad:
        small_helper.candidates("爱憎分明 0000")
    assert isinstance(bad.value, ValueError)
    with pytest.raises(graphstore.StoreError) as refused:
        small_helper.query('MATCH (x:idiom) WHERE id(x) = "惊" RETURN x')
    assert refused.value.hints


def test_the_guards_for_a_server():
    for guard, text in [(require_read_only, "DROP SPACE club"), (require_no_known_crash, "RETURN round(7)")]:
        guard("RETURN 1")
        with pytest.raises(graphstore.StoreError):
            guard(text)


def test_a_server_store_is_made_without_connecting():
    with NebulaStore("127.0.0.1:9669", "club", "root", "nebula", timeout=30, tls=None) as store:
        assert store.space == "club"


def test_a_game_of_your_own(home):
    with etl.open_store() as store:
        etl.load(store, idioms=[*FITTING, "得不偿失"], answers={"惊世骇俗": 1, "惊愚骇俗": 3}, add=["花开富贵"])
    with Helper(mode="pinyin", nebula="", space=None, rules="web") as h:
        check(h.candidates(TURN), [shaped(word="惊愚骇俗", probability=pytest.approx(0.75)), ...])
        assert h.explain("花开富贵").listed


def test_wordle(home):
    with etl.open_store(space="club") as store:
        etl.load_wordle(store, shown.ENGLISH, answers=["slate", "plate", "saint"])
    with WordleHelper(nebula=None, space="club", hard=False, list=None) as h:
        assert h.feedback("crane", "saint") == "00120"
        check(h.on_list(None).candidates("crane 00202"), listed("plate", "slate"))
        assert h.in_hard_mode(hard=True).report(["crane 00202", "saint 00201"]).notices
        letter = next(letter for letter in h.letters() if letter.letter == "s")
        check(letter, shaped(count=2, by_position=[2, 0, 0, 0, 0]))
