"""Nothing that a player has entered is lost, and nothing hidden shows, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, candidates, enter, held_back, marks, open_view, settle, shown
from tests.web.serving import FITTING, LOOSE_TURN, TURN

OTHER_TURN = "一言为定 0000 0001 1000 1121"


def store(page, name, data):
    item = json.dumps({"version": 1, "data": data})
    page.evaluate("([name, item]) => localStorage.setItem(`handle-helper.${name}`, item)", [name, item])


def test_a_reveal_ends_with_its_game_however_that_ends(visit):
    page = visit()
    switch = page.get_by_label("No spoilers")
    switch.check()
    expect(switch).to_have_css("border-style", "solid")
    for way_out in ("Remove 爱憎分明", "Undo", "New"):
        enter(page, TURN)
        button(page, "Reveal").click()
        expect(candidates(page)).to_have_text(FITTING)
        expect(switch).to_have_css("border-style", "dashed")
        button(page, way_out).click()
        enter(page, OTHER_TURN)
        settle(page)
        assert "得不偿失" not in page.content(), way_out
        button(page, "New").click()
        expect(shown(page, ".board .row")).to_have_count(0)


def test_a_reveal_lasts_while_its_game_goes_on(visit):
    page = visit()
    page.get_by_label("No spoilers").check()
    enter(page, LOOSE_TURN)
    button(page, "Reveal").click()
    button(page, "final ai: not sure").click()
    button(page, "Undo").click()
    enter(page, TURN)
    page.reload()
    expect(candidates(page)).to_have_text(FITTING)
    button(page, "Hide again").click()
    expect(candidates(page)).to_have_count(0)


def test_going_round_the_colours_or_the_modes_loses_no_mark(visit):
    page = visit()
    enter(page, "长治久安 1000 110- 1000 1100")
    before = marks(page)
    for colour in ("absent", "elsewhere", "right place"):
        button(page, f"character 治: {colour}").click()
    assert marks(page) == before

    page.get_by_label("Input mode").select_option("zhuyin")
    expect(shown(page, ".wanted")).to_contain_text("Colour the dashed parts again")
    page.get_by_label("Input mode").select_option("pinyin")
    expect(shown(page, ".wanted")).to_be_empty()
    assert marks(page) == before


def test_tabs_follow_each_other(visit):
    first = visit()
    enter(first, LOOSE_TURN)
    second = visit(returning=True)
    enter(first, TURN)
    expect(candidates(second)).to_have_text(FITTING)
    button(second, "final ai: not sure").click()
    expect(button(first, "final ai: absent")).to_be_visible()
    second.get_by_label("No spoilers").check()
    expect(button(first, "Reveal")).to_be_visible()
    first.reload()
    expect(shown(first, ".board .row")).to_have_count(2)

    for page in (first, second):
        open_view(page, "builder")
    shown(first, ".pieces .chip").first.click()
    button(first, "Somewhere").click()
    expect(shown(second, ".place .chip")).to_have_count(1)


def test_a_tab_that_is_still_opening_follows_too(visit):
    first = visit()
    enter(first, LOOSE_TURN)
    second = visit("#builder", returning=True)
    with held_back(second, "board") as held:
        open_view(second, "handle")
    second.evaluate("addEventListener('storage', () => (window.isTold = true))")
    enter(first, TURN)
    second.wait_for_function("() => window.isTold", polling=50)
    held[0].continue_()
    expect(candidates(second)).to_have_text(FITTING)


def test_a_tab_that_has_not_heard_overwrites_nothing(visit):
    page = visit()
    enter(page, LOOSE_TURN)
    store(page, "handle", {"turns": [LOOSE_TURN, TURN]})  # a tab is not told of its own writes
    button(page, "final ai: not sure").click()
    expect(shown(page, ".board .row")).to_have_count(2)
    expect(button(page, "final ai: absent")).to_be_visible()


@pytest.mark.parametrize("next_step", ["retry", "guess"])
def test_a_saved_game_outlives_a_failed_request(visit, next_step):
    page = visit()
    enter(page, TURN)
    page.route("**/api/board", lambda route: route.abort(), times=1)
    page.reload()
    expect(shown(page, ".messages")).to_contain_text("The saved game cannot be opened")
    if next_step == "retry":
        button(page, "Try again").click()
    else:
        enter(page, LOOSE_TURN)
        expect(shown(page, ".board .row")).to_have_count(2)
        page.reload()
    expect(candidates(page)).to_have_text(FITTING)


@pytest.mark.parametrize("stored", ["{", '{"version": 3, "data": {}}', '{"version": 1, "data": {"turns": 7}}'])
def test_damaged_storage_gets_a_message_and_is_set_aside(visit, stored):
    page = visit()
    for name in ("handle", "settings", "builder", "console", "nudges"):
        page.evaluate("([name, text]) => localStorage.setItem(`handle-helper.${name}`, text)", [name, stored])
    page.reload()
    expect(shown(page, ".messages")).to_contain_text("The saved game cannot be opened")
    enter(page, TURN)
    expect(candidates(page)).to_have_text(FITTING)
    assert page.evaluate("localStorage.getItem('handle-helper.handle.unread')") == stored


def test_nudges_stand_until_the_clues_change(visit):
    page = visit()
    page.get_by_label("No spoilers").check()
    enter(page, TURN)
    nudges = shown(page, ".nudges li")
    button(page, "Nudge me").dblclick()
    expect(nudges).to_have_count(1)
    english = nudges.inner_text()
    button(page, "中文").click()
    expect(nudges).not_to_have_text(english)
    button(page, "English").click()
    for view in ("builder", "handle"):
        open_view(page, view)
    expect(nudges).to_have_text(english)
    page.reload()
    expect(nudges).to_have_text(english)
    enter(page, LOOSE_TURN)
    expect(nudges).to_have_count(0)
