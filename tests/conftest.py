import gc
import io
import json
import shlex
import shutil
import signal
import sys
import uuid
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

import etl
from etl.lists.bundled import bundled_idioms
from graphstore import MissingGraph
from graphstore.embedded import EmbeddedStore
from graphstore.embedded.storage.database import Database
from helper import Helper
from tests import optional
from tests.nebula import live

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
WORD_TABLES = {"graph_info", "graph_input", "idiom", "word", "meaning", "word_list", "in_list"}
NAMED_IDIOMS = """
惊世骇俗 惊愚骇俗 爱憎分明 得不偿失 一言为定 首当其冲 念念不忘 一心一意 好善恶恶 作恶多端 长治久安 拔苗助长 天长地久
不揪不採 不揪不采 颠乾倒坤 榆木圪垯 攻城掠地 风起云涌 一帆风顺 俗不可耐 兴高采烈 为非作歹 助纣为虐 高高兴兴
""".split()


def pytest_configure(config):
    gc.set_threshold(100_000)  # as every command does
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.setenv("OPENBLAS_NUM_THREADS", "1")  # the workers have the cores, and NumPy's idle threads spin
    if sys.dont_write_bytecode:
        # Each worker and subprocess would compile all that it imports, so they share a folder for this run.
        folder = TemporaryDirectory(prefix="bytecode-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        patch.setenv("PYTHONPYCACHEPREFIX", folder.name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.hookimpl(wrapper=True)
def pytest_collection(session):
    """The first worker collects alone, so that the others find its bytecode."""
    if sys.pycache_prefix and hasattr(session.config, "workerinput"):
        begun = Path(session.config.option.basetemp).with_name("collection-begun")
        with FileLock(f"{begun}.lock"):
            if not begun.exists():
                begun.touch()
                return (yield)
    return (yield)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests are no garbage


def _group(path):
    """The files of these folders share graphs that each worker would load again."""
    return path.parent.name if path.parent.name in ("embedded", "knowledge") else path.stem


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if optional.FIXTURES.intersection(item.fixturenames):
            item.add_marker("optional")
        # A file's tests share its fixtures. The live tests share one stack, which only one worker may start and stop.
        live = "live_address" in item.fixturenames or "nebula" in item.name
        item.add_marker(pytest.mark.xdist_group("live" if live else _group(item.path)))


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory, worker_id):
    """No test sees the user's graphs, server or language unless it asks.

    The workers share one HANDLE_HOME, so a run builds each graph once. A test that changes a graph takes `home`, or
    a space whose name no other file uses.
    """
    folder = tmp_path_factory.getbasetemp()
    folder = (folder if worker_id == "master" else folder.parent) / "home"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDLE_HOME", str(folder))
        patch.setenv("HANDLE_LANG", "en")
        patch.delenv("HANDLE_NEBULA", raising=False)
        patch.delenv("HANDLE_NEBULA_SPACE", raising=False)
        yield folder


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_is_heard():
    """A shell starts a background job with SIGINT ignored, and the job's children inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty HANDLE_HOME for one test."""
    monkeypatch.setenv("HANDLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def prepare(home, tmp_path_factory):
    """Fills `home` by calling `fill`. The later tests that give the same name get a copy of what it left."""

    def prepare(name, fill):
        if (kept := tmp_path_factory.getbasetemp() / "prepared" / name).exists():
            shutil.copytree(kept, home)
        else:
            fill()
            shutil.copytree(home, kept)

    return prepare


def store_only(tables, monkeypatch):
    """Each table costs a load time, however few its rows."""
    load = EmbeddedStore.load

    def kept(named):
        return {name: value for name, value in named.items() if name in tables}

    def load_less(store, graph, *progress):
        schema = replace(graph.schema, tags=kept(graph.schema.tags), edges=kept(graph.schema.edges), indexes=[])
        load(store, replace(graph, schema=schema, tables=kept(graph.tables)), *progress)

    monkeypatch.setattr(EmbeddedStore, "load", load_less)


@pytest.fixture
def words_only(home, monkeypatch):
    """Loads store just the words, their notes and their lists."""
    store_only(WORD_TABLES, monkeypatch)


@pytest.fixture
def play_only(home, monkeypatch):
    """Loads also store the shelves, from which a game's candidates come."""
    store_only(WORD_TABLES | {"shelf", "holds"}, monkeypatch)


@pytest.fixture
def nothing_unlisted(home, monkeypatch):
    """For a list that only one test loads: packing the bundled words that it lacks would take seconds."""
    monkeypatch.setattr("helper.odds.packed_list._unlisted", lambda words, weights: {})


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the game's data and the recorded replies are not in ../shared")
    return SHARED


def load_once(store, *inputs):
    """The first worker to ask loads it, and the others wait."""
    with FileLock(f"{store.location}.fixture"):
        try:
            store.details()
        except MissingGraph:
            etl.load(store, *inputs)


@pytest.fixture(scope="session")
def bundled_home(isolated):
    """The run's HANDLE_HOME, with the bundled list loaded."""
    with etl.open_store() as store:
        load_once(store)
    return isolated


@pytest.fixture(scope="session")
def small_list(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "small.txt"
    path.write_text("\n".join(sorted({*NAMED_IDIOMS, *list(bundled_idioms().entries)[::80]})), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def live_address():
    if not live.ADDRESS:
        pytest.skip("needs a NebulaGraph server: run `etl up`, and set HANDLE_NEBULA=127.0.0.1:9669")
    return live.ADDRESS


@pytest.fixture(scope="session", params=["embedded", "nebula"])
def store(request, small_list, isolated):
    """The small list, on each store."""
    space = f"test_{uuid.uuid4().hex[:8]}"
    address = request.getfixturevalue("live_address") if request.param == "nebula" else None
    with etl.open_store(address, space) as opened:
        if address:
            etl.load(opened, small_list)
        else:
            shutil.copy(request.getfixturevalue("small_helper").store.location, opened.location)
        yield opened
        if address:
            opened.query(f"DROP SPACE {space}")


@pytest.fixture(scope="session")
def small_helper(small_list, isolated):
    """A helper on the small list, in the embedded space `small`."""
    with Helper(space="small") as helper:
        load_once(helper.store, small_list)
        yield helper


@pytest.fixture(scope="session")
def bundled_helper(bundled_home):
    with Helper() as helper:
        yield helper


@cache
def _kept_open(file, version):
    return Database(file)


@pytest.fixture
def cli(capsys, monkeypatch, isolated):
    """Runs a command line in this process, and gives its exit code, stdout and stderr."""

    def database(file):
        """Starting DuckDB is much of a command's time, so the run's shared graphs stay open. Any other opens anew."""
        return _kept_open(file, file.stat().st_mtime_ns) if file.parent == isolated else Database(file)

    monkeypatch.setattr("graphstore.embedded.store.Database", database)

    def run(line, *more, stdin=""):
        program, *arguments = shlex.split(line)
        monkeypatch.setattr("sys.argv", [program, *arguments, *map(str, more)])
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            import_module(f"{program}.cli").main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)
