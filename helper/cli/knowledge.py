"""`helper explain`, `helper find` and `helper chain`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated

from rich.table import Table
from rich.text import Text

from etl.errors import InputError
from etl.terminal.shell import JsonOption, argument, described, notice, option, out, print_json
from graphstore.language import tr
from helper.cli.display import CANDIDATES_SHOWN, spelling
from helper.cli.options import AllOption, PriorOption
from helper.handle import Helper
from helper.knowledge.find import find_conditions
from helper.knowledge.results import By, Chain, Character, Explanation, Summary
from helper.rules.games import Game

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
        _print_explanation(helper.game, explanation)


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
        option("--means", "TEXT", "Words of its meaning, in English or Chinese.", "释义里的词，中英文均可。"),
    ] = None,
    everything: AllOption = False,
    prior: PriorOption = "frequency",
    ngql: NgqlOption = False,
    as_json: JsonOption = False,
) -> None:
    conditions = find_conditions(
        " ".join(pattern or []), has=has or (), tones=tones, radical=radical or (), book=book, means=means
    )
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
    if as_json:
        print_json(asdict(report))
        return
    shown = report.candidates if everything else report.candidates[:CANDIDATES_SHOWN]
    lines = helper.meanings([found.word for found in shown])
    _print_summaries(helper.game, [Summary(c.word, c.pinyin, c.frequency, lines.get(c.word, "")) for c in shown])
    _print_count(report.count, len(shown))
    notice(*report.notices)


@described(
    "List what can follow an idiom, or find a chain to another.",
    "成语接龙：列出能接的成语，或接到指定的成语。",
    "helper chain 一心一意 为所欲为",
)
def chain(
    helper: Helper,
    start: Annotated[str, argument("FROM", "The idiom to start from.", "起始成语。")],
    end: Annotated[str | None, argument("[TO]", "The idiom to reach.", "目标成语。")] = None,
    by: Annotated[
        By,
        option(
            "--by",
            "LINK",
            "character, or sound for the same syllable in any tone.",
            "character（同字）或 sound（同音，不论声调）。",
        ),
    ] = "character",
    everything: AllOption = False,
    ngql: NgqlOption = False,
    as_json: JsonOption = False,
) -> None:
    found = helper.chain(start, end, by=by)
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


def _print_explanation(game: Game, card: Explanation) -> None:
    familiarity = {"very common": "很常见", "common": "常见", "uncommon": "不太常见", "rare": "生僻"}[card.familiarity]
    remarks = [spelling(game, card.pinyin), tr(f"({card.familiarity})", f"（{familiarity}）")]
    out.print(Text.assemble((card.word, "bold"), "  ", "  ".join(remarks)))
    fields = {
        tr("Meaning", "释义"): card.explanation,
        tr("English", "英文"): card.english,
        tr("Origin", "出处"): card.origin or (card.book and f"《{card.book}》"),
        tr("Example", "例句"): card.example,
        tr("Antonyms", "反义词"): "、".join(card.antonyms),
        tr("Look up", "查词典"): card.link,
    }
    _print_grid((Text(name, style="dim"), text) for name, text in fields.items() if text)
    out.print(tr("\nCharacters", "\n逐字解析"), style="bold")
    characters = {character.character: character for character in card.characters}.values()
    _print_grid((c.character, spelling(game, c.readings), _make_up(c), c.gloss) for c in characters)
    if card.summaries:
        out.print(tr("\nSynonyms", "\n近义词") if card.synonyms else tr("\nRelated", "\n相关成语"), style="bold")
        _print_summaries(game, card.summaries)
    out.print(tr(f"\nFrom {', '.join(card.credits)}", f"\n来源：{'、'.join(card.credits)}"), style="dim")
    notice(*card.notices)


def _make_up(character: Character) -> str:
    if not character.radical:
        return ""
    radical, strokes, pieces = character.radical[0], character.strokes, "+".join(character.components)
    counted = tr(f"radical {radical}, {strokes} stroke{'s' * (strokes != 1)}", f"{radical}部，{strokes} 画")
    return tr(", ", "，").join(filter(None, (counted, pieces)))


def _print_chain(game: Game, found: Chain, *, everything: bool) -> None:
    shown = found.summaries if everything or found.end else found.summaries[:CANDIDATES_SHOWN]
    _print_summaries(game, shown)
    if not found.chain:
        none = tr(f"Nothing can follow {found.start}.", f"没有能接“{found.start}”的成语。")
        if found.end:
            none = tr(f"No chain leads from {found.start} to {found.end}.", f"从“{found.start}”接不到“{found.end}”。")
        out.print(none + tr(" Try --by sound.", "可以试试 --by sound。") * (found.by == "character"))
    elif found.end:
        links = len(found.chain) - 1
        out.print(tr(f"{links} link{'s' * (links != 1)}", f"共接 {links} 次"), style="bold")
    else:
        _print_count(len(found.chain), len(shown))
    notice(*found.notices)


def _print_summaries(game: Game, summaries: Sequence[Summary]) -> None:
    """A line each, cut to a terminal's width. Rich's tables take seconds over the whole list."""
    readings = [Text(spelling(game, summary.pinyin)) for summary in summaries]
    width = max((reading.cell_len for reading in readings), default=0)
    for summary, reading in zip(summaries, readings, strict=True):
        line = Text(f"{summary.word}  {reading}{' ' * (width - reading.cell_len)}  {summary.meaning}".rstrip())
        if out.is_terminal:
            line.truncate(out.width, overflow="ellipsis")
        print(line.plain)


def _print_count(count: int, shown: int) -> None:
    rest = tr("; --all lists the rest", "；用 --all 查看全部") * (shown < count)
    out.print(tr(f"{count:,} idiom{'s' * (count != 1)}", f"共 {count:,} 个成语") + rest, style="bold")


def _print_grid(rows: Iterable[Sequence[str | Text]]) -> None:
    grid = Table.grid(padding=(0, 2))
    for row in rows:
        grid.add_row(*row)
    for column in grid.columns:
        column.overflow, column.no_wrap = "fold", column is not grid.columns[-1]
    out.print(grid)
