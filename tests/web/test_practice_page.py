"""Practice, challenges and the record, in Chromium."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.pages import (
    button,
    candidates,
    copied,
    enter,
    finished_replies,
    marks,
    rows,
    send,
    settle,
    shared,
    shown,
)
from tests.web.serving import FITTING, post

ANSWER = FITTING[0]


@pytest.fixture(scope="module")
def puzzle(api):
    return post(api, "practice/new", answer=ANSWER)["puzzle"]


def totals(page):
    return shown(page, ".totals strong")


def test_a_first_visit_leads_to_a_puzzle_that_outlives_a_reload(visit):
    page = visit()
    page.get_by_role("link", name="Try a puzzle").click()
    expect(shown(page, ".tries")).to_have_text("Guess 1 of 10")
    send(page, "爱憎")
    expect(shown(page, ".messages")).to_contain_text("four")
    enter(page, "一二三四")
    coloured = marks(page)
    page.reload()
    expect(shown(page, ".tries")).to_have_text("Guess 2 of 10")
    assert marks(page) == coloured
    page.get_by_role("link", name="Handle", exact=True).click()
    expect(rows(page)).to_have_count(0)


def test_a_challenge_from_its_link_to_its_squares(visit):
    own = visit("#practice")
    enter(own, "一二三四")
    button(own, "Challenge a friend").click()
    expect(own.get_by_role("dialog")).to_contain_text("stops spoilers")
    own.get_by_label("Or choose an idiom").fill(ANSWER)
    address = shared(own, "Copy its link")

    page = visit(f"{address}。", returning=True)
    expect(shown(page, ".source")).to_contain_text("A friend's challenge.")
    replies = finished_replies(page)
    enter(page, "爱憎分明")
    assert marks(page) == "011 0001 0000 0012"
    expect(shown(page, ".tally")).to_have_text("2 idioms fit")
    expect(shown(page, ".sheet").get_by_label("f: absent")).to_be_visible()
    expect(shown(page, ".sheet").get_by_label("ing: elsewhere")).to_be_visible()
    for step in (1, 2):
        button(page, "Nudge me").click()
        expect(shown(page, ".nudges li")).to_have_count(step)
    assert len(set(shown(page, ".nudges li").all_inner_texts())) == 2
    seen = [address, page.content(), page.evaluate("JSON.stringify([localStorage, sessionStorage])")]
    assert not any(ANSWER in text for text in seen + [reply.text() for reply in replies])
    assert replies

    shown(page, ".mode").select_option("zhuyin")
    expect(shown(page, ".sheet")).to_contain_text("ㄈ")
    button(page, "Show the candidates").click()
    expect(candidates(page)).to_have_text(FITTING)
    candidates(page).first.click()
    expect(shown(page, ".ending h2").first).to_have_text("Solved in 2")
    expect(shown(page, ".ending .characters li")).to_have_count(4)
    expect(shown(page, ".reviewed li")).to_have_count(2)
    title, *squares, link = copied(page, "Copy result").splitlines()
    assert (title, squares) == ("Handle practice 2/10", ["🟨🟨⬜🟨", "🟩🟩🟩🟩"])
    assert link.endswith(address)

    page.reload()
    expect(shown(page, ".ending h2").first).to_have_text("Solved in 2")
    expect(totals(page)).to_have_text(["1", "1", "2.0", re.compile(r"^\d+$")])
    expect(totals(own).first).to_have_text("1")
    button(page, "Next puzzle").click()
    expect(rows(page)).to_have_count(1)  # a check of one element does not wait while there are two
    expect(rows(page)).to_have_accessible_name("一二三四")


def test_a_missed_idiom_is_exported_and_comes_back(visit, api, puzzle):
    page = visit(f"#practice?puzzle={puzzle}")
    expect(shown(page, ".source")).not_to_be_empty()
    button(page, "Give up").click()
    expect(shown(page, ".answer")).to_have_text(ANSWER)
    shown(page, ".missed summary").click()
    with page.expect_download() as saving:
        button(page, "Save as CSV").click()
    assert Path(saving.value.path()).read_bytes().decode() == post(api, "csv", words=[ANSWER])["csv"]

    asked = []
    page.on("request", lambda request: request.url.endswith("/new") and asked.append(request.post_data_json))
    for played in range(2, 6):
        button(page, "Next puzzle").click()
        button(page, "Give up").click()
        expect(totals(page).first).to_have_text(str(played))
    assert [body.get("answer") for body in asked[:3]] == [None] * 3
    assert asked[3]["answer"]


def test_the_record_as_charts(visit):
    page = visit("#practice")
    played = [(True, 2, 90), (False, 10, 40), (True, 7, 75), (True, 2, 95)]
    games = [dict(zip(("won", "guesses", "skill"), game, strict=True), answer=ANSWER) for game in played]
    item = json.dumps({"version": 2, "data": {"games": games}})
    page.evaluate("item => localStorage.setItem('handle-helper.handle-record', item)", item)
    page.reload()
    expect(totals(page)).to_have_text(["4", "3", "3.7", "75"])
    for bar in ("Won in 2: 2", "Won in 7: 1", "Missed: 1"):
        expect(page.get_by_label(bar)).to_be_visible()
    expect(shown(page, ".skill")).to_have_accessible_name("Skill, oldest game first: 90, 40, 75, 95")
    expect(shown(page, ".missed")).to_have_count(0)  # it has been won since


def test_a_damaged_challenge_leaves_the_players_puzzle(visit, puzzle):
    page = visit("#practice")
    enter(page, "一二三四")
    page.goto(f"/#practice?v=2&puzzle={puzzle[:-3]}")
    expect(shown(page, ".messages")).to_contain_text("This link cannot be opened")
    settle(page)
    expect(rows(page)).to_have_count(1)


def test_wordle_is_practised_on_the_same_board(visit, api):
    puzzle = post(api, "practice/new", game="wordle", answer="among")["puzzle"]
    page = visit(f"#practice-wordle?v=2&puzzle={puzzle}")
    expect(shown(page, ".source")).not_to_be_empty()
    enter(page, "crane")
    assert marks(page) == "0 0 1 2 0"
    expect(shown(page, ".tries")).to_have_text("Guess 2 of 6")
    enter(page, "among")
    expect(shown(page, ".answer")).to_have_text("among")
