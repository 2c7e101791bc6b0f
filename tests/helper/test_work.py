"""Work is done once, and what is worked out for a list goes when the list does."""

import gc
import weakref
from types import SimpleNamespace

import pytest

import etl
from graphstore.embedded import EmbeddedStore
from graphstore.store import no_progress
from helper import Helper
from helper.advice.budget import Budget
from helper.advice.start_position import Settings, start_position
from helper.rules.scorer import fits

TURN = "爱憎分明 0000 -000 1001 1102"
WEAK = "爱憎分明 0--- ---- ---- ----"


@pytest.fixture
def sent(small_helper, monkeypatch):
    """The statements that reach the store."""
    statements, query = [], EmbeddedStore.query

    def recording(store, text, **options):
        statements.append(text)
        return query(store, text, **options)

    monkeypatch.setenv("HANDLE_NEBULA_SPACE", "small")
    monkeypatch.setattr(EmbeddedStore, "query", recording)
    return statements


@pytest.mark.parametrize("command", ["candidates", "nudge", "suggest"])
def test_a_command_sends_no_statement_twice(cli, sent, command):
    assert cli(f"helper {command} {TURN}").code == 0
    assert len(sent) == len(set(sent)) <= 5 + (command == "nudge")  # which also asks for radicals


def test_a_review_runs_each_position_once(small_helper, sent):
    small_helper.review("惊世骇俗", ["一言为定", "爱憎分明", "惊世骇俗"])
    assert len(sent) == len(set(sent)) <= 7


def test_no_turn_reads_a_servers_whole_list_and_memory_finds_the_same_as_the_store(sent, monkeypatch):
    turn = "长治久安 1000 110- 1000 1100"  # 长 may have borrowed its reading
    with Helper() as helper:
        vocabulary = helper.vocabulary()
        monkeypatch.setattr(vocabulary, "store", SimpleNamespace(kind="nebula", query=helper.store.query))
        clues = {tuple(helper.evidence(turn).clues) for _ in range(20)}
        assert all("WHERE id(" in statement for statement in sent)
        vocabulary.store = helper.store
        assert {tuple(helper.evidence(turn).clues) for _ in range(20)} == clues
        sent.clear()
        assert {tuple(helper.evidence(turn).clues)} == clues
        assert all("graph_info" in statement for statement in sent)


def test_a_weak_turn_keeps_just_the_words_that_the_reference_scorer_does(bundled_helper):
    evidence = bundled_helper.evidence("长治久安 ---- 1--- ---- 2---")
    [turn], (fitting, misfits) = evidence.turns, evidence._run()
    assert fitting and len(misfits) > 1000
    assert all(fits(evidence.game, turn, word) for word in fitting)
    assert not any(fits(evidence.game, turn, word) for word in misfits[::10])


def test_a_spent_budget_gives_a_shallower_search_and_no_refusal(small_helper, monkeypatch):
    work = []
    monkeypatch.setattr(Budget, "spend", lambda _, amount: work.append(amount))
    deep, in_full = small_helper.suggest(WEAK, any_word=True), sum(work)
    monkeypatch.setattr(Settings, "work", 0)
    hasty = small_helper.suggest(WEAK, any_word=True)
    assert sum(work) - in_full < in_full
    assert hasty[0].expected_guesses == pytest.approx(deep[0].expected_guesses, abs=0.2)


def test_a_long_review_has_one_budget_and_still_counts_exactly(small_helper, sent, monkeypatch):
    words = [word for word in small_helper.vocabulary().readings() if word[0] not in "惊世骇俗"]
    turns = [f"{word} 0--- ---- ---- ----" for word in words[:20]]
    turns.insert(15, "hint shi4")
    monkeypatch.setattr(Settings, "work", 50_000)
    rows = small_helper.review("惊世骇俗", turns).guesses
    assert len(rows) == 20 > 2 * len(sent)
    assert [rows[9].after, rows[19].after] == [len(small_helper.candidates(turns[:count])) for count in (10, 21)]


def test_a_reload_frees_what_was_worked_out_for_the_old_list(home, play_only, nothing_unlisted):
    with Helper() as helper:
        etl.load(helper.store, ["得不偿失", "惊世骇俗"])
        helper.suggest(TURN)
        settings = Settings("uniform", False, no_progress)
        old = [weakref.ref(helper.vocabulary()), weakref.ref(start_position(helper.evidence(), settings).table)]
        (home / "one.txt").write_text("惊世骇俗", encoding="utf-8")
        etl.load(helper.store, home / "one.txt")
        assert len(helper.candidates()) == 1
        gc.collect()
        assert [alive() for alive in old] == [None, None]
