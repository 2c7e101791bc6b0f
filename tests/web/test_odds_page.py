"""Slips and their mending, and the other rules and lists, in Chromium."""

from playwright.sync_api import expect

from tests.screenshot.bot_boards import Chat, draw_hint
from tests.web.pages import button, candidates, enter, marks, settle, shown
from tests.web.serving import FITTING, TURN, post

SLIPPED_TURN = "爱憎分明 0000 -000 1001 1101"  # its last tone is cyan


def test_a_tap_on_a_reason_mends_the_mark(visit):
    page = visit()
    enter(page, SLIPPED_TURN)
    enter(page, "一言为定")
    supposed = shown(page, ".words .supposed").filter(has_text=FITTING[0])
    expect(supposed).to_contain_text("the fourth tone of guess 1 is cyan")
    expect(shown(page, ".none")).to_contain_text("None of these")
    supposed.locator(".reason").click()
    expect(candidates(page)).to_have_text(FITTING)
    assert marks(page) == "011 0001 0000 0012"
    expect(shown(page, ".uncoloured")).to_have_count(1)
    button(page, "Undo").click()
    expect(supposed).to_be_visible()


def test_two_close_explanations_can_each_be_mended(visit, api):
    misread = post(api, "feedback", guess="脚踏实地 jiao3 ta1 shi2 di4", answer=FITTING[0])["marks"]
    page, boards = visit(), set()
    enter(page, f"{TURN} 脚踏实地 {misread}")
    reasons = shown(page, ".words .supposed").first.locator("button.reason")
    expect(reasons.nth(1)).to_contain_text("or fits if")
    for way in (0, 1):
        reasons.nth(way).click()
        expect(candidates(page).first).to_have_text(FITTING[0])
        boards.add(shown(page, ".board").inner_html())
        button(page, "Undo").click()
        expect(candidates(page)).to_have_count(0)
    assert len(boards) == 2


def test_none_of_these_does_not_depend_on_how_many_are_shown(visit):
    page = visit("#wordle")
    enter(page, "crane 00120")
    settle(page)
    unshown, none = shown(page, ".rest .figure").all_text_contents()
    shown(page, ".rest .more").click()
    expect(shown(page, ".rest > .figure")).not_to_have_text(unshown)
    expect(shown(page, ".none .figure")).to_have_text(none)


def test_a_doubtful_mark_is_pointed_at_with_or_without_spoilers(visit):
    page = visit()
    enter(page, f"{TURN} 一言为定 0000 0000 1000 2101")  # its ing is orange
    expect(shown(page, ".doubted")).to_have_accessible_name("final ing: absent")
    page.get_by_label("No spoilers").check()
    expect(shown(page, ".doubted")).to_have_accessible_name("final ing: absent")
    assert "骇" not in page.content()
    button(page, "Mend").first.click()
    expect(shown(page, ".doubted")).to_have_count(0)


def test_marks_that_were_read_are_trusted_until_they_are_changed(visit):
    page = visit(f"#handle?v=1&from=screenshot&turn={TURN}&turns=1")
    expect(candidates(page)).to_have_text(FITTING)
    with page.expect_request("**/api/candidates") as asked:
        page.reload()
    assert asked.value.post_data_json["marks_from"] == ["screenshot"]
    settle(page)
    with page.expect_request("**/api/candidates") as asked:
        button(page, "final ai: elsewhere").click()
    assert "marks_from" not in asked.value.post_data_json


def test_a_guess_with_a_space_and_a_turn_of_another_mode_are_taken(visit):
    page = visit()
    enter(page, "爱憎 分明")
    shown(page, ".guess").fill("爱憎分明 0000 -000 1101 ---0 1102")
    button(page, "Add").click()
    expect(shown(page, ".messages")).to_contain_text("another input mode")
    expect(shown(page, ".messages")).not_to_contain_text("--mode")
    button(page, "Switch to Zhuyin").click()
    expect(candidates(page)).to_have_text(FITTING)
    expect(page.get_by_label("Input mode")).to_have_value("zhuyin")


def test_the_chat_bots_rules_and_its_hint(visit, ocr):
    page = visit()
    enter(page, "道听途说 0000 0000 0111 1002")
    shown(page, ".supposed").filter(has_text="举重若轻").get_by_role("button", name="chat bot's rules").click()
    expect(page.get_by_label("Rules")).to_have_value("bot")
    expect(candidates(page).first).to_have_text("举重若轻")
    assert marks(page) == "0001- 0010- 0010- 0012-"

    button(page, "syllable dao: not sure").click()
    hint, chat = "?/?/u/? ?/?/?/4 ?/?/uo/4 ?/?/ing/1", Chat()
    picture = {"name": "hint.png", "mimeType": "image/png", "buffer": chat.sent(draw_hint(hint, chat))}
    shown(page, "[type=file]").set_input_files(picture)
    expect(shown(page, ".hint")).to_have_value(hint)
    enter(page, "举重若轻")
    button(page, "It won").click()
    expect(shown(page, ".solid")).to_have_count(4)
    page.reload()
    expect(candidates(page)).to_have_text(["举重若轻"])
    assert [marks(page, row).split()[0] for row in (0, 1)] == ["00010", "2----"]


def test_the_switches_reach_the_suggestions(visit):
    page = visit(f"#handle?v=1&turn={TURN}&turns=1")
    settle(page)
    for switch, field in [("No doubtful words", "strict"), ("Rare words too", "any_word")]:
        with page.expect_response("**/api/suggest") as answered:
            page.get_by_label(switch).check()
        assert answered.value.ok
        assert answered.value.request.post_data_json[field] is True
