"""The embedded store gives NebulaGraph's result, or its refusal, or declines. It never gives another result."""

import uuid

import duckdb
import pytest

import etl
from graphstore import QueryError, Unsupported
from graphstore.errors import SYNTAX_ERROR
from graphstore.printing import value_text
from tests.embedded.generate import statement
from tests.embedded.replies import comparable, is_ordered, load_recorded, read_cases
from tests.embedded.tangle import native_statement, tangle_graph

CASES = read_cases()
NATIVE = [native_statement(seed) for seed in range(100)]
GENERATED = [statement(seed) for seed in range(200)]


def assert_same(store, case):
    if "error" in case:
        with pytest.raises(QueryError) as refusal:
            store.query(case["query"])
        if isinstance(refusal.value, Unsupported):
            raise refusal.value
        assert refusal.value.code == case["error"]["code"]
        assert refusal.value.message.partition(" near ")[0] == case["error"]["message"].partition(" near ")[0]
        return
    result, ordered = store.query(case["query"]), case.get("ordered", is_ordered(case["query"]))
    assert result.columns == case["columns"]
    rows = [result.rows, case["rows"]]
    if case["query"].startswith("GET SUBGRAPH") and "|" not in case["query"]:  # its lists are in no order
        rows = [[[comparable(cell, ordered=False) for cell in row] for row in side] for side in rows]
    assert comparable(rows[0], ordered) == comparable(rows[1], ordered)
    if "first_row_printed" in case:
        assert case["first_row_printed"] in [list(map(value_text, row)) for row in result.rows]


@pytest.mark.parametrize("case", CASES, ids=[f"line{number + 1}" for number in range(len(CASES))])
def test_our_recorded_replies(embedded, case):
    if case.get("unsupported"):
        with pytest.raises(Unsupported, match=r"not supported by the embedded store; .*use a server"):
            embedded.query(case["query"])
    else:
        assert_same(embedded, case)


@pytest.mark.parametrize("file", ["server-results.jsonl", "native-results.jsonl"])
def test_the_shared_recorded_replies(shared, shared_graph, file):
    for case in read_cases(shared / file):
        assert_same(shared_graph, case)


@pytest.mark.parametrize(("number", "count"), [(1, 8), (2, 43), (3, 3)])
def test_the_articles_queries(shared, shared_graph, bundled_home, number, count):
    text = (shared / f"article/query-{number}.ngql").read_text("utf-8")
    printed = (shared / f"article/printed-{number}.txt").read_text("utf-8").split()
    assert len(shared_graph.query(text).rows) == count  # as on a server
    with etl.open_store() as bundled:
        assert set(printed) - {row[0]["vid"] for row in bundled.query(text).rows} == set()


def answered(store, texts):
    for text in texts:
        try:
            yield text, store.query(text)
        except QueryError as refusal:
            assert refusal.code != SYNTAX_ERROR, text
            assert not isinstance(refusal.__cause__, duckdb.ParserException | duckdb.BinderException), text


def test_generated_native_statements_compile_to_valid_sql(tangle):
    assert len(list(answered(tangle, NATIVE[:25]))) >= 20


def test_generated_statements_compile_to_valid_sql(embedded):
    assert len(list(answered(embedded, GENERATED[:40]))) >= 34


@pytest.mark.parametrize("graph", ["idioms", "tangle"])
def test_generated_statements_on_a_real_server(request, live_address, graph):
    """Only what the embedded store answers is sent, which keeps the statements that crash a server away."""
    ours, texts = (
        request.getfixturevalue(graph.replace("idioms", "embedded")),
        GENERATED if graph == "idioms" else NATIVE,
    )
    with etl.open_store(live_address, space := f"test_{uuid.uuid4().hex[:8]}") as server:
        load_recorded(server) if graph == "idioms" else server.load(tangle_graph())
        try:
            for text, result in answered(ours, texts):
                if "loaded_at" not in str(result.rows):
                    assert_same(server, {"query": text, "columns": result.columns, "rows": result.rows})
        finally:
            server.query(f"DROP SPACE {space}")
