"""Prints the helper's results for people."""

import sys
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from etl.chinese.syllables import tone_marked, zhuyin_marked
from etl.graph.kinds import IDIOMS
from etl.loading.upgrade import load_command
from etl.terminal.shell import Reply, notice, out, print_table, say, warn
from graphstore import tr
from helper.clues.sentences import layer_name, spelled
from helper.handle import Helper
from helper.results import Bench, Likely, Report, Review, Suggestion
from helper.rules.games import Game
from helper.rules.layers import INITIAL, ZHUYIN

CANDIDATES_SHOWN = 20
RANKS_WITH_REASONS = 8  # further down, only exact fits are shown
_BAR_WIDTH = 32
_LEAST_MEANING = 12  # columns


def spelling(game: Game, reading: Sequence[str]) -> str:
    """Pinyin with tone marks, followed in other modes by what the game shows there."""
    pinyin = " ".join(map(tone_marked, reading))
    if not reading or INITIAL in game.layers:
        return pinyin
    layer = game.layers[1]
    if layer is ZHUYIN:
        shown = (zhuyin_marked(syllable) for syllable in reading)
    else:
        shown = ("".join(layer.tile(syllable)[: layer.visible]) + syllable[-1] for syllable in reading)
    return f"{pinyin}  {' '.join(shown)}"


def aligned_spellings(game: Game, readings: Iterable[Sequence[str]]) -> list[str]:
    """All of one width, for a column. Rich's tables take seconds over the whole list."""
    spellings = [spelling(game, reading) for reading in readings]
    width = max(map(cell_len, spellings), default=0)
    return [set_cell_size(text, width) for text in spellings]


def percent(probability: float) -> str:
    if 0 < probability < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < probability < 1 - 1e-9 else f"{probability:.1%}"


def bar(count: int, most: int) -> Text:
    return Text("█" * round(_BAR_WIDTH * count / most) or "▏" * bool(count), style="#1d9c9c")


def print_report(
    helper: Helper, report: Report, *, everything: bool, near: bool, how_to_see_all: str = "--all"
) -> None:
    """The likeliest words. One that does not fit exactly is set in from the margin, with its reason."""
    ranked = [likely for rank, likely in enumerate(report.likeliest) if not likely.reason or rank < RANKS_WITH_REASONS]
    shown = report.likeliest if everything else ranked[:CANDIDATES_SHOWN]
    if near:
        shown = [likely for likely in report.likeliest if everything or likely.reason or likely in shown]
    _print_words(helper, shown)
    summary = tr(f"{report.count:,} candidate{'s' * (report.count != 1)}", f"共 {report.count:,} 个候选")
    named = {likely.word for likely in shown}
    if rest := [likely.probability for likely in report.likeliest if likely.word not in named]:
        share = percent(sum(rest))
        summary += tr(
            f"; {how_to_see_all} lists {len(rest):,} more ({share})",
            f"；用 {how_to_see_all} 可再看 {len(rest):,} 个（合计 {share}）",
        )
    beyond = percent(report.none_of_these)
    out.print(Text.assemble((summary, "bold"), tr(f". None of these: {beyond}", f"。以上都不是：{beyond}")))
    print_notices(helper, report)
    for line in report.known:
        out.print(line, soft_wrap=True)


def print_notices(helper: Helper, report: Report) -> None:
    notice(*report.notices)
    if report.known and helper.game.has_readings:  # the answer may be missing
        graph = helper.game.rules.graph
        own, add = (load_command(helper.store, graph, option) for option in ("--game", tr("--add FILE", "--add 文件")))
        loading = tr(f"`{own}` loads the game's own list. ", f"`{own}` 可导入游戏原版词表。") * (graph is IDIOMS)
        notice(loading + tr(f"`{add}` adds idioms.", f"`{add}` 可添加成语。"))


def _print_words(helper: Helper, words: Sequence[Likely]) -> None:
    meanings = meanings_of(helper, [likely.word for likely in words])
    for likely, reading in zip(words, aligned_spellings(helper.game, (one.pinyin for one in words)), strict=True):
        cells = [likely.word, reading, f"{percent(likely.probability):>6}"]
        line = "  ".join(filter(None, [*cells, doubt_note(likely.doubtful and likely.listed)]))
        if likely.reason:
            cure = "".join(f" (--rules {way.rules})" for way in likely.explanations if way.rules)
            line = f"  ? {line}  {likely.reason}{cure}"
            out.print(with_meaning(line, meanings.get(likely.word)), style="dim", soft_wrap=True)
        else:
            print(with_meaning(line, meanings.get(likely.word)))


def meanings_of(helper: Helper, words: Sequence[str]) -> dict[str, str]:
    return helper.meanings(words) if helper.game.has_readings else {}


