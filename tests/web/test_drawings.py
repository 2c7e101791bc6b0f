"""The pictures of the graph."""

import pandas as pd
import pytest

import etl
from graphstore import Graph
from graphstore.schema import parse_schema
from helper.knowledge.library import queries
from helper.web.drawing import picture as drawings
from tests.web.serving import FITTING, LOOSE_TURN, TURN, post, refusal, served


def marks(drawing):
    return {vertex["id"]: vertex["mark"] for vertex in drawing["vertices"]}


def edges(drawing):
    return {(edge["source"], edge["target"]): edge["mark"] for edge in drawing["edges"]}


def test_a_game_is_drawn_in_its_colours(either_api):
    drawing = post(either_api, "graph", turns=[TURN])
    expected = {"idiom:惊世骇俗": None, "character:惊": None, "character:爱": 0, "part:ing": 1, "tone:2": 2}
    assert marks(drawing).items() >= expected.items()
    joined = {("idiom:惊世骇俗", "syllable:jing1"): 1, ("syllable:jing1", "part:ing"): 1, ("syllable:su2", "tone:2"): 2}
    assert edges(drawing).items() >= joined.items()


def test_a_character_with_several_readings_keeps_its_colours(api):
    drawing = post(api, "graph", turns=["得不偿失 2222 2222 2222 2222"])
    assert set(marks(drawing).values()) == {None, 2}
    assert marks(drawing)["part:e"] == marks(drawing)["part:u"] == 2


def test_of_many_only_the_likeliest_are_drawn_and_near_misses_are_marked(api, small_helper):
    drawing, chances = post(api, "graph", turns=[LOOSE_TURN]), small_helper.chances([LOOSE_TURN])
    assert (drawing["drawn"], drawing["total"]) == (10, len(chances))
    drawn = [vertex["vid"] for vertex in drawing["vertices"] if vertex["kind"] == "idiom"]
    assert drawn == [word.text for word in chances][:10]
    slipped = post(api, "graph", turns=["爱憎分明 0000 -000 1001 1-02 惊天动地 2000 2000 2000 2011"])
    assert {vertex["fits"] for vertex in slipped["vertices"] if vertex["kind"] == "idiom"} == {False}
    for vertex in drawing["vertices"]:
        if vertex["kind"] == "character" and vertex["mark"] is None:
            assert sum(vertex["vid"] in word for word in drawn) > 1


@pytest.mark.parametrize("mode", ["pinyin", "zhuyin", "sogou", "xiaohe"])
@pytest.mark.parametrize("hint", [None, "jing", "jing1 惊"])
def test_every_clue_that_holds_is_joined_to_the_idioms(api, small_helper, mode, hint):
    turn = f"爱憎分明 {small_helper.in_mode(mode).feedback('爱憎分明', FITTING[0])}"
    drawing = post(api, "graph", mode=mode, turns=[turn], hint=hint)
    ends = {end for edge in edges(drawing) for end in edge}
    assert {vertex for vertex, mark in marks(drawing).items() if mark != 0} == ends


def test_neighbours(either_api):
    def around(kind, vid, of=("idiom", "character", "syllable", "part"), **more):
        drawing = post(either_api, "neighbours", kind=kind, vid=vid, **more)
        return [vertex["label"] for vertex in drawing["vertices"] if vertex["vid"] != vid and vertex["kind"] in of]

    assert around("idiom", "念念不忘") == ["念", "不", "忘", "niàn", "bù", "wàng"]
    assert around("character", "骇", limit=1) == ["惊世骇俗"]
    assert around("character", "惊", of=["radical"]) == ["心"]
    assert around("syllable", "hai4")[-2:] == ["ai", "h"]
    assert "hài" in around("part", "ai", limit=100)
    assert around("character", '") OR true RETURN 1 //') == []


