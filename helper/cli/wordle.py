"""The commands that only `helper wordle` has."""

from pathlib import Path

from rich.text import Text

from etl.terminal.shell import Reply, described, option, print_table
from graphstore import tr
from helper.cli.display import bar
from helper.cli.plots import PLOT, plot_letters, plot_openers
from helper.wordle import WordleHelper


@described("Count the letters, overall and by position.", "统计字母的总数和各位置的分布。", "helper wordle letters")
def letters(helper: WordleHelper, plot: Path | None = PLOT) -> Reply:
    counts = helper.letters()
    if plot:
        plot_letters(counts, plot)
    yield {"letters": counts}
    rows: list[list[str | Text]] = [
        [c.letter, *map(str, c.by_position), f"{c.count:,}", bar(c.count, counts[0].count)] for c in counts
    ]
    print_table(["", *"12345", tr("All", "合计"), ""], rows, "<>>>>>><")


@described("Give each strategy's best first words.", "列出每种策略最好的开局词。", "helper wordle openers")
def openers(
    helper: WordleHelper,
    count: int = option("--count N", "How many to show.", "显示多少个。", 5),
    plot: Path | None = PLOT,
) -> Reply:
    from helper.advice.strategies import STRATEGIES

    studied = helper.studied()
    best = {strategy: studied.suggest(count=count, strategy=strategy) for strategy in STRATEGIES}
    if plot:
        plot_openers(best, plot)
    yield {"openers": best}
    rows = ((strategy, "  ".join(f"{o.word} {o.bits:.2f}" for o in words)) for strategy, words in best.items())
    headings = tr("Strategy", "策略"), tr("Openers, best first, and their bits", "开局词（从优到劣）及其比特数")
    print_table(headings, rows, "<<")
