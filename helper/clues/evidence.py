"""A game so far, parsed once: its turns, its clues, and the words that fit them."""

from collections.abc import Sequence
from itertools import chain

from etl.chinese.words import Word
from helper.clues.clue import Clue, merged
from helper.clues.from_marks import Told, told_by
from helper.clues.hints import hint_clues, plain_hint
from helper.clues.implications import ruling_out
from helper.clues.ngql.fast import fast_statement
from helper.clues.ngql.readable import readable_statement
from helper.rules.games import Game
from helper.rules.memo import Memo
from helper.rules.scorer import fits
from helper.rules.turns import Hint, Turn
from helper.rules.vocabulary import Vocabulary


class Evidence:
    """Read against one loaded graph. Every method of a helper that takes turns takes this in their place."""

    def __init__(self, game: Game, vocabulary: Vocabulary, turns: Sequence[Turn], hints: Sequence[Hint]) -> None:
        self.game, self.vocabulary, self.turns = game, vocabulary, list(turns)
        self.hints = [plain_hint(game, hint) for hint in hints]
        self.hint_clues = [clue for hint in self.hints for clue in hint_clues(game, hint, turns)]
        self.once = Memo()  # for what follows from this game

    @property
    def clues_by_turn(self) -> list[list[Clue]]:
        return [clues for clues, _ in self._told()]

    @property
    def clues(self) -> list[Clue]:
        return self.once("clues", lambda: merged(chain(self.hint_clues, *self.clues_by_turn), self.game.length))

    def statement(self, *, fast: bool = False) -> str:
        """One that returns just the words that fit: to read, or with `fast` to run."""
        in_part, readings_of = self._told_in_part(), self.vocabulary.syllables_of
        misfits = self.once("found", self._run)[1] if in_part else []
        implications = self.once("implied", lambda: ruling_out(self.game, in_part, misfits, readings_of))
        return (fast_statement if fast else readable_statement)(self.game, self.clues, implications)

    def fitting(self) -> list[Word]:
        return self.once("found", self._run)[0]

    def _told(self) -> list[Told]:
        return self.once("told", lambda: [told_by(self.game, one, self.vocabulary.syllables_of) for one in self.turns])

    def _told_in_part(self) -> list[Turn]:
        return [turn for turn, told in zip(self.turns, self._told(), strict=True) if not told.is_whole]

    def _run(self) -> tuple[list[Word], list[Word]]:
        """The words that meet the clues: those that fit, and those that a borrowed reading or unknown mark let in."""
        rows = self.vocabulary.store.query(fast_statement(self.game, self.clues)).rows
        words = [self.vocabulary.graph.word_of(*row) for row in rows]
        off = {word.text for turn in self._told_in_part() for word in _misfits(self.game, turn, words)}
        return [word for word in words if word.text not in off], [word for word in words if word.text in off]


def _misfits(game: Game, turn: Turn, words: list[Word]) -> list[Word]:
    if len(words) < 1000:  # too few to be worth importing NumPy
        return [word for word in words if not fits(game, turn, word)]
    from helper.rules.packed import Packer

    packer = Packer(game)
    wrong = packer.wrong_marks(turn, packer.answers(words)).sum(axis=0)
    return [word for word, count in zip(words, wrong, strict=True) if count]