def test_neighbours_in_a_game_are_in_its_colours_and_input_mode(api, small_helper):
    turn = f"爱憎分明 {small_helper.in_mode('zhuyin').feedback('爱憎分明', FITTING[0])}"
    opened = post(api, "neighbours", kind="syllable", vid="jing1", limit=50, within={"mode": "zhuyin", "turns": [turn]})
    words = [vertex for vertex in opened["vertices"] if vertex["kind"] == "idiom"]
    assert [(word["vid"], word["fits"]) for word in words[:2]] == [(word, True) for word in FITTING]
    assert {word["fits"] for word in words[2:]} == {False}
    parts = {vertex["label"]: vertex["mark"] for vertex in opened["vertices"] if vertex["kind"] == "part"}
    assert parts == {"ㄐ": None, "ㄧ": 1, "ㄥ": 1}
    listed = post(api, "query", text=opened["ngql"])["rows"]
    assert {word["vid"] for word in words} <= {neighbour for neighbour, _ in listed}


def test_an_idiom_in_a_game_is_not_joined_to_its_synonyms_or_antonyms(api):
    [word, _] = post(api, "query", text="MATCH (x)-[:with_synonym|with_antonym]->(y) RETURN id(y), id(x)")["rows"][0]
    opened = post(api, "neighbours", kind="idiom", vid=word, within={"turns": [LOOSE_TURN]})
    assert [vertex["vid"] for vertex in opened["vertices"] if vertex["kind"] == "idiom"] == [word]


def test_the_bots_game_is_drawn_and_opened_on_its_own_graph(api):
    game = {"rules": "bot", "turns": ["道听途说 0000 0000 0111 1002"]}
    assert {"idiom:举重若轻": None, "part:u": 1}.items() <= marks(post(api, "graph", **game)).items()
    opened = post(api, "neighbours", kind="syllable", vid="ju3", within=game)
    assert {"idiom:举重若轻": None, "part:u": 1}.items() <= marks(opened).items()
    assert post(api, "query", text="USE chinese_idiom_bot")["game"] == "bot"


def test_a_path_without_properties_is_drawn(either_api):
    found = post(either_api, "query", text='FIND SHORTEST PATH FROM "惊世骇俗" TO "ing" OVER * YIELD path AS p')
    assert edges(found["drawing"]).keys() == {("idiom:惊世骇俗", "syllable:jing1"), ("syllable:jing1", "part:ing")}


def drawn(api, text):
    return post(api, "query", text=text)["drawing"]


def test_text_is_never_taken_for_a_vertex(either_api):
    assert not drawn(either_api, 'RETURN "惊", ["惊世骇俗"], {vid: "惊"}, {path_str: 1}')["vertices"]
    assert not drawn(either_api, "RETURN {path_str: 1, start_node: 1, nodes: [1], `edges`: 1}")["vertices"]
    assert not drawn(either_api, 'MATCH (x:idiom) RETURN id(x), {src: "惊", props: 1} LIMIT 3')["vertices"]
    apart = drawn(either_api, 'MATCH (x:idiom)-[:with_character]->(c) WHERE id(x) == "惊世骇俗" RETURN x, c')
    assert (apart["drawn"], apart["edges"]) == (5, [])


def test_the_library_draws_joined_vertices_or_nothing(either_api):
    for name, query in queries().items():
        drawing = drawn(either_api, query.text)
        assert {end for edge in edges(drawing) for end in edge} == marks(drawing).keys(), name


@pytest.mark.parametrize(
    "text",
    [
        'FIND SHORTEST PATH FROM "惊世骇俗" TO "俗不可耐" OVER ends_with, begins YIELD path AS p',
        'MATCH p = (z)<-[:begins]-()<-[:ends_with]-(x) WHERE id(x) == "惊世骇俗" AND id(z) == "俗不可耐" RETURN p',
    ],
)
def test_a_chain_runs_from_its_start_to_its_end(either_api, text):
    assert drawn(either_api, text)["chains"] == [["idiom:惊世骇俗", "character:俗", "idiom:俗不可耐"]]


