"""The companion, from an https page to a helper on plain http. The browser is handed that page: no host is asked."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, candidates, shown
from tests.web.seen import tile

GAME = "https://game.test"
FIRST = [tile("爱 ai 4", "011"), tile("憎 z eng 1", "0001"), tile("分 f en 1", "0000"), tile("明 m ing 2", "0012")]
FIRST_TURN = "爱憎分明 ai4 zeng1 fen1 ming2 0000 -000 1001 1102"
UNCOLOURED = [tile("惊 j ing 1"), tile("世 sh i 4"), tile("骇 h ai 4"), tile("俗 s u 2")]


def draw(game, *rows, **options):
    game.evaluate("draw", {"mode": "pinyin", "rows": rows, "example": FIRST, "hint": tile("? s u 2")} | options)


def await_game(helper, **wanted):
    script = """wanted => {
        const { turns = [], ...options } = JSON.parse(sessionStorage.getItem("handle-helper.handle"))?.data ?? {};
        const hint = turns.findLast((turn) => turn.startsWith("hint "))?.slice(5) ?? "";
        const kept = { mode: "pinyin", ...options, hint, turns: turns.filter((turn) => !turn.startsWith("hint ")) };
        return Object.entries(wanted).every(([name, value]) => JSON.stringify(kept[name]) === JSON.stringify(value));
    }"""
    helper.wait_for_function(script, arg=wanted, polling=100)


@pytest.fixture
def game(browser):
    faults = []
    with browser.new_context(locale="en-GB") as context:
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.route(f"{GAME}/**", lambda route: route.fulfill(path=Path(__file__).parent / "game_page.html"))
        page = context.new_page()
        page.goto(GAME)
        draw(page, FIRST)
        yield page
    assert not faults


def started(game, script):
    with game.expect_popup() as opening:
        script()
    helper = opening.value
    expect(helper.get_by_text(f"Follow the game at {GAME}?")).to_be_visible()
    expect(shown(helper, ".board .row")).to_have_count(0)
    button(helper, "Follow").click()
    await_game(helper, turns=[FIRST_TURN], marks_from=["page"])
    return helper


@pytest.fixture
def helper(game, api):
    return started(game, lambda: game.evaluate(api.get("/companion.js").text))


def test_the_bookmarklet_keeps_the_helper_in_step_and_types_what_is_picked(game, api):
    offering = game.context.new_page()
    offering.goto(str(api.base_url))
    offering.locator("#companion").click()
    address = offering.locator(".bookmarklet").get_attribute("href")
    offering.close()
    assert len(address) < 65_536  # Firefox keeps no longer bookmark
    helper = started(game, lambda: game.evaluate(unquote(address.removeprefix("javascript:"))))

    candidates(helper).first.click()
    game.wait_for_function("window.typed === '惊世骇俗'", polling=100)
    assert game.evaluate("[window.pressed, localStorage.length]") == [None, 0]
    expect(shown(helper, ".board .row")).to_have_count(1)

    won = [tile("惊 j ing 1", "2222"), tile("世 sh i 4", "2222"), tile("骇 h ai 4", "2222"), tile("俗 s u 2", "2222")]
    draw(game, FIRST, won)
    await_game(helper, turns=[FIRST_TURN, "惊世骇俗 jing1 shi4 hai4 su2 2222 2222 2222 2222"])


def test_every_way_of_writing_a_tile(game, helper):
    latin = [tile("绿 l v 4", "0120"), tile("的 d e 0", "1001"), tile("军 j vn 1", "0212"), tile("一 y i 1", "0000")]
    zhuyin = [
        tile("绿 ㄌ ㄩ 4", "0120"),
        tile("的 ㄉ ㄜ 0", "1001"),
        tile("军 ㄐ ㄩ ㄣ 1", "02102"),
        tile("一 ㄧ 1", "010"),
    ]
    sogou = [tile("绿 l y 4", "0120"), tile("的 d e 0", "1001"), tile("军 j v 1", "0212"), tile("一 y i 1", "0000")]
    for mode, digits, row, marks in [
        ("pinyin", False, latin, "0100 1020 2010 0-20"),
        ("pinyin", True, latin, "0100 1020 2010 0120"),
        ("zhuyin", False, zhuyin, "0100 102- 2011 --0- 0-20"),
        ("sogou", True, sogou, "0100 1020 2010 0120"),
        ("xiaohe", True, [latin[0], *sogou[1:]], "0100 1020 2010 0120"),
    ]:
        draw(game, row, mode=mode, digits=digits)
        await_game(helper, mode=mode, turns=[f"绿的军一 lv4 de0 jun1 yi1 {marks}"])


def test_only_what_the_player_has_seen_is_sent(game, helper):
    helper.evaluate("addEventListener('message', ({data}) => (window.heard = [...(window.heard ?? []), data]))")
    draw(game, FIRST, FIRST, UNCOLOURED)  # as when the answer is given up
    await_game(helper, turns=[FIRST_TURN] * 2, hint="")
    heard = helper.evaluate("heard")
    assert ({message["board"]["hint"] for message in heard}, "惊" in str(heard)) == ({None}, False)

    draw(game, FIRST, hintIsOpen=True)
    await_game(helper, hint="su2")
    draw(game, FIRST, hintIsOpen=True, hint=tile("俗 s u 2"))
    await_game(helper, hint="俗 su2")
    draw(game, FIRST, FIRST)
    await_game(helper, hint="俗 su2", turns=[FIRST_TURN] * 2)
    draw(game, day="二日")
    await_game(helper, hint="", turns=[])


def test_the_userscript_waits_for_a_click_and_no_spoilers_holds(game, api):
    script = api.get("/companion.user.js").text
    assert script.startswith("// ==UserScript==")
    game.add_script_tag(content=script)
    assert len(game.context.pages) == 1
    helper = started(game, button(game, "Helper").click)
    helper.get_by_label("No spoilers").check()
    draw(game, FIRST, FIRST)
    await_game(helper, turns=[FIRST_TURN] * 2)
    expect(helper.get_by_label("No spoilers")).to_be_checked()
    expect(helper.get_by_text("惊世骇俗")).to_have_count(0)


def test_a_changed_page_is_named_on_both_sides_and_nothing_is_guessed(game, helper):
    game.evaluate("document.querySelector('.text-mis').className = 'text-orange'")
    expect(game.get_by_role("status")).to_contain_text(
        "does not look like the Handle that the companion knows (colour)"
    )
    expect(helper.get_by_text("does not look as the companion expects")).to_be_visible()
    await_game(helper, turns=[FIRST_TURN])
    draw(game, FIRST)
    expect(helper.get_by_text("Following the game")).to_be_visible()

    game.evaluate(
        "postMessage({companion: 1, type: 'hello'}); postMessage({companion: 1, type: 'pick', word: '一二三四'})"
    )
    draw(game, FIRST, FIRST)
    await_game(helper, turns=[FIRST_TURN] * 2)
    assert game.evaluate("window.typed") is None  # that was not the helper's origin
