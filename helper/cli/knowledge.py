"""`helper explain`, `helper find` and `helper chain`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any

from rich.table import Table
from rich.text import Text

from etl.errors import InputError
from etl.loading.upgrade import load_command
from etl.terminal.shell import JsonOption, argument, described, notice, option, out, print_json
from graphstore.language import tr
from helper.cli.display import CANDIDATES_SHOWN, spelling
from helper.cli.options import AllOption, PriorOption
from helper.cli.rows import print_csv
from helper.handle import Helper
from helper.knowledge.find import find_conditions
from helper.knowledge.results import By, Chain, Character, Explanation, Summary
from helper.knowledge.search import without_dictionary
from helper.rules.games import Game

_ATTITUDES = {"praise": "褒义", "blame": "贬义", "neutral": "中性"}

NgqlOption = Annotated[bool, option("--ngql", None, "Print the nGQL that answers it.", "显示所用的 nGQL。")]


@described("Say what an idiom means, and where it comes from.", "查看成语的释义和出处。", "helper explain 惊世骇俗")
def explain(
    helper: Helper,
    word: Annotated[str, argument("WORD", "An idiom.", "一个成语。")],
    ngql: NgqlOption = False,
    as_json: JsonOption = False,
) -> None:
    explanation = helper.explain(word)
    if ngql:
        _print_ngql(explanation.ngql, as_json)
    elif as_json:
        print_json(asdict(explanation))
    else:
        _print_explanation(helper, explanation)


@described(
    "Find idioms by shape, sound, origin or meaning.", "按字形、读音、出处或释义查成语。", 'helper find "一?一?"'
)
def find(
    helper: Helper,
    pattern: Annotated[
        list[str] | None,
        argument(
            "PATTERN",
            'Four places, as in "一?一?", AABB, "? ? hai4 ?" or the abbreviation jshs.',
            '逐字写出四个位置，如 "一?一?"、AABB、"? ? hai4 ?" 或首字母 jshs。',
        ),
    ] = None,
    has: Annotated[
        list[str] | None,
        option("--has", "TEXT", "Characters or syllables that it has anywhere.", "含有的字或音节，不限位置。"),
    ] = None,
    tones: Annotated[
        str | None, option("--tones", "TONES", "Its tones, as in 1234 or 1??4.", "四个声调，如 1234 或 1??4。")
    ] = None,
    radical: Annotated[
        list[str] | None,
        option("--radical", "RADICAL", "A radical of one of its characters, as in 氵.", "其中某个字的部首，如 氵。"),
    ] = None,
    book: Annotated[
        str | None, option("--from", "BOOK", "The book that it comes from, as in 论语.", "出自哪本书，如 论语。")
    ] = None,
    means: Annotated[
        str | None,
        option("--means", "TEXT", "What it means, as in brave or 勇敢.", "它的意思，如 勇敢 或 brave。"),
    ] = None,
    topic: Annotated[
        str | None, option("--topic", "TOPIC", "What it is about, as in study or weather.", "主题，如 学习、天气。")
    ] = None,
    familiar: Annotated[
        bool, option("--familiar", None, "Only idioms that most people know.", "只列出多数人熟悉的成语。")
    ] = False,
    limit: Annotated[int | None, option("--limit", "N", "List at most so many.", "最多列出几个。", min=0)] = None,
    everything: AllOption = False,
    as_csv: Annotated[
        bool, option("--csv", None, "Print CSV for Anki or a spreadsheet.", "输出 CSV，可导入 Anki 或电子表格。")
    ] = False,
    prior: PriorOption = "frequency",
    ngql: NgqlOption = False,
    as_json: JsonOption = False,
) -> None:
    given: dict[str, Any] = {"has": has or (), "tones": tones, "radical": radical or (), "book": book, "means": means}
    conditions = find_conditions(" ".join(pattern or []), **given, topic=topic, familiar=familiar)
    if as_csv and as_json:
        raise InputError(tr("Choose one of --csv and --json.", "--csv 和 --json 只能选一个。"))
    if not (pattern or conditions):
        raise InputError(
            tr(
                'Say what to find, as in `helper find "一?一?"` or `helper find --has 春`.',
                '请说明要找什么，如 `helper find "一?一?"` 或 `helper find --has 春`。',
            )
        )
    if ngql:
        _print_ngql(helper.search_ngql(conditions), as_json)
        return
    report = helper.search_report(conditions, prior=prior)
    shown = report.candidates[:limit]
    if as_json:
        print_json(asdict(replace(report, candidates=shown)))
        return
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
    start: Annotated[str, argument("FROM", "The idiom, or one character, to start from.", "起始的成语或字。")],
    end: Annotated[str | None, argument("[TO]", "The idiom to reach.", "目标成语。")] = None,
    by: Annotated[
        By,
        option(
            "--by",
            "LINK",
            "character, sound for the same syllable in any tone, or tone for the same tone too.",
            "character（同字）、sound（同音，不论声调）或 tone（同音同调）。",
        ),
    ] = "character",
    backwards: Annotated[
        bool, option("--backwards", None, "Each idiom ends where the last one began.", "倒着接：末字接上一个的首字。")
    ] = False,
    used: Annotated[
        list[str] | None,
        option("--used", "IDIOMS", "Idioms to leave out, as already played.", "已用过的成语，不再出现。"),
    ] = None,
    everything: AllOption = False,
    ngql: NgqlOption = False,
    as_json: JsonOption = False,
) -> None:
    found = helper.chain(start, end, by=by, backwards=backwards, used=used or ())
    if ngql:
        _print_ngql(found.ngql, as_json)
    elif as_json:
        print_json(asdict(found))
    else:
        _print_chain(helper.game, found, everything=everything)


def _print_ngql(text: str, as_json: bool) -> None:
    if as_json:
        print_json({"ngql": text})
    else:
        print(text)


def _download(helper: Helper) -> str:
    command = load_command(helper.store, helper.game.rules.graph, "--dictionary")
    return tr(f"`{command}` downloads a Chinese dictionary.", f"运行 `{command}` 可下载成语词典。")


def _print_explanation(helper: Helper, card: Explanation) -> None:
    def say(*texts: str) -> None:
        for text in texts:
            out.print(text, style="yellow")

    game = helper.game
    say(*card.notices)
    familiarity = {"very common": "很常见", "common": "常见", "uncommon": "不太常见", "rare": "生僻"}[card.familiarity]
    how_common = tr(f"  ({card.familiarity})", f"  （{familiarity}）") * card.listed
    out.print(Text.assemble((card.word, "bold"), "  ", spelling(game, card.pinyin), how_common))
    say(*card.remarks, *[_download(helper)] * card.needs_dictionary)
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
    out.print(tr("\nCharacters", "\n逐字解析"), style="bold")
    characters = {character.character: character for character in card.characters}.values()
    _print_grid((c.character, spelling(game, c.readings), _make_up(c), tr(c.gloss, "")) for c in characters)
    out.print(tr(f"\nFrom {', '.join(card.credits)}", f"\n来源：{'、'.join(card.credits)}"), style="dim")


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
    """A line each, cut to a terminal's width. Rich's tables take seconds over the whole list."""
    readings = [Text(spelling(game, summary.pinyin)) for summary in summaries]
    width = max((reading.cell_len for reading in readings), default=0)
    for summary, reading in zip(summaries, readings, strict=True):
        line = Text(f"{summary.word}  {reading}{' ' * (width - reading.cell_len)}  {summary.meaning}".rstrip())
        if out.is_terminal:
            line.truncate(out.width, overflow="ellipsis")
        print(line.plain)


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
