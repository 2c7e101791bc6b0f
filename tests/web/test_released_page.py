"""What each release left in a browser, and the links that it shared, open whole."""

import json
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, candidates, marks, shown
from tests.web.serving import FITTING, TURN

KEPT = json.loads((Path(__file__).parents[1] / "released" / "stored" / "page.json").read_text(encoding="utf-8"))


def assert_handle_game(page):
    expect(shown(page, ".board .row")).to_have_count(2)
    assert [marks(page, 0), marks(page, 1)] == KEPT["marks"]["handle"]
    expect(shown(page, ".mode")).to_have_value("zhuyin")
    expect(shown(page, ".hint")).to_have_value("su2")
    expect(shown(page, ".no-spoilers")).to_be_checked()
    expect(shown(page, ".board .row").first.get_by_role("button", name="tone 4: not sure")).to_be_visible()


def assert_wordle_game(page):
    expect(shown(page, ".board .row")).to_have_count(1)
    assert [marks(page)] == KEPT["marks"]["wordle"]
    expect(shown(page, "[name=hard]")).to_be_checked()


def test_the_saved_games_and_settings(visit):
    page = visit()
    page.evaluate("items => Object.assign(localStorage, items)", KEPT["localStorage"])
    page.reload()
    assert_handle_game(page)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("html")).to_have_attribute("data-palette", "colour-blind")
    page.goto("/#wordle")
    assert_wordle_game(page)
    page.goto("/#console")
    expect(shown(page, "textarea").first).to_have_value("RETURN 42")
    page.goto("/#builder")
    expect(shown(page, '[data-place="2"]')).to_contain_text(KEPT["placed"])


@pytest.mark.parametrize(("game", "assert_game"), [("handle", assert_handle_game), ("wordle", assert_wordle_game)])
def test_a_share_link(visit, game, assert_game):
    assert_game(visit(KEPT["links"][game]))


# 4bf27bd added these fields to the same format.
BOT_TURNS = ["道听途说 0000 0000 0111 1002 0---", "举重若轻"]
BOT_HINT = "?/?/u/? ?/?/?/4 ?/?/uo/4 ?/?/ing/1"
ADDED = {
    "handle": {"game": "handle", "rules": "bot", "hint": BOT_HINT, "turns": BOT_TURNS, "marks_from": ["page", "typed"]},
    "wordle": {"game": "wordle", "list": "2021", "turns": ["crane 00120"]},
    "settings": {"spoilers": "revealed", "strict": "on", "any_word": "on"},
    "console-history": {"statements": [{"text": "RETURN 7", "game": "handle"}]},
}


def assert_bots_game(page):
    expect(shown(page, ".board .row")).to_have_count(2)
    expect(shown(page, ".uncoloured")).to_have_count(1)
    assert marks(page) == "00010 0010- 0010- 0012-"
    expect(page.get_by_label("Rules")).to_have_value("bot")
    expect(shown(page, ".hint")).to_have_value(BOT_HINT)
    with page.expect_request("**/api/candidates") as asked:
        page.reload()
    assert asked.value.post_data_json["marks_from"] == ["page", "typed"]  # of the row and the hint


def test_the_rules_lists_sources_and_history_that_were_saved(visit):
    page = visit()
    items = {f"handle-helper.{name}": json.dumps({"version": 1, "data": data}) for name, data in ADDED.items()}
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    assert_bots_game(page)
    expect(button(page, "Hide again")).to_be_visible()
    for switch in ("No doubtful words", "Rare words too"):
        expect(page.get_by_label(switch)).to_be_checked()
    page.goto("/#wordle")
    expect(page.get_by_label("Word lists")).to_have_value("2021")
    page.goto("/#console")
    page.get_by_label("History").select_option(label="RETURN 7")
    expect(shown(page, "textarea").first).to_have_value("RETURN 7")


def test_a_game_that_was_saved_with_another_games_hint(visit):
    page = visit()
    item = json.dumps({"version": 1, "data": {"game": "handle", "hint": BOT_HINT, "turns": [TURN]}})
    page.evaluate("item => localStorage.setItem('handle-helper.handle', item)", item)
    page.reload()
    expect(candidates(page)).to_have_text(FITTING)


def test_a_link_with_rules_and_sources(visit):
    fields = {"v": 1, "rules": "bot", "hint": BOT_HINT, "from": ["page", "typed"], "turn": BOT_TURNS, "turns": 2}
    assert_bots_game(visit(f"#handle?{urlencode(fields, doseq=True)}"))
