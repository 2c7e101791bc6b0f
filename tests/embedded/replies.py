"""The replies of a real NebulaGraph v3.8.0 on the graph of idioms.tsv, kept in replies.jsonl.

`"unsupported": true` marks a statement that the embedded store declines. To add a statement, append a line
`{"query": "..."}` and record again, on a server that you can spare (some statements crash one):

    HANDLE_NEBULA=127.0.0.1:9669 python -m tests.embedded.replies
"""

import json
import os
from pathlib import Path

import etl
from graphstore import QueryError

IDIOMS = Path(__file__).with_name("idioms.tsv")
REPLIES = Path(__file__).with_name("replies.jsonl")


def read_cases(file=REPLIES):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def reply(store, query):
    try:
        result = store.query(query)
    except QueryError as error:
        return {"error": {"code": error.code, "message": error.message}}
    return {"columns": result.columns, "rows": result.rows}


def is_ordered(query):
    return "ORDER BY" in query.rpartition("RETURN")[2]


def comparable(rows, ordered):
    """As JSON, in which 1 is neither 1.0 nor true."""
    texts = [json.dumps(row, ensure_ascii=False, sort_keys=True) for row in rows]
    return texts if ordered else sorted(texts)


def record():
    kept = [{key: case[key] for key in ("query", "unsupported") if key in case} for case in read_cases()]
    with etl.open_store(os.environ["HANDLE_NEBULA"], "recording") as server:
        etl.load(server, IDIOMS)
        lines = [json.dumps(case | reply(server, case["query"]), ensure_ascii=False) + "\n" for case in kept]
        server.query("DROP SPACE recording")
    REPLIES.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    record()
