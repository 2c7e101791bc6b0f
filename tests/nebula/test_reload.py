"""What readers and other loaders meet while a load runs."""

import time
from dataclasses import replace

import pandas as pd
import pytest

from graphstore import IncompleteGraph, QueryError, StoreError
from graphstore.nebula import NebulaStore
from graphstore.schema import parse_schema
from tests.nebula.cluster import Cluster
from tests.nebula.cures import raises_in_terminal
from tests.nebula.graphs import notes_graph, words_graph
from tests.nebula.standin import refusal, table

OLD, NEW = words_graph("geese", "crane"), words_graph("crane", "slate", "stare")
WRITES = "INSERT|DELETE|CLEAR|DROP"


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def cluster(server, client):
    cluster = Cluster(server)
    server.on(
        "MATCH rows", lambda _: table(["row"], *([str(row)] for row in cluster.spaces[server.space].rows.items()))
    )
    client.load(OLD)
    server.statements.clear()
    return cluster


@pytest.fixture
def large(monkeypatch):
    """Makes every difference too large for one request."""
    monkeypatch.setattr("graphstore.nebula.load.SMALL_LENGTH", 0)


def load(server, graph, progress=lambda *step: None, space="words", **options):
    with NebulaStore(server.address, space, **options) as store:
        store.load(graph, progress)


def rows(store):
    return sorted(store.query("MATCH rows").rows)


def rows_after_a_first_load(server, graph):
    load(server, graph, space="fresh")
    with NebulaStore(server.address, "fresh") as store:
        return rows(store)


def grown(graph):
    more = parse_schema("CREATE TAG IF NOT EXISTS topic(n int); CREATE TAG INDEX IF NOT EXISTS topic_n ON topic(n);")
    old = graph.schema
    schema = replace(
        old,
        tags=old.tags | more.tags,
        indexes=old.indexes + more.indexes,
        definitions=old.definitions + more.definitions,
    )
    return replace(graph, schema=schema, tables=graph.tables | {"topic": pd.DataFrame({"vid": ["birds"], "n": [1]})})


def test_a_small_difference_is_one_request(server, client):
    load(server, NEW)
    [request] = server.sent("(INSERT|DELETE).*`with_letter`")
    assert ('"crane":(true)' in request, '"crane"->' in request, server.sent("CLEAR|DROP")) == (True, False, [])
    assert rows(client) == rows_after_a_first_load(server, NEW)


@pytest.mark.usefixtures("large")
@pytest.mark.parametrize(
    ("graph", "options"), [(NEW, {}), (NEW, {"partitions": 2}), (grown(NEW), {}), (notes_graph("a"), {})]
)
def test_readers_get_the_old_graph_or_the_new_at_every_step(server, cluster, client, graph, options):
    cluster.spaces["words"].roles.append(["GUEST", "ann"])
    old, new, seen = rows(client), rows_after_a_first_load(server, graph), []

    def look(*step):
        seen.append(rows(client))
        assert all(space.roles == [["GUEST", "ann"]] for name, space in cluster.spaces.items() if "words" in name)

    load(server, graph, look, **options)
    assert seen == [old] * seen.count(old) + [new] * seen.count(new)
    assert (seen[0], seen[-1], rows(client), "words-standby" in cluster.spaces) == (old, new, new, False)


def test_a_schema_that_grew_keeps_the_space_and_its_rows(server, cluster):
    load(server, grown(OLD))
    assert server.sent("(CLEAR|DROP) .*`words`") == []
    assert cluster.spaces["words"].counts["topic"] == 1


@pytest.mark.usefixtures("large")
@pytest.mark.parametrize("steps", range(1, 19, 3))
def test_a_load_killed_at_any_step_leaves_a_whole_graph(server, cluster, client, steps):
    old, new = rows(client), rows_after_a_first_load(server, NEW)
    countdown = iter(range(steps))

    def die(*step):
        if next(countdown, None) is None:
            raise Killed

    with pytest.raises(Killed):
        load(server, NEW, die)
    assert rows(client) in (old, new)
    load(server, NEW, lambda *step: client.details())
    assert (rows(client), "words-standby" in cluster.spaces) == (new, False)


