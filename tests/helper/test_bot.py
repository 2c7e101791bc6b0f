"""The chat bot's game."""

from random import Random

import pytest

import etl
from helper import Helper, InputError
from helper.rules.games import BOT
from helper.rules.notation import SeenTurn, write_turn
from helper.rules.scorer import fits, score
from helper.rules.turns import Turn
from tests.helper.test_scorer import table

TURN = "道听途说 0000 0000 0111 1002"


@pytest.fixture(scope="module")
def bot(bundled_helper):
    return bundled_helper.under_rules("bot")


def found(candidates):
    return [candidate.word for candidate in candidates]


@pytest.mark.parametrize(
    ("guess", "answer", "marks"),
    [
        ("道听途说", "举重若轻", "0000 0000 0111 1002 0000"),  # ju ends in u
        ("钉子户头 ding1 zi3 hu4 tou2", "板上钉钉", "1000 1000 1000 1120 1000"),  # nothing is borrowed
        ("畫蛇添足", "画蛇添足", "0222 2222 2222 2222 2222"),  # nothing is simplified
        ("一饭之德", "一哄而上", "2000 2000 2000 2101 2000"),  # yi1 against yi4, but the tile is filled
        ("名流巨子", "甘之如饴", "0000 0000 0022 110- 0000"),  # a neutral tone has no colour
    ],
)
def test_its_rules(bot, guess, answer, marks):
    assert bot.feedback(guess, answer) == marks


def test_its_answers_lead_and_the_underline_is_optional(bot):
    assert found(bot.candidates(TURN)) == ["举重若轻", "宠辱若惊"]
    assert bot.candidates(TURN) == bot.candidates(f"{TURN} ----") == bot.candidates("道0001 听0010 途0010 说0012")
    assert found(bot.candidates(f"{TURN} 0001")) == []


def test_a_filled_tile_says_nothing_of_its_sounds(bot):
    assert "一哄而上" in found(bot.candidates("一饭之德 2000 2000 2000 2101 2000"))


def test_the_statement_is_exact(bot):
    random, words = Random(0), bot.vocabulary().words()[::40]
    texts = {word.text for word in words}
    for answer in random.sample(words, 3):
        guess = random.choice([word for word in words if set(word.reading) & set(answer.reading)])
        turn = Turn(guess, score(BOT, guess, answer))
        rows = bot.query(bot.ngql(write_turn(turn))).rows
        assert {row[0] for row in rows} & texts == {word.text for word in words if fits(BOT, turn, word)}


def test_under_the_web_games_rules_the_bots_are_a_reason(bundled_helper):
    [likely] = [one for one in bundled_helper.report(TURN).likeliest[:2] if one.word == "举重若轻"]
    assert (likely.rules, likely.reason) == ("bot", "fits under the chat bot's rules")


def test_a_screenshot_chooses_the_rules(bundled_helper, bot):
    assert found(bundled_helper.candidates([SeenTurn(f"{TURN} 0000", rules="bot")]))[0] == "举重若轻"


def test_its_hint_board(bot):
    assert found(bot.candidates(TURN, "?/?/u/? ?/?/?/4 ?/?/uo/4 ?/?/ing/1")) == ["举重若轻"]
    assert found(bot.candidates(hint="?/j/u/3 重/zh/ong/4 ?/r/?/4 ?/?/ing/1")) == ["举重若轻"]
    assert all(word.pinyin[0][0] in "aeo" for word in bot.candidates(hint="?/-/?/? 不/?/?/? ?/?/?/? ?/?/?/?"))


def test_what_a_hint_hides_had_not_been_guessed_by_then(bot):
    hint = "?/?/u/? ?/?/?/4 ?/?/uo/4 ?/?/ing/1"
    later = f"举一反三 {bot.feedback('举一反三', '举重若轻')}"
    assert found(bot.candidates([TURN, later], hint)) == ["举重若轻"]
    assert not bot.candidates(TURN, hint.replace("?/?/?/4", "?/?/?/?"))


@pytest.mark.parametrize("hint", ["?/?/?/? ?/?/?/?", "?/x/zz/1 ?/?/?/? ?/?/?/? ?/?/?/?"])
def test_a_bad_hint_board(bot, hint):
    with pytest.raises(InputError, match="Type it as"):
        bot.candidates(hint=hint)


def test_commands_and_bad_settings(cli, bot):
    assert cli(f"helper suggest --rules bot --json {TURN}").json["suggestions"][0]["word"] == "举重若轻"
    assert "web, bot" in cli(f"helper candidates --rules chat {TURN}").err
    assert "Use one of: pinyin" in cli(f"helper candidates --rules bot --mode zhuyin {TURN}").err
    assert "--rules bot" in cli(f"helper candidates {TURN} 0000").err


def test_a_game_of_ones_own_weighs_its_answers(play_only):
    with Helper() as helper:
        etl.load(helper.store, ["惊世骇俗", "惊愚骇俗", "相忘形骸"], answers={"相忘形骸": 3, "惊愚骇俗": 1})
        candidates = helper.candidates("爱憎分明 0000 -000 1001 1102")
        assert found(candidates) == ["相忘形骸", "惊愚骇俗", "惊世骇俗"]
        assert candidates[0].probability == pytest.approx(3 * candidates[1].probability)
        assert helper.bench().games == 2


def test_it_colours_as_the_bot_does_and_keeps_the_answer(shared, bot):
    for number, row in enumerate(table(shared / "bot" / "feedback.tsv")):
        marks = f"{row['marks']} {row['underline']}"
        assert bot.feedback(row["guess"], row["answer"]) == marks, row
        assert number % 24 or row["answer"] in found(bot.candidates(f"{row['guess']} {marks}")), row