def test_meanings_keywords_and_topics_show_their_words(either_api):
    def labels(drawing, kind):
        return [vertex["label"] for vertex in drawing["vertices"] if vertex["kind"] == kind]

    text = 'MATCH (x:idiom)-[e]->() WHERE id(x) == "兴高采烈" RETURN e'
    card = post(either_api, "explain", word="兴高采烈")
    for drawing in (drawn(either_api, text), post(either_api, "neighbours", kind="idiom", vid="兴高采烈")):
        assert labels(drawing, "meaning") == [card["english"]]
        assert "happy" in labels(drawing, "keyword")
        assert "joy" in labels(drawing, "topic")
    chinese = either_api.post("/api/query", json={"text": text}, headers={"Accept-Language": "zh"}).json()["drawing"]
    assert labels(chinese, "meaning") == [card["explanation"]]
    assert not any(label.isascii() for label in labels(chinese, "topic"))


def test_the_graphs_own_vertices_are_explained(either_api):
    reply = post(either_api, "query", text="MATCH (n) WHERE id(n) IN ['1442', 'graph_info', '惊'] RETURN n")
    notes = {vertex["kind"]: vertex["note"] for vertex in reply["drawing"]["vertices"]}
    assert reply["hints"] == [notes["shelf"], notes["graph_info"]]
    assert "same four tones" in notes["shelf"]
    assert not notes["character"]


def test_a_result_is_drawn_from_its_paths_and_kept_small(either_api):
    walk = post(either_api, "query", text='MATCH p = (x:idiom)-[*2]->() WHERE id(x) == "惊世骇俗" RETURN p')["drawing"]
    assert {("idiom:惊世骇俗", "syllable:su2"), ("syllable:su2", "part:s")} <= edges(walk).keys()
    many = post(either_api, "query", text="MATCH (x:idiom) RETURN x LIMIT 100")["drawing"]
    cut = drawn(either_api, "MATCH p = (:idiom)-[:with_meaning]->() RETURN p LIMIT 40")
    assert (len(cut["edges"]), cut["drawn"], cut["total"], cut["chains"]) == (30, 60, 80, [])
    assert (many["drawn"], many["total"], len(many["vertices"])) == (30, 100, 30)


def test_an_edge_is_drawn_with_its_ends_in_the_space_that_it_came_from(api):
    text = 'USE wordle; MATCH (x:word)-[e:with_letter]->() WHERE id(x) == "geese" RETURN e'
    assert edges(post(api, "query", text=text)["drawing"]).keys() == {("word:geese", f"letter:{c}") for c in "ges"}


def test_a_kind_that_no_schema_has_is_refused(api):
    assert "syllable" in refusal(api.post("/api/neighbours", json={"kind": "idiom`)--(", "vid": "a"}))["message"]


def test_a_new_tag_and_edge_are_drawn_and_opened(small_helper, monkeypatch):
    schema = parse_schema(
        "CREATE TAG IF NOT EXISTS idiom(pinyin string, frequency int); CREATE TAG IF NOT EXISTS fable();"
        "CREATE TAG IF NOT EXISTS graph_info(format_version int, details string); CREATE EDGE IF NOT EXISTS gave();"
    )
    words = [f"守株待{number:02}" for number in range(12)]
    tables = {
        "idiom": pd.DataFrame({"vid": words, "pinyin": "[]", "frequency": range(12)}),
        "fable": pd.DataFrame({"vid": ["hare"]}),
        "gave": pd.DataFrame({"src": "hare", "dst": words, "rank": 0}),
    }
    with etl.open_store(space="fables") as store:
        store.load(Graph(schema, tables, small_helper.store.details()))
    monkeypatch.setattr(drawings, "_schemas", lambda: {"handle": schema})
    monkeypatch.setattr(drawings, "tags_by_kind", drawings.tags_by_kind.__wrapped__)
    with served(None, "fables") as api:
        assert edges(drawn(api, "MATCH (:fable)-[e]->() RETURN e")).keys() == {
            ("fable:hare", f"idiom:{word}") for word in words
        }
        opened = post(api, "neighbours", kind="fable", vid="hare", limit=9)
        assert [vertex["vid"] for vertex in opened["vertices"]] == ["hare", *words[:2:-1]]
        assert (opened["drawn"], opened["total"]) == (9, 12)
        assert "fable:hare" in marks(post(api, "neighbours", kind="idiom", vid=words[0]))
