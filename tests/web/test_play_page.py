"""Playing, in Chromium."""

import base64
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.screenshot.boards import capture
from tests.web.pages import (
    await_vertex,
    button,
    candidates,
    enter,
    finished_replies,
    held_back,
    marks,
    rows,
    settle,
    shown,
    vertices,
)
from tests.web.serving import FITTING, LOOSE_TURN, TURN

TURN_BY_TILE = "011 0001 0000 0012"
SCRIPT = "<img src=x onerror=alert(1)>"


def test_a_game_by_tapping_to_its_review(visit):
    page = visit()
    enter(page, "爱憎分明")
    assert marks(page) == "000 0000 0000 0000"
    for name in ["final ai: absent", "tone 4: absent", "final ing: absent", "tone 2: absent", "tone 2: elsewhere"]:
        button(page, name).click()
    button(page, "tone 1: absent").first.click()
    assert marks(page) == TURN_BY_TILE
    expect(candidates(page)).to_have_text(FITTING)
    expect(shown(page, ".statement")).to_contain_text('"憎", "分", "明"]')

    shown(page, ".suggestions button").filter(has_text="惊世骇俗").click()
    for character in "惊世骇俗":
        for colour in ("absent", "elsewhere"):
            button(page, f"character {character}: {colour}").click()
    assert marks(page, 1) == "2222 2222 2222 2222"
    button(page, "Review").click()
    expect(page.get_by_role("dialog")).to_contain_text("Solved in 2.")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(2)


def test_keys_alone_colour_a_row_and_undo_it(visit):
    page = visit()
    enter(page, "爱憎分明")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type(TURN_BY_TILE.replace(" ", ""))
    expect(candidates(page)).to_have_text(FITTING)
    page.keyboard.press("Control+z")
    expect(button(page, "tone 2: elsewhere").or_(button(page, "tone 2: absent"))).to_be_focused()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("?")
    assert marks(page) == "011 0001 0000 00-0"


def test_a_row_is_no_clue_until_it_is_coloured(visit):
    page = visit()
    enter(page, TURN)
    shown(page, ".suggestions button").filter(has_text=FITTING[0]).click()
    expect(shown(page, ".wanted")).not_to_be_empty()
    page.reload()
    expect(shown(page, ".wanted")).to_contain_text(f"Now colour {FITTING[0]}.")
    expect(candidates(page)).to_have_text(FITTING)
    button(page, "All grey").click()
    expect(shown(page, ".tally")).to_have_text("0 idioms fit")
    expect(shown(page, ".wanted")).to_be_empty()
    button(page, "Undo").click()
    button(page, "It won").click()
    expect(candidates(page)).to_have_text(FITTING[:1])


@pytest.mark.parametrize("phone", [False, True])
def test_a_double_click_counts_once(visit, phone):
    page = visit(phone=phone)
    enter(page, f"{TURN} {LOOSE_TURN}")
    candidates(page).first.dblclick(delay=100)
    expect(rows(page)).to_have_count(3)
    candidates(page).first.click()
    expect(shown(page, ".messages")).to_be_empty()
    expect(shown(page, ".uncoloured")).to_have_count(1)
    shown(page, ".remove").first.dblclick(delay=100)
    expect(rows(page)).to_have_count(2)


def test_what_is_said_follows_the_language_and_goes_when_it_is_untrue(visit):
    page = visit()
    enter(page, TURN)
    shown(page, ".guess").fill("爱憎分")
    button(page, "Add").click()
    expect(shown(page, ".messages")).to_contain_text("four characters")
    button(page, "中文").click()
    expect(shown(page, ".messages")).to_contain_text("四个汉字")
    button(page, "English").click()
    button(page, "final ai: elsewhere").click()
    expect(shown(page, ".messages")).to_be_empty()

    page.get_by_label("Input mode").select_option("sogou")
    expect(shown(page, ".wanted")).to_contain_text("Colour the dashed parts again")
    shown(page, ".cell").first.focus()
    page.keyboard.type("0" * 16)
    expect(shown(page, ".wanted")).to_be_empty()


def test_a_brush_paints_and_a_row_can_be_removed(visit):
    page = visit()
    enter(page, f"{TURN} 一言为定 0000 0001 1000 1121")
    button(page, "not sure").click()
    button(page, "final ai: elsewhere").click()
    assert marks(page).startswith("0-1 ")
    button(page, "Remove 爱憎分明").click()
    expect(candidates(page).first).to_have_text("得不偿失")