def test_rows_read_while_the_graph_changed_are_read_again(server, client):
    client.details()
    server.on("MATCH rows", lambda _: (load(server, NEW), table(["row"], ["half"]))[1], times=1)
    assert rows(client) == rows_after_a_first_load(server, NEW)


def test_a_change_in_place_is_waited_for_but_not_for_ever(server, cluster, client, monkeypatch):
    server.on("FETCH PROP ON graph_info", table(["vid", "details"], ["graph_changing", None]), times=6)
    assert client.details() == OLD.details
    monkeypatch.setattr("graphstore.nebula.reader.RETRY_SECONDS", 0.05)
    cluster.spaces["words"].rows = {("graph_info", '"graph_changing"'): ""}
    with pytest.raises(IncompleteGraph):
        client.details()


EDITS = [
    'INSERT VERTEX word(common) VALUES "mine":(true)',
    'INSERT EDGE with_letter(position) VALUES "crane"->"c"@0:(9)',
    'DELETE EDGE with_letter "crane"->"c"@0; INSERT EDGE with_letter(position) VALUES "crane"->"e"@0:(0)',
    'INSERT EDGE with_letter(position) VALUES "c"->"nowhere"@0:(0), "nowhere"->"c"@0:(0)',
    'DELETE VERTEX "g"',
]
NOTES = 'INSERT VERTEX mine(stars) VALUES "geese":(5), "crane":(4); INSERT EDGE likes() VALUES "crane"->"geese"@0:()'
UNREACHABLE = 'INSERT EDGE with_letter(position) VALUES "nowhere"->"nothing"@0:(0)'


def make_own(store):
    store.query("CREATE TAG IF NOT EXISTS mine(stars int)")
    store.query("CREATE EDGE IF NOT EXISTS likes()")
    store.query("CREATE TAG INDEX IF NOT EXISTS my_letters ON letter()")
    before = rows(store)
    store.query(NOTES)
    return [row for row in rows(store) if row not in before]


def with_lengths(graph):
    schema = replace(graph.schema, tags=graph.schema.tags | {"word": {"common": "bool", "length": "int"}})
    return replace(graph, schema=schema, tables=graph.tables | {"word": graph.tables["word"].assign(length=5)})


@pytest.mark.parametrize("graph", [OLD, NEW], ids=["same", "changed"])
@pytest.mark.parametrize("edit", [*EDITS, UNREACHABLE])
def test_our_rows_are_what_was_loaded_whatever_was_written_to_them(server, client, graph, edit):
    client.query(edit)
    load(server, graph)
    assert rows(client) == rows_after_a_first_load(server, graph)


@pytest.mark.parametrize("graph", [NEW, grown(NEW), with_lengths(NEW)], ids=["rows", "a tag", "a property"])
def test_what_the_user_has_made_is_kept(server, cluster, client, graph):
    own = make_own(client)
    client.query("; ".join(EDITS))
    load(server, graph)
    assert rows(client) == sorted(own + rows_after_a_first_load(server, graph))
    assert ("TAG", "my_letters") in cluster.spaces["words"].indexes


@pytest.mark.usefixtures("large")
def test_it_is_kept_through_an_interrupted_load_too(server, client):
    own = make_own(client)
    trouble = server.on("DELETE EDGE", refusal("Storage Error: Write wal failed."))
    with pytest.raises(StoreError, match="stopped"):
        load(server, NEW)
    trouble.times = 0
    load(server, OLD)
    assert rows(client) == sorted(own + rows_after_a_first_load(server, OLD))


