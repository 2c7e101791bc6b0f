"""What Wordle would have said against the guesses. Handle takes any four characters."""

from collections.abc import Iterator

from graphstore import tr
from helper.clues.evidence import Evidence
from helper.clues.sentences import listing, place_name
from helper.odds.prior import weights_of
from helper.rules.hard import Demand, demands_of, meets


def guess_notices(evidence: Evidence, hard: bool) -> list[str]:
    return [] if evidence.game.has_readings else [*_no_words(evidence), *(_forbidden(evidence) if hard else ())]


def _no_words(evidence: Evidence) -> Iterator[str]:
    texts = [turn.guess.text for turn in evidence.turns]
    weights = weights_of(evidence.game.rules, evidence.vocabulary, "uniform")
    for number, (text, listed) in enumerate(zip(texts, evidence.vocabulary.listed(texts), strict=True), 1):
        if not (listed and weights.is_legal(listed)):
            yield tr(
                f"Guess {number}, {text}, is not a word that the game takes. Check its spelling.",
                f"第 {number} 次猜的 {text} 不是游戏认可的单词，请检查拼写。",
            )


def _forbidden(evidence: Evidence) -> Iterator[str]:
    demands: set[Demand] = set()
    for number, turn in enumerate(evidence.turns, 1):
        text = turn.guess.text
        if unmet := sorted(_demand_name(demand) for demand in demands if not meets(text, demand)):
            yield tr(
                f"Hard mode forbids guess {number}, {text}: it must have {listing(unmet)}.",
                f"困难模式不允许第 {number} 次猜 {text}：必须有{listing(unmet)}。",
            )
        demands |= demands_of(turn)


def _demand_name(demand: Demand) -> str:
    position, letter, count = demand
    if position is not None:
        return tr(f"{letter.upper()} {place_name([position])}", f"{place_name([position])}的 {letter.upper()}")
    return tr(f"{count} × {letter.upper()}" if count > 1 else letter.upper(), f" {count} 个 {letter.upper()} ")
