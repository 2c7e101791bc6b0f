"""How a word could be the answer: as it stands, or by some slips."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from etl.chinese.words import Word


class Explanation(NamedTuple):
    word: Word  # as we read it
    read_as: Word  # as the game would
    weight: float  # its prior times the odds of the slips; in `Odds`, its probability
    fits: bool = False  # exactly, so that the rest is not needed
    listed: bool = True
    guesses: tuple[Word, ...] = ()  # as the game would have read them
    wrong_marks: int = 0
    rules: str | None = None  # the other rules that it fits under
    ways: tuple["Explanation", ...] = ()  # of a sum: what was added up, likeliest first

    def scaled(self, factor: float) -> "Explanation":
        return self._replace(weight=self.weight * factor, ways=tuple(way.scaled(factor) for way in self.ways))


def summed(explanations: Iterable[Explanation]) -> list[Explanation]:
    """One for each word, likeliest first: its likeliest explanation, with the weight of them all."""
    by_word: dict[str, list[Explanation]] = defaultdict(list)
    for one in sorted(explanations, key=lambda one: -one.weight):
        ways = by_word[one.word.text]
        if not any(_supposes_less(way, one) for way in ways):
            ways.append(one)
    sums = (ways[0]._replace(weight=sum(way.weight for way in ways), ways=tuple(ways)) for ways in by_word.values())
    return sorted(sums, key=lambda one: -one.weight)


def _supposes_less(one: Explanation, other: Explanation) -> bool:
    """Whether the other is the same explanation, but for a misread answer that puts no mark right."""
    is_alike = (one.rules, one.guesses) == (other.rules, other.guesses) and one.read_as in (one.word, other.read_as)
    return is_alike and one.wrong_marks <= other.wrong_marks