@pytest.mark.parametrize(
    ("statement", "graph", "options", "named"),
    [
        ("SHOW TAGS", NEW, {"partitions": 2}, "EDGE likes, INDEX my_letters, TAG mine"),
        ("SHOW TAGS", notes_graph("a"), {}, "TAG mine"),
        ("ALTER TAG `word` ADD (`seen` bool)", NEW, {}, "word.seen"),
        ("CREATE TAG IF NOT EXISTS topic(name string)", grown(NEW), {}, "topic.name"),
        (UNREACHABLE, NEW, {}, "TAG mine"),
    ],
)
def test_what_cannot_be_kept_stops_the_load_untouched(server, cluster, client, statement, graph, options, named):
    make_own(client)
    client.query(statement)
    server.statements.clear()
    with raises_in_terminal(StoreError, rf"cannot keep .*{named}\. Nothing was changed.*--discard-mine"):
        load(server, graph, **options)
    assert server.sent(f"{WRITES}|ALTER|CREATE SPACE .*`words") == []
    load(server, graph, discard_mine=True, **options)
    assert rows(client) == rows_after_a_first_load(server, graph)


def test_a_tag_of_the_users_is_not_taken_over_by_a_release_that_wants_its_name(server, client):
    load(server, replace(OLD, details={"counts": {"word": 2}}))
    client.query("CREATE TAG IF NOT EXISTS topic(n int)")
    client.query('INSERT VERTEX topic(n) VALUES "mine":(1)')
    with pytest.raises(StoreError, match=r"cannot keep .*: TAG topic\."):
        load(server, replace(grown(OLD), details={"counts": {"word": 2, "topic": 1}}))


def test_a_second_load_is_refused_before_it_changes_anything(server, client, monkeypatch):
    monkeypatch.setattr("graphstore.nebula.claim.RENEWAL_SECONDS", 0.02)
    with client.claimed(), pytest.raises(StoreError, match=r"Another load \(.*pid \d+.*\) has claimed words"):
        load(server, NEW)
    assert server.sent(WRITES) == []
    load(server, NEW)
    assert client.details() == NEW.details


def test_a_dead_loaders_claim_expires(server, cluster, client):
    cluster.claim = ["elsewhere", time.time() - 19.8]
    load(server, NEW)
    assert (client.details(), cluster.claim[0]) == (NEW.details, "")


def test_a_loader_that_slept_through_its_claim_writes_no_more(server, cluster, client, monkeypatch):
    with client.claimed():
        monkeypatch.setattr("graphstore.nebula.claim.LEASE_SECONDS", 0)
        cluster.claim = ["elsewhere", time.time()]
        with pytest.raises(StoreError, match=r"Another load \(elsewhere\)"):
            client.load(NEW)
    assert (server.sent(WRITES), cluster.claim[0]) == ([], "elsewhere")


OUTAGES = [refusal("Storage Error: RPC failure, probably timeout."), refusal("Storage Error: Not the leader of 1.")]


@pytest.mark.parametrize("mishap", [*OUTAGES, refusal("LeaderChanged: Leader changed!")])
def test_a_read_outlasts_a_hosts_failure(server, client, mishap):
    whole = rows(client)
    server.on("MATCH", mishap, times=3)
    assert rows(client) == whole


@pytest.mark.parametrize("outage", OUTAGES)
def test_an_outage_that_lasts_is_the_stores_failure_and_is_waited_for_once(server, client, outage):
    server.on("MATCH|FETCH", outage)
    for timeout in (0.05, 3600):
        with pytest.raises(StoreError, match=r"cannot serve the graph.*SHOW HOSTS") as caught:
            client.query("MATCH rows", timeout=timeout)
        assert type(caught.value) is StoreError
    assert client.query("SHOW HOSTS").rows == [["ONLINE"]]


def test_a_refusal_that_quotes_the_words_of_an_outage_is_none(server, client):
    server.on("MATCH", refusal("SemanticError: `retry later': Unknown tag", -1009))
    with pytest.raises(QueryError):
        client.query("MATCH (x:`retry later`) RETURN x")


@pytest.mark.parametrize("write", ["UPDATE once", 'YIELD "a" AS v | DELETE VERTEX $-.v', "RETURN 1; UPDATE once"])
def test_a_write_is_not_sent_again_after_an_outage(server, client, write):
    server.on("UPDATE|YIELD|RETURN", OUTAGES[0])
    with pytest.raises(StoreError, match="cannot serve"):
        client.query(write)
    assert server.statements.count(write) == 1
