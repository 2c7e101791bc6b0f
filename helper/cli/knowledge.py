"""`helper explain`, `helper find` and `helper chain`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rich.table import Table
from rich.text import Text

from etl.loading.upgrade import load_command
from etl.terminal.shell import Reply, argument, described, notice, option, out, say
from graphstore import InputError, tr
from helper.cli.display import CANDIDATES_SHOWN, aligned_spellings, reply_ngql, spelling, with_meaning
from helper.cli.options import ALL, PRIOR
from helper.cli.rows import print_csv
from helper.handle import Helper
from helper.knowledge.find import find_conditions
from helper.knowledge.results import By, Chain, Character, Explanation, Summary
from helper.knowledge.search import without_dictionary
from helper.rules.games import Game

_ATTITUDES = {"praise": "褒义", "blame": "贬义", "neutral": "中性"}

NGQL = option("--ngql", "Print the nGQL that answers it.", "显示所用的 nGQL。")


@described("Say what an idiom means, and where it comes from.", "查看成语的释义和出处。", "helper explain 惊世骇俗")
def explain(helper: Helper, word: str = argument("WORD", "An idiom.", "一个成语。"), ngql: bool = NGQL) -> Reply:
    explanation = helper.explain(word)
    if ngql:
        yield from reply_ngql(explanation.ngql)
    else:
        yield explanation
        print_explanation(helper, explanation)


@described(
    "Find idioms by shape, sound, origin or meaning.", "按字形、读音、出处或释义查成语。", 'helper find "一?一?"'
)
def find(
    helper: Helper,
    pattern: list[str] | None = argument(
        "PATTERN",
        'Four places, as in "一?一?", AABB, "? ? hai4 ?" or the abbreviation jshs.',
        '逐字写出四个位置，如 "一?一?"、AABB、"? ? hai4 ?" 或首字母 jshs。',
        None,
    ),
    has: list[str] | None = option(
        "--has TEXT", "Characters or syllables that it has anywhere.", "含有的字或音节，不限位置。"
    ),
    tones: str | None = option("--tones TONES", "Its tones, as in 1234 or 1??4.", "四个声调，如 1234 或 1??4。"),
    radical: list[str] | None = option(
        "--radical RADICAL", "A radical of one of its characters, as in 氵.", "其中某个字的部首，如 氵。"
    ),
    book: str | None = option("--from BOOK", "The book that it comes from, as in 论语.", "出自哪本书，如 论语。"),
    means: str | None = option("--means TEXT", "What it means, as in brave or 勇敢.", "它的意思，如 勇敢 或 brave。"),
    topic: str | None = option("--topic TOPIC", "What it is about, as in study or weather.", "主题，如 学习、天气。"),
    familiar: bool = option("--familiar", "Only idioms that most people know.", "只列出多数人熟悉的成语。"),
    limit: int | None = option("--limit N", "List at most so many.", "最多列出几个。", min=0),
    everything: bool = ALL,
    as_csv: bool = option("--csv", "Print CSV for Anki or a spreadsheet.", "输出 CSV，可导入 Anki 或电子表格。"),
    prior: str = PRIOR,
    ngql: bool = NGQL,
) -> Reply:
    given: dict[str, Any] = {"has": has or (), "tones": tones, "radical": radical or (), "book": book, "means": means}
    conditions = find_conditions(" ".join(pattern or []), **given, topic=topic, familiar=familiar)
    if not (pattern or conditions):
        raise InputError(
            'Say what to find, as in `helper find "一?一?"` or `helper find --has 春`.',
            '请说明要找什么，如 `helper find "一?一?"` 或 `helper find --has 春`。',
        )
    if ngql:
        yield from reply_ngql(helper.search_ngql(conditions))
        return
    report = helper.search_report(conditions, prior=prior)
    shown = report.candidates[:limit]
    yield replace(report, candidates=shown)
    if as_csv:
        print_csv(helper.csv(found.word for found in shown))
    else:
        shown = shown if everything or limit is not None else shown[:CANDIDATES_SHOWN]
        lines = helper.meanings([found.word for found in shown])
        _print_summaries(helper.game, [Summary(c.word, c.pinyin, c.frequency, lines.get(c.word, "")) for c in shown])
        _print_count(report.count, len(shown), has_limit=limit is not None)
    notice(*report.notices, *[_download(helper)] * (without_dictionary() in report.notices))


@described(
    "List what can follow an idiom, or find a chain to another.",
    "成语接龙：列出能接的成语，或接到指定的成语。",
    "helper chain 一心一意 为所欲为",
)
def chain(
    helper: Helper,
    start: str = argument("FROM", "The idiom, or one character, to start from.", "起始的成语或字。"),
    end: str | None = argument("[TO]", "The idiom to reach.", "目标成语。", None),
    by: By = option(
        "--by LINK",
        "character, sound for the same syllable in any tone, or tone for the same tone too.",
        "character（同字）、sound（同音，不论声调）或 tone（同音同调）。",
        "character",
    ),
    backwards: bool = option(
        "--backwards", "Each idiom ends where the last one began.", "倒着接：末字接上一个的首字。"
    ),
    used: list[str] | None = option(
        "--used IDIOMS", "Idioms to leave out, as already played.", "已用过的成语，不再出现。"
    ),
    everything: bool = ALL,
    ngql: bool = NGQL,
) -> Reply:
    found = helper.chain(start, end, by=by, backwards=backwards, used=used or ())
    if ngql:
        yield from reply_ngql(found.ngql)
    else:
        yield found
        _print_chain(helper.game, found, everything=everything)


def _download(helper: Helper) -> str:
    command = load_command(helper.store, helper.game.rules.graph, "--dictionary")
    return tr(f"`{command}` downloads a Chinese dictionary.", f"运行 `{command}` 可下载成语词典。")


def print_explanation(helper: Helper, card: Explanation) -> None:
    def remark(*texts: str) -> None:
        for text in texts:
            out.print(text, style="yellow")

    game = helper.game
    remark(*card.notices)
    familiarity = {"very common": "很常见", "common": "常见", "uncommon": "不太常见", "rare": "生僻"}[card.familiarity]
    how_common = tr(f"  ({card.familiarity})", f"  （{familiarity}）") * card.listed
    out.print(Text.assemble((card.word, "bold"), "  ", spelling(game, card.pinyin), how_common))
    remark(*card.remarks, *[_download(helper)] * card.needs_dictionary)
    written = tr(" (model-written)", "（模型撰写）") * ("explanation" in card.written)
    fields = {
        tr("Meaning", "释义"): card.explanation + written,
        tr("English", "英文"): card.english,
        tr("Attitude", "褒贬"): tr(card.attitude, _ATTITUDES.get(card.attitude, "")),
        tr("Topics", "主题"): tr(", ", "、").join(card.topics),
        tr("Origin", "出处"): card.origin or (card.book and f"《{card.book}》"),
        tr("Example", "例句"): card.example,
        tr("Look up", "查词典"): card.link,
    }
    _print_grid((Text(name, style="dim"), text) for name, text in fields.items() if text)
    for group in card.groups:
        out.print(f"\n{group.title}", style="bold")
        _print_summaries(game, group.summaries)
    say("\nCharacters", "\n逐字解析", style="bold")
    characters = {character.character: character for character in card.characters}.values()
    _print_grid((c.character, spelling(game, c.readings), _make_up(c), tr(c.gloss, "")) for c in characters)
    say(f"\nFrom {', '.join(card.credits)}", f"\n来源：{'、'.join(card.credits)}", style="dim")


def _make_up(character: Character) -> str:
    if not character.radical:
        return ""
    radical, strokes, pieces = character.radical[0], character.strokes, "+".join(character.components)
    counted = tr(f"radical {radical}, {strokes} stroke{'s' * (strokes != 1)}", f"{radical}部，{strokes} 画")
    return tr(", ", "，").join(filter(None, (counted, pieces)))


def _print_chain(game: Game, found: Chain, *, everything: bool) -> None:
    shown = found.summaries if everything or found.end else found.summaries[:CANDIDATES_SHOWN]
    notice(*found.notices)
    _print_summaries(game, shown)
    if not found.chain:
        none = tr(f"Nothing can follow {found.start}.", f"没有能接“{found.start}”的成语。")
        if found.backwards:
            none = tr(f"Nothing can come before {found.start}.", f"没有能接在“{found.start}”前面的成语。")
        if found.end:
            none = tr(f"No chain leads from {found.start} to {found.end}.", f"从“{found.start}”接不到“{found.end}”。")
        out.print(none + tr(" Try --by sound.", "可以试试 --by sound。") * (found.by != "sound"))
    elif found.end:
        links = len(found.chain) - (len(found.start) > 1)
        loop = tr("A loop of ", "首尾成环，") * (found.start == found.end)
        out.print(loop + tr(f"{links} link{'s' * (links != 1)}", f"共接 {links} 次"), style="bold")
    else:
        _print_count(len(found.chain), len(shown))


def _print_summaries(game: Game, summaries: Sequence[Summary]) -> None:
    for summary, reading in zip(summaries, aligned_spellings(game, (one.pinyin for one in summaries)), strict=True):
        print(with_meaning(f"{summary.word}  {reading}", summary.meaning).rstrip())


def _print_count(count: int, shown: int, *, has_limit: bool = False) -> None:
    rest = tr("; --all lists the rest", "；用 --all 查看全部") * (shown < count and not has_limit)
    out.print(tr(f"{count:,} idiom{'s' * (count != 1)}", f"共 {count:,} 个成语") + rest, style="bold")


def _print_grid(rows: Iterable[Sequence[str | Text]]) -> None:
    grid = Table.grid(padding=(0, 2))
    for row in rows:
        grid.add_row(*row)
    for column in grid.columns:
        column.overflow, column.no_wrap = "fold", column is not grid.columns[-1]
    out.print(grid)
