"""The pictures of the graph."""

import pytest

from tests.web.serving import FITTING, LOOSE_TURN, TURN, post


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


def test_of_many_only_the_likeliest_are_drawn(api, small_helper):
    drawing, fitting = post(api, "graph", turns=[LOOSE_TURN]), small_helper.candidates([LOOSE_TURN])
    assert (drawing["drawn"], drawing["total"]) == (10, len(fitting))
    drawn = [vertex["vid"] for vertex in drawing["vertices"] if vertex["kind"] == "idiom"]
    assert drawn == [candidate.word for candidate in fitting[:10]]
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
    def around(kind, vid, **more):
        drawing = post(either_api, "neighbours", kind=kind, vid=vid, **more)
        return [vertex["label"] for vertex in drawing["vertices"] if vertex["vid"] != vid], drawing["total"]

    assert around("idiom", "念念不忘") == (["念", "不", "忘", "niàn", "bù", "wàng"], 6)
    assert around("character", "骇", limit=1) == (["惊世骇俗"], 2)
    assert around("syllable", "hai4")[0][-2:] == ["ai", "h"]
    assert "hài" in around("part", "ai", limit=100)[0]
    assert around("character", '") OR true RETURN 1 //') == ([], 0)


def test_a_result_is_drawn_from_its_paths_and_kept_small(either_api):
    walk = post(either_api, "query", text='MATCH p = (x:idiom)-[*2]->() WHERE id(x) == "惊世骇俗" RETURN p')["drawing"]
    assert {("idiom:惊世骇俗", "syllable:su2"), ("syllable:su2", "part:s")} <= edges(walk).keys()
    many = post(either_api, "query", text="MATCH (x:idiom) RETURN x LIMIT 100")["drawing"]
    assert (many["drawn"], many["total"], len(many["vertices"])) == (30, 100, 30)
