"""A graph of format 2 has its inputs merged. An upgrade takes them apart again."""

import json

import pandas as pd
import pytest

import etl
from etl.chinese.readings import pypinyin_reading, to_property
from etl.graph.kinds import IDIOMS
from etl.lists import Entry, WordList
from etl.loading.inputs import stored_inputs
from graphstore import Graph
from graphstore.schema import parse_schema
from tests.etl.holdings import answers_of, entries_of

pytestmark = pytest.mark.usefixtures("words_only")

SCHEMA = """
CREATE TAG idiom(pinyin string); CREATE TAG word(); CREATE TAG word_list();
CREATE TAG meaning(own string, explanation string, origin string, example string, synonyms string, antonyms string);
CREATE TAG graph_info(format_version int, details string); CREATE EDGE in_list(answer bool, weight double);
"""


@pytest.fixture
def upgraded(home, monkeypatch):
    """Gives the inputs, after an upgrade, of a graph with these words, each with a reading unless it had pypinyin's."""
    monkeypatch.setitem(vars(IDIOMS), "bundled", lambda: WordList({"今天的词": Entry("今天的词")}, "bundled"))

    def upgrade(words, *, weights=None, meanings=(), file=None, **details):
        details = {"game": "handle", "source": "bundled", "origin": "", "added": 0, "schema": "old"} | details
        tables = {"word": pd.DataFrame({"vid": list(words)})}
        if details["game"] != "wordle":
            read = [to_property(given.split() or pypinyin_reading(word)) for word, given in words.items()]
            tables = {"idiom": pd.DataFrame({"vid": list(words), "pinyin": read})}
        rows = [(f"meaning:{word}", own, text, "", "", "", "") for word, own, text in meanings]
        tables["meaning"] = pd.DataFrame(rows, columns=["vid", *parse_schema(SCHEMA).tags["meaning"]])
        edges = [(word, "list:answers", 0, True, weight) for word, weight in (weights or {}).items()]
        tables["in_list"] = pd.DataFrame(edges, columns=["src", "dst", "rank", "answer", "weight"])
        tables["word_list"] = pd.DataFrame({"vid": ["list:answers"]})
        store.load(Graph(parse_schema(SCHEMA), tables, details | {"lists": ["answers"], "counts": {"meaning": 0}}))
        if file:
            (home / "additions.json").write_text(json.dumps({"format_version": 2, "idioms": {}} | file))
        etl.load(store)
        return {name: given.entries for name, given in stored_inputs(store)[1].items()}

    with etl.open_store() as store:
        upgrade.store = store
        yield upgrade


def test_the_bundled_list_becomes_todays_and_the_users_words_stay_without_their_file(upgraded):
    words = {"惊世骇俗": "", "不断丰富": "", "摸鱼大师": "", "干饭大师": "", "爱憎分明": "ai4 zeng4 fen1 ming2"}
    inputs = upgraded(words, added=2, weights={"干饭大师": 3, "惊世骇俗": 1})
    assert entries_of(upgraded.store).keys() == {"今天的词", "惊世骇俗", "摸鱼大师", "干饭大师", "爱憎分明"}
    assert answers_of(upgraded.store) == {"干饭大师": 3, "惊世骇俗": 1}
    added = {text: " ".join(entry.reading) for text, entry in inputs["additions"].items()}
    assert added == {"摸鱼大师": "", "爱憎分明": "ai4 zeng4 fen1 ming2"}


def test_a_lists_file_tells_what_lay_beneath_the_additions_and_answers(upgraded, tmp_path):
    (tmp_path / "own.txt").write_text("一帆风顺 yi1 fan2 feng1 shun4\n不切实际\n", encoding="utf-8")
    words = {"一帆风顺": "yi1 fan3 feng1 shun4", "不切实际": "", "天长地久": "", "惊世骇俗": ""}
    file = {"spaces": {"chinese_idiom": {"一帆风顺": "yi1 fan3 feng1 shun4", "天长地久": None}}}
    inputs = upgraded(words, source="file", origin=str(tmp_path / "own.txt"), file=file, weights={"惊世骇俗": 1})
    assert {text: entry.spoken[1:2] for text, entry in inputs["list"].items()} == {
        "一帆风顺": ("fan2",),
        "不切实际": (),
    }
    assert inputs["list"]["不切实际"].reading == ()


def test_a_lost_list_that_gave_readings_keeps_them_all(upgraded):
    own = upgraded({"一帆风顺": "yi1 fan2 feng1 shun4", "不切实际": ""}, source="file", origin="gone.txt")["list"]
    assert (own["一帆风顺"].spoken[1], own["不切实际"].reading[1], own["不切实际"].spoken) == ("fan2", "qie1", ())


def test_a_character_that_only_the_list_could_read(upgraded):
    word = "一心一\U000323af"
    assert upgraded({word: "yi1 xin1 yi1 yi4"}, source="file", origin="gone")["list"][word].spoken[3] == "yi4"


def test_the_games_readings_stay_and_the_misread_ones_are_mended(upgraded):
    words = {
        "扭转乾坤": "niu3 zhuan3 qian2 kun1",
        "扭转干坤": "niu3 zhuan3 gan4 kun1",
        "真枪实弹": "zhen1 qiang1 shi2 tan2",
    }
    own = upgraded(words, source="game", origin="gone")["list"]
    assert (own["扭转乾坤"].reading[2], own["真枪实弹"].reading[3], own["真枪实弹"].spoken) == ("gan4", "tan2", ())


def test_a_dictionary_is_read_from_the_graph_if_its_file_is_anothers(upgraded, home):
    home.mkdir()
    other = {"format_version": 1, "origin": "b.csv", "notes": {"惊世骇俗": ["别的", "", "", [], []]}}
    (home / "dictionary.json").write_text(json.dumps(other))
    meanings = [("惊世骇俗", "", "词典的"), ("天长地久", "explanation", "词表的")]
    inputs = upgraded(
        {"惊世骇俗": "", "天长地久": ""}, source="file", origin="gone", dictionary="a.csv", meanings=meanings
    )
    assert {text: entry.explanation for text, entry in inputs["dictionary"].items()} == {"惊世骇俗": "词典的"}
    assert [entry.explanation for entry in inputs["list"].values()] == ["词表的", ""]


def test_a_wordle_list_has_answers_only_if_some_were_given(upgraded):
    own = {"game": "wordle", "source": "file", "origin": "gone"}
    assert upgraded(["crane", "slate"], weights={"crane": 1, "slate": 1}, **own).keys() == {"list"}
    assert list(upgraded(["crane", "slate"], weights={"slate": 1}, **own)["answers"]) == ["slate"]
