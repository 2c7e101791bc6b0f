"""The console and the graph, in Chromium."""

import csv
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from helper.knowledge.library import statement
from tests.web.pages import await_vertex, button, enter, open_view, settle, shown, vertices
from tests.web.serving import LOOSE_TURN, TURN

MINE = 'RETURN "mine" AS kept'


def run(page, text):
    shown(page, "textarea").fill(text)
    page.keyboard.press("Control+Enter")


def saved(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_bytes()


def drawn(page, elements, field):
    script = f"canvas => canvas._cyreg.cy.elements({elements!r}).map(element => element.data({field!r}))"
    return shown(page, ".canvas").evaluate(script)


def click_vertex(page, label):
    """Gives how far the vertex has moved on the screen, once its neighbours are drawn."""
    canvas, first = shown(page, ".canvas"), f"canvas => canvas._cyreg.cy.$(`[label='{label}']`)[0].position()"

    def place():
        box, at = canvas.bounding_box(), canvas.evaluate(first)
        return complex(box["x"] + at["x"], box["y"] + at["y"])

    canvas.hover(position=canvas.evaluate(first))
    before = place()
    page.mouse.click(before.real, before.imag)
    expect(shown(page, "figcaption")).to_contain_text(f"{label}:")
    expect(shown(page, "figcaption")).to_contain_text(re.compile("Neighbours: |of its"))
    return abs(place() - before)


def test_edges_are_drawn_with_their_positions_and_saved(visit):
    page = visit("#console")
    run(page, 'GO FROM "念念不忘" OVER with_character YIELD src(edge) AS word, dst(edge) AS sign, "=1+1" AS sum')
    expect(shown(page, ".summary")).to_contain_text("4 rows")
    rows = list(csv.reader(io.StringIO(saved(page, "Save as CSV").decode("utf-8-sig"))))
    assert (rows[0], len(rows), ["念念不忘", "忘", "'=1+1"] in rows) == (["word", "sign", "sum"], 5, True)

    expect(button(page, "Graph")).to_be_hidden()
    run(page, 'GO FROM "念念不忘" OVER with_character YIELD edge AS e')
    button(page, "Graph").click()
    await_vertex(page, "念")
    assert set(vertices(page)) == {"念念不忘", "念", "不", "忘"}
    assert sorted(filter(None, drawn(page, "edge", "label"))) == ["0 1", "2", "3"]
    picture = Image.open(io.BytesIO(saved(page, "Save picture")))
    assert picture.width == pytest.approx(2 * shown(page, ".canvas").bounding_box()["width"], abs=2)
    assert len(picture.convert("L").getcolors()) > 20
    assert click_vertex(page, "念念不忘") < 1
    await_vertex(page, "niàn")


def test_a_chain_has_arrows_and_ends_and_a_result_without_a_graph_is_a_table(visit):
    page = visit("#console")
    run(page, statement("shortest-chain", {"to": "俗不可耐"}))
    expect(shown(page, "td summary")).to_have_text("惊世骇俗→俗→俗不可耐")
    button(page, "Graph").click()
    await_vertex(page, "俗")
    places = vertices(page)
    assert sorted(places, key=lambda label: places[label]["x"]) == ["惊世骇俗", "俗", "俗不可耐"]
    assert drawn(page, "[?starts], [?ends]", "label") == ["惊世骇俗", "俗不可耐"]
    arrows = "canvas => canvas._cyreg.cy.edges().map(edge => edge.style('target-arrow-shape'))"
    assert shown(page, ".canvas").evaluate(arrows) == ["triangle"] * 2
    run(page, 'RETURN "俗"')
    expect(shown(page, "td")).to_be_visible()
    expect(button(page, "Graph")).to_be_hidden()


def test_a_click_finds_its_vertex_after_the_page_shifts(visit):
    page = visit("#console")
    page.locator("#offer").evaluate("offer => offer.style.height = '90px'")
    run(page, statement("one-idiom"))
    button(page, "Graph").click()
    await_vertex(page, "骇")
    click_vertex(page, "hài")
    page.locator("#offer").evaluate("offer => offer.style.height = ''")
    box, at = shown(page, ".canvas").bounding_box(), vertices(page)["世"]
    page.mouse.click(box["x"] + at["x"], box["y"] + at["y"])
    expect(shown(page, "figcaption strong")).to_have_text("世:")


def test_the_history_tells_runs_of_one_query_apart(visit):
    page = visit("#console")
    padded = "RETURN " + "1 + " * 30
    runs = [{}, {"word": "惊世骇俗"}, {"word": "为所欲为"}, {"limit": 5}]
    for text in [*(statement("chain", params) for params in runs), f"{padded}2", f"{padded}3"]:
        run(page, text)
    names = [name.rpartition(" · ")[0] for name in shown(page, ".history option").all_text_contents()[1:]]
    assert names == ["3", "2", '"一心一意" · 5', '"为所欲为"', '"惊世骇俗"', '"一心一意" · 20']


def test_a_statement_that_is_replaced_can_be_undone_and_is_in_the_history(visit):
    page = visit("#console")
    editor = shown(page, "textarea")
    editor.fill(MINE)
    page.get_by_label("Library of queries").focus()
    page.get_by_label("Library of queries").select_option("neighbourhood")
    expect(editor).not_to_have_value(MINE)
    page.keyboard.press("Control+z")
    expect(editor).to_have_value(MINE)

    open_view(page, "handle")
    enter(page, TURN)
    settle(page)
    button(page, "Open in the console").click()
    expect(shown(page, "td").first).to_have_text('"惊世骇俗"')
    page.keyboard.press("Control+z")
    expect(editor).to_have_value(MINE)

    run(page, "RETURN 2")
    page.reload()
    page.get_by_label("History").select_option(label=MINE)
    expect(editor).to_have_value(MINE)


def test_a_long_result_has_its_total_and_more(visit):
    page = visit("#console")
    run(page, "UNWIND range(1, 1356) AS n RETURN n")
    expect(shown(page, ".summary")).to_contain_text("1,000 of 1,356 rows")
    assert saved(page, "Save as CSV").count(b"\n") == 1357
    button(page, "More rows").click()
    expect(shown(page, "tbody tr")).to_have_count(1356)
    expect(button(page, "More rows")).to_have_count(0)


def test_use_is_remembered_and_slips_are_explained(visit):
    page = visit("#console")
    run(page, "USE wordle")
    expect(shown(page, ".table")).to_have_text("Statements now run on Wordle.")
    run(page, 'MATCH (x:word) WHERE id(x) == "crane" RETURN x.common')
    expect(shown(page, ".hints")).to_contain_text("x.word.common")
    run(page, "MATCH (x:word) RETURN count(x) AS change")
    expect(shown(page, ".notice")).to_contain_text("syntax error")
    for write in ("MATCH (x:word) SET x.common = true", "MERGE (x:word)"):
        run(page, write)
        expect(shown(page, ".notice")).to_contain_text("Only reading")


def test_on_a_phone_the_result_comes_into_view(visit):
    page = visit("#console", phone=True)
    page.get_by_label("Library of queries").select_option("first-game")
    expect(shown(page, "td").first).to_be_in_viewport()


@pytest.mark.parametrize("phone", [False, True])
def test_an_opened_vertex_stays_under_the_pointer(visit, phone):
    page = visit(phone=phone)
    enter(page, LOOSE_TURN)
    expect(shown(page, ".tally")).to_be_visible()
    settle(page)
    shown(page, ".picture").scroll_into_view_if_needed()  # it is drawn only once in view
    expect(shown(page, "figcaption")).to_contain_text("The likeliest 10 of")
    settle(page)
    page.wait_for_function("canvas => canvas._cyreg?.cy.nodes().length", arg=shown(page, ".canvas").element_handle())
    last_word = drawn(page, "node[kind='idiom']", "label")[-1]
    for label in (last_word, last_word[-1]):
        assert click_vertex(page, label) < 1
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_neighbours_follow_the_clues_and_say_why_they_stop(visit):
    page = visit("#wordle?v=1&turn=crane+00020&turns=1")
    await_vertex(page, "n")
    click_vertex(page, "n")
    assert {word[3] for word in drawn(page, "node[kind='word']", "label")} == {"n"}
    for count in (10, 20, 40, 50):
        button(page, "More").click()
        expect(shown(page, "figcaption")).to_contain_text(f"{count} of its")
    expect(shown(page, "figcaption")).to_contain_text("too many to read")
    button(page, "List them all").click()
    expect(shown(page, "th").first).to_have_text("neighbour")


def test_what_the_clues_rule_out_is_drawn_so_and_explained(visit):
    page = visit()
    enter(page, "一心一意 0000 ---- ---- ---- 惊愚骇俗 2022 ---- ---- ----")
    await_vertex(page, "骇")
    click_vertex(page, "骇")
    assert drawn(page, "node[?misfit]", "label") == ["惊愚骇俗"]
    expect(shown(page, "figcaption")).to_contain_text("A dashed word does not fit the clues.")
    click_vertex(page, "惊愚骇俗")
    assert drawn(page, "node[mark=0]", "label") == ["愚"]


def test_when_nothing_fits_the_near_misses_are_drawn_dashed(visit):
    page = visit()
    enter(page, "爱憎分明 0000 -000 1001 1-02 惊天动地 2000 2000 2000 2011")
    await_vertex(page, "惊世骇俗")
    assert "惊世骇俗" in drawn(page, "node[?misfit]", "label")
    assert drawn(page, "node[mark=0]", "label") == ["i"]
