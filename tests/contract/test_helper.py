"""The Python API and every command give the same on a server as on the embedded store."""

import json

import pytest

import etl
from etl.lists import Entry, WordList
from helper import Helper
from helper.knowledge.library import queries
from tests.nebula.live import scratch_store

TURN = "爱憎分明 0000 -000 1001 1102"
GAMES = [  # the answer, then the guesses
    ("惊世骇俗", "爱憎分明"),
    ("得不偿失", "一言为定", "首当其冲"),
    ("念念不忘", "高高兴兴", "一心一意"),
    ("好善恶恶", "作恶多端"),
    ("拔苗助长", "长治久安"),
    ("榆木圪垯", "风起云涌"),
]
COMMANDS = [
    ["candidates", TURN],
    ["candidates", "--all"],
    ["candidates", "--hint", "bu4"],
    ["candidates", "爱憎分明 0000 -000 1001 1101", "--near"],
    ["ngql", TURN],
    ["nudge", TURN, "--step", "2"],
    ["suggest", "一言为定 0000 0001 1000 1121"],
    ["review", "惊世骇俗", "爱憎分明", "惊世骇俗"],
    ["bench", "--strategy", "entropy"],
    ["query", 'MATCH p = (x:idiom)-[e:with_pinyin{position: 0}]->(s) WHERE id(x) == "念念不忘" RETURN x, e, p'],
    ["verify", "--games", "5"],
]


@pytest.fixture(scope="module")
def places(live_address, small_list, tmp_path_factory):
    """The small list in both stores: what picks each, and its own HANDLE_HOME. The server's never saw a load."""
    with scratch_store(live_address) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDLE_HOME", str(loader_home := tmp_path_factory.mktemp("loader")))
        with etl.open_store(space=server.space) as embedded:
            for store in (embedded, server):
                etl.load(store, small_list)
        patch.undo()
        yield [(None, server.space, loader_home), (live_address, server.space, tmp_path_factory.mktemp("elsewhere"))]


@pytest.fixture
def on_both(places, monkeypatch):
    def run(action):
        results = []
        for nebula, space, home in places:
            monkeypatch.setenv("HANDLE_HOME", str(home))
            results.append(action(nebula, space))
        return results

    return run


@pytest.fixture
def printed(cli):
    """The JSON that a command prints, but for the time that it took."""

    def run(program, arguments, nebula, space):
        ran = cli(program, *arguments, "--json", "--space", space, *(["--nebula", nebula] if nebula else []))
        return {key: value for key, value in ran.json.items() if key != "seconds"}

    return run


@pytest.mark.parametrize("mode", ["pinyin", "zhuyin", "sogou", "xiaohe"])
def test_candidates(on_both, mode):
    def play(nebula, space):
        with Helper(mode=mode, nebula=nebula, space=space) as helper:
            return [
                helper.candidates([f"{guess} {helper.feedback(guess, answer)}" for guess in guesses])
                for answer, *guesses in GAMES
            ]

    embedded, server = on_both(play)
    assert server == embedded
    assert all(game[0] in [idiom.word for idiom in found] for game, found in zip(GAMES, server, strict=True))


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_commands(on_both, printed, arguments):
    embedded, server = on_both(lambda *place: printed("helper", arguments, *place))
    assert json.dumps(server) == json.dumps(embedded)


@pytest.mark.parametrize("name", queries())
def test_the_library_of_queries(on_both, printed, name):
    embedded, server = on_both(lambda *place: printed("helper", ["query", name], *place))
    assert server["columns"] == embedded["columns"]
    assert sorted(map(json.dumps, server["rows"])) == sorted(map(json.dumps, embedded["rows"]))


def test_export(on_both, printed, tmp_path):
    def export(nebula, space):
        folder = tmp_path / ("server" if nebula else "embedded")
        printed("etl", ["export", str(folder)], nebula, space)
        return {file.name: file.read_bytes() for file in folder.iterdir()}

    embedded, server = on_both(export)
    assert server == embedded != {}


def test_wordle(live_address, printed, home, monkeypatch):
    words = {"crane": True, "slate": True, "geese": True, "plate": True, "skate": False}
    entries = {text: Entry(text, frequency=common) for text, common in words.items()}
    monkeypatch.setitem(vars(etl.graph.kinds.ENGLISH), "bundled", lambda: WordList(entries, "bundled"))
    with scratch_store(live_address) as store:
        embedded, server = (
            printed("helper", ["wordle", "candidates", "crane 00202"], nebula, store.space)
            for nebula in (None, live_address)
        )
    assert server == embedded
    assert "slate" in [candidate["word"] for candidate in server["candidates"]]


def test_an_open_helper_goes_on_answering_while_a_server_is_reloaded(live_address, small_list, home):
    def ask(step, done, total):
        asked.append(helper.candidates([TURN]))

    asked = []
    with scratch_store(live_address) as store, Helper(nebula=live_address, space=store.space) as helper:
        etl.load(store, small_list)
        before = helper.candidates([TURN])
        etl.load(store, small_list, progress=ask)
        assert asked == [before] * len(asked) != []
        assert helper.candidates([TURN]) == before != []
