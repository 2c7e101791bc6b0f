"""`helper suggest`, `helper review` and `helper bench`."""

from math import floor
from pathlib import Path

from etl.terminal.shell import JSON, Reply, argument, aside, described, notice, option, out, print_json, warn
from graphstore import tr
from helper.cli.display import print_bench, print_review, print_suggestions
from helper.cli.options import ANY_WORD, HINT, IMAGE, PRIOR, STRATEGY, STRICT, TURNS, given_game
from helper.cli.plots import PLOT, plot_bench
from helper.cli.tiles import print_tiles
from helper.handle import PROOF_MINUTES, SUGGESTIONS, Helper
from helper.results import Bench


@described("Rank the next guesses, best first.", "推荐下一步猜什么，最好的排在前面。", "{helper} suggest {turn}")
def suggest(
    helper: Helper,
    turns: list[str] | None = TURNS,
    hint: str | None = HINT,
    image: Path | None = IMAGE,
    count: int = option("--count N", "How many to show.", "显示多少个。", SUGGESTIONS),
    prior: str = PRIOR,
    strategy: str = STRATEGY,
    strict: bool = STRICT,
    any_word: bool = ANY_WORD,
) -> Reply:
    evidence = given_game(helper, turns, hint, image)
    suggestions = helper.suggest(
        evidence, count=count, prior=prior, strategy=strategy, strict=strict, any_word=any_word
    )
    notice(*helper.notices(evidence))
    yield {"suggestions": suggestions}
    print_suggestions(helper.under_rules(evidence.game.rules.name), suggestions)


@described("Go over a finished game: skill and luck.", "复盘一局：技巧与运气。", "{helper} review {game}")
def review(
    helper: Helper,
    answer: str = argument("ANSWER", "The answer.", "答案。"),
    guesses: list[str] = argument(
        "GUESS",
        "The guesses in order, with or without their marks, and `hint de2` where you took it.",
        "依次猜过的词，可附标记；在看提示的地方写 `提示 de2`。",
    ),
    hint: str | None = HINT,
    prior: str = PRIOR,
    strict: bool = STRICT,
    any_word: bool = ANY_WORD,
    as_json: bool = JSON,
) -> None:
    reviewed = helper.review(answer, guesses, hint, prior=prior, strict=strict, any_word=any_word)
    if as_json:
        notice(*reviewed.notices)
        print_json(reviewed)
    else:
        print_tiles(helper.game, helper.evidence(f"{guess.word} {guess.marks}" for guess in reviewed.guesses).turns)
        print_review(reviewed)


@described("Play every answer, and count the guesses.", "每个答案各玩一局，统计猜测次数。", "{helper} bench")
def bench(
    helper: Helper,
    answers: Path | None = option("--answers FILE", "Play only these answers.", "只测试这些答案。"),
    strategy: str = option(
        "--strategy NAME",
        "Any that `suggest` takes; or exact, which finds the fewest guesses and proves it.",
        "`suggest` 的任一策略；或 exact：找出最少的猜测次数并加以证明。",
        "search",
    ),
    prior: str = PRIOR,
    opener: str | None = option(
        "--opener WORD", "The first guess, if not the strategy's own.", "第一次猜的词；默认由策略决定。"
    ),
    plot: Path | None = PLOT,
    tree: Path | None = option(
        "--tree FILE", "Save the strategy as a tree, in JSON.", "把策略存为 JSON 格式的决策树。"
    ),
    minutes: float = option(
        "--minutes N", "How long exact may look for its proof.", "exact 策略最多用多少分钟来证明。", PROOF_MINUTES
    ),
) -> Reply:
    words = helper.game.rules.graph.read_list(answers).entries if answers else None
    played = helper.bench(words, strategy=strategy, prior=prior, opener=opener, tree=tree, minutes=minutes)
    if unlisted := played.unlisted:
        some = " ".join(unlisted[:5]) + " …" * (len(unlisted) > 5)
        warn(
            f"Not in the list, so not played: {len(unlisted):,} ({some})",
            f"{len(unlisted):,} 个答案不在词表里，已跳过：{some}",
        )
    if tree:
        aside(f"Saved {tree}", f"已保存 {tree}")
    if plot:
        plot_bench(played, plot)
    yield played
    print_bench(played)
    if played.lower_bound is not None:
        out.print(_what_is_proved(played, played.lower_bound, opener_given=bool(opener)), soft_wrap=True)


def _what_is_proved(played: Bench, bound: int, *, opener_given: bool) -> str:
    scope = tr(f" from {played.opener}", f"以 {played.opener} 开局的") if opener_given else ""
    if bound == played.total:
        return tr(
            f"Proved: no strategy{scope} needs fewer guesses.", f"已证明：任何{scope}策略都不可能用更少的次数猜中。"
        )
    mean = floor(bound / played.games * 10_000) / 10_000
    return tr(
        f"Not proved in time; --minutes allows more. Every strategy{scope} needs at least {bound:,} ({mean:.4f}).",
        f"未能在限时内证明最优，可用 --minutes 延长。任何{scope}策略都至少要猜 {bound:,} 次（平均 {mean:.4f}）。",
    )
