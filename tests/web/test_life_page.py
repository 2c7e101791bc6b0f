"""Which game is in hand, where it comes from and when the next begins, in Chromium."""

from urllib.parse import unquote, urlencode

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, candidates, enter, marks, rows, send, settle, shared, shown, take_hint
from tests.web.serving import FITTING, LOOSE_TURN, TURN

OTHER_TURN = "一言为定 0000 0001 1000 1121"
WIN = f"{FITTING[0]} win"
BOT_HINT = "?/?/u/? ?/?/?/4 ?/?/uo/4 ?/?/ing/1"


def link(*turns, **fields):
    return "#handle?" + urlencode({"v": 2, **fields, "turn": turns, "turns": len(turns)}, doseq=True)


def show_screenshot(page, **board):
    """The reader has its own tests, so here its reply is given."""
    read = {"turns": [], "notices": [], "readings": [None], "rules": "web", "hint": None} | board
    page.route("**/api/read", lambda route: route.fulfill(json=read), times=1)
    shown(page, "[type=file]").set_input_files({"name": "board.png", "mimeType": "image/png", "buffer": b""})
    expect(shown(page, ".messages")).to_contain_text("Read from the screenshot")


def test_a_guess_after_a_win_begins_a_new_game(visit):
    page = visit()
    enter(page, f"{TURN} hint 骇 {WIN}")
    page.reload()
    send(page, OTHER_TURN)
    expect(shown(page, ".messages")).to_contain_text("This is a new game.")
    expect(candidates(page).first).to_have_text("得不偿失")
    expect(rows(page)).to_have_count(1)
    expect(shown(page, ".hint")).to_have_value("")
    button(page, "Back to the last").click()
    expect(rows(page)).to_have_count(2)

    take_hint(page, "俗")  # of the game that is over
    expect(shown(page, ".told")).to_have_text("俗")
    expect(rows(page)).to_have_count(2)
    take_hint(page, "得")
    expect(rows(page)).to_have_count(0)
    expect(candidates(page).first).to_contain_text("得")


def test_wordles_seventh_guess_begins_a_new_game(visit):
    page = visit("#wordle")
    enter(page, " ".join(["crane 00120"] * 6))
    send(page, "slate")
    expect(rows(page)).to_have_count(1)


def test_a_link_opens_beside_the_players_game(visit):
    own = visit()
    enter(own, TURN)
    guest = visit(link(OTHER_TURN, spoilers=0), returning=True)
    expect(shown(guest, ".source")).to_contain_text("A shared game")
    enter(guest, "首当其冲")
    guest.reload()
    expect(rows(guest)).to_have_count(2)
    expect(guest.get_by_label("No spoilers")).to_be_checked()
    own.reload()
    expect(candidates(own)).to_have_text(FITTING)

    enter(own, LOOSE_TURN)
    button(guest, "New").click()
    expect(rows(guest)).to_have_count(0)
    button(guest, "Back to my game").click()
    expect(candidates(guest)).to_have_text(FITTING)
    expect(rows(guest)).to_have_count(2)
    guest.reload()
    expect(rows(guest)).to_have_count(2)
    expect(shown(guest, ".source")).to_be_empty()


def test_a_links_game_can_be_undone_or_made_the_players_own(visit):
    page = visit()
    enter(page, TURN)
    for way, first in [("Undo", FITTING[0]), ("Make it my game", "得不偿失")]:
        page.goto(f"/{link(OTHER_TURN)}")
        expect(candidates(page).first).to_have_text("得不偿失")
        button(page, way).click()
        expect(shown(page, ".source")).to_be_empty()
        expect(candidates(page).first).to_have_text(first)
    expect(candidates(visit(returning=True)).first).to_have_text("得不偿失")
    button(page, "Undo").click()
    expect(candidates(page)).to_have_text(FITTING)


@pytest.mark.parametrize("whose", ["sender", "reader"])
def test_no_spoilers_hides_the_answer_of_a_finished_games_link(visit, whose):
    page = visit()
    page.get_by_label("No spoilers").set_checked(whose == "sender")
    enter(page, f"{TURN} {WIN}")
    expect(shown(page, ".won .meaning")).not_to_be_empty()
    address = shared(page, "Share")
    assert "骇" not in unquote(address)

    reader = visit()
    reader.get_by_label("No spoilers").set_checked(whose == "reader")
    reader.goto(f"/{address}")
    for _ in range(2):
        expect(shown(reader, ".tally")).to_have_text("2 idioms fit")
        settle(reader)
        assert "骇" not in reader.content()
        reader.reload()
    button(reader, "Show it").click()
    expect(shown(reader, ".solid")).to_have_count(4)


