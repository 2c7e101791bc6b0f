"""Pictures. Their text is English, since Matplotlib ships no Chinese font."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from etl.terminal.shell import aside, option
from graphstore import InputError
from helper.results import Bench, LetterCount, Suggestion

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CYAN = "#1d9c9c"


def _checked(path: Path | None) -> Path | None:
    """Before the work that the picture is of."""
    if path and (path.suffix.lower() not in (".png", ".svg", ".pdf", ".jpg") or not path.parent.is_dir()):
        raise InputError(
            f"Cannot save a picture as {path}. Name a .png, .svg or .pdf in a folder that exists: --plot plot.png.",
            f"无法把图片存为 {path}。请指定已有文件夹里的 .png、.svg 或 .pdf，例如 --plot plot.png。",
        )
    return path


PLOT = option("--plot FILE", "Save a picture: .png, .svg or .pdf.", "保存图片：.png、.svg 或 .pdf。", callback=_checked)


def plot_bench(bench: Bench, path: Path) -> None:
    with _figure(path, 7, 4.2) as figure:
        axes = figure.subplots()
        lengths = range(1, bench.worst + 1)
        games = [bench.histogram.get(str(length), 0) for length in lengths]
        axes.bar_label(axes.bar(lengths, games, color=_CYAN), fmt="{:,.0f}")
        title = f"{bench.strategy}: mean {bench.mean:.4f}, worst {bench.worst}, over {bench.games:,} games"
        axes.set(xticks=lengths, xlabel="Guesses", ylabel="Games", title=title)


def plot_letters(letters: Sequence[LetterCount], path: Path) -> None:
    with _figure(path, 10, 6) as figure:
        overall, by_position = figure.subplots(2, sharex=True, height_ratios=(2, 1))
        overall.bar([letter.letter for letter in letters], [letter.count for letter in letters], color=_CYAN)
        overall.set(title="Letters of Wordle's common words", ylabel="Occurrences")
        overall.tick_params(labelbottom=True)
        rows = list(zip(*(letter.by_position for letter in letters), strict=True))
        image = by_position.imshow(rows, aspect="auto", cmap="GnBu")
        by_position.set(yticks=range(len(rows)), yticklabels=range(1, len(rows) + 1), ylabel="Position")
        figure.colorbar(image, label="Words")


def plot_openers(openers: dict[str, list[Suggestion]], path: Path) -> None:
    columns = 4
    with _figure(path, 12, 6) as figure:
        panels = figure.subplots(-(-len(openers) // columns), columns, sharex=True).flat
        for axes, (strategy, best) in zip(panels, openers.items(), strict=False):
            bars = axes.barh([opener.word for opener in best], [opener.bits for opener in best], color=_CYAN)
            axes.bar_label(bars, fmt="{:.2f}", padding=-30, color="white")
            axes.set_title(strategy)
            axes.invert_yaxis()
        figure.supxlabel("Bits of information of each strategy's openers, its best at the top")


@contextmanager
def _figure(path: Path, width: float, height: float) -> Iterator[Figure]:
    from matplotlib.figure import Figure

    figure = Figure((width, height), dpi=120, layout="constrained")
    yield figure
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)
    aside(f"Saved {path}", f"已保存 {path}")