def test_an_input_method_is_left_alone(visit):
    page = visit()
    enter(page, TURN)
    field, ime = shown(page, ".guess"), page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "yiyanweiding", "selectionStart": 12, "selectionEnd": 12})
    page.keyboard.press("Enter")
    settle(page)
    expect(field).to_have_value("yiyanweiding")
    expect(shown(page, ".messages")).to_be_empty()
    ime.send("Input.insertText", {"text": "一言为定"})
    expect(shown(page, ".draft")).to_have_text("一言为定")
    button(page, "Add").click()
    expect(shown(page, ".board .row")).to_have_count(2)


def test_a_slip_is_pointed_at_and_kept_as_text(visit):
    page = visit()
    shown(page, ".guess").fill(SCRIPT)
    button(page, "Add").click()
    expect(shown(page, ".messages")).to_contain_text("<img")
    expect(shown(page, ".guess")).to_have_value(SCRIPT)
    expect(shown(page, "img")).to_have_count(0)


def test_a_slow_reply_never_overwrites_a_newer_one(visit):
    page = visit()
    settle(page)
    # With aborting disabled, as when a reply has already arrived, the old one really is delivered last.
    page.evaluate("() => { const real = fetch; window.fetch = (url, asked) => real(url, {...asked, signal: null}) }")
    with held_back(page, "candidates") as held:
        enter(page, LOOSE_TURN)
    enter(page, TURN)
    expect(candidates(page)).to_have_text(FITTING)
    with page.expect_event("requestfinished", lambda request: request == held[0].request):
        held[0].continue_()
    page.wait_for_timeout(200)
    assert candidates(page).all_inner_texts() == FITTING


def test_many_candidates_do_not_wait_for_suggestions_and_a_failure_can_be_retried(visit, small_helper):
    page = visit()
    settle(page)
    with held_back(page, "suggest") as held:
        enter(page, LOOSE_TURN)
    expect(candidates(page).first).to_have_text(small_helper.report([LOOSE_TURN]).likeliest[0].word)
    expect(page.get_by_text("Weighing every guess")).to_be_visible()
    held[0].abort()
    button(page, "Try again").click()
    expect(shown(page, ".suggestions .text").first).to_have_text(small_helper.suggest([LOOSE_TURN])[0].word)


def test_few_candidates_come_with_their_suggestions(visit):
    page, asked = visit(), []
    settle(page)
    page.on("request", lambda request: asked.append(request.url.rpartition("/api/")[2]))
    enter(page, TURN)
    expect(shown(page, ".suggestions .text").first).to_have_text(FITTING[0])
    settle(page)
    assert asked == ["board", "candidates"]


def test_more_of_the_old_list_does_not_cut_off_a_new_turn(visit):
    page = visit(f"#handle?v=2&turn={LOOSE_TURN}&turns=1")
    expect(candidates(page).first).to_be_visible()
    settle(page)
    with held_back(page, "candidates") as held:
        enter(page, TURN)
    shown(page, ".candidates .more").click()
    held[0].continue_()
    expect(shown(page, ".suggestions .text")).to_contain_text([FITTING[0]])
    settle(page)
    expect(shown(page, ".statement")).to_contain_text('"ing"')


def test_one_try_again_retries_every_pane(visit):
    page = visit()
    settle(page)
    for pane in ("candidates", "suggest"):
        page.route(f"**/api/{pane}", lambda route: route.abort(), times=1)
    enter(page, TURN)
    expect(button(page, "Try again")).to_have_count(2)
    assert "helper serve" not in page.content()
    button(page, "Try again").last.click()
    expect(candidates(page)).to_have_text(FITTING)
    expect(shown(page, ".suggestions .text").first).to_have_text(FITTING[0])
    await_vertex(page, FITTING[0])


def test_a_phone_asks_for_the_graph_only_when_it_is_in_view(visit):
    page, bodies = visit(f"#handle?v=2&turn={LOOSE_TURN}&turns=1", phone=True), []
    expect(candidates(page).first).to_be_visible()
    settle(page)
    page.on("request", lambda request: bodies.append(f"{request.url} {request.post_data}"))
    enter(page, TURN)
    expect(candidates(page)).to_have_text(FITTING)
    settle(page)
    assert not [body for body in bodies if "graph" in body or "ngql" in body or "statement" in body]
    shown(page, ".picture").scroll_into_view_if_needed()
    await_vertex(page, FITTING[1])
    shown(page, ".clues").scroll_into_view_if_needed()
    expect(shown(page, ".statement")).to_contain_text('"ing"')