@pytest.mark.parametrize("after", ["。", ")，快来看"])
def test_a_link_opens_whatever_follows_it_in_a_message(visit, after):
    expect(candidates(visit(link(TURN) + after))).to_have_text(FITTING)


def test_a_reload_keeps_the_colours_that_are_out_of_sight(visit):
    page = visit()
    enter(page, "长治久安 1000 110- 1000 1100")
    before = marks(page)
    for colour in ("absent", "elsewhere"):
        button(page, f"character 治: {colour}").click()
    page.get_by_label("Input mode").select_option("zhuyin")
    expect(shown(page, ".wanted")).not_to_be_empty()
    page.reload()
    expect(shown(page, ".wanted")).to_contain_text("Colour the dashed parts again")
    page.get_by_label("Input mode").select_option("pinyin")
    expect(shown(page, ".wanted")).to_be_empty()
    page.reload()
    button(page, "character 治: right place").click()
    expect(button(page, "character 治: absent")).to_be_visible()
    assert marks(page) == before


def test_a_screenshot_keeps_a_hint_only_if_it_shows_the_same_game(visit):
    page = visit()
    enter(page, f"{TURN} hint 骇")
    show_screenshot(page, turns=[TURN, LOOSE_TURN])
    expect(shown(page, ".board > :nth-child(2) .told")).to_have_text("骇")
    show_screenshot(page, turns=[OTHER_TURN])
    expect(shown(page, ".messages")).to_contain_text("This is a new game.")
    expect(shown(page, ".told")).to_have_count(0)

    button(page, "New").click()
    take_hint(page, "骇")
    show_screenshot(page, turns=[TURN])
    expect(shown(page, ".told")).to_have_count(0)
    button(page, "Keep the hint 骇").click()
    expect(shown(page, ".told")).to_have_text("骇")


def test_the_bots_hint_does_not_outlive_its_game(visit):
    page = visit()
    show_screenshot(page, rules="bot", hint=BOT_HINT)
    expect(shown(page, ".hint")).to_have_value(BOT_HINT)
    show_screenshot(page, turns=[TURN])
    page.reload()
    expect(candidates(page)).to_have_text(FITTING)


def test_a_reveal_lasts_through_what_another_tab_does_to_its_game(visit):
    first = visit()
    first.get_by_label("No spoilers").check()
    enter(first, f"{TURN} {LOOSE_TURN}")
    second = visit(returning=True)
    button(first, "Reveal").click()
    expect(candidates(second)).to_have_text(FITTING)
    shown(first, ".remove").last.click()
    first.get_by_label("Input mode").select_option("sogou")
    expect(second.get_by_label("Input mode")).to_have_value("sogou")
    for page in (first, second):
        expect(button(page, "Hide again")).to_be_visible()
    button(second, "New").click()
    expect(button(first, "Reveal")).to_be_visible()


def test_a_hint_keeps_its_place_in_the_saved_game_the_link_and_the_review(visit):
    page = visit()
    page.get_by_label("Rare words too").check()
    enter(page, LOOSE_TURN)
    take_hint(page, "hài")
    enter(page, TURN)
    take_hint(page, "骇")
    enter(page, WIN)
    page.reload()
    page.goto(f"/{shared(page, 'Share')}")
    expect(shown(page, ".source")).not_to_be_empty()
    expect(shown(page, ".board > :nth-child(even) .told")).to_have_text(["hai4", "骇"])

    button(page, "The hint hai4 came earlier").click()
    expect(shown(page, ".board > :first-child .told")).to_have_text("hai4")
    with page.expect_request("**/api/review") as sent:
        button(page, "Review").click()
    asked = sent.value.post_data_json
    assert (asked["guesses"][:4], asked["any_word"]) == (["hint hai4", LOOSE_TURN, TURN, "hint 骇"], True)
    expect(page.get_by_role("dialog").get_by_role("listitem").last).to_contain_text("After the hint 骇")


def test_a_shuangpin_hint_means_the_same_in_another_mode(visit):
    page = visit(link(mode="sogou"))
    expect(page.get_by_label("Input mode")).to_have_value("sogou")
    take_hint(page, "j;1")
    page.get_by_label("Input mode").select_option("pinyin")
    enter(page, TURN)
    expect(candidates(page)).to_have_text(FITTING)
