"""Runs the read-only scenarios of NebulaGraph's own test suite on the embedded store.

    python -m benchmarks.tck CHECKOUT [--declined]

CHECKOUT is a copy of github.com/vesoft-inc/nebula at v3.8.0, outside this repository.
Exits with 1 if any reply differs.
"""

import argparse
import csv
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import pandas as pd

from benchmarks.tck_values import expected_value, same_row, same_rows
from graphstore import Graph, LimitExceeded, QueryError, Store, Unsupported
from graphstore.embedded import EmbeddedStore
from graphstore.errors import EXECUTION_ERROR
from graphstore.readonly import require_read_only
from graphstore.schema import parse_schema
from graphstore.store import INFO

FOLDERS = ["go", "fetch", "lookup", "path", "subgraph", "set", "yield", "match", "aggregate"]

_STEP = re.compile(
    r'^ *(?:Given|When|Then|And) (?P<words>.*)\n(?: *"""\n(?P<text>(?s:.*?))"""\n|(?P<table>(?: *[|#].*\n)+))?', re.M
)
_NULLS = ["null", "Null", "NULL", "__NULL__"]
_REFUSAL = re.compile(r"an? (\w+) should be raised at \w+(?: time)?[:.]? ?(.*)")


class Scenario(NamedTuple):
    """One statement, and the `Then` that follows it."""

    file: str
    statement: str
    then: str
    table: list[list[str]]


def nba_graph(folder: Path) -> Graph:
    config = (folder / "config.yaml").read_text("utf-8")
    definitions = re.findall(r"CREATE (?:TAG|EDGE) (?:INDEX )?IF NOT EXISTS .*\)", config)
    schema = parse_schema(";".join([*definitions, f"CREATE TAG {INFO}(format_version int, details string)"]))

    def read(*names: str) -> pd.DataFrame:
        files = (folder / f"{name}.csv" for name in names)
        table = pd.concat(pd.read_csv(file, keep_default_na=False, na_values=_NULLS) for file in files)
        return table.rename(columns=lambda name: re.sub(r"^\w*[.:]|_VID.*|\(.*|:\w+$", "", name).lower())

    tables = {"player": read("player", "null"), "team": read("team"), "bachelor": read("bachelor")}
    for name in schema.edges:
        edges = read(name)
        tables[name] = edges.assign(rank=edges.get("rank", 0)).drop_duplicates(["src", "dst", "rank"], keep="last")
    return Graph(schema, tables, {})


def scenarios(file: Path) -> Iterator[Scenario]:
    """Those on the `nba` space, up to where a part of the file changes the data or the space."""
    background, *parts = re.split(r"^(?= *(?:@\w+\s+)*Scenario)", file.read_text("utf-8") + "\n", flags=re.M)
    skipped = False
    for part in parts:
        if skipped or part.lstrip().startswith("@skip") or "Examples:" in part:
            skipped = "Scenario" not in part
            continue
        on_nba, statement, lists = False, "", {}
        for step in _STEP.finditer(background + part):
            words, text = step["words"], " ".join(map(str.strip, (step["text"] or "").splitlines())).strip()
            if "a graph with space named" in words or re.match("an empty graph|having executed|load |param", words):
                on_nba = '"nba"' in words and "named" in words
            elif words.startswith(("executing query", "profiling query")):
                statement = text
                on_nba = on_nba and not _writes(text)
            elif words.startswith("define some list variables"):
                names, *rows = _cells(step["table"])
                for name, cells in zip(names, zip(*rows, strict=True), strict=True):
                    lists[f"<[{name}]>"] = f"[{', '.join(filter(None, cells))}]"
            elif on_nba and statement and re.search("should (be|contain)", words) and "plan" not in words:
                table = [[lists.get(cell, cell) for cell in row] for row in _cells(step["table"] or "")]
                yield Scenario(f"{file.parent.name}/{file.name}", statement, words, table)
                statement = ""


def _writes(text: str) -> bool:
    try:
        require_read_only(text)
    except QueryError as error:
        return "near" not in error.message
    return False


def _cells(table: str) -> list[list[str]]:
    lines = (line.strip() for line in table.splitlines() if line.lstrip().startswith("|"))
    return [[cell.strip() for cell in row[1:-1]] for row in csv.reader(lines, delimiter="|")]


def outcome(store: Store, scenario: Scenario) -> tuple[str, Any]:
    """ "same", "declined" or "different", and the reply."""
    refusal = _REFUSAL.fullmatch(scenario.then)
    try:
        result = store.query(scenario.statement)
    except (Unsupported, LimitExceeded) as error:
        return "declined", error.message
    except QueryError as error:
        message = f"ExecutionError: {error.message}" if error.code == EXECUTION_ERROR else error.message
        # The text quoted after `near` may differ.
        same = refusal and message.startswith(f"{refusal[1]}: {refusal[2].strip()}".partition(" near ")[0])
        return "same" if same else "different", message
    if refusal or not scenario.table:
        return "different" if refusal else "same", result
    columns, *cells = scenario.table
    rows, strict = [list(map(expected_value, row)) for row in cells], "relax" not in scenario.then
    if "contain" in scenario.then:
        same = all(any(same_row(ours, row, strict) for ours in result.rows) for row in rows)
    else:
        same = same_rows(result.rows, rows, strict, ordered="in order" in scenario.then)
    return "same" if same and result.columns == columns else "different", result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--declined", action="store_true", help="also list what is declined, and why")
    options = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as home, EmbeddedStore(Path(home), "nba") as store:
        store.load(nba_graph(options.checkout / "tests/data/nba"))
        with duckdb.connect(store.location) as sql:  # the suite's graph has no vertex that describes the load
            sql.execute(f"DELETE FROM vertices WHERE vid = '{INFO}'")
        for folder in FOLDERS:
            for file in sorted((options.checkout / "tests/tck/features" / folder).glob("*.feature")):
                for scenario in scenarios(file):
                    verdict, reply = outcome(store, scenario)
                    counts[folder][verdict] += 1
                    if verdict == "declined" and options.declined:
                        print(f"declined\t{scenario.file}\t{reply}\t{scenario.statement}\t{scenario.then}")
                    elif verdict == "different":
                        print(f"DIFFERENT {scenario.file}: {scenario.statement}")
                        print(f"  suite: {scenario.then} {str(scenario.table)[:400]}\n  store: {str(reply)[:400]}")
    counts["all"] = sum(counts.values(), Counter())
    print("| Folder | Scenarios | Same | Declined | Different |\n|---|---|---|---|---|")
    for folder, count in counts.items():
        share = f"{count['same']:,} ({count['same'] / count.total():.0%})"
        print(f"| {folder} | {count.total():,} | {share} | {count['declined']} | {count['different']} |")
    raise SystemExit(bool(counts["all"]["different"]))


if __name__ == "__main__":
    main()
