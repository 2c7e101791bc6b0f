"""Cards, lines of meaning, finding and chaining, on the page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.pages import button, enter, shown
from tests.web.serving import TURN


def test_a_candidate_shows_its_meaning_and_opens_its_card(visit):
    page = visit()
    enter(page, TURN)
    expect(shown(page, ".candidates .meaning").first).to_contain_text("universally shocking")
    shown(page, ".candidates .explain").first.click()
    card = page.locator("#dialog")
    expect(card).to_contain_text("11 strokes")
    expect(card.locator("dd .tag")).to_have_text("model-written")
    assert not Axe().run(page, context="#dialog").response["violations"]

    card.locator(".word", has_text="惊愚骇俗").click()
    expect(card.locator("#dialog-title")).to_have_text("惊愚骇俗")
    expect(card).to_contain_text("No meaning is known for it.")
    expect(card.get_by_role("link")).to_have_attribute("href", "https://www.zdic.net/hans/惊愚骇俗")
    failed = {"name": "dictionary", "state": "failed", "error": "No network."}
    page.route("**/api/downloads/dictionary", lambda route: route.fulfill(json={"downloads": [failed]}))
    button(page, "Download a dictionary").click()
    expect(card).to_contain_text("No network.")
    page.keyboard.press("Escape")
    expect(shown(page, ".board .row")).to_have_count(1)


def test_find_and_chain_outlast_a_change_of_language(visit):
    page = visit("#idioms")
    found, chained = shown(page, ".find .words .text"), shown(page, ".chain .words .text")
    button(page, "? ? hai4 ?").click()
    shown(page, "[name=means]").fill("shocking")
    shown(page, "[name=means]").press("Enter")
    expect(found).to_have_text(["惊世骇俗"])

    shown(page, "[name=start]").fill("惊愚骇俗")
    shown(page, "[name=end]").fill("俗不可耐")
    button(page, "Chain").click()
    expect(chained).to_have_text(["惊愚骇俗", "俗不可耐"])
    expect(shown(page, ".statement")).to_contain_text("FIND SHORTEST PATH")

    page.locator("#language").click()
    expect(shown(page, ".find .tally")).to_contain_text("个成语符合")
    expect(shown(page, "[name=means]")).to_have_value("shocking")
    expect(chained).to_have_count(2)
    shown(page, "[name=pattern]").fill("一二三")
    button(page, "查找").click()
    expect(shown(page, ".find .notice")).to_contain_text("不是四个位置")


def test_the_builder_has_the_same_conditions(visit):
    page = visit("#builder")
    for kind, typed, place in (("Radical", "馬", 2), ("Meaning", "shocking", 0), ("Shape", "abcd", "somewhere")):
        button(page, kind).click()
        shown(page, ".typed").fill(typed)
        shown(page, ".pieces .content .chip").first.click()
        shown(page, f'[data-place="{place}"] .target').click()
    expect(shown(page, '[data-place="somewhere"] .chip')).to_have_text(["“shocking”", "ABCD"])
    expect(shown(page, ".found .words .text")).to_have_text(["惊世骇俗"])

    expect(shown(page, ".count")).to_have_text("1 idiom fits")
    button(page, "Radical").click()
    shown(page, ".typed").fill("五点水")
    shown(page, ".pieces .content .chip").first.click()
    shown(page, '[data-place="0"] .target').click()
    expect(shown(page, ".found .notice")).to_contain_text("no radical")
    assert shown(page, ".count").get_attribute("hidden") is not None


def test_what_is_found_by_topic_saves_as_csv(visit):
    page = visit("#idioms")
    shown(page, "[name=topic]").select_option("joy")
    shown(page, "[name=has]").fill("高")
    shown(page, "[name=familiar]").check()
    button(page, "Find").click()
    with page.expect_download() as saved:
        shown(page, ".saving button").click()
    assert "\n兴高采烈,xìng gāo cǎi liè" in saved.value.path().read_text("utf-8")


def test_a_chain_comes_into_view_on_a_phone(visit):
    page = visit("#idioms", phone=True)
    shown(page, "[name=start]").fill("俗")
    shown(page, "[name=backwards]").check()
    shown(page, "[name=used]").fill("惊愚骇俗")
    button(page, "Chain").click()
    expect(shown(page, ".chain .words .text").first).to_have_text("惊世骇俗")
    expect(shown(page, ".chain .words .text").first).to_be_in_viewport()
    expect(shown(page, ".chain .words")).not_to_contain_text("惊愚骇俗")
