"""The commands that only `helper wordle` has."""

from dataclasses import asdict

from rich.text import Text

from etl.terminal.shell import JsonOption, described, print_json
from graphstore.language import tr
from helper.cli.display import bar, print_table
from helper.cli.options import CountOption, PlotOption
from helper.cli.plots import check_plot_path, plot_letters, plot_openers
from helper.wordle import WordleHelper


@described("Count the letters, overall and by position.", "统计字母的总数和各位置的分布。", "helper wordle letters")
def letters(helper: WordleHelper, plot: PlotOption = None, as_json: JsonOption = False) -> None:
    check_plot_path(plot)
    counts = helper.letters()
    if as_json:
        print_json({"letters": list(map(asdict, counts))})
    else:
        rows: list[list[str | Text]] = [
            [c.letter, *map(str, c.by_position), f"{c.count:,}", bar(c.count, counts[0].count)] for c in counts
        ]
        print_table(["", *"12345", tr("All", "合计"), ""], rows, "<>>>>>><")
    if plot:
        plot_letters(counts, plot)


@described("Give each strategy's best first words.", "列出每种策略最好的开局词。", "helper wordle openers")
def openers(helper: WordleHelper, count: CountOption = 5, plot: PlotOption = None, as_json: JsonOption = False) -> None:
    from helper.advice.strategies import STRATEGIES

    check_plot_path(plot)
    studied = helper.studied()
    best = {strategy: studied.suggest(count=count, strategy=strategy) for strategy in STRATEGIES}
    if as_json:
        print_json({"openers": {strategy: list(map(asdict, words)) for strategy, words in best.items()}})
    else:
        rows = ((strategy, "  ".join(f"{o.word} {o.bits:.2f}" for o in words)) for strategy, words in best.items())
        print_table(
            [tr("Strategy", "策略"), tr("Openers, best first, and their bits", "开局词（从优到劣）及其比特数")],
            rows,
            "<<",
        )
    if plot:
        plot_openers(best, plot)
