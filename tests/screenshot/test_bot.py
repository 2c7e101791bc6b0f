import json

import pytest

from benchmarks.screenshots import WRONG, outcome
from graphstore.errors import InputError
from tests.screenshot import boards
from tests.screenshot.bot_boards import Chat, draw_board, draw_hint, laid_out

# An underline under letters with and without tails, no initial, a filled tile, ü, and a tone that 一 changes.
GAME = ["一言为定 1000 1201 1200 0120 1200", "深思熟虑 0200 1200 0201 1201 0201", "爱憎分明 0000 -020 2021 1102 2020"]
CHATS = {
    "as sent": Chat(),
    "shrunk, in green": Chat(2 / 3, green=True),
    "a thumbnail": Chat(0.5),
    "in a light chat": Chat(2 / 3, 60, backdrop="#ededed"),
    "in a dark chat": Chat(0.6, backdrop="#191919"),
}


@pytest.mark.parametrize("chat", CHATS.values(), ids=CHATS)
def test_a_board_is_read_whole(read, chat):
    board = read(chat.sent(draw_board(GAME, chat)))
    assert (board.rules, board.turns, board.hint, board.notices, board.readings) == ("bot", GAME, None, [], [None] * 3)


def test_one_guess_with_a_neutral_tone_and_its_empty_row_cropped_off(read):
    turn, chat = "名流巨子 0000 0010 0022 110- 0000", Chat(2 / 3)
    board = read(chat.sent(draw_board([turn], chat).crop((0, 0, 780, 215))))
    assert (board.rules, board.turns, board.hint) == ("bot", [turn], None)


def test_another_version_may_read_a_word_otherwise(read):
    turn, shown = "长治久安 1000 110- 1000 1100 1000", "zhang3 zhi4 jiu3 an1"
    board = read(Chat().sent(draw_board([turn], Chat(), {"长治久安": shown})))
    assert (board.turns, board.readings) == ([turn], [tuple(shown.split())])


def test_what_hard_compression_takes_is_never_wrong(read):
    chat = Chat(0.33, 50)
    assert outcome(read(chat.sent(draw_board(GAME, chat))).turns, GAME) != WRONG


def test_marks_that_cannot_go_together_are_unsure(read):
    board = read(Chat().sent(draw_board(["风起云涌 0000 2000 2000 0000 0000"], Chat())))
    assert board.turns == ["风起云涌 0000 ?000 ?000 0000 ?000"]
    assert "the underline of tile 1" in board.notices[0]


@pytest.mark.parametrize("chat", [Chat(), Chat(0.6, green=True)])
@pytest.mark.parametrize("hint", ["?/j/?/1 世/sh/i/4 ?/?/?/? ?/?/u/?", "?/-/?/4 ?/l/ü/? 好/h/ao/? ?/r/?/0"])
def test_a_hint(read, hint, chat):
    board = read(chat.sent(draw_hint(hint, chat)))
    assert (board.rules, board.turns, board.hint, board.notices) == ("bot", [], hint, [])


def test_an_empty_row_is_no_guess(read):
    with pytest.raises(InputError, match="at least one whole guess"):
        read(Chat().sent(laid_out([], 1)))


@pytest.mark.parametrize("numbers", [False, True])
@pytest.mark.parametrize(
    ("scale", "quality", "baseline"), [(1, 75, 63), (1.25, 60, 60), (1.5, None, 59), (2.625, 85, 59), (3, None, 61)]
)
def test_the_web_games_board_is_not_taken_for_the_bots_wherever_a_font_puts_its_characters(
    read, scale, quality, baseline, numbers
):
    turn = "爱憎分明 0000 -000 1001 1102"
    board = read(boards.capture([turn], boards.Look(scale, numbers=numbers, baseline=baseline, quality=quality)))
    assert (board.rules, board.turns, board.notices) == ("web", [turn], [])


@pytest.mark.parametrize("chat", CHATS.values(), ids=CHATS)
def test_the_bots_board_is_known_without_an_empty_row_or_an_underline(read, chat):
    turn = "风起云涌 0000 1000 0020 0100 0000"
    board = read(chat.sent(draw_board([turn], chat).crop((0, 0, 780, 215))))
    assert (board.rules, board.turns, board.notices) == ("bot", [turn], [])


def test_boards_that_the_bot_drew(read, shared):
    folder = shared / "bot"
    for case in [*map(json.loads, (folder / "boards.jsonl").read_text(encoding="utf-8").splitlines())][::5]:
        board = read((folder / case["file"]).read_bytes())
        assert (board.rules, [turn.rpartition(" ")[0] for turn in board.turns]) == ("bot", case["turns"])
