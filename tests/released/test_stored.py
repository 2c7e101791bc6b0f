"""What each release left in the data folder opens whole."""

import etl
from etl.graph.answer_lists import stored_answer_list
from etl.loading.offers import open_offers
from helper import Helper, WordleHelper

OWN_LIST = {
    "惊世骇俗": "jing1 shi4 hai4 su2",
    "惊愚骇俗": "jing1 yu2 hai4 su2",
    "爱憎分明": "ai4 zeng1 fen1 ming2",
    "一帆风顺": "yi1 fan2 feng1 shun4",  # the list's own reading
    "猫猫祟祟": "mao1 mao1 sui4 sui4",  # in no bundled list
}
ADDED = {"爱憎分明": "ai4 zeng4 fen1 ming2", "摸鱼大师": "mo1 yu2 da4 shi1"}


def loaded():
    with Helper() as helper:
        return {candidate.word: " ".join(candidate.pinyin) for candidate in helper.candidates([])}


def test_a_graph_from_a_list_whose_file_is_gone(cli, old_home, nothing_unlisted):
    found = cli("helper candidates 爱憎分明 ai4 zeng1 fen1 ming2 0000 -000 1001 1102 --json").json
    assert [candidate["word"] for candidate in found["candidates"]] == ["惊世骇俗", "惊愚骇俗"]
    assert loaded() == OWN_LIST | ADDED
    status = cli("etl status --json").json
    assert (status["source"], status["origin"], status["added"]) == ("file", "/tmp/lists/own.txt", 2)
    assert cli("helper verify --games 2 --json").json["ok"]


def test_the_graph_needs_no_additions_file(old_home, play_only):
    (old_home / "additions.json").unlink()
    assert loaded() == OWN_LIST | ADDED


def test_adding_to_that_graph_keeps_all_of_it(cli, old_home, tmp_path):
    (tmp_path / "more.txt").write_text("天长地久", encoding="utf-8")
    assert cli("etl load --add", tmp_path / "more.txt").code == 0
    assert loaded() == OWN_LIST | ADDED | {"天长地久": "tian1 chang2 di4 jiu3"}


def test_additions_go_on_top_of_a_later_load(cli, old_home, tmp_path, play_only):
    (tmp_path / "later.txt").write_text("爱憎分明\n天长地久", encoding="utf-8")
    assert cli("etl load --idioms", tmp_path / "later.txt").code == 0
    assert loaded() == ADDED | {"天长地久": "tian1 chang2 di4 jiu3"}


def test_the_wordle_graph(old_home):
    with WordleHelper(list="2021") as helper:
        assert len(helper.candidates([])) == 2315
        assert [found.word for found in helper.candidates(["crane 00120", "paint 02222", "faint 02222"])] == [
            "saint",
            "taint",
        ]


SECOND_LIST = {word: OWN_LIST[word] for word in ("惊世骇俗", "一帆风顺", "猫猫祟祟")} | {
    "温故知新": "wen1 gu4 zhi1 xin1"
}
MEANINGS = {"惊世骇俗": "让大家吃惊。", "摸鱼大师": "很会偷懒的人。", "温故知新": "复习旧的，懂得新的。"}


def test_the_second_releases_graph_is_whole_before_and_after_an_addition(second_home):
    def assert_whole(helper, more):
        assert loaded() == SECOND_LIST | ADDED | more
        assert {word: helper.explain(word).explanation for word in MEANINGS} == MEANINGS
        answers = stored_answer_list(helper.store, helper.store.details())
        weights = {word: weight for word, (is_answer, weight) in answers.items() if is_answer}
        assert weights == {
            "惊世骇俗": 3,
            "温故知新": 1,
        }

    with Helper() as helper:
        assert_whole(helper, {})
        etl.load(helper.store, add=["天长地久"])
        assert_whole(helper, {"天长地久": "tian1 chang2 di4 jiu3"})


def test_the_second_releases_additions_dictionary_and_offers_outlast_its_graph(second_home):
    with Helper() as helper:
        etl.load(helper.store, ["天长地久"], forget_answers=True)
        assert loaded() == ADDED | {"天长地久": "tian1 chang2 di4 jiu3"}
        assert [helper.explain(word).explanation for word in ("天长地久", "摸鱼大师")] == [
            "时间很长。",
            "很会偷懒的人。",
        ]
        etl.load(helper.store, forget_dictionary=True)
        assert open_offers(helper.store) == []
        (second_home / "offers.json").unlink()
        assert [offer.name for offer in open_offers(helper.store)] == ["dictionary"]
