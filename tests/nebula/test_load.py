import pytest

from graphstore import IncompleteGraph, StoreError
from graphstore.nebula import NebulaStore
from tests.nebula.cluster import Cluster, Space
from tests.nebula.graphs import WORDLE, notes_graph, words_graph
from tests.nebula.standin import DROP, HANG, refusal, table

GRAPH = words_graph("geese", "crane")
COUNTS = {"word": 2, "letter": 7, "with_letter": 10}
WRITES = "CREATE|DROP|CLEAR|DELETE|INSERT"


@pytest.fixture(autouse=True)
def cluster(server):
    return Cluster(server)


def load(server, graph=GRAPH, **options):
    with NebulaStore(server.address, "words", **options) as store:
        store.load(graph)


def is_whole(cluster):
    return ("graph_info", '"graph_info"') in cluster.spaces["words"].rows


def test_a_load_sends_ranked_batches_and_says_what_it_is_last(server, cluster, client, monkeypatch):
    monkeypatch.setattr("graphstore.nebula.rows.BATCH_ROWS", 4)
    steps = []
    client.load(GRAPH, lambda *step: steps.append(step))
    assert (cluster.spaces["words"].counts, client.details()) == (COUNTS, GRAPH.details)
    assert server.sent("INSERT VERTEX `word`") == [
        'INSERT VERTEX `word`(`common`) VALUES "geese":(true), "crane":(false)'
    ]
    edges = server.sent("INSERT EDGE")
    assert (len(edges), '"geese"->"e"@1:(1), "geese"->"e"@2:(2)' in edges[0]) == (3, True)
    assert server.sent("INSERT .* `")[-1].startswith("INSERT VERTEX `graph_info`")
    assert [done for step, done, total in steps if total == 19] == [2, 6, 9, 13, 17, 19]


def test_long_rows_make_shorter_batches(server, monkeypatch):
    monkeypatch.setattr("graphstore.nebula.rows.BATCH_LENGTH", 150)
    load(server, notes_graph(*["x" * 100] * 6))
    assert len(server.sent("INSERT VERTEX `note`")) == 3


def test_text_stays_text(server):
    load(server, notes_graph('"); DROP SPACE x; {0} \\'))
    assert server.sent("INSERT VERTEX `note`")[0].endswith(r'"n0":("\"); DROP SPACE x; {0} \\", -1, -1.0, true)')


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("USE", "SpaceNotFound: SpaceName `words`"),
        ("INSERT VERTEX", "SemanticError: No schema found for `word'"),
        ("INSERT EDGE", "EdgeNotFound: EdgeName `with_letter`"),
        ("INSERT", "Storage Error: Part 2 not found."),
        ("INSERT", "Storage Error: Tag not found."),
        ("INSERT", "Storage Error: Invalid space vid len."),
        ("INSERT", "Storage Error: Not the leader of 1. Please retry later."),
        ("REBUILD", "SemanticError: Index word_common not found in space words"),
    ],
)
def test_a_schema_that_is_not_ready_is_waited_for(server, cluster, statement, message):
    server.on(statement, refusal(message), times=3)
    load(server)
    assert (cluster.spaces["words"].counts, is_whole(cluster)) == (COUNTS, True)


def test_the_wait_has_an_end(server):
    server.on("INSERT", refusal("SemanticError: No schema found for `word'", -1009))
    with pytest.raises(StoreError, match="stopped: SemanticError: No schema found"):
        load(server, timeout=0.2)


def test_an_insert_in_flight_when_graphd_dies_is_not_sent_again(server):
    server.on("INSERT EDGE", DROP)
    with pytest.raises(StoreError, match="not sent again"):
        load(server)
    assert len(server.sent("INSERT EDGE")) == 1


@pytest.mark.parametrize("mishap", [refusal("Storage Error: Write wal failed."), DROP, HANG])
def test_a_first_load_that_stops_is_incomplete_until_it_is_run_again(server, cluster, client, mishap):
    trouble = server.on("INSERT EDGE", mishap)
    with pytest.raises(StoreError):
        load(server, timeout=0.2)
    with pytest.raises(IncompleteGraph):
        client.details()
    trouble.times = 0
    load(server)
    assert (cluster.spaces["words"].counts, client.details()) == (COUNTS, GRAPH.details)


