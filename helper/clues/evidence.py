"""A game so far, parsed once: its turns, its clues, and the words that fit them."""

from collections.abc import Sequence

from etl.chinese.words import Word
from helper.clues.clue import merged
from helper.clues.from_marks import told_by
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
        told = [told_by(game, turn, vocabulary.syllables_of) for turn in turns]
        self.clues_by_turn = [clues for clues, _ in told]
        self._told_in_part = [turn for turn, (_, is_whole) in zip(turns, told, strict=True) if not is_whole]
        self.clues = merged([*self.hint_clues, *(clue for clues in self.clues_by_turn for clue in clues)], game.length)
        self.once = Memo()  # for what follows from this game

    def statement(self, *, fast: bool = False) -> str:
        """One that returns just the words that fit: to read, or with `fast` to run."""
        misfits, readings_of = self._found()[1] if self._told_in_part else [], self.vocabulary.syllables_of
        implications = self.once("implied", lambda: ruling_out(self.game, self._told_in_part, misfits, readings_of))
        return (fast_statement if fast else readable_statement)(self.game, self.clues, implications)

    def fitting(self) -> list[Word]:
        return self._found()[0]

    def _found(self) -> tuple[list[Word], list[Word]]:
        return self.once("found", self._run)

    def _run(self) -> tuple[list[Word], list[Word]]:
        """The words that meet the clues: those that fit, and those that a borrowed reading or unknown mark let in."""
        rows = self.vocabulary.store.query(fast_statement(self.game, self.clues)).rows
        words = [self.vocabulary.graph.word_of(*row) for row in rows]
        off = {word.text for turn in self._told_in_part for word in _misfits(self.game, turn, words)}
        return [word for word in words if word.text not in off], [word for word in words if word.text in off]


def _misfits(game: Game, turn: Turn, words: list[Word]) -> list[Word]:
    if len(words) < 1000:  # too few to be worth importing NumPy
        return [word for word in words if not fits(game, turn, word)]
    from helper.rules.packed import Packer, wrong_marks

    packer = Packer(game)
    wrong = wrong_marks(packer, turn, packer.guesses([turn.guess]), packer.answers(words)).sum(axis=0)
    return [word for word, count in zip(words, wrong, strict=True) if count]
