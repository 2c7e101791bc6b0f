from pathlib import Path

import duckdb
import pytest

from graphstore import LimitExceeded, QueryError, Unsupported, literal
from graphstore.crashes import require_no_known_crash
from graphstore.embedded import limits
from graphstore.embedded.storage.database import Database
from graphstore.readonly import require_read_only

WRITES = [
    'INSERT VERTEX character() VALUES "x":()',
    'DELETE VERTEX "惊"',
    'UPDATE VERTEX ON idiom "惊世骇俗" SET frequency = 1',
    "drop space idioms",
    "CLEAR /* all */ SPACE idioms",
    "CREATE TAG t()",
    "SUBMIT JOB COMPACT",
    "RETURN 1; DROP TAG idiom",
    'GO FROM "惊" OVER * YIELD dst(edge) AS d | DELETE VERTEX $-.d',
    "SHOW SESSIONS | KILL SESSIONS $-.SessionId",
    "PROFILE { CLEAR SPACE idioms }",
    "$a = SIGN OUT TEXT SERVICE",
    'RETURN "a\\\\"; DROP SPACE idioms; RETURN "b"',
    "RETURN 1 // note\n; REBUILD TAG INDEX",
    "PROFILE INGEST",
    "SUBMIT JOB STATS; SUBMIT JOB FLUSH",
]
CYPHER_WRITES = ["MATCH (x) SET x.a = 1", "MERGE (x:idiom)", "MATCH (x) DETACH DELETE x", "MATCH (x) CREATE (y)"]
CRASHES = [
    "RETURN round(7)",
    "MATCH (x:idiom) RETURN ROUND(x.idiom.frequency / 2)",
    'GO FROM "惊世骇俗" OVER with_pinyin YIELD round(size([1.5]))',
    "MATCH (x:idiom) RETURN id(x), max(size([1, 2]))",
    "MATCH w = (:character)<--() WITH endNode(w) AS x RETURN x.idiom.frequency",
    "MATCH w = (:character)<--() WITH nodes(w)[1] AS x RETURN x.idiom.frequency",
]
NO_CRASHES = [
    "MATCH (x:idiom) RETURN round(avg(x.idiom.frequency)), round(count(*) / 2.0), round(7, 0)",
    "MATCH (x:idiom) RETURN count(1), count(DISTINCT x), sum(CASE WHEN x IS NULL THEN 1 END)",
    "MATCH w = (:character)<--() WITH endNode(w) AS x RETURN id(x), 'round(7)' AS round",
]
READS = [
    'MATCH (x) WHERE id(x) == "DROP SPACE x" RETURN x AS `delete` /* INSERT */ # UPDATE',
    'GO FROM "惊" OVER * REVERSELY YIELD src(edge) AS s | LIMIT 1',
    "$a = LOOKUP ON idiom YIELD id(vertex) AS v; FETCH PROP ON idiom $a.v YIELD vertex AS x;",
    "USE other; SHOW CREATE TAG idiom",
    'PROFILE FIND SHORTEST PATH FROM "a" TO "b" OVER * YIELD path AS p',
    "WITH 1 AS clear RETURN sign(clear) AS merge",
    "MATCH (x) RETURN count(x) AS change ORDER BY change",
    "RETURN {update: 1}.update, SET{1}",
    "SUBMIT JOB STATS; SHOW STATS",
]


@pytest.mark.parametrize("text", WRITES)
def test_writing_is_refused(embedded, text):
    with pytest.raises(Unsupported):
        embedded.query(text)
    with pytest.raises(QueryError, match="Only reading"):
        require_read_only(text)


@pytest.mark.parametrize("text", CYPHER_WRITES)
def test_cyphers_writes_are_called_writes(text):
    with pytest.raises(QueryError, match="Only reading"):
        require_read_only(text)


@pytest.mark.parametrize("text", CRASHES)
def test_what_crashes_a_server_is_recognised_and_declined(embedded, text):
    with pytest.raises(QueryError, match=r"can crash NebulaGraph.*Write"):
        require_no_known_crash(text)
    with pytest.raises(Unsupported, match="can crash") as caught:
        embedded.query(text)
    assert caught.value.need is None


@pytest.mark.parametrize(
    "text",
    [
        "RETURN round((int)7.5)",
        "RETURN date(), round(7)",
        "EXPLAIN RETURN round(7)",
        "MATCH (x:idiom) RETURN id(x), max({a: 1}.a)",
        "RETURN 1; " * 200 + "RETURN round(7)",
    ],
    ids=range(5),
)
def test_a_decline_for_any_reason_sends_no_crash_to_a_server(embedded, text):
    with pytest.raises(QueryError) as caught:
        embedded.query(text)
    assert (caught.value.need, "a server" in str(caught.value)) == (None, False)


def test_what_is_like_a_crash_passes():
    for text in NO_CRASHES:
        assert require_no_known_crash(text) is None


@pytest.mark.parametrize("text", READS)
def test_the_guard_lets_reading_through(text):
    assert require_read_only(text) is None


@pytest.mark.parametrize("text", ['RETURN "open\n; RETURN 1', "RETURN 1 /* open", "RETURN 1 \0", "FLUSH"])
def test_the_guard_refuses_what_it_cannot_read(text):
    with pytest.raises(QueryError, match="syntax error"):
        require_read_only(text)


