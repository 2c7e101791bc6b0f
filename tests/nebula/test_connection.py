import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from graphstore import IncompleteGraph, LimitExceeded, MissingGraph, QueryError, StoreError
from graphstore.language import speaking
from graphstore.nebula import NebulaStore
from graphstore.nebula.space import MARK
from tests.nebula.cures import raises_in_terminal
from tests.nebula.standin import DROP, HANG, StandIn, refusal, table, until


@pytest.mark.parametrize(
    ("typed", "location"),
    [
        ("graphd", "graphd:9669"),
        (" a:1, b ,a:1", "a:1,b:9669"),
        ("10.0.0.1：9670，db-2.lan", "10.0.0.1:9670,db-2.lan:9669"),
        ("[::1]:9670", "[::1]:9670"),
    ],
)
def test_addresses_parse_without_connecting(typed, location):
    assert NebulaStore(typed, "words").location == location


@pytest.mark.parametrize("typed", ["", "a,", "a:", "a:0", "a:65536", "a:port", "http://a:1", "a b", ":9669"])
def test_a_malformed_address_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="Type HOST:PORT, such as"):
        NebulaStore(typed, "words")


def test_a_password_in_the_address_is_not_repeated():
    with raises_in_terminal(ValueError, "HANDLE_NEBULA_PASSWORD") as caught:
        NebulaStore("root:hun,ter2@db:9669", "words")
    assert "hun" not in str(caught.value)


@pytest.mark.parametrize("space", ["", "a b", "a`; DROP SPACE b", "a.b", "a\n", "x" * 65])
def test_a_malformed_space_name_is_refused(space):
    with pytest.raises(ValueError, match="cannot name a space"):
        NebulaStore("graphd", space)


@pytest.mark.parametrize("option", ["partitions", "replicas", "timeout"])
def test_numbers_must_be_positive(option):
    with pytest.raises(ValueError, match=f"{option} must be above 0"):
        NebulaStore("graphd", "words", **{option: 0})


def test_one_session_serves_statement_after_statement(server, client):
    server.on("RETURN", table(["字"], ["惊"]))
    results = [client.query("RETURN 1") for _ in range(3)]
    assert [(result.columns, result.rows) for result in results] == [(["字"], [["惊"]])] * 3
    assert server.logins == 1


def test_a_typed_use_is_undone_before_the_next_statement(server, client):
    client.query("USE other")
    client.query("RETURN 1")
    assert server.statements[server.statements.index("RETURN 1") - 1] == "USE `words`"


def test_a_terminal_says_where_the_login_goes(cli):
    ran = cli("etl status --nebula root:secret@db")
    assert (ran.code, "HANDLE_NEBULA_PASSWORD" in ran.err, "secret" in ran.err) == (2, True, False)


def test_a_server_that_is_down(dead_address):
    with raises_in_terminal(StoreError, rf"Cannot reach NebulaGraph at {dead_address} \(.+\)\. .*`etl up`"):
        NebulaStore(dead_address, "words").query("RETURN 1")
    with speaking("zh"), pytest.raises(StoreError, match="无法连接"):
        NebulaStore(dead_address, "words").query("RETURN 1")


@pytest.mark.parametrize(("greeting", "reason"), [(b"", "no answer in 1 s"), (b"HTTP/1.1 400 No\r\n\r\n", "graphd")])
def test_a_port_that_is_silent_or_not_graphd(greeting, reason):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        store = NebulaStore(f"127.0.0.1:{listener.getsockname()[1]}", "words", timeout=1)
        outcome = threads.submit(store.query, "RETURN 1")
        with listener.accept()[0] as connection:
            connection.sendall(greeting)
            assert reason in str(outcome.exception())


def test_a_dead_address_is_passed_over(server, dead_address):
    with NebulaStore(f"{dead_address},{server.address}", "words") as store:
        store.query("RETURN 1")
    assert server.sent("RETURN") == ["RETURN 1"]


def test_a_bad_password_is_named_but_never_shown(server):
    with raises_in_terminal(StoreError, r"refused the login of 'ann'.*HANDLE_NEBULA_PASSWORD") as caught:
        NebulaStore(server.address, "words", "ann", "hunter2").query("RETURN 1")
    assert "hunter2" not in str(caught.value)


def test_a_timeout_stops_the_statement_and_spares_the_store(server, client):
    server.on("SLOW", HANG)
    with pytest.raises(LimitExceeded, match=r"did not finish the statement in 0\.1 s"):
        client.query("SLOW", timeout=0.1)
    assert until(lambda: not server.sessions)
    assert client.query("RETURN 1").rows == []


@pytest.mark.parametrize("statement", ["UPDATE once", "RETURN 1"])
def test_a_statement_in_flight_when_graphd_dies_is_sent_nowhere_again(server, statement):
    server.on(statement, DROP)
    second = StandIn()
    with NebulaStore(f"{server.address},{second.address}", "words") as store:
        with pytest.raises(StoreError, match=r"Lost the connection.*not sent again"):
            store.query(statement)
        assert until(lambda: not server.sessions)
        server.stop()
        store.query("RETURN 2")
    second.stop()
    assert (server.sent(statement), second.sent("UPDATE|RETURN")) == ([statement], ["RETURN 2"])


@pytest.mark.parametrize("statement", ["RETURN round(7)", "RETURN round((int)7.5)"])
def test_what_is_known_to_crash_a_server_is_not_sent(server, client, statement):
    with pytest.raises(QueryError, match="can crash"):
        client.query(statement)
    assert server.statements == []


