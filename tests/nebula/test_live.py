"""What only a real server can show. What both stores must do alike is in tests/contract."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from graphstore import LimitExceeded, MissingGraph, QueryError, StoreError
from graphstore.nebula import NebulaStore
from graphstore.nebula.space import NO_SCHEMA, poll, records
from tests.nebula.graphs import WORDLE, words_graph
from tests.nebula.live import LOGIN, scratch_store

GRAPH = words_graph("geese", "crane", "slate")
WORDS = "MATCH (w:word) RETURN id(w) AS w ORDER BY w"


@pytest.fixture(scope="module")
def loaded(live_address):
    with scratch_store(live_address) as store:
        store.load(GRAPH)
        yield store


@pytest.fixture
def scratch(live_address):
    with scratch_store(live_address) as store:
        yield store


def once_spread(store, statement):
    def attempt():
        try:
            return store.query(statement)
        except QueryError as error:
            if not NO_SCHEMA.search(error.message):
                raise

    return poll(attempt, 90) or store.query(statement)


def test_values_that_only_the_server_has(loaded):
    [row] = loaded.query(
        'RETURN date("2022-02-03"), datetime("2022-02-03T04:05:06+00:00"), duration({months: 2, seconds: 61}), '
        'toSet([10, 9, 9]), {b: 1, a: 2}, ST_Point(3, 8.5), exp(1000), left("惊", 1)'
    ).rows
    expected = ["2022-02-03", "2022-02-03T04:05:06.000000Z", "P2MT61.000000S", [9, 10], {"a": 2, "b": 1}]
    assert json.dumps(row) == json.dumps([*expected, "POINT(3.0 8.5)", "Infinity", "\ufffd"])


def test_explain(loaded):
    assert "Project" in [name for _, name, _, _ in loaded.query("EXPLAIN RETURN 1").rows]


def test_a_typed_use_does_not_outlast_its_request(loaded, scratch):
    scratch.load(words_graph("other"))
    assert loaded.query(f"USE {scratch.space}; {WORDS}").rows == [["other"]]
    assert len(loaded.query(WORDS).rows) == 3


def test_a_bad_password(loaded, live_address):
    with NebulaStore(live_address, loaded.space, LOGIN["user"], "hunter2") as store:
        try:
            store.details()
        except StoreError as error:
            assert "refused the login" in str(error)
            assert "hunter2" not in str(error)
        else:
            pytest.skip("this server takes any password")


def test_a_login_that_may_only_read(loaded):
    def guest(space):
        return NebulaStore(loaded.location, space, user, "guest")

    def logs_in():
        with suppress(StoreError), guest(loaded.space) as store:
            return store.details()

    user = f"g{loaded.space[-8:]}"
    loaded.query(f'CREATE USER {user} WITH PASSWORD "guest"')
    try:
        loaded.query(f"GRANT ROLE GUEST ON {loaded.space} TO {user}")
        assert poll(logs_in, 90) == GRAPH.details
        with guest("no_such_space") as store, pytest.raises(MissingGraph):
            store.details()
        with guest(loaded.space) as store:
            assert store.index_problems(WORDLE) == []
            with NebulaStore(loaded.location, loaded.space, **LOGIN, partitions=2) as loader:
                seen = []
                loader.load(GRAPH, lambda *step: seen.append(store.query(WORDS).rows))
            assert seen == [[["crane"], ["geese"], ["slate"]]] * len(seen)
        assert [role["Account"] for role in records(loaded.query(f"SHOW ROLES IN {loaded.space}"))] == [user]
    finally:
        loaded.query(f"DROP USER {user}")


def test_a_dead_address_is_passed_over(loaded, live_address, dead_address):
    with NebulaStore(f"{dead_address},{live_address}", loaded.space, **LOGIN) as store:
        assert store.details() == GRAPH.details


def test_a_session_is_released_by_close_and_by_a_timeout(loaded):
    def sessions():
        listed = records(loaded.query("SHOW LOCAL SESSIONS"))
        return sum(session["SpaceName"] == loaded.space for session in listed)

    before = sessions()
    with NebulaStore(loaded.location, loaded.space, **LOGIN) as other:
        other.details()
        assert sessions() == before + 1
        with pytest.raises(LimitExceeded):
            other.query("UNWIND range(1, 300000) AS n RETURN sum(n)", timeout=0.001)
        assert poll(lambda: sessions() == before, 10)
        assert other.details() == GRAPH.details
    assert poll(lambda: sessions() == before, 10)


def test_a_killed_load_leaves_the_old_graph_and_its_claim_expires(scratch):
    scratch.load(words_graph("older"))
    script = (
        "import json, time\n"
        "from graphstore.nebula import NebulaStore\n"
        "from tests.nebula.graphs import notes_graph\n"
        "def pause(step, done, total):\n"
        "    if done: print(flush=True); time.sleep(60)\n"
        "NebulaStore(**json.loads(input())).load(notes_graph('newer'), pause)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[2], **pipes) as loader:
        print(
            json.dumps({"addresses": scratch.location, "space": scratch.space, **LOGIN}), file=loader.stdin, flush=True
        )
        assert loader.stdout.readline()
        with pytest.raises(StoreError, match=f"Another load .*pid {loader.pid}"):
            scratch.load(GRAPH)
        loader.kill()
    assert scratch.query(WORDS).rows == [["older"]]
    scratch.load(GRAPH)
    assert scratch.query(WORDS).rows == [["crane"], ["geese"], ["slate"]]


def test_a_reload_restores_our_rows_and_keeps_the_users(loaded, scratch):
    scratch.load(words_graph("crane", "older"))
    scratch.query("CREATE TAG mine(stars int); CREATE EDGE likes(); CREATE TAG INDEX my_stars ON mine(stars)")
    once_spread(scratch, 'INSERT VERTEX mine(stars) VALUES "older":(5); INSERT EDGE likes() VALUES "crane"->"older":()')
    scratch.query(
        'UPDATE EDGE ON with_letter "crane"->"c"@0 SET position = NULL; DELETE VERTEX "r"; '
        'INSERT EDGE with_letter(position) VALUES "nowhere"->"c"@7:(0), "c"->"nowhere"@-1:(0)'
    )
    resharding = NebulaStore(scratch.location, scratch.space, **LOGIN, partitions=2)
    with resharding, pytest.raises(StoreError, match=r"cannot keep .*EDGE likes, INDEX my_stars, TAG mine"):
        resharding.load(GRAPH)
    scratch.load(GRAPH)
    for ours in ("MATCH (v:word) RETURN v", "MATCH (v:letter) RETURN v", "LOOKUP ON with_letter YIELD edge AS e"):
        assert sorted(map(str, scratch.query(ours).rows)) == sorted(map(str, loaded.query(ours).rows))
    assert scratch.query('MATCH (x)-[:likes]->(y) WHERE id(x) == "crane" RETURN y.mine.stars').rows == [[5]]
    assert ["my_stars", "mine", ["stars"]] in scratch.query("SHOW TAG INDEXES").rows
    assert scratch.index_problems(WORDLE) == []


def test_a_new_layout_is_followed_by_a_store_that_was_already_open(scratch):
    scratch.load(words_graph("older"))
    with NebulaStore(scratch.location, scratch.space, **LOGIN, partitions=2) as other:
        other.load(GRAPH)
    assert len(scratch.query("SHOW PARTS").rows) == 2
    assert len(scratch.query(WORDS).rows) == 3


def test_too_many_replicas_leave_the_old_graph_whole(loaded):
    with NebulaStore(loaded.location, loaded.space, **LOGIN, replicas=999) as store:
        with pytest.raises(StoreError, match="too few storage hosts"):
            store.load(GRAPH)
        assert store.details() == GRAPH.details


def test_someone_elses_space_is_left_alone(loaded, scratch):
    loaded.query(f"CREATE SPACE {scratch.space} (partition_num = 1, vid_type = FIXED_STRING(8))")
    once_spread(scratch, "CREATE TAG account(savings int)")
    once_spread(scratch, 'INSERT VERTEX account(savings) VALUES "ann":(5)')
    for attempt in (scratch.details, lambda: scratch.load(GRAPH)):
        with pytest.raises(StoreError, match="not made by handle-helper"):
            attempt()
    assert scratch.query("MATCH (a:account) RETURN a.account.savings").rows == [[5]]
    assert scratch.query("SHOW TAGS").rows == [["account"]]


def test_an_index_that_is_missing_or_silently_empty_is_found_and_a_load_mends_it(scratch):
    scratch.load(GRAPH)
    scratch.query("DROP TAG INDEX word_common")
    assert scratch.index_problems(WORDLE) == ["The index word_common is missing."]
    scratch.query("CREATE TAG INDEX word_common ON word(common)")
    empty = ["The index word_common returns 0 rows, but word has 3."]
    assert poll(lambda: scratch.index_problems(WORDLE) == empty, 90)
    scratch.load(GRAPH)
    assert scratch.index_problems(WORDLE) == []
