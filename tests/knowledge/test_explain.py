from dataclasses import astuple

import pytest

import etl
from etl.knowledge.written import written_entry
from graphstore.language import speaking
from helper import Helper
from helper.knowledge.find import find_conditions


def test_a_card(knowing):
    card = knowing.explain("温故知新")
    assert (card.pinyin, card.listed, card.book) == (["wen1", "gu4", "zhi1", "xin1"], True, "论语")
    assert "review the old" in card.english
    assert card.explanation.endswith("指重读旧书而有新的体会。")
    assert card.origin == "《论语·为政》：“温故而知新，可以为师矣。”"
    assert card.example == "旧书常读，才能温故知新。——某人《读书记》"
    assert astuple(card.characters[0])[:6] == ("温", "wen1", ["wen1"], "水氵", 12, ["水", "昷"])
    assert card.credits[:3] == ["chinese-xinhua", "our model-written entry", "CC-CEDICT (CC BY-SA 4.0)"]
    assert "explanation" not in card.written


def test_a_card_from_our_own_entry(knowing):
    card, entry = knowing.explain("一丝不苟"), written_entry("一丝不苟")
    assert (card.explanation, card.attitude, card.topics) == (entry.explanation, "praise", list(entry.topics))
    assert "explanation" in card.written
    groups = {group.relation: [summary.word for summary in group.summaries] for group in card.groups}
    assert "粗心大意" in groups["antonym"]
    assert "一丝不挂" in groups["shares a character"]
    assert all(set(word) & set("一丝不苟") for word in groups["shares a character"])
    edges = 'MATCH (x)-[e:with_antonym|with_topic]->(y) WHERE id(x) == "一丝不苟" RETURN id(y)'
    assert {row[0] for row in knowing.query(edges).rows} == {*card.antonyms, *(f"topic:{t}" for t in card.topics)}


def test_a_keyword_has_a_word(knowing):
    assert knowing.query('FETCH PROP ON keyword "keyword:meticul" YIELD keyword.word').rows == [["meticulous"]]


@pytest.mark.parametrize("typed", ["画蛇天足", "化蛇天足", "画蛇足添", "画蛇添脚"])
def test_a_slip_gets_the_idiom_that_was_meant(knowing, typed):
    said = [f"{typed} is not in the loaded list. Did you mean 画蛇添足?"]
    card = knowing.explain(typed)
    assert card.notices == knowing.chain(typed).notices == said
    assert (card.groups[0].relation, card.groups[0].summaries[0].word) == ("meant", "画蛇添足")
    assert knowing.search_report(find_conditions(typed)).notices == said


def test_look_ups_go_by_what_people_say_and_tiles_by_the_game(home, tmp_path):
    (tmp_path / "idioms.txt").write_text("真枪实弹\n胆大包天\n谈天说地\n", "utf-8")
    (tmp_path / "polyphones.json").write_text('{"真枪实弹": "zhen1 qiang1 shi2 tan2"}', "utf-8")
    with Helper() as helper:
        etl.load(helper.store, game=tmp_path)
        card = helper.explain("真枪实弹")
        assert (card.pinyin[3], card.game_pinyin[3], helper.word("真枪实弹").reading[3]) == ("dan4", "tan2", "tan2")
        assert card.remarks[0] == "People say 弹 as dàn here, but the game shows tán."
        assert [(found.word, found.pinyin[3]) for found in helper.find("? ? ? dan")] == [("真枪实弹", "dan4")]
        assert helper.find("? ? ? tan") == []
        assert helper.chain("真枪实弹", by="sound").chain == ["胆大包天"]
        assert "shí dàn" in helper.csv(["真枪实弹"])


def test_related_idioms_are_synonyms_or_else_the_nearest(knowing):
    assert knowing.explain("拔苗助长").related[0] == "揠苗助长"
    nearest = knowing.explain("惊愚骇俗")
    assert (nearest.related[0], nearest.synonyms, nearest.remarks) == ("惊世骇俗", [], ["No meaning is known for it."])
    assert "惊愚骇俗" not in nearest.related
    assert [row[0] for row in knowing.query(nearest.ngql).rows] == nearest.related
    assert nearest.link == "https://www.zdic.net/hans/惊愚骇俗"


def test_a_word_that_the_list_lacks(knowing):
    card = knowing.explain("虎头蛇尾")
    assert (card.listed, card.notices) == (False, ["虎头蛇尾 is not in the loaded list."])
    assert "tiger" in card.english
    assert {"如虎添翼", "狐假虎威"} & set(card.related)
    assert knowing.explain(" 驚世駭俗。").word == "惊世骇俗"


def test_a_line_of_meaning_is_in_the_readers_language_if_it_can_be(knowing):
    words = ["温故知新", "不揪不采", "惊愚骇俗", "crane"]
    assert knowing.meanings(words).keys() == {"温故知新"}
    assert knowing.meanings(words)["温故知新"].isascii()
    with speaking("zh"):
        lines = knowing.meanings([word.text for word in knowing.vocabulary().words()])
    assert lines["温故知新"] == "指重读旧书而有新的体会。"
    assert not any(line.isascii() for line in lines.values())


def test_released_vertices_are_as_they_were(knowing):
    [[idiom, character]] = knowing.query(
        'MATCH (x:idiom)-[:with_character{position: 0}]->(c:character) WHERE id(x) == "温故知新" RETURN x, c'
    ).rows
    assert {tag: sorted(properties) for tag, properties in idiom["tags"].items()} == {"idiom": ["frequency", "pinyin"]}
    assert character["tags"] == {"character": {}}
