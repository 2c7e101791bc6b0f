import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import etl
from graphstore.embedded import EmbeddedStore
from graphstore.errors import InputError
from tests.etl.holdings import entries_of

pytestmark = pytest.mark.usefixtures("words_only")

BASE = ["一帆风顺"]


def load(*given, space=None, **options):
    with etl.open_store(space=space) as store:
        etl.load(store, *given, **options)
        return entries_of(store)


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
        load(add=["花开富贵"])
    assert ("花开富贵" in load(BASE)) == lands
    assert (home / "additions.json").exists() == lands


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


def edit(home, change):
    stored = json.loads((home / "additions.json").read_bytes())
    change(stored["spaces"]["chinese_idiom"])
    (home / "additions.json").write_text(json.dumps(stored))


def test_edits_of_the_file_count_at_the_next_load_and_spare_what_it_has_not_seen(home):
    load(BASE, add=["花开富贵", "惊世骇俗"])
    stale = {path: path.read_bytes() for path in home.glob("additions*.json")}
    load(add=["得不偿失"])
    for path, content in stale.items():  # as if that load had run on another machine
        path.write_bytes(content)
    edit(home, lambda words: (words.pop("花开富贵"), words.update(一帆风顺="yi1 fan3 feng1 shun4")))
    entries = load()
    assert (entries.keys(), entries["一帆风顺"].reading[1]) == ({*BASE, "惊世骇俗", "得不偿失"}, "fan3")
    edit(home, lambda words: words.pop("得不偿失"))
    assert load().keys() == {*BASE, "惊世骇俗"}


def test_the_graph_and_the_file_each_outlast_the_other(home):
    load(BASE, add=["花开富贵"])
    load(BASE, add=["惊世骇俗"], space="other")
    (home / "additions.json").unlink()
    assert (load().keys(), load(space="other").keys()) == ({*BASE, "花开富贵"}, {*BASE, "惊世骇俗"})
    (home / "chinese_idiom.duckdb").unlink()
    assert load(BASE).keys() == {*BASE, "花开富贵"}


def test_forgetting_restores_what_an_addition_covered(home):
    own = load([{"成语": "一帆风顺", "拼音": "yi1 fan1 feng1 shun4", "释义": "很顺利。"}])
    assert load(add=[{"成语": "一帆风顺", "拼音": "yi1 fan3 feng1 shun4", "释义": "改过的。"}]) != own
    assert load(forget_added=True) == own
    assert load()["一帆风顺"].explanation == "很顺利。"


def test_a_traditional_correction_corrects_its_idiom(home):
    for entries in (load(BASE, add={"一帆風順": "yi1 fan1 feng1 shun4"}), load(BASE)):
        assert {text: entry.reading[1] for text, entry in entries.items()} == {"一帆风顺": "fan1"}


def test_notes_outlast_a_correction_and_later_loads(home):
    load([{"成语": "一帆风顺", "释义": "很顺利。"}], add=[{"成语": "花开富贵", "近义词": "荣华富贵"}])
    assert load(add={"一帆风顺": "yi1 fan1 feng1 shun4"})["一帆风顺"].explanation == "很顺利。"
    assert load(BASE)["花开富贵"].synonyms == ("荣华富贵",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"idioms": {"破天荒": None}}, "'破天荒' is not four Chinese characters"),
        ({"spaces": {"other": {"=1+1": "yi1 fan1 feng1 shun4"}}}, "'=1+1' is not four"),
        ({"idioms": {"一帆风顺": "yi1 fan1"}}, "一帆风顺 needs a reading"),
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
