"""Cards, searches and chains have addresses, which outlast Back and a reload."""

from playwright.sync_api import expect

from tests.web.pages import button, enter, open_view, shown
from tests.web.serving import TURN


def title(page):
    return page.locator("#dialog[open] #dialog-title")


def test_back_goes_to_the_last_card_and_then_to_the_list(visit):
    page = visit("#builder")
    open_view(page, "handle")
    enter(page, TURN)

    def open_two():
        shown(page, ".candidates .explain").first.click()
        page.locator("#dialog .word", has_text="惊愚骇俗").click()
        expect(title(page)).to_have_text("惊愚骇俗")

    open_two()
    page.reload()
    expect(title(page)).to_have_text("惊愚骇俗")
    page.go_back()
    expect(title(page)).to_have_text("惊世骇俗")
    expect(page.locator("#handle-view")).to_be_visible()
    page.go_back()
    expect(title(page)).to_have_count(0)

    open_two()
    page.keyboard.press("Escape")
    page.wait_for_url("**/#handle")
    page.go_back()
    expect(page.locator("#builder-view")).to_be_visible()


def test_a_linked_card_closes_on_its_list_and_comes_back_from_the_console(visit):
    page = visit("#idioms?has=骇&card=惊世骇俗")
    page.locator("#dialog summary").click()
    page.locator("#dialog .needs-console").click()
    expect(shown(page, "td").first).to_be_visible()
    page.go_back()
    expect(title(page)).to_have_text("惊世骇俗")
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "card" not in url)
    expect(shown(page, ".find .words .text")).to_have_text(["惊世骇俗", "惊愚骇俗"])


def test_a_search_and_a_chain_outlast_back_a_reload_and_another_tab(visit):
    page = visit("#idioms")
    found, chained = shown(page, ".find .words .text"), shown(page, ".chain .words .text")
    shown(page, "[name=topic]").select_option("joy")
    shown(page, "[name=has]").fill("高")
    shown(page, "[name=familiar]").check()
    button(page, "Find").click()
    shown(page, "[name=start]").fill("惊愚骇俗")
    shown(page, "[name=end]").fill("俗不可耐")
    button(page, "Chain").click()
    button(page, "? ? hai4 ?").click()
    expect(found.first).to_have_text("惊世骇俗")

    page.go_back()
    expect(shown(page, "[name=pattern]")).to_have_value("")
    page.reload()
    expect(shown(page, "[name=topic]")).to_have_value("joy")
    expect(shown(page, "[name=familiar]")).to_be_checked()
    expect(found).to_contain_text(["兴高采烈"])
    for view in ("builder", "idioms"):
        open_view(page, view)
    expect(chained).to_have_text(["惊愚骇俗", "俗不可耐"])
    assert "start=" in page.url

    page.evaluate("history.go(-3)")
    expect(chained).to_have_count(0)
    page.go_back()
    expect(shown(page, "[name=has]")).to_have_value("")
    expect(found).to_have_count(0)
