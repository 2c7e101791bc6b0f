"""`helper suggest`, `helper review` and `helper bench`."""

from dataclasses import asdict
from math import floor
from pathlib import Path
from typing import Annotated

from etl.terminal.shell import JsonOption, argument, described, err, notice, option, out, print_json
from graphstore.language import tr
from helper.cli.display import print_bench, print_review, print_suggestions
from helper.cli.options import (
    AnyWordOption,
    CountOption,
    HintOption,
    ImageOption,
    PlotOption,
    PriorOption,
    StrategyOption,
    StrictOption,
    TurnsArgument,
    given_game,
)
from helper.cli.plots import check_plot_path, plot_bench
from helper.cli.tiles import print_tiles
from helper.handle import PROOF_MINUTES, SUGGESTIONS, Helper
from helper.results import Bench

AnswerArgument = Annotated[str, argument("ANSWER", "The answer.", "答案。")]
GuessesArgument = Annotated[
    list[str],
    argument(
        "GUESS",
        "The guesses in order, with or without their marks, and `hint de2` where you took it.",
        "依次猜过的词，可附标记；在看提示的地方写 `提示 de2`。",
    ),
]
OpenerOption = Annotated[
    str | None,
    option("--opener", "WORD", "The first guess, if not the strategy's own.", "第一次猜的词；默认由策略决定。"),
]
AnswersOption = Annotated[Path | None, option("--answers", "FILE", "Play only these answers.", "只测试这些答案。")]
BenchStrategyOption = Annotated[
    str,
    option(
        "--strategy",
        "NAME",
        "Any that `suggest` takes; or exact, which finds the fewest guesses and proves it.",
        "`suggest` 的任一策略；或 exact：找出最少的猜测次数并加以证明。",
    ),
]
TreeOption = Annotated[
    Path | None, option("--tree", "FILE", "Save the strategy as a tree, in JSON.", "把策略存为 JSON 格式的决策树。")
]
MinutesOption = Annotated[
    float, option("--minutes", "N", "How long exact may look for its proof.", "exact 策略最多用多少分钟来证明。")
]


@described("Rank the next guesses, best first.", "推荐下一步猜什么，最好的排在前面。", "{helper} suggest {turn}")
def suggest(
    helper: Helper,
    turns: TurnsArgument = None,
    hint: HintOption = None,
    image: ImageOption = None,
    count: CountOption = SUGGESTIONS,
    prior: PriorOption = "frequency",
    strategy: StrategyOption = "search",
    strict: StrictOption = False,
    any_word: AnyWordOption = False,
    as_json: JsonOption = False,
) -> None:
    evidence = given_game(helper, turns, hint, image)
    suggestions = helper.suggest(
        evidence, count=count, prior=prior, strategy=strategy, strict=strict, any_word=any_word
    )
    notice(*helper.notices(evidence))
    if as_json:
        print_json({"suggestions": list(map(asdict, suggestions))})
    else:
        print_suggestions(helper.under_rules(evidence.game.rules.name), suggestions)


@described("Go over a finished game: skill and luck.", "复盘一局：技巧与运气。", "{helper} review {game}")
def review(
    helper: Helper,
    answer: AnswerArgument,
    guesses: GuessesArgument,
    hint: HintOption = None,
    prior: PriorOption = "frequency",
    strict: StrictOption = False,
    any_word: AnyWordOption = False,
    as_json: JsonOption = False,
) -> None:
    reviewed = helper.review(answer, guesses, hint, prior=prior, strict=strict, any_word=any_word)
    if as_json:
        notice(*reviewed.notices)
        print_json(asdict(reviewed))
    else:
        print_tiles(helper.game, helper.evidence(f"{guess.word} {guess.marks}" for guess in reviewed.guesses).turns)
        print_review(reviewed)


@described("Play every answer, and count the guesses.", "每个答案各玩一局，统计猜测次数。", "{helper} bench")
def bench(
    helper: Helper,
    answers: AnswersOption = None,
    strategy: BenchStrategyOption = "search",
    prior: PriorOption = "frequency",
    opener: OpenerOption = None,
    plot: PlotOption = None,
    tree: TreeOption = None,
    minutes: MinutesOption = PROOF_MINUTES,
    as_json: JsonOption = False,
) -> None:
    check_plot_path(plot)
    words = helper.game.rules.graph.read_list(answers).entries if answers else None
    played = helper.bench(words, strategy=strategy, prior=prior, opener=opener, tree=tree, minutes=minutes)
    if unlisted := played.unlisted:
        some = " ".join(unlisted[:5]) + " …" * (len(unlisted) > 5)
        notice(
            tr(
                f"Not in the list, so not played: {len(unlisted):,} ({some})",
                f"{len(unlisted):,} 个答案不在词表里，已跳过：{some}",
            )
        )
    if as_json:
        print_json(asdict(played))
    else:
        print_bench(played)
        if played.lower_bound is not None:
            out.print(_what_is_proved(played, played.lower_bound, opener_given=bool(opener)), soft_wrap=True)
    if tree:
        err.print(tr(f"Saved {tree}", f"已保存 {tree}"), markup=False)
    if plot:
        plot_bench(played, plot)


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