def test_a_failed_rebuild_is_submitted_again(server):
    server.on("SHOW JOB 1", table(["Status"], ["FAILED"]), times=1)
    server.on("SHOW JOB 1", table(["Status"], ["RUNNING"]), times=2)
    load(server)
    assert server.sent("REBUILD") == ["REBUILD TAG INDEX word_common"] * 2 + ["REBUILD EDGE INDEX with_letter_position"]


@pytest.mark.parametrize(
    ("statement", "reply", "message"),
    [
        ("SHOW JOB 1", table(["Status"], ["FAILED"]), "keeps ending as FAILED"),
        ("INSERT EDGE", table(), "with_letter has 0 rows instead of 10"),
        ("LOOKUP ON `word`", table(["entries"], [0]), "word_common returns 0 rows, but word has 2"),
    ],
)
def test_a_graph_that_does_not_verify_is_never_called_complete(server, cluster, statement, reply, message):
    server.on(statement, reply)
    with pytest.raises(StoreError, match=message):
        load(server, timeout=0.2)
    assert not is_whole(cluster)


def test_an_earlier_job_that_is_stuck_is_named_with_its_cure(server, client):
    load(server)
    server.on("SHOW JOBS", table(["Job Id", "Status"], [8, "FINISHED"], [9, "RUNNING"]))
    server.on("SHOW JOB 9", table(["Command(Dest)", "Status"], ["REBUILD_TAG_INDEX", "RUNNING"]))
    with pytest.raises(StoreError, match=r"Job 9 .*STOP JOB 9.*rebuild_index_batch_size"):
        load(server, words_graph("newer"), timeout=0.1)
    assert client.details() == GRAPH.details


def test_a_new_layout_makes_the_space_again(server, cluster):
    server.on("SHOW HOSTS", table(["Status"], *[["ONLINE"]] * 3))
    load(server, partitions=7)
    load(server, replicas=3)
    assert (cluster.spaces["words"].description[:2], cluster.spaces["words"].counts) == ([7, 3], COUNTS)


def test_our_space_with_another_schema_is_made_again(server, cluster):
    load(server, notes_graph("a"))
    load(server)
    assert {name for _, name in cluster.spaces["words"].definitions} == {*COUNTS, "graph_info"}


def test_someone_elses_space_is_never_written_to(server, cluster):
    cluster.spaces["words"] = Space([5, 1, "FIXED_STRING(32)", "Accounts"])
    with pytest.raises(StoreError, match="not made by handle-helper, so it is left alone"):
        load(server)
    assert server.sent(WRITES) == []


def test_someone_elses_space_that_appears_as_we_start(server, cluster):
    cluster.spaces["words"] = Space([5, 1, "FIXED_STRING(32)", None])
    server.on("DESCRIBE SPACE", refusal("SpaceNotFound: Space not existed!"), times=1)
    with pytest.raises(StoreError, match="left alone"):
        load(server)
    assert server.sent("CLEAR|DROP|INSERT|DELETE") == []


def test_too_many_replicas_leave_the_old_graph_whole(server, client):
    load(server)
    with pytest.raises(StoreError, match="too few storage hosts online: 1, for 3 replica"):
        load(server, replicas=3)
    assert client.details() == GRAPH.details


def test_a_login_that_may_not_load_leaves_the_old_graph_whole(server, client):
    load(server)
    server.on("(CREATE|CLEAR|DROP) SPACE", refusal("PermissionError: No permission to write space.", -1008))
    with pytest.raises(StoreError, match="GOD role"):
        load(server)
    assert client.details() == GRAPH.details


def test_a_storage_host_that_is_starting_is_waited_for(server, cluster):
    server.on("SHOW HOSTS", table(["Status"], ["OFFLINE"]), times=4)
    load(server)
    assert len(server.sent("SHOW HOSTS")) == 5


def test_a_server_that_is_down_is_not_waited_for(dead_address):
    with pytest.raises(StoreError, match="Cannot reach"):
        NebulaStore(dead_address, "words", timeout=3600).load(GRAPH)


@pytest.mark.parametrize(
    ("statement", "reply", "problems"),
    [
        ("SUBMIT JOB", refusal("PermissionError: No permission to write data.", -1008), []),
        ("SHOW TAG INDEXES", table(), ["The index word_common is missing."]),
        (
            "LOOKUP ON `with_letter`",
            table(["entries"], [9]),
            ["The index with_letter_position returns 9 rows, but with_letter has 10."],
        ),
    ],
)
def test_index_problems(server, client, statement, reply, problems):
    client.load(GRAPH)
    server.on(statement, reply)
    assert client.index_problems(WORDLE) == problems
