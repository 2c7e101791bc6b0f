import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import etl
from etl.errors import InputError
from etl.graph.contents import stored_entries
from etl.graph.kinds import IDIOMS
from graphstore.embedded import EmbeddedStore

pytestmark = pytest.mark.usefixtures("words_only")

BASE = ["一帆风顺"]


def load(*given, space=None, **options):
    with etl.open_store(space=space) as store:
        etl.load(store, *given, **options)
        return {entry.text: entry for entry in stored_entries(store, IDIOMS)}


def store_additions(home, **content):
    home.mkdir(exist_ok=True)
    (home / "additions.json").write_text(json.dumps({"format_version": 1, "idioms": {}} | content))


def test_additions_at_once_all_survive(home):
    words = ["花开富贵", "惊世骇俗", "得不偿失", "爱憎分明"]
    load(BASE)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: load(add=[word]), words))
    assert load(add=BASE).keys() == load(BASE).keys() == {*BASE, *words}


@pytest.mark.parametrize("lands", [True, False])
def test_a_killed_load_is_remembered_if_and_only_if_it_landed(home, monkeypatch, lands):
    load(BASE)
    land = EmbeddedStore.load

    def die(*arguments):
        if lands:
            land(*arguments)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(EmbeddedStore, "load", die)
        patch.setattr("etl.loading.additions.settle", lambda store: None)  # a killed process tidies nothing up
        load(add=["花开富贵"])
    assert ("花开富贵" in load(BASE)) == lands
    assert not (home / "additions.json").exists() or not json.loads((home / "additions.json").read_bytes())["pending"]


def test_a_failed_load_neither_remembers_nor_forgets(home, monkeypatch):
    load(BASE, add=["花开富贵"])
    with monkeypatch.context() as patch:
        patch.setattr(EmbeddedStore, "load", lambda *arguments: 1 / 0)
        for options in ({"add": ["惊世骇俗"]}, {"forget_added": True}):
            with pytest.raises(ZeroDivisionError):
                load(BASE, **options)
    assert load(BASE).keys() == {*BASE, "花开富贵"}


def test_additions_belong_to_their_space_and_those_of_format_1_go_to_each_but_the_bots(home):
    load(BASE, space="idle")
    store_additions(home, idioms={"惊世骇俗": None})
    assert load(BASE, add=["花开富贵"], space="mine").keys() == {*BASE, "惊世骇俗", "花开富贵"}
    assert load(BASE).keys() == load(BASE, space="idle").keys() == {*BASE, "惊世骇俗"}
    assert load(BASE, space="chinese_idiom_bot").keys() == {*BASE}
    assert load(BASE, forget_added=True).keys() == load(BASE).keys() == {*BASE}
    assert load(BASE, space="mine").keys() == {*BASE, "惊世骇俗", "花开富贵"}


@pytest.mark.parametrize(("forget", "reading"), [(False, "fan2"), (True, "fan1")])
def test_a_load_of_format_2_that_was_killed(home, forget, reading):
    idioms = {"一帆风顺": {"reading": None, "explanation": "很顺利。"}}
    pending = {"chinese_idiom": {"idioms": idioms, "forget_shared": forget, "location": "elsewhere", "digest": "0"}}
    store_additions(home, format_version=2, idioms={"一帆风顺": "yi1 fan2 feng1 shun4"}, spaces={}, pending=pending)
    entry = load(BASE)["一帆风顺"]
    assert (entry.reading[1], entry.explanation) == (reading, "很顺利。")


def test_a_traditional_correction_corrects_its_idiom(home):
    for entries in (load(BASE, add={"一帆風順": "yi1 fan2 feng1 shun4"}), load(BASE)):
        assert {text: entry.reading[1] for text, entry in entries.items()} == {"一帆风顺": "fan2"}


def test_notes_outlast_a_correction_and_later_loads(home):
    load([{"成语": "一帆风顺", "释义": "很顺利。"}], add=[{"成语": "花开富贵", "近义词": "荣华富贵"}])
    assert load(add={"一帆风顺": "yi1 fan2 feng1 shun4"})["一帆风顺"].explanation == "很顺利。"
    assert load(BASE)["花开富贵"].synonyms == ("荣华富贵",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"idioms": {"破天荒": None}}, "'破天荒' is not four Chinese characters"),
        ({"spaces": {"other": {"=1+1": "yi1 fan2 feng1 shun4"}}}, "'=1+1' is not four"),
        ({"idioms": {"一帆风顺": "yi1 fan2"}}, "一帆风顺 needs a reading"),
        ({"idioms": {"一帆风顺": 3}}, "一帆风顺 needs a reading"),
        ({"idioms": {"一帆风顺": {"example": 3}}}, "it should look like"),
        ({"idioms": ["一帆风顺"]}, "it should look like"),
        ({"format_version": 99}, "a newer release"),
    ],
)
def test_unsound_additions_are_named(home, content, cause):
    store_additions(home, **content)
    with pytest.raises(InputError) as refusal:
        load(BASE)
    assert cause in str(refusal.value)


def test_starting_afresh_sets_a_damaged_file_aside(home):
    store_additions(home, idioms={"破天荒": None})
    assert load(BASE, forget_added=True).keys() == {*BASE}
    assert "破天荒" in json.loads((home / "additions.damaged.json").read_bytes())["idioms"]