def test_a_reading_without_its_tone_is_not_taken_for_the_neutral_one(visit):
    page = visit()
    enter(page, "为人师长")
    for character, typed in [("长", "Chang"), ("为", "wei")]:
        button(page, f"Change the reading of {character}").click()
        page.get_by_label("Another, such as").fill(typed)
        page.keyboard.press("Enter")
    page.get_by_role("alert").get_by_role("button", name="wèi").click()
    expect(rows(page).locator(".tone").first).to_have_accessible_name("tone 4: absent")
    expect(rows(page).locator(".tone").last).to_have_accessible_name("tone 2: absent")


def test_near_misses_hints_readings_and_modes(visit):
    page = visit()
    enter(page, "长治久安 1000 110- 1000 1102")
    expect(shown(page, ".supposed").first).to_contain_text("拔苗助长")
    button(page, "Change the reading of 长").click()
    button(page, "zhǎng").click()
    expect(button(page, "initial zh: elsewhere")).to_have_count(2)

    page.get_by_label("Input mode").select_option("zhuyin")
    expect(button(page, "symbol ㄓ: not sure")).to_have_count(2)
    button(page, "Undo").click()
    expect(page.get_by_label("Input mode")).to_have_value("pinyin")

    button(page, "New").click()
    shown(page, ".hint").fill("骇")
    page.keyboard.press("Enter")
    expect(candidates(page)).to_have_text(FITTING)


def test_no_idiom_is_named_or_even_fetched_until_revealed(visit):
    page = visit()
    enter(page, TURN)
    await_vertex(page, "惊世骇俗")
    page.get_by_label("No spoilers").check()
    assert "骇" not in page.content()
    assert not vertices(page)

    settle(page)  # a reply's text does not outlast a reload
    replies = finished_replies(page)
    page.reload()
    expect(shown(page, ".tally")).to_have_text("2 idioms fit")
    for step in (1, 2):
        button(page, "Nudge me").click()
        expect(shown(page, ".nudges li")).to_have_count(step)
    button(page, "tone 2: right place").click()  # now there are near misses
    expect(shown(page, ".tally")).to_have_text("0 idioms fit")
    expect(button(page, "Open in the console")).to_have_count(0)
    expect(button(page, "Review")).to_be_disabled()
    fetched = [reply.text() for reply in replies]
    assert len(fetched) > 5
    assert not any(word in text for word in FITTING for text in [page.content(), *fetched])

    button(page, "Undo").click()
    button(page, "Reveal").click()
    expect(candidates(page)).to_have_text(FITTING)
    button(page, "New").click()
    expect(button(page, "Reveal")).to_be_visible()


def test_the_graph_shrinks_and_opens(visit):
    page = visit()
    enter(page, LOOSE_TURN)
    expect(shown(page, "figcaption")).to_contain_text("The likeliest 10 of")
    enter(page, TURN)
    expect(shown(page, "figcaption")).not_to_contain_text("likeliest")
    await_vertex(page, "惊愚骇俗")
    assert [label for label in vertices(page) if len(label) == 4 and label > "一"] == FITTING
    shown(page, ".canvas").click(position=vertices(page)["俗"])
    await_vertex(page, "俗不可耐")
    button(page, "Close neighbours").click()
    expect(shown(page, ".canvas")).to_be_focused()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(shown(page, "figcaption")).to_contain_text("Neighbours: 8.")


def test_a_game_survives_a_reload_and_travels_as_a_link(visit):
    page = visit()
    enter(page, "爱憎分明 ai4 zeng4 fen1 ming2 0000 -000 1001 1-02")
    page.reload()
    expect(button(page, "tone 4: not sure")).to_be_visible()
    page.get_by_label("No spoilers").check()
    button(page, "Share").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")

    friend = visit(link[link.index("#") :])
    expect(button(friend, "tone 4: not sure")).to_be_visible()
    expect(friend.get_by_label("No spoilers")).to_be_checked()
    enter(friend, "一言为定")
    friend.reload()
    expect(shown(friend, ".board .row")).to_have_count(2)


