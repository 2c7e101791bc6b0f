from random import Random

import pytest

from benchmarks.odds import with_one_wrong_mark

TURN = "爱憎分明 0000 -000 1001 1102"


def turn(helper, guess, answer):
    return f"{guess} {helper.feedback(guess, answer)}"


def test_suggestions_carry_their_figures_and_the_reports_chances(bundled_helper):
    best, *others = bundled_helper.suggest(TURN, prior="uniform")
    [likely, *_] = bundled_helper.report(TURN, prior="uniform").likeliest
    assert (best.word, best.probability) == (likely.word, likely.probability)
    assert (best.word, best.bits, best.expected_remaining, best.expected_guesses) == ("惊世骇俗", 1.585, 0.6667, 1.6667)
    assert {other.word for other in others} == {"惊愚骇俗", "相忘形骸"}  # every probe would do worse


@pytest.mark.parametrize("hint", ["芳", "百", "liu2", "短"])
def test_with_a_wrong_hint_a_suggestion_has_the_reports_chance(bundled_helper, hint):
    evidence = bundled_helper.evidence(TURN, hint)
    chances = {likely.word: likely.probability for likely in bundled_helper.report(evidence).likeliest}
    suggested = {one.word: one.probability for one in bundled_helper.suggest(evidence)}
    assert suggested
    assert suggested == {word: chances.get(word, 0) for word in suggested}


def test_a_slip_is_no_dead_end(small_helper):
    random, words = Random(0), list(small_helper.vocabulary().readings())
    for answer in random.sample(words, 6):
        turns = with_one_wrong_mark([turn(small_helper, "一言为定", answer)], random)
        while " 2222 " not in turns[-1][:10]:
            turns.append(turn(small_helper, small_helper.suggest(turns)[0].word, answer))
            assert len(turns) < 5, turns


def test_a_guess_that_lost_is_never_suggested_again(bundled_helper):
    suggested = [one.word for one in bundled_helper.suggest("爱憎分明 2221 -222 2222 2222")]
    assert suggested
    assert "爱憎分明" not in suggested


def test_no_probe_is_doubtful_or_worse_than_guessing(bundled_helper):
    doubtful = {word.word for word in bundled_helper.candidates() if word.doubtful}
    probes = 0
    for answer in ("一心一意", "千方百计", "不可思议", "大同小异"):
        suggestions = bundled_helper.suggest(turn(bundled_helper, "呼呼呼呼", answer), answer[0], any_word=True)
        guessing = min((one.expected_guesses for one in suggestions if one.probability), default=9)
        for one in suggestions:
            probes += not one.probability
            assert one.probability or one.expected_guesses <= guessing
            assert one.word not in doubtful or (one.doubtful and one.probability > 0.05)
    assert probes


def test_a_familiar_opener_is_preferred_where_it_costs_little(small_helper):
    [familiar], [best] = (small_helper.suggest(count=1, any_word=any_word) for any_word in (False, True))
    frequency = {word.word: word.frequency for word in small_helper.candidates()}
    assert frequency[familiar.word] >= 14
    assert 0 <= familiar.expected_guesses - best.expected_guesses < 0.05
    assert small_helper.bench(["惊世骇俗"]).opener == best.word


def test_review(small_helper):
    review = small_helper.review("惊世骇俗", ["呼呼呼呼", "爱憎分明", "惊世骇俗", "得不偿失"])
    wasteful, _, winning = review.guesses
    assert (review.solved, review.notices) == (True, [])
    assert wasteful.best == small_helper.suggest()[0].word
    assert (wasteful.before, wasteful.after) == (len(small_helper.candidates()), review.guesses[1].before)
    assert wasteful.skill < 70
    assert (winning.best, winning.skill, winning.after) == ("惊世骇俗", 100, 1)
    [only] = small_helper.review("惊世骇俗", ["惊世骇俗"], prior="uniform").guesses
    assert (2**only.bits_gained, only.luck) == (pytest.approx(only.before, rel=1e-3), 100)


def test_luck_rises_with_the_bits_gained(small_helper):
    answers = list(small_helper.vocabulary().readings())[::25]
    outcomes = sorted(
        (one.bits_gained, one.luck) for a in answers for one in small_helper.review(a, ["呼呼呼呼"]).guesses
    )
    lucks = [luck for _, luck in outcomes]
    assert lucks == sorted(lucks)
    assert lucks[0] < 30 < 70 < lucks[-1]


def test_review_uses_the_colours_that_were_seen_and_says_when_the_answer_does_not_fit(small_helper):
    seen = "爱憎分明 0000 -000 1001 1100"
    review = small_helper.review("惊世骇俗", [*seen.split(), "惊世骇俗"])  # as a shell splits it
    assert [guess.marks for guess in review.guesses] == [seen[5:], "2222 2222 2222 2222"]
    assert "does not fit the colours of guess 1" in review.notices[0]
    assert small_helper.review("惊世骇俗", [TURN, "惊世骇俗"]) == small_helper.review(
        "惊世骇俗", ["爱憎分明", "惊世骇俗"]
    )


def test_an_idiom_is_offered_in_one_script_only(small_helper):
    def both_scripts(position, count):
        return [small_helper.word(text) for text in ("惊世骇俗", "驚世駭俗", "惊愚骇俗")]

    assert [one.word for one in small_helper.suggest(TURN, strategy=both_scripts)][:2] == ["惊世骇俗", "惊愚骇俗"]