@pytest.mark.parametrize("text", ["'); DROP TABLE vertices; --", '" || version() || "', "\\'", "{0}", "$1 ?"])
def test_no_name_or_text_becomes_sql(embedded, text):
    name = "`" + text.replace("\\", "\\\\") + "`"
    result = embedded.query(
        f"UNWIND [{literal(text)}] AS {name} RETURN {name}, {{{name}: 1}} AS m, keys({{{name}: 1}}) AS k, "
        f"[{name} IN [1] | {name}] AS l, replace({name}, 'z', {literal(text)}) AS r ORDER BY {name}"
    )
    assert (result.columns[0], result.rows) == (text, [[text, {text: 1}, [text], [1], text]])


@pytest.mark.parametrize("text", ["RETURN read_text('x')", "RETURN getenv('HOME')", "USE `sub/idioms`"])
def test_sql_functions_and_other_files_are_out_of_reach(embedded, text):
    with pytest.raises(QueryError, match=r"Unknown function|SpaceNotFound"):
        embedded.query(text)


def test_even_sql_could_not_write_or_reach_a_file(embedded, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("secret")
    connection = Database(Path(embedded.location))._connection
    for sql in "DELETE FROM space.vertices", f"FROM read_text('{secret}')", "SET enable_external_access = true":
        with pytest.raises(duckdb.Error, match=r"read-only|disabled|locked"):
            connection.execute(sql)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("RETURN 1" + " " * limits.CHARACTERS, "characters"),
        ("RETURN 1;" * 101, "statements"),
        ("RETURN " + "(" * 10_000 + "1" + ")" * 10_000, "nesting"),
        ("RETURN " + "NOT " * 5000 + "true", "nesting"),
        ("RETURN 1" + "+1" * 5000, "nesting"),
        ("GO FROM 'a' OVER * WHERE " + "NOT " * 5000 + "true YIELD edge AS e", "nesting"),
        ("LOOKUP ON idiom WHERE 1" + "+1" * 5000 + " YIELD id(vertex)", "nesting"),
        ("WITH 1 AS a RETURN a ORDER BY a" + ".b" * 5000 + " LIMIT 1" + "+1" * 5000, "nesting"),
        ("RETURN true" + " OR true" * 500, "operands"),
        ("WITH 1 AS a " * 51 + "RETURN a", "clauses"),
        ("MATCH (a)-[*9]-(b) RETURN b", "hops"),
        ("MATCH (a)" + "-->()" * 100 + " RETURN a", "joins"),
        ("MATCH (a)" + "-[*1..8]->()" * 3 + " RETURN a", "lengths"),
        ("MATCH (a), (b), (c) RETURN count(*)", "cross join"),
        ("RETURN " + "[1][" * 15 + "0" + "]" * 15 + " AS a", "SQL"),
        ("RETURN range(1, 1000000000)", "items"),
        ("RETURN range(0, -1000000000, -2)", "items"),
        ("RETURN lpad('', 2000000000, 'x')", "bytes"),
        ("RETURN replace(lpad('', 9000, 'x'), 'x', lpad('', 9000, 'x'))", "bytes"),
        ("RETURN reduce(s = 'a', n IN range(1, 60) | s + s)", "bytes"),
        ("WITH 1 AS a " + "WITH {x: a, y: a} AS a " * 40 + "RETURN a", "fields"),
        ("RETURN [a IN range(1, 9000) | range(1, 9000)]", "memory"),
        ("RETURN size([a IN range(1, 9999) | [b IN range(1, 9999) | [c IN range(1, 9999) | 1]]])", "memory"),
        (f"RETURN 'a' =~ '{'.' * 32_000}'", "regular expressions"),
        ("GO 101 STEPS FROM 'a' OVER * YIELD edge AS e", "steps"),
        ("YIELD 1 AS a" + " | LIMIT 1" * 200, "clauses"),
        ("YIELD 1 AS a" + " UNION YIELD 1 AS a" * 2000, "clauses"),
    ],
    ids=lambda value: value[:24],
)
def test_limits(embedded, monkeypatch, text, limit):
    if limit == "memory":
        monkeypatch.setattr(limits, "MEGABYTES", 64)
    with pytest.raises(LimitExceeded, match=limit):
        embedded.query(text, timeout=60)


def test_a_costly_regular_expression_is_interrupted(embedded):
    text = f"UNWIND range(1, 3000) AS n RETURN count(lpad(toString(n), 9000, 'a') =~ '{'.*a.?' * 390}')"
    with pytest.raises(LimitExceeded, match="seconds"):
        embedded.query(text, timeout=0.2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("KEPT_ROWS", "FIND ALL PATH FROM 'a' TO 'n' OVER * BIDIRECT UPTO 12 STEPS YIELD path AS p"),
        ("SUBGRAPH", "GET SUBGRAPH 9 STEPS FROM 'a' YIELD EDGES AS e"),
    ],
)
def test_a_search_is_limited(tangle, monkeypatch, name, text):
    monkeypatch.setattr(limits, name, 60 if name == "KEPT_ROWS" else 20)
    with pytest.raises(LimitExceeded, match=r"rows in a step|edges in a subgraph"):
        tangle.query(text)


@pytest.mark.parametrize(("name", "counted"), [("ROWS", "rows"), ("RESULT_CHARACTERS", "characters in a result")])
def test_a_large_result_is_refused_and_never_cut(embedded, monkeypatch, name, counted):
    monkeypatch.setattr(limits, name, 50)
    assert len(embedded.query("UNWIND range(1, 5) AS n RETURN n").rows) == 5
    with pytest.raises(LimitExceeded, match=f"50 {counted}"):
        embedded.query("UNWIND range(1, 51) AS n RETURN n")
