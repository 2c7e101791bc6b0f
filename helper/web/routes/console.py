"""Runs a visitor's nGQL: only to read, only in the page's spaces, and within the limits."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from graphstore import LimitExceeded, QueryError, Result, tr
from graphstore.printing import brief_text, csv_text, value_text
from graphstore.readonly import require_read_only
from graphstore.tokens import scan, spaces_used, without_continuations
from helper import Helper
from helper.knowledge.bookkeeping import explanations
from helper.web.drawing.result import ResultDrawing, result_drawing
from helper.web.errors import Refusal, tell_host
from helper.web.helpers import Shared
from helper.web.hosting import limits, workers
from helper.web.hosting.site import ThisSite
from helper.web.models.requests import Asked

MOST_SHOWN = 5_000  # rows, when more are asked for
MOST_COUNTED = 50_000  # rows that are counted, or saved as CSV
MOST_SAVED = 20_000_000  # the characters of their cells
COUNT_SECONDS = 2.0


async def _refuse_if_closed(site: ThisSite) -> None:
    if not site.console:
        tell_host(tr("A visitor asked for the console, which --console opens.", "有访客想用控制台，--console 可开放。"))
        raise Refusal(403, "forbidden", tr("This site has no console.", "本站没有开放控制台。"))


router = APIRouter(dependencies=[Depends(_refuse_if_closed)])


class StatementRequest(Asked):
    text: str = Field(max_length=limits.QUERY_CHARACTERS, examples=["MATCH (x:idiom) RETURN x LIMIT 3"])
    game: Literal["handle", "bot", "wordle"] = Field("handle", description="Whose space the statement starts in.")


class QueryRequest(StatementRequest):
    limit: int | None = Field(None, ge=1, le=MOST_SHOWN, description=f"The most rows; by default {limits.QUERY_ROWS}.")


@dataclass(frozen=True)
class QueryResult:
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    total: int | None  # of rows; None if there are too many to count
    printed: list[list[str]]  # the rows as NebulaGraph's console writes them
    brief: list[list[str]]
    drawing: ResultDrawing
    seconds: float
    game: str  # whose space the text ends in
    hints: list[str]


@dataclass(frozen=True)
class QueryFile:
    csv: str
    rows: int
    truncated: bool


@router.post("/query")
@workers.CONSOLE
def query(asked: QueryRequest, helpers: Shared) -> QueryResult:
    """Runs nGQL that only reads. `truncated` says whether rows were left out."""
    text, last_game = _admitted(helpers.console, asked.game, asked.text)
    helper, limit = helpers.console[asked.game], asked.limit or limits.QUERY_ROWS
    began = time.perf_counter()
    result = _first_rows(helper, text, limit + 1)
    seconds = round(time.perf_counter() - began, 3)

    room = limits.QUERY_PRINTED * max(limit // limits.QUERY_ROWS, 1)
    printed = list(_printed(result.rows[:limit], room))
    if result.rows and not printed:
        raise LimitExceeded(
            tr("The first row is too large to show. Return less.", "第一行就大得无法显示，请少返回一些。")
        )
    rows = result.rows[: len(printed)]
    total = _count(helper, text) if len(result.rows) == limit + 1 else len(result.rows)
    drawing = result_drawing(helpers.console[last_game], rows)
    hints = [*result.hints, *explanations({vertex.kind for vertex in drawing.vertices})]
    truncated, brief = len(rows) < len(result.rows), [list(map(brief_text, row)) for row in rows]
    return QueryResult(result.columns, rows, truncated, total, printed, brief, drawing, seconds, last_game, hints)


@router.post("/query/csv")
@workers.CONSOLE
def query_as_csv(asked: StatementRequest, helpers: Shared) -> QueryFile:
    """The same, with far more rows, as the text of a CSV file."""
    text, _ = _admitted(helpers.console, asked.game, asked.text)
    result = _first_rows(helpers.console[asked.game], text, MOST_COUNTED + 1)
    count = sum(1 for _ in _printed(result.rows[:MOST_COUNTED], MOST_SAVED))
    return QueryFile(csv_text(result.columns, result.rows[:count]), count, count < len(result.rows))


def _admitted(helpers: Mapping[str, Helper], game: str, text: str) -> tuple[str, str]:
    """The text to run, and the game whose space it ends in. Raises QueryError for what the page may not run."""
    text, games = without_continuations(text), {helper.store.space: name for name, helper in helpers.items()}
    require_read_only(text, games)
    for space in spaces_used(text):
        game = games[space.strip("`")]
        helpers[game].vocabulary()  # a graph is loaded on first use
    return text, game


def _printed(rows: list[list[Any]], room: int) -> Iterator[list[str]]:
    """As many rows as fit in so many characters."""
    for row in rows:
        cells = list(map(value_text, row))
        if (room := room - sum(map(len, cells))) < 0:
            return
        yield cells


def _count(helper: Helper, text: str) -> int | None:
    try:
        rows = helper.query(_with_limit(text, MOST_COUNTED + 1) or text, timeout=COUNT_SECONDS).rows
    except QueryError:
        return None
    return len(rows) if len(rows) <= MOST_COUNTED else None


def _first_rows(helper: Helper, text: str, rows: int) -> Result:
    """Decoding rows only to drop them would take the time of every other request, so the store is asked for few."""
    if limited := _with_limit(text, rows):
        try:
            return helper.query(limited, timeout=limits.QUERY_SECONDS)
        except LimitExceeded:
            raise
        except QueryError:
            pass  # the error to show is the one in the text as it was typed
    return helper.query(text, timeout=limits.QUERY_SECONDS)


def _with_limit(text: str, rows: int) -> str | None:
    """The text with a LIMIT of at most `rows`, if it ends in a plain RETURN or YIELD that needs one."""
    tokens = list(scan(text))
    while tokens and tokens[-1].type == ";":
        tokens.pop()
    kinds = [token.type for token in tokens]
    last = set(kinds[len(kinds) - kinds[::-1].index(";") :] if ";" in kinds else kinds)
    if last.isdisjoint({"_RETURN", "_YIELD"}) or {"_EXPLAIN", "_UNION", "_INTERSECT", "_MINUS"} & last:
        return None
    end = tokens[-1]
    before = text[: end.start_pos]
    if "_RETURN" not in last:
        return f"{before}{end} | LIMIT {rows}"
    if tokens[-2:][0].upper() != "LIMIT":
        return f"{before}{end} LIMIT {rows}"
    return f"{before}{rows}" if end.type == "INTEGER" and end.isdecimal() and float(end) > rows else None
