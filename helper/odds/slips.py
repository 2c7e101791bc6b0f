"""The odds of each kind of slip, against there being none. docs/odds.md says where the figures come from."""

from dataclasses import dataclass

from helper.rules.games import Rules
from helper.rules.turns import MarksFrom, Turn
from helper.rules.vocabulary import Vocabulary

# That one mark is one particular wrong colour.
_WRONG_MARK: dict[MarksFrom, float] = {"typed": 1e-3, "screenshot": 5e-5, "page": 1e-6}
_FURTHER_WRONG_MARK = 3e-3  # in the same turn: slips come together
_SEEN = 0.02  # scales the doubt about a reading that was given or seen, and about the game's own list
OTHER_GAME = 0.02  # that a player who types the marks is in the chat bot's game

# That the game reads a word in one particular other way than we do. scripts/count_readings.py measures the last two.
BY_DEFAULT = 0.15  # every character by its first reading, as the game does unless told otherwise
BY_ITS_SHARE = 0.1  # one character otherwise, times that reading's share of its uses in the bundled list
UNUSED_READING = {  # by a reading that the list never gives it: for a common character, and for a rare one
    "tone": (2e-4, 4e-3),  # a dictionary has that tone: 帆 as fan2
    "sound": (1e-4, 5e-4),  # a dictionary has that other sound: 由 as yao1
    # A quarter of what is measured: these are misprints, and the game reads most words by character, which has none.
    "unlisted tone": (5e-5, 2e-4),
}


@dataclass(frozen=True)
class SlipOdds:
    """How far one list can be trusted."""

    reading: float  # scales the odds of a misreading
    unlisted: float  # scales the prior of a word that we know of and the list lacks
    unknown: float  # that the answer is no word that we know of

    def of_guess(self, turn: Turn) -> float:
        is_seen = turn.reading_given or turn.marks_from != "typed"
        return self.reading * _SEEN if is_seen else self.reading


_ANOTHER_LIST = SlipOdds(reading=1, unlisted=0.01, unknown=0.005)
_OWN_LIST = SlipOdds(reading=_SEEN, unlisted=0.01 * _SEEN, unknown=0.0005)


def slip_odds(rules: Rules, vocabulary: Vocabulary) -> SlipOdds:
    return _OWN_LIST if vocabulary.details["source"] in rules.own_lists else _ANOTHER_LIST


def wrong_marks_odds(turn: Turn, most: int) -> list[float]:
    """Of no wrong mark, of one, of two, and so on."""
    return [1.0, *(_WRONG_MARK[turn.marks_from] * _FURTHER_WRONG_MARK**further for further in range(most))]
