"""The companion, from an https page to a helper on plain http. The browser is handed that page: no host is asked."""

from pathlib import Path
from urllib.parse import quote, unquote

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, candidates, send, shown, take_hint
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
def bookmark(api):
    return lambda game: game.evaluate(api.get("/companion.js").text)


@pytest.fixture
def helper(game, bookmark):
    return started(game, lambda: bookmark(game))


def following(helper):
    return helper.get_by_text("Following the game")


def test_the_bookmarklet_keeps_the_helper_in_step_and_types_what_is_picked(game, api):
    offering = game.context.new_page()
    offering.goto(str(api.base_url))
    offering.locator("#companion").click()
    address = offering.locator(".bookmarklet").get_attribute("href")
    saved = offering.evaluate("address => new URL(address).href", address)
    offering.close()
    # Chrome on Android cuts an address at 5,000. Nothing in ours is left to escape, and a long host's name fits too.
    assert saved == address == quote(address, safe="%;,/?:@&=+$!*'()")
    assert len(address) + 253 < 4_500
    helper = started(game, lambda: game.evaluate(unquote(address.removeprefix("javascript:"))))

    candidates(helper).first.click()
    expect(helper.locator("#toast")).to_contain_text("惊世骇俗 is in the game's box")
    assert game.evaluate("[window.typed, window.pressed, localStorage.length]") == ["惊世骇俗", None, 0]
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
    assert ({message["page"]["hint"] for message in heard}, "惊" in str(heard)) == ({None}, False)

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


def test_a_changed_page_is_named_and_nothing_is_guessed(game, helper):
    game.evaluate("document.querySelector('.text-mis').className = 'text-orange'")
    expect(helper.get_by_text("does not look as the companion expects")).to_be_visible()
    await_game(helper, turns=[FIRST_TURN])
    draw(game, FIRST)
    expect(following(helper)).to_be_visible()

    game.evaluate(
        "postMessage({companion: 1, type: 'hello'}); postMessage({companion: 1, type: 'pick', word: '一二三四'})"
    )
    draw(game, FIRST, FIRST)
    await_game(helper, turns=[FIRST_TURN] * 2)
    assert game.evaluate("window.typed") is None  # that was not the helper's origin


def test_a_reload_ends_the_following_and_the_bookmark_finds_the_same_window_again(game, helper, bookmark):
    game.reload()
    expect(helper.get_by_text("closed or reloaded")).to_be_visible()
    expect(following(helper)).to_have_count(0)
    expect(button(helper, "New")).to_be_enabled()
    draw(game, FIRST, FIRST)
    bookmark(game)
    await_game(helper, turns=[FIRST_TURN] * 2)
    expect(following(helper)).to_be_visible()
    assert len(game.context.pages) == 2


def test_a_page_that_stops_answering_is_not_claimed_and_the_board_is_put_right_after(game, bookmark):
    ignore = "(event) => window.ignored?.includes(event.data.type) && event.stopImmediatePropagation()"
    game.evaluate(f"addEventListener('message', {ignore})")
    helper = started(game, lambda: bookmark(game))
    expect(button(helper, "New")).to_be_disabled()
    expect(shown(helper, ".board button.cell:enabled")).to_have_count(0)
    game.evaluate("ignored = ['pick']")
    send(helper, "惊世骇俗")
    expect(helper.locator("#toast")).to_contain_text("has not confirmed 惊世骇俗")
    game.evaluate("ignored = ['hello']")
    expect(helper.get_by_text("does not answer")).to_be_visible()
    button(helper, "New").click()
    expect(shown(helper, ".board .row")).to_have_count(0)
    game.evaluate("ignored = []")
    expect(following(helper)).to_be_visible()
    expect(shown(helper, ".board .row")).to_have_count(1)


def test_a_word_that_cannot_be_typed_is_not_said_to_be_in_the_box(game, helper):
    send(helper, "惊世")
    expect(helper.locator("#toast")).to_contain_text("takes four Chinese characters")
    game.evaluate("document.querySelector('input').remove()")  # as when the game is over
    send(helper, "惊世骇俗")
    expect(helper.locator("#toast")).to_contain_text("has no box for 惊世骇俗")


def test_a_second_game_gets_a_window_of_its_own(game, helper, bookmark):
    with game.expect_popup() as opening:
        game.evaluate("void open(location.href)")  # such a tab can see the first one's windows by name
    second = opening.value
    second.wait_for_load_state()
    draw(second, FIRST, FIRST, day="二日")
    with second.expect_popup() as opening:
        bookmark(second)
    await_game(opening.value, turns=[FIRST_TURN] * 2)
    draw(game, FIRST, FIRST, FIRST)
    await_game(helper, turns=[FIRST_TURN] * 3)
    await_game(opening.value, turns=[FIRST_TURN] * 2)


def test_a_typed_hint_lasts_the_day_and_an_unknown_sound_stops_nothing(game, helper):
    take_hint(helper, "su2")
    keys = [tile("爱 o l 4", "0011"), tile("憎 z g 1", "0001"), tile("分 f f 1", "0000"), tile("明 m ; 2", "0012")]
    draw(game, keys, mode="sogou")
    await_game(helper, mode="sogou", hint="su2")
    odd = [tile("嗯 n 2", "001"), *FIRST[1:]]
    draw(game, FIRST, odd, FIRST)
    await_game(helper, hint="su2", turns=[FIRST_TURN, "嗯憎分明 en2 zeng1 fen1 ming2 0000 -000 -0-1 1102", FIRST_TURN])
    expect(helper.get_by_text("The sound of 嗯 could not be made out")).to_be_visible()
    draw(game, FIRST, odd, FIRST, day="二日")
    await_game(helper, hint="")


def test_a_masked_board_is_not_followed(game, helper):
    game.evaluate("document.querySelector('.text-mis').classList.add('bg-current')")
    expect(helper.get_by_text("Turn the mask off")).to_be_visible()
    expect(following(helper)).to_have_count(0)


def test_a_script_that_was_saved_from_the_last_release_works_and_is_told_to_renew(game, api):
    old = """([helper, board]) => {
        addEventListener("message", ({ source }) => source.postMessage({ companion: 1, type: "board", board }, helper));
        open(`${helper}/#handle`);
    }"""
    board = {"mode": "pinyin", "rows": [FIRST], "hint": None}
    helper = started(game, lambda: game.evaluate(old, [str(api.base_url).rstrip("/"), board]))
    button(helper, "Renew it").click()
    expect(helper.locator(".bookmarklet")).to_be_visible()
