"""The helper for English Wordle: a game with one layer."""

from collections import Counter
from string import ascii_lowercase
from typing import Self

from graphstore import Progress, no_progress, one_of
from graphstore.language import Language
from helper.handle import Helper, in_its_language
from helper.odds.prior import weights_of
from helper.results import LetterCount
from helper.rules.games import WORDLE, WORDLE_LISTS, Game


@in_its_language
class WordleHelper(Helper):
    """
    >>> WordleHelper().feedback("crane", "salet")
    '00101'

    With no `list`, it plays today's game, and `bench` and `letters` study the original one, whose figures are known.
    """

    def __init__(
        self,
        nebula: str | None = None,
        space: str | None = None,
        hard: bool = False,
        list: str | None = None,
        *,
        lang: Language | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self._open(lambda: _game_on(list), nebula, space, lang, progress)
        self.hard = hard

    def in_hard_mode(self, hard: bool = True) -> Self:
        """A helper with hard mode on or off that shares this one's store and caches."""
        return self._with(hard=hard)

    def on_list(self, name: str | None) -> Self:
        """A helper for `today` or `2021` that shares this one's store and caches."""
        return self._with(game=_game_on(name))

    def studied(self) -> Self:
        """This helper if it was given a list, or has a user's own words; otherwise one for the original game."""
        is_chosen = self.game.rules.answer_list or self.vocabulary().details["lists"][:1] != ["today"]
        return self if is_chosen else self.on_list("2021")

    def letters(self) -> list[LetterCount]:
        """How often each letter occurs in the likely answers, commonest first."""
        vocabulary = self.vocabulary()
        answers = filter(weights_of(self.studied().game.rules, vocabulary, "uniform").is_an_answer, vocabulary.words())
        counts = Counter(pair for word in answers for pair in enumerate(word.text))
        by_position = {letter: [counts[place, letter] for place in range(WORDLE.length)] for letter in ascii_lowercase}
        letters = (LetterCount(letter, sum(found), found) for letter, found in by_position.items())
        return sorted(letters, key=lambda letter: -letter.count)


def _game_on(name: str | None) -> Game:
    return WORDLE if name is None else one_of(str(name), WORDLE_LISTS, "list")
