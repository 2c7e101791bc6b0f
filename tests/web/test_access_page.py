"""The page by keyboard, by input method, on a phone and as axe-core sees it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.pages import button, candidates, enter, marks, open_view, settle, shown
from tests.web.serving import FITTING, LOOSE_TURN, TURN

EVERY_RULE = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def test_four_twos_win_a_row(visit):
    page = visit()
    enter(page, "惊世骇俗")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("2222")
    assert marks(page) == "2222 2222 2222 2222"


def test_the_focus_outlives_the_control_that_had_it(visit):
    page = visit()
    enter(page, TURN)
    button(page, "Remove 爱憎分明").press("Enter")
    expect(shown(page, ".guess")).to_be_focused()
    enter(page, TURN)
    page.get_by_label("No spoilers").check()
    for name in ("Reveal", "Hide again", "Undo", "Undo", "Undo"):
        button(page, name).press("Enter")
        settle(page)
        expect(shown(page, ":focus:enabled")).to_be_visible()
    expect(button(page, "Undo")).to_be_disabled()


def test_an_input_methods_keys_are_its_own(visit):
    page = visit()
    enter(page, TURN)
    before = marks(page)
    for key in ({"key": "2"}, {"key": "z", "ctrlKey": True}):
        for composing in ({"isComposing": True}, {"keyCode": 229}):  # the second is Safari's way
            shown(page, ".cell").first.dispatch_event("keydown", key | composing)
    settle(page)
    assert marks(page) == before


def test_a_phone_shows_the_likeliest_idiom_without_scrolling(visit):
    page = visit(phone=True)
    for turn in [TURN, " ".join([LOOSE_TURN] * 6)]:
        enter(page, turn)
        expect(shown(page, ".glance .text")).to_have_text(FITTING[0])
        expect(shown(page, ".glance")).to_be_in_viewport(ratio=1)
    shown(page, ".glance").tap()
    expect(candidates(page).first).to_be_in_viewport()
    page.get_by_label("No spoilers").check()
    expect(shown(page, ".glance")).to_have_text("2 idioms fit")


@pytest.mark.parametrize(
    "looks", [{}, {"color_scheme": "dark", "locale": "zh-CN", "phone": True}], ids=["light", "dark"]
)
def test_axe_finds_nothing_on_any_tab(visit, looks):
    page = visit("#wordle?v=1&turn=crane+0012-&turn=slant&turns=2", **looks)
    page.evaluate(Axe().axe_script)
    axe = Axe(axe_script="0")  # it is on the page already

    def check(**options):
        settle(page)
        found = axe.run(page, options=EVERY_RULE | options)
        assert not found.violations_count, found.generate_report()

    settle(page)
    for tab in page.locator("nav a").all():
        view = tab.get_attribute("href")
        open_view(page, view.removeprefix("#"))
        if view == "#handle":
            enter(page, "爱憎分明 0000 -000 1001 1-02 hint jing1 惊天动地 2000 2000 2000 2011")
            enter(page, "一言为定")
            expect(shown(page, ".supposed").first).to_be_visible()
        if view == "#practice":
            enter(page, "爱憎分明")
            shown(page, ".nudge").click()
            expect(shown(page, ".nudges li")).to_have_count(1)
            check()
            shown(page, ".give-up").click()
            expect(shown(page, ".reviewed li")).to_have_count(1)
        if view == "#idioms":
            shown(page, ".question .chip").first.click()
        if view == "#builder":
            for place in (0, 4, 5):
                shown(page, ".pieces .chip").nth(place).click()
                shown(page, ".target").nth(place).click()
        if view == "#console":
            shown(page, ".run").click()
        check()
        if view in ("#handle", "#wordle"):
            page.locator("#palette").click()
            check(runOnly=["color-contrast"])
            page.locator("#palette").click()


def test_every_button_on_the_board_is_24_pixels_each_way(visit):
    page = visit("#handle?v=1&mode=zhuyin&turn=庄严光亮&turns=1", phone=True)
    expect(shown(page, ".part")).to_have_count(11)
    sides = "buttons => buttons.flatMap(button => [button.offsetWidth, button.offsetHeight])"
    assert min(shown(page, ".board button").evaluate_all(sides)) >= 24
