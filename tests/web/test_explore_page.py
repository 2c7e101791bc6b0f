"""The builder, the console and the page's looks, in Chromium."""

import re

import pytest
from playwright.sync_api import Locator, expect

from tests.web.pages import await_vertex, button, enter, open_view, settle, shown
from tests.web.serving import FITTING, TURN


def test_the_builder_by_dragging_tapping_and_keys(visit):
    page = visit("#builder")
    found = shown(page, ".found .text")
    page.get_by_label("Type any character").fill("骇")
    button(page, "骇").drag_to(button(page, "3rd"))
    expect(found).to_have_text(FITTING)

    button(page, "Syllable").click()
    page.get_by_label("Type a syllable").fill("yu")
    page.get_by_role("button", name="any tone").click()
    button(page, "Nowhere").click()
    expect(found).to_have_text(FITTING[:1])
    button(page, "Remove yu*").drag_to(button(page, "Somewhere"))
    expect(found).to_have_text(FITTING[1:])

    button(page, "Tone").click()
    for key in ("Tab", "ArrowRight", "Enter", "Enter"):  # tone 2, in first place
        page.keyboard.press(key)
    expect(shown(page, ".tally")).to_have_text("0 idioms fit")
    expect(shown(page, ".statement")).to_contain_text("tone 2 is in first place")
    page.reload()
    button(page, "Remove tone 2").click()
    expect(found).to_have_text(FITTING[1:])
    button(page, "Open in the console").click()
    expect(shown(page, "td").first).to_have_text('"惊愚骇俗"')


def test_the_builders_conditions_hold_of_the_reading_that_it_prints(visit):
    page = visit("#builder")
    page.get_by_label("Type any character").fill("好")
    button(page, "好").drag_to(button(page, "1st"))
    button(page, "Syllable").click()
    page.get_by_label("Type a syllable").fill("e4")
    button(page, "è").drag_to(button(page, "4th"))  # as an answer, the game scores that 恶 as wù
    expect(shown(page, ".found .text")).to_have_text(["好善恶恶"])
    expect(shown(page, ".found")).to_contain_text("wù è")


def test_the_console(visit):
    page = visit("#console")
    page.get_by_label("Library of queries").select_option("neighbourhood")
    expect(shown(page, ".summary")).to_contain_text("16 rows")
    button(page, "Graph").click()
    await_vertex(page, "jīng")
    button(page, "Table").click()

    def run(text):
        shown(page, "textarea").fill(text)
        page.keyboard.press("Control+Enter")

    run('RETURN "<b>x</b>" AS `<i>`')
    expect(shown(page, "th, td")).to_have_text(["<i>", '"<b>x</b>"'])
    run('RETURN 1;\nRETURN "𠀀𠀀"; DROP TAG idiom')
    expect(shown(page, ".notice")).to_contain_text("Only reading")
    expect(shown(page, "mark")).to_have_text("DROP")
    expect(shown(page, "table")).to_be_hidden()


def test_settings_follow_the_browser_until_they_are_chosen(visit):
    page = visit(locale="zh-CN", color_scheme="dark")
    enter(page, TURN)
    expect(shown(page, ".tally")).to_have_text("2 个成语符合")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    cyan = shown(page, '.cell[data-mark="2"] .ink')
    before = cyan.evaluate("ink => getComputedStyle(ink).backgroundColor")
    button(page, "色盲配色").click()
    expect(cyan).not_to_have_css("background-color", before)
    button(page, "深色主题").click()
    button(page, "English").click()
    expect(shown(page, ".statement")).to_contain_text("tone 2 is in fourth place")
    page.reload()
    expect(button(page, "Colour-blind palette")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_marks_differ_in_shape_and_not_only_in_colour(visit):
    page = visit()
    enter(page, "爱憎分明 0000 -210 --00 0000")
    script = """ink => {
        const style = getComputedStyle(ink), seen = (colour) => colour !== "rgba(0, 0, 0, 0)";
        return `${seen(style.backgroundColor)} ${seen(style.borderColor) && style.borderStyle}`;
    }"""
    assert len({shown(page, f'.part[data-mark="{mark}"] .ink').first.evaluate(script) for mark in "012-"}) == 4


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_every_view_fits_a_phone_and_speaks_one_language(visit, locale):
    page = visit("#wordle?v=1&turn=crane+00120&turns=1", locale=locale, phone=True)
    settle(page)
    open_view(page, "handle", Locator.tap)
    enter(page, f"{TURN} 装模作样 0000 ---- ---- ----")
    for view in ("handle", "wordle", "builder", "console"):
        open_view(page, view, Locator.tap)
        if view == "builder":
            shown(page, ".pieces .chip").first.tap()
            shown(page, ".target").first.tap()
        if view == "console":
            shown(page, ".run").tap()
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view
        labels = " ".join(shown(page, "h2, .tools, .segments, .primary, .link, .aside:visible").all_text_contents())
        assert not re.search(r"[一-鿿]" if locale == "en-GB" else r"[a-z]{3}", labels), view
