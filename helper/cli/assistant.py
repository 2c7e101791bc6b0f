"""`helper mcp`: the helper's methods as tools for an assistant. Replies are short, since it pays for each word."""

from collections.abc import Callable, Iterable, Sized
from functools import partial, update_wrapper
from inspect import signature

from etl.chinese.syllables import tone_marked
from etl.terminal.shell import described
from graphstore import InputError, QueryError, StoreError, tr
from graphstore.printing import error_text, hint_lines, table_text
from graphstore.readonly import require_read_only
from helper.handle import Helper
from helper.knowledge.results import By

ROWS = 15
MOST_CHARACTERS = 6_000
QUERY_SECONDS = 5


def candidates(helper: Helper, turns: list[str], hint: str | None = None) -> list[str]:
    """The likeliest answers in a game of Handle (汉兜), with their chances.

    A turn is "爱憎分明 0000 -000 1001 1102": a guess, and the marks of its characters, initials, finals and tones.
    2 is cyan, 1 orange, 0 grey, and - nothing shown or unknown. `hint` is the game's, as in de2 or 得.
    """
    report = helper.report(turns, hint)
    words = [f"{_line(one.word, one.pinyin)} {one.probability:.1%} {one.reason or ''}" for one in report.likeliest]
    return [*report.notices, *words[:ROWS], tr(f"Exact fits: {report.count}", f"完全符合：{report.count}")]


def suggest(helper: Helper, turns: list[str], hint: str | None = None) -> list[str]:
    """The best next guesses, best first, each with its chance of winning. Turns are as for `candidates`, or none."""
    return [f"{_line(one.word, one.pinyin)} {one.probability:.1%}" for one in helper.suggest(turns, hint, count=5)]


def explain(helper: Helper, word: str) -> list[str]:
    """A Chinese idiom's reading, meaning, source, synonyms and antonyms."""
    card = helper.explain(word)
    texts = [card.explanation, card.english, card.origin or (card.book and f"《{card.book}》"), *card.remarks]
    groups = [f"{group.title}: {' '.join(one.word for one in group.summaries)}" for group in card.groups]
    return [*card.notices, _line(card.word, card.pinyin), *texts, *groups, f"({', '.join(card.credits)})"]


def find(
    helper: Helper, pattern: str = "", has: str = "", means: str = "", topic: str = "", book: str = ""
) -> list[str]:
    """Idioms by pattern (一?一?, AABB, "? ? hai4 ?", jshs), characters or syllables, meaning, topic or source book."""
    found = helper.find(pattern, has=has, means=means or None, topic=topic or None, book=book or None)
    meanings = helper.meanings([one.word for one in found[:ROWS]])
    return [*(f"{_line(one.word, one.pinyin)} {meanings.get(one.word, '')}" for one in found[:ROWS]), _total(found)]


def chain(
    helper: Helper, start: str, end: str | None = None, by: By = "character", backwards: bool = False, used: str = ""
) -> list[str]:
    """成语接龙: what can follow an idiom or a character, or a shortest chain to `end`. None is `used`."""
    found = helper.chain(start, end, by=by, backwards=backwards, used=used)
    shown = found.summaries if end else found.summaries[:ROWS]
    return [*found.notices, *(f"{_line(one.word, one.pinyin)} {one.meaning}" for one in shown), _total(found.chain)]


def query(helper: Helper, ngql: str) -> list[str]:
    """Runs nGQL that only reads, on the graph of idioms. SHOW TAGS, SHOW EDGES and DESCRIBE tell its schema."""
    try:
        require_read_only(ngql, [helper.store.space])
        result = helper.query(ngql, timeout=QUERY_SECONDS)
    except QueryError as error:
        raise InputError(error_text(error, ngql)) from error
    return [_total(result.rows), *hint_lines(result.hints), table_text(result.columns, result.rows[:ROWS])]


def _line(word: str, reading: Iterable[str]) -> str:
    return " ".join([word, *map(tone_marked, reading)])


def _total(found: Sized) -> str:
    return tr(f"In all: {len(found)}", f"总数：{len(found)}")


@described("Serve an assistant, by MCP over stdio.", "通过 stdio 上的 MCP 为 AI 助手提供工具。", "helper mcp")
def mcp(helper: Helper) -> None:
    try:
        from mcp.server.mcpserver import MCPServer, exceptions
        from mcp.types import ToolAnnotations
    except ImportError:
        command = "`./run pip install 'mcp>=2.3,<3'`"
        raise InputError(f"Install the MCP SDK first: {command}.", f"请先安装 MCP SDK：{command}。") from None

    def reply(tool: Callable[..., list[str]], **asked: object) -> str:
        try:
            return "\n".join(line.rstrip() for line in tool(helper, **asked) if line)[:MOST_CHARACTERS]
        except (InputError, StoreError) as error:
            raise exceptions.ToolError(str(error)) from error

    server = MCPServer("handle-helper", log_level="WARNING")
    tools: list[Callable[..., list[str]]] = [candidates, suggest, explain, find, chain, query]
    for tool in tools:
        offered = update_wrapper(partial(reply, tool), tool)
        offered.__signature__ = signature(partial(tool, helper))  # type: ignore[attr-defined]
        server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)(offered)
    server.run()
