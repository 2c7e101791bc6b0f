"""Prints what `helper query` and its console give back: a table, JSON or CSV."""

import sys
import time

from etl.terminal.cures import cure_for
from etl.terminal.shell import Format, aside, print_json
from graphstore import QueryError, Store
from graphstore.printing import csv_text, elements, error_text, hint_lines, table_text
from helper.knowledge.bookkeeping import explanations
from helper.knowledge.library import queries


def run_and_print(store: Store, text: str, form: Format, *, is_listed: bool = False) -> QueryError | None:
    """Prints the result, or else the error, which it returns. `is_listed` says that the text is the library's."""
    started = time.perf_counter()
    try:
        result = store.query(text)
    except QueryError as error:
        print(f"{error_text(error, text)}\n{cure_for(error)}".rstrip(), file=sys.stderr)
        return error
    spent, count = f"{(time.perf_counter() - started) * 1000:,.0f} ms", len(result.rows)
    if form == "json":
        print_json({"columns": result.columns, "rows": result.rows})
    elif form == "csv":
        print_csv(csv_text(result.columns, result.rows))
    elif result.columns:
        # The library's paths are there to be drawn, and would crowd out the columns beside them.
        print(table_text(result.columns, result.rows, short_paths=is_listed and len(result.columns) > 1), flush=True)
        rows = f"Got {count:,} row{'s' * (count > 1)}" if count else "Empty set"
        aside(f"{rows} ({spent})", f"共 {count:,} 行（{spent}）", style="dim")
    else:
        aside(f"Execution succeeded ({spent})", f"执行成功（{spent}）", style="dim")
    tags = {tag for element in elements(result.rows) for tag in element.get("tags", ())}
    for line in hint_lines((*result.hints, *explanations(tags))):
        print(line, file=sys.stderr)
    return None


def print_library(form: Format) -> None:
    library = queries().values()
    if form == "json":
        fields = ("name", "description", "text", "parameters")
        print_json({"queries": [{name: getattr(query, name) for name in fields} for query in library]})
    elif form == "csv":
        print_csv(csv_text(["name", "description"], [[q.name, q.description] for q in library]))
    else:
        width = max(map(len, queries()))
        print("\n".join(f"{q.name:{width}}  {q.description}  {q.usage}".rstrip() for q in library))


def print_csv(text: str) -> None:
    """As bytes, or Windows would double the line ends."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
