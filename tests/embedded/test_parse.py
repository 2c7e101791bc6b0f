import random
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphstore import QueryError, Unsupported, literal
from graphstore.embedded.parse import parser
from graphstore.language import speaking
from graphstore.tokens import RESERVED
from tests.embedded.generate import mutant
from tests.embedded.replies import read_cases

PIECES = [
    *sorted(RESERVED),
    *"( ) [ ] { } -[ ]-> <-[ ]- -- , . .. : ; | * = == x 1 1.5 'a' \" ` /* \n \\ $ 惊".split(" "),
]


def answers_or_refuses(store, text):
    """Any other exception fails the test."""
    try:
        store.query(text)
    except QueryError as error:
        assert not isinstance(error.__cause__, duckdb.ParserException | duckdb.BinderException), text
        if not error.message.startswith("StatementEmpty"):
            assert 1 <= error.column <= len(text.split("\n")[error.line - 1]), text


def test_any_text_is_answered_or_refused_with_a_place(embedded):
    rng = random.Random(0)
    for _ in range(300):
        pieces = " ".join(rng.choices(PIECES, k=rng.randrange(12)))
        noise = "".join(chr(rng.randrange(rng.choice([0x80, 0xD800, 0x110000]))) for _ in range(rng.randrange(8)))
        answers_or_refuses(embedded, rng.choice(["", "RETURN ", "MATCH (x) "]) + rng.choice([pieces, noise]))


def test_mutants_are_answered_or_refused_with_a_place(embedded):
    statements = [case["query"] for case in read_cases()]
    for seed in range(700):
        answers_or_refuses(embedded, mutant(statements, seed))


@settings(max_examples=40)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
def test_text_stays_text(embedded, text):
    assert embedded.query(f"RETURN {literal(text)} AS t, size({literal(text)}) AS n").rows == [
        [text, len(text.encode())]
    ]


@pytest.mark.parametrize("text", ['RETURN "\ud800"', "RETURN 1 AS `\udcff`", "RETURN \ud800", 'RETURN "a\0b"'])
def test_broken_text_is_refused(embedded, text):
    with pytest.raises(QueryError):
        embedded.query(text)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("/* one\ntwo */ MATCH (x:idiom)\n  WHERE id(x) = 1 RETURN x", (3, 15)),
        ("MATCH (x:idiom)\nRETURN '惊', y", (2, 13)),
        ("MATCH (x:idiom)-[:nothing]->() RETURN x", (1, 19)),
        ("RETURN 1;\n\n EXPLAIN RETURN 1", (3, 2)),
    ],
)
def test_an_error_has_its_line_and_column(embedded, text, place):
    with pytest.raises(QueryError) as refusal:
        embedded.query(text)
    assert (refusal.value.line, refusal.value.column) == place


def test_a_refusal_speaks_chinese(embedded):
    with speaking("zh"), pytest.raises(Unsupported, match="内嵌存储不支持 SHOW HOSTS；请使用服务器"):
        embedded.query("SHOW HOSTS")


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
def test_a_cold_query_is_light_and_survives_a_damaged_cache(embedded, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(parser, "Lark", lambda *_, cache, **options: Path(cache))
    tables = parser._grammar.__wrapped__()
    assert (tables.parent, tables.parent.stat().st_mode & 0o077) == (tmp_path / "handle-helper", 0)
    tables.write_bytes(b"damaged")
    program = f"""
import sys
from graphstore.embedded import EmbeddedStore
rows = EmbeddedStore({str(embedded.folder)!r}, {embedded.space!r}).query("UNWIND 1 AS n RETURN n").rows
print(rows, {{"pandas", "numpy", "graphstore.embedded.native"}} & set(sys.modules))
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("[[1]] set()\n", "")
    assert tables.stat().st_size > 1000