def test_a_bad_link_gets_a_message_and_loses_nothing(visit):
    page = visit()
    enter(page, TURN)
    whole = {"v": 1, "turn": TURN, "turns": 1}
    links = [
        urlencode(whole | change) for change in ({"v": 3}, {"turn": SCRIPT}, {"mode": "__proto__"}, {"hint": SCRIPT})
    ]
    for fields in [*links, urlencode(whole)[:-12], "%E7%"]:
        shown(page, ".messages").evaluate("messages => messages.replaceChildren()")
        page.goto(f"/#handle?{fields}")
        expect(shown(page, ".messages")).to_contain_text("This link cannot be opened")
        expect(candidates(page)).to_have_text(FITTING)
        expect(shown(page, "img")).to_have_count(0)


@pytest.mark.parametrize("way", ["pick", "paste", "drop"])
def test_a_screenshot_fills_the_board(visit, ocr, way):
    page = visit()
    image = capture(["长治久安 1000 110- 1000 1100"], readings={"长治久安": "zhang3 zhi4 jiu3 an1"})
    if way == "pick":
        with page.expect_file_chooser() as chooser:
            button(page, "Screenshot").click()
        chooser.value.set_files({"name": "board.png", "mimeType": "image/png", "buffer": image})
    else:
        script = """([way, encoded]) => {
            const data = new DataTransfer();
            data.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], "board.png"));
            const carrying = {bubbles: true, clipboardData: data, dataTransfer: data};
            document.body.dispatchEvent(new (way === "paste" ? ClipboardEvent : DragEvent)(way, carrying));
        }"""
        page.evaluate(script, [way, base64.b64encode(image).decode()])
    expect(shown(page, ".messages")).to_contain_text("Row 1, 长治久安")
    expect(button(page, "initial zh: elsewhere")).to_have_count(2)
    expect(candidates(page)).to_have_text(["拔苗助长"])


def test_turns_pasted_anywhere_are_added(visit):
    page = visit()
    page.evaluate("text => navigator.clipboard.writeText(text)", f"{LOOSE_TURN}\n{TURN}\n")
    page.keyboard.press("Control+v")
    expect(candidates(page)).to_have_text(FITTING)
    assert marks(page, 1) == TURN_BY_TILE


def test_wordle(visit):
    page = visit("#wordle?" + urlencode({"v": 1, "list": 2021, "turn": "crane 00100", "turns": 1}))
    for colour in ("absent", "elsewhere"):
        button(page, f"letter n: {colour}").click()
    settle(page)
    easy = shown(page, ".suggestions .text").all_text_contents()
    page.get_by_label("Hard mode").check()
    settle(page)
    assert all(word[3] == "n" for word in shown(page, ".suggestions .text").all_text_contents())
    assert not all(word[3] == "n" for word in easy)
    page.get_by_label("Hard mode").uncheck()  # a review would rank its openers too, which is slow
    settle(page)
    of_2021 = shown(page, ".tally").text_content()
    page.get_by_label("Word lists").select_option("today")
    expect(shown(page, ".tally")).not_to_have_text(of_2021)
    button(page, "Undo").click()
    button(page, "Review").click()
    page.get_by_label("What was the answer?").fill("among")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("2,315 →")


def test_the_builder_finds_a_syllable_however_it_is_typed_and_names_a_contradiction(visit):
    page = visit("#builder")
    button(page, "Syllable").click()
    chips = shown(page, ".pieces .chip")
    for typed in ("nüe", "nue", "nve", "NU:E"):
        page.get_by_label("Type a syllable").fill(typed)
        expect(chips).to_have_text(["nüe*any tone", "nüè"])
    for typed in ("nüe4", "nüè", "nü4"):
        page.get_by_label("Type a syllable").fill(typed)
        expect(chips.filter(has_text="nüè")).to_have_count(1)
    page.get_by_label("Type a syllable").fill("nue")
    chips.first.click()
    button(page, "4th").click()
    expect(shown(page, ".found")).to_contain_text("助纣为虐")

    button(page, "Tone").click()
    button(page, "tone 4").click()
    button(page, "4th").click()
    button(page, "tone 4").click()
    button(page, "Nowhere").click()
    expect(shown(page, ".found .notice")).to_contain_text("contradict")
