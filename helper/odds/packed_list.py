"""Every word that could be the answer, listed or not, in each of its likely readings, as arrays.

Fetching and packing a whole list takes longer than a cold command may, so the arrays are kept on disk.
"""

import hashlib
import io
from contextlib import suppress
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from etl.chinese.words import Word
from etl.files.paths import home
from etl.files.saving import write_whole
from etl.lists.bundled import bundled_idioms, idiom_frequency, reserve_words
from helper.clues.clue import Clue
from helper.odds.explanations import Explanation
from helper.odds.misreadings import default_way
from helper.odds.prior import Weights
from helper.odds.slips import BY_DEFAULT, slip_odds
from helper.rules.games import Game
from helper.rules.layers import Layer
from helper.rules.packed import Packed, Packer, WordColumns
from helper.rules.vocabulary import Vocabulary

FORMAT_VERSION = 2  # raise it when the prior, the odds of slips or the reserve change


_Arrays = dict[str, NDArray[Any]]
"""The fields of WordColumns, for the readings that the game would use, and more of each possible answer."""


class PackedList:
    def __init__(self, game: Game, arrays: _Arrays) -> None:
        characters, character_at, syllables, syllable_at = (arrays[name] for name in WordColumns._fields)
        self._columns = WordColumns(characters.tolist(), character_at, syllables.tolist(), syllable_at)
        self._frequency, self.weight, self.listed = arrays["frequency"], arrays["weight"], arrays["listed"]
        self.usual = arrays["usual"]  # the column that is the same word as we read it
        self.packer, self._hinted = Packer(game), dict[Layer, Packed]()
        self.packed = self.packer.as_answers(self.packer.pack(self._columns))

    def __len__(self) -> int:
        return len(self.weight)

    def __getitem__(self, row: int) -> Explanation:
        frequency, usual = int(self._frequency[row]), self.usual[row]
        read_as = Word(*self._columns.spelled(row), frequency)
        word = read_as if usual == row else Word(*self._columns.spelled(usual), frequency)
        return Explanation(word, read_as, float(self.weight[row]), listed=bool(self.listed[row]))

    def meeting(self, clue: Clue) -> NDArray[np.bool_]:
        """Which of them a hint's clue holds for."""
        if clue.layer not in self._hinted:
            self._hinted[clue.layer] = self.packer.pack_layer(clue.layer, self._columns)
        symbols = self._hinted[clue.layer][:, list(clue.positions)]
        count = (symbols == self.packer.number(clue.layer, clue.symbol)).sum(axis=(0, 1))
        return np.asarray((count >= clue.least) & (count <= (count if clue.most is None else clue.most)))


def packed_list(game: Game, vocabulary: Vocabulary, weights: Weights) -> PackedList:
    return vocabulary.lately((game, "packed list", weights), lambda: PackedList(game, _kept(game, vocabulary, weights)))


def _kept(game: Game, vocabulary: Vocabulary, weights: Weights) -> _Arrays:
    key = (vocabulary.details["fingerprint"], vocabulary.details["source"], game.rules.name, weights.name)
    path = home() / "packed-lists" / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.{FORMAT_VERSION}.npz"
    # A damaged cache is only a missing one.
    with suppress(OSError, ValueError, TypeError, EOFError, BadZipFile), np.load(path) as stored:
        return dict(stored)
    arrays, content = _everyone(game, vocabulary, weights), io.BytesIO()
    np.savez(content, allow_pickle=False, **arrays)
    with suppress(OSError):  # the data folder may be read-only
        write_whole(path, content.getvalue())
    return arrays


def _everyone(game: Game, vocabulary: Vocabulary, weights: Weights) -> _Arrays:
    odds, listed = slip_odds(game.rules, vocabulary), vocabulary.words()
    unlisted = _unlisted(listed, weights) if game.has_readings else {}
    words = [*listed, *unlisted]
    priors = np.array([*map(weights.of, listed), *(prior * odds.unlisted for prior in unlisted.values())], np.float64)
    is_listed = [weights.is_an_answer(word) or not game.rules.answers_only for word in listed] + [False] * len(unlisted)
    # A word comes again if its characters' first readings would read it otherwise.
    ways = enumerate(default_way(word.text) for word in words if game.has_readings)
    again = {row: words[row].read_as(way) for row, way in ways if way not in ((), words[row].reading)}
    usual = np.array([*range(len(words)), *again], np.int32)
    columns = WordColumns.of([*words, *again.values()], game.length)
    return {name: np.asarray(column) for name, column in columns._asdict().items()} | {
        "usual": usual,
        "frequency": np.array([word.frequency for word in words], np.int64)[usual],
        "weight": np.concatenate([priors, priors[list(again)] * odds.reading * BY_DEFAULT]),
        "listed": np.array(is_listed, np.bool_)[usual],
    }


def _unlisted(words: list[Word], weights: Weights) -> dict[Word, float]:
    """The words that we know of and the list lacks, with their priors. Being unlisted is doubt enough."""
    missing = dict.fromkeys([*bundled_idioms().entries, *reserve_words()])
    for word in words:
        missing.pop(word.text, None)
    read = (Word(text, default_way(text), idiom_frequency(text)) for text in missing)
    return {word: weights.of(word, doubting=False) for word in read if word.reading}