def with_meaning(line: str, meaning: str | None) -> str:
    """On a terminal, with as much of the meaning as the line has room for."""
    room, text = out.width - cell_len(line) - 2 if out.is_terminal else sys.maxsize, Text(meaning or "")
    text.truncate(room, overflow="ellipsis")
    return f"{line}  {text.plain}" if meaning and room >= _LEAST_MEANING else line


def doubt_note(doubtful: bool) -> str:
    return tr("(perhaps no idiom)", "（未必是成语）") if doubtful else ""


def reply_ngql(statement: str) -> Reply:
    yield {"ngql": statement}
    print(statement)


def print_possible(game: Game, sounds: Mapping[str, Sequence[str]]) -> None:
    for layer in game.layers:
        if symbols := sounds.get(layer.name):
            listed = " ".join(spelled(layer, symbol) for symbol in symbols)
            name = layer_name(layer)
            say(f"Possible {name}s: {listed}", f"可能的{name}：{listed}", style="dim")


def print_suggestions(helper: Helper, suggestions: Sequence[Suggestion]) -> None:
    if not suggestions:
        warn(
            "Nothing comes close, so there is nothing to suggest; `candidates` says why.",
            "没有符合的词，无法给出建议；`candidates` 会说明原因。",
        )
        return
    headings = tr("Guess,Bits,Chance,Left,To finish", "猜测,信息量,猜中率,预计剩余,预计次数")
    rows = [
        (
            f"{suggestion.word}  {' '.join(map(tone_marked, suggestion.pinyin))}".strip(),
            f"{suggestion.bits:.2f}",
            percent(suggestion.probability) if suggestion.probability else tr("probe", "试探"),
            f"{suggestion.expected_remaining:,.1f}",
            f"{suggestion.expected_guesses or 0:.3f}",
        )
        for suggestion in suggestions
    ]
    columns = 5 if suggestions[0].expected_guesses else 4
    print_table(headings.split(",")[:columns], (row[:columns] for row in rows), "<>>>>"[:columns])
    meanings = meanings_of(helper, [suggestion.word for suggestion in suggestions])
    for suggestion in suggestions:
        if meaning := meanings.get(suggestion.word):
            print(with_meaning(suggestion.word, meaning))
        if notes := " ".join(filter(None, (suggestion.reason, doubt_note(suggestion.doubtful)))):
            out.print(f"? {suggestion.word}  {notes}", style="dim", soft_wrap=True)
    key = "Chance: of being the answer. Left, To finish: expected candidates and guesses."
    say(key, "信息量以比特计；预计次数包括这一次。", style="dim")


def print_review(review: Review) -> None:
    headings = tr(
        "Guess,Before,After,Bits expected,Bits gained,Skill,Luck,Best",
        "猜测,猜前候选,猜后候选,预期信息量,实得信息量,技巧,运气,最佳猜法",
    )
    rows = (
        (
            guess.word,
            *(f"{count:,}" for count in (guess.before, guess.after)),
            *(f"{bits:.2f}" for bits in (guess.bits_expected, guess.bits_gained)),
            *map(str, (guess.skill, guess.luck)),
            guess.best,
        )
        for guess in review.guesses
    )
    print_table(headings.split(","), rows, "<>>>>>><")
    for number, guess in enumerate(review.guesses, 1):
        if guess.hint:
            say(f"Hint before guess {number}: {guess.hint}", f"第 {number} 次猜测前的提示：{guess.hint}")
    notice(*review.notices)
    count = len(review.guesses)
    solved = tr(f"Solved in {count}.", f"第 {count} 次猜中。")
    out.print(
        solved if review.solved else tr(f"Not solved: it was {review.answer}.", f"未猜中，答案是 {review.answer}。")
    )
    say(
        "Skill: 100 is the best guess, 0 a wasted one. Luck: 50 is as many bits as usual.",
        "技巧：100 为最佳猜法，0 相当于白猜一次。运气：50 为一般水平。",
        style="dim",
    )


def print_histogram(games: Mapping[str, int]) -> None:
    """By how many guesses they took."""
    rows = ((length, f"{count:,}", bar(count, max(games.values()))) for length, count in games.items())
    print_table([tr("Guesses", "次数"), tr("Games", "局数"), ""], rows, ">><")


def print_bench(bench: Bench) -> None:
    print_histogram(bench.histogram)
    say(
        f"Mean {bench.mean:.4f}, worst {bench.worst}, {bench.lost:,} lost: {bench.total:,} guesses in "
        f"{bench.games:,} games ({bench.strategy} from {bench.opener}, {bench.seconds:.1f} s)",
        f"平均 {bench.mean:.4f} 次，最多 {bench.worst} 次，输 {bench.lost:,} 局：{bench.games:,} 局共猜 "
        f"{bench.total:,} 次（{bench.strategy}，开局 {bench.opener}，{bench.seconds:.1f} 秒）",
        style="bold",
        soft_wrap=True,
    )