@pytest.mark.parametrize("statement", ["RETURN 1", "SHOW TAGS", "SHOW HOSTS"])
def test_with_metad_down_the_message_names_metad(server, client, statement):
    server.on("USE|SHOW HOSTS", refusal("RPC failure in MetaClient: Connection refused"))
    with pytest.raises(StoreError, match=r"cannot reach its metad") as caught:
        client.query(statement, timeout=0.05)
    assert (isinstance(caught.value, QueryError), server.logins) == (False, 1)


@pytest.mark.parametrize("mishap", [lambda server: server.cut_connections(), lambda server: server.sessions.clear()])
def test_a_restart_or_an_expired_session_goes_unnoticed(server, client, mishap):
    client.query("RETURN 1")
    mishap(server)
    client.query("RETURN 2")
    assert (server.sent("RETURN"), server.logins) == (["RETURN 1", "RETURN 2"], 2)


def test_a_role_granted_after_login_is_taken_up_by_a_new_login(server, client):
    client.query("SHOW TAGS")
    server.on("USE", lambda _: table() if server.logins > 1 else refusal("PermissionError: No permission", -1008))
    client.query("SHOW TAGS")
    assert (server.logins, until(lambda: len(server.sessions) == 1)) == (2, True)


def test_twenty_callers_run_at_once_beside_a_slow_one(server, client):
    together = threading.Barrier(20, timeout=20)
    server.on("SLOW", HANG)
    server.on(r"RETURN (\d+)", lambda match: (together.wait(), table(["n"], [int(match[1])]))[1])
    with ThreadPoolExecutor(21) as threads:
        slow = threads.submit(client.query, "SLOW")
        assert until(lambda: server.sent("SLOW"))
        assert list(threads.map(lambda n: client.query(f"RETURN {n}").rows[0][0], range(20))) == list(range(20))
        assert not slow.done()
        client.close()
    assert until(lambda: not server.sessions)


def test_sessions_are_released_at_exit_and_slow_libraries_never_load(server):
    script = (
        "import sys; from graphstore.nebula import NebulaStore\n"
        f"store = NebulaStore({server.address!r}, 'words'); store.query('RETURN 1')\n"
        "print([name for name in ('httpx', 'pandas') if name in sys.modules])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True)
    assert (output.strip(), server.logins) == ("[]", 1)
    assert until(lambda: not server.sessions)


def test_a_refusal_keeps_the_servers_code_and_message(server, client):
    server.on("MATCH", refusal("SemanticError: `word': Unknown tag", -1009))
    with pytest.raises(QueryError) as caught:
        client.query("MATCH (x:word) RETURN x")
    assert (caught.value.code, str(caught.value)) == (-1009, "SemanticError: `word': Unknown tag")


def test_the_servers_own_limits_are_limits(server, client):
    server.on("RETURN", refusal("SyntaxError: Query is too large (5000000 > 4194304).", -1004))
    with pytest.raises(LimitExceeded):
        client.query("RETURN 1")


def test_a_login_that_may_not_read_the_space(server, client):
    server.on("USE", refusal("PermissionError: No permission to read space.", -1008))
    with pytest.raises(StoreError, match="GRANT ROLE GUEST ON words TO root"):
        client.details()


def test_a_missing_space_says_how_to_load_it(server, client):
    server.on("USE|DESCRIBE", refusal("SpaceNotFound: SpaceName `words`"))
    with raises_in_terminal(MissingGraph, f"etl load --nebula {server.address} --space words"):
        client.details()


@pytest.mark.parametrize("statement", ["SHOW SPACES", "show hosts storage;\n", 'ADD HOSTS "storaged":9779'])
def test_a_statement_about_the_server_needs_no_space(server, client, statement):
    server.on("USE|DESCRIBE", refusal("SpaceNotFound: SpaceName `words`"))
    server.on(statement, table(["Name"], ["theirs"]))
    assert client.query(statement).rows == [["theirs"]]
    with pytest.raises(MissingGraph):
        client.query(f"{statement}; SHOW TAGS")


def test_a_missing_space_that_the_user_names_is_not_a_missing_graph(server, client):
    server.on("USE other", refusal("SpaceNotFound: SpaceName `other`"))
    server.on("DESCRIBE SPACE `words`", table(["Comment"], [MARK]))
    with pytest.raises(QueryError, match="`other`"):
        client.query("USE other")


@pytest.mark.parametrize(
    ("statement", "reply"),
    [
        ("USE", refusal("SpaceNotFound: SpaceName `words`")),
        ("MATCH", refusal("SemanticError: `graph_info': Unknown tag", -1009)),
        ("MATCH", refusal("Storage Error: Part 3 not found.")),
        ("MATCH", table(["version", "details"])),
    ],
)
def test_a_graph_is_incomplete_from_the_moment_its_space_is_made(server, client, statement, reply):
    server.on("DESCRIBE SPACE `words`", table(["Comment"], [MARK]))
    server.on(statement, reply)
    with pytest.raises(IncompleteGraph):
        client.details()


def test_details_of_someone_elses_space(server, client):
    server.on("DESCRIBE SPACE `words`", table(["Comment"], [None]))
    server.on("MATCH", refusal("SemanticError: `graph_info': Unknown tag", -1009))
    with raises_in_terminal(StoreError, r"not made by handle-helper.*--space"):
        client.details()


def test_the_helper_never_falls_back_on_the_embedded_store(dead_address, home, cli):
    ran = cli("helper candidates", "爱憎分明 0000 -000 1001 1102", "--nebula", dead_address)
    assert (ran.code, ran.out, home.exists()) == (1, "", False)
    assert (ran.err.count("\n"), ran.err.startswith("Cannot reach")) == (1, True)
    assert ran.err.endswith("start it with `etl up`.\n")
