from random import Random

import pytest

from helper import InputError, WordleHelper
from helper.rules.games import WORDLE
from helper.rules.notation import write_turn
from helper.rules.scorer import fits, score
from helper.rules.turns import Turn


@pytest.fixture(scope="module")
def wordle(isolated):
    with WordleHelper() as helper:
        yield helper


def test_the_statement_is_exact(wordle):
    random, words = Random(0), wordle.vocabulary().words()[::5]
    texts = {word.text for word in words}
    with_repeats = [word for word in words if len(set(word.text)) < 4]
    for _ in range(4):
        answer = random.choice(with_repeats)
        turns = [Turn(guess, score(WORDLE, guess, answer)) for guess in random.sample(with_repeats, 2)]
        rows = wordle.query(wordle.ngql(map(write_turn, turns))).rows
        assert {row[0] for row in rows} & texts == {
            word.text for word in words if all(fits(WORDLE, t, word) for t in turns)
        }


def found(candidates):
    return [candidate.word for candidate in candidates]


def test_every_word_that_fits_today_is_a_candidate_and_likely_answers_lead(wordle):
    report = wordle.report("crane 00220 giant 20220")
    assert set(found(report.candidates[:2])) == {"gland", "guano"}
    assert 0 < report.candidates[-1].probability < 0.01 < report.likeliest[1].probability < 0.5
    for commoner, rarer in (("guano", "cyano"), ("kazoo", "bazoo")):
        fitting = found(wordle.candidates(f"{commoner} --222"))
        assert fitting.index(commoner) < fitting.index(rarer)
    assert len(wordle.candidates()) == 14_855


@pytest.mark.parametrize("name", ["today", "2021"])
def test_the_candidates_are_the_statements_rows(wordle, name):
    helper = wordle.on_list(name)
    rows = helper.query(helper.ngql("crane 00220")).rows
    assert {row[0] for row in rows} == set(found(helper.candidates("crane 00220")))


def test_the_original_game_has_its_own_answers_and_hides_no_other(wordle):
    original = wordle.on_list("2021")
    report = original.report("crane 00220 giant 20220")
    assert (found(report.candidates), len(original.candidates())) == (["gland"], 2315)
    assert "guano" in found(report.likeliest)
    assert wordle.bench(["guano"], strategy="entropy", opener="salet").games == 1


def test_a_guess_that_the_game_would_refuse_gets_a_notice(wordle):
    assert wordle.report("crema 00120").notices == []
    assert "not a word" in wordle.on_list("2021").report("crema 00120").notices[0]
    assert "not a word" in wordle.report("crnae 00120").notices[0]
    turns = [f"{guess} {wordle.feedback(guess, 'cynic')}" for guess in ("cecum", "candy")]
    assert wordle.report(turns).notices == []
    assert wordle.in_hard_mode().report(turns).notices == ["Hard mode forbids guess 2, candy: it must have 2 × C."]


def test_squares_from_slack_and_discord_are_marks(wordle):
    slack = (
        "crane :black_large_square::white_large_square::large_yellow_square::large_green_square::black_large_square:"
    )
    discord = "crane :black_large_square: :black_large_square: :yellow_square: :green_square: :black_large_square:"
    assert wordle.candidates(slack) == wordle.candidates(discord) == wordle.candidates("crane 00120")


def test_search_reaches_the_proven_optimum(wordle):
    bench = wordle.bench(opener="salet")
    assert (bench.total, bench.worst) == (7920, 5)


def test_the_simpler_strategies_meet_their_marks(wordle):
    assert wordle.bench(strategy="entropy").mean <= 3.44
    assert wordle.bench(strategy="letter-share").lost < 148
    rank_one = wordle.bench(strategy="rank-one")
    assert (rank_one.opener, rank_one.mean < 4.04, rank_one.lost / rank_one.games < 0.013) == ("slate", True, True)


@pytest.mark.parametrize("strategy", ["search", "entropy"])
def test_hard_mode_uses_what_was_found(wordle, strategy):
    turn = "catch 02222"
    assert not wordle.suggest(turn, strategy=strategy)[0].word.endswith("atch")
    assert all(guess.word.endswith("atch") for guess in wordle.in_hard_mode().suggest(turn, strategy=strategy))


@pytest.mark.parametrize("method", ["explain", "find", "nudges"])
def test_what_is_for_idioms_is_refused(wordle, method):
    with pytest.raises(InputError, match="Wordle"):
        getattr(wordle, method)("")


def test_letters(wordle):
    common = [candidate.word for candidate in wordle.on_list("2021").candidates()]
    e = wordle.letters()[0]
    assert (e.letter, e.count, e.by_position[4]) == ("e", "".join(common).count("e"), sum(w[4] == "e" for w in common))


def test_commands(cli, wordle):
    assert cli("helper wordle candidates --json --list 2021 crane xxygx").json["count"] == 20
    assert "with_letter" in cli("helper wordle ngql crane -0120").out
    assert len(cli("helper wordle suggest --hard --count 3 --json crane 00202").json["suggestions"]) == 3
    assert cli("helper wordle bench --strategy first --json").json["opener"] == "aback"
    assert "Solved in 2" in cli("helper wordle play", stdin="crane 00220\nsuggest\ngland ggggg\n").out
    assert cli("helper verify --wordle --games 1").code == 0
    assert "another game" in cli("helper candidates --space wordle").err
