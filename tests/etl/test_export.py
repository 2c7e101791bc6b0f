import pandas as pd

import etl
from etl.graph.export import export_csv
from graphstore import Graph
from graphstore.schema import parse_schema


def test_export_writes_whatever_the_store_holds(home):
    schema = parse_schema(
        "CREATE TAG IF NOT EXISTS fable(moral string); CREATE EDGE IF NOT EXISTS retold(year int);"
        "CREATE TAG IF NOT EXISTS graph_info(format_version int, details string);"
        "CREATE TAG IF NOT EXISTS teller(born int); CREATE EDGE IF NOT EXISTS told(times int);"
    )
    tables = {
        "fable": pd.DataFrame({"vid": ["hare", "frog"], "moral": ["wait, and starve", "look up"]}),
        "retold": pd.DataFrame({"src": ["hare"], "dst": ["frog"], "rank": [0], "year": [1900]}),
    }
    with etl.open_store(space="fables") as store:
        store.load(Graph(schema, tables, {}))
        written = export_csv(store, home / "out")
    assert {path.name: path.read_text(encoding="utf-8") for path in written} == {
        "fable.csv": 'vid,moral\nfrog,look up\nhare,"wait, and starve"\n',
        "retold.csv": "src,dst,rank,year\nhare,frog,0,1900\n",
        "teller.csv": "vid,born\n",
        "told.csv": "src,dst,rank,times\n",
    }
