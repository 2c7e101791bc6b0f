"""Help that names no idiom: one ladder of steps, each giving away a little more, for a known answer or a likely one."""

from etl.chinese.words import Word
from graphstore import tr
from helper.advice.nudges import PROBABLY, Chances, found_characters, guess_first, how_many_fit, spelling_steps
from helper.clues.evidence import Evidence
from helper.knowledge.facts import facts
from helper.odds.chances import Odds
from helper.odds.reasons import caveat
from helper.results import Nudge

_MILDEST_FIRST = "count repeats vowels attitude topic meaning book shared radical syllable character strokes guess"


def nudges(odds: Odds) -> list[Nudge]:
    """They say only what is probably so, and what that assumes."""
    chances, assumed = {one.read_as: one.weight for one in odds.ranked()}, caveat(odds)
    steps = {kind: text + assumed for kind, text in _ladder(odds.evidence, chances).items()}
    steps["count"] = how_many_fit(len(odds.exact))
    if "character" not in steps and max(chances.values(), default=0) < PROBABLY:
        steps["guess"] = guess_first(odds.evidence, chances)
    return _in_order(steps)


def nudges_towards(answer: Word, evidence: Evidence) -> list[Nudge]:
    """For a known answer, with the game's reading. All are true, and there is at least one until it is found."""
    if evidence.game.has_readings:
        # Of a very rare character we may know nothing but its sound.
        return _in_order(_ladder(evidence, {answer: 1.0}) or {"count": how_many_fit(len(evidence.fitting()))})
    different, vowels = len(set(answer.text)), sum(letter in "aeiou" for letter in answer.text)
    steps = {
        "repeats": tr(f"It has {different} different letters.", f"它有 {different} 个不同的字母。"),
        "vowels": tr(f"A, E, I, O or U fills {vowels} of its places.", f"它有 {vowels} 个位置是 A、E、I、O 或 U。"),
    }
    return _in_order(steps | spelling_steps(evidence, {answer: 1.0}))


def _ladder(evidence: Evidence, chances: Chances) -> dict[str, str]:
    by_text, found = {word.text: chance for word, chance in chances.items()}, found_characters(evidence.clues)
    return facts(evidence.vocabulary, by_text, found.values()) | spelling_steps(evidence, chances)


def _in_order(steps: dict[str, str]) -> list[Nudge]:
    kinds = sorted(steps, key=_MILDEST_FIRST.split().index)
    return [Nudge(step, kind, steps[kind]) for step, kind in enumerate(kinds, 1)]
