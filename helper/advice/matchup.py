"""Some of a table's guesses against some of its answers, by whichever scorer is quickest for that many."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np

from etl.chinese.words import Word
from graphstore import Progress, tr
from helper.advice.codes import Array, Floats, Ids, Layout
from helper.advice.tally import Ratings, tally
from helper.advice.terms import Lenders, TermMarks, Terms, terms_of
from helper.rules.games import Game
from helper.rules.packed import Packed, Packer

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_MOST_THREADS = 8
_GUESSES_WORTH_ROWS = 400
_PAIRS_WORTH_ROWS = 40_000
_ANSWERS_IN_ROWS = 2048
_PAIRS_A_TASK = 150_000  # its arrays stay in the cache


class PackedWords:
    """Numbered words, packed both as guesses and as answers."""

    def __init__(self, game: Game, words: Sequence[Word], probes: tuple["PackedWords", Ids] | None = None) -> None:
        """`probes` follow the words, and are no answers. They are those numbers of others, and are not packed anew."""
        self.packer: Packer = probes[0].packer if probes else Packer(game)
        self.layout, self._probes = Layout(self.packer), probes
        own = self.packer.guesses(words)
        self.answers = self.packer.as_answers(own)
        self.guesses: Packed = np.dstack([own, probes[0].guesses.take(probes[1], axis=2)]) if probes else own

    @cached_property
    def terms(self) -> Terms:
        own = terms_of(self.layout, self.guesses[:, :, : self.answers.shape[2]])
        return own.then(self._probes[0].terms.among(self._probes[1])) if self._probes else own

    def codes(self, guesses: Ids, answers: Ids) -> Array:
        """Of each guess against the answer at the same index."""
        codes = self.layout.codes(self.guesses, guesses, self.answers, answers)
        codes[guesses == answers] = self.layout.win
        return codes

    def columns(self, guesses: Ids, answers: Ids) -> Array:
        """Every guess against every answer, indexed [answer, guess]. Here and below, the answers ascend."""
        score = self._scorer(guesses, answers)
        return np.concatenate([score(part).T for part in _parts(guesses, answers)], axis=1)

    def ratings(self, guesses: Ids, answers: Ids, weights: Floats, progress: Progress) -> Ratings:
        """NumPy releases the GIL. Each job has threads of its own, so that it queues behind no other."""
        score, parts = self._scorer(guesses, answers), _parts(guesses, answers)
        if len(parts) == 1:
            return Ratings(*tally(score(parts[0]), weights))
        step, rated = tr("Rating guesses", "评估猜测"), []
        threads = ThreadPoolExecutor(min(_CORES, _MOST_THREADS), thread_name_prefix="ratings")
        try:
            for part, ratings in zip(parts, threads.map(lambda part: tally(score(part), weights), parts), strict=True):
                rated.append(ratings)
                progress(step, min(part.stop, len(guesses)), len(guesses))
        finally:
            threads.shutdown(cancel_futures=True)
        return Ratings(*np.concatenate(rated, axis=1))

    def _scorer(self, guesses: Ids, answers: Ids) -> Callable[[slice], Array]:
        """Gives the codes of a part of the guesses, indexed [guess, answer]."""

        def by_pairs(part: slice) -> Array:
            ours, theirs = np.broadcast_arrays(guesses[part, None], answers)
            return self.codes(ours.ravel(), theirs.ravel()).reshape(ours.shape)

        is_small = len(guesses) < _GUESSES_WORTH_ROWS or len(guesses) * len(answers) < _PAIRS_WORTH_ROWS
        if is_small or len(answers) > _ANSWERS_IN_ROWS:
            return by_pairs
        packed = self.answers.take(answers, axis=2)
        rows, lenders = TermMarks(self.layout, self.terms.among(guesses), packed), Lenders(packed)

        def by_rows(part: slice) -> Array:
            codes, some = rows.codes(part), guesses[part]
            # Wins and loans are no sums of rows, so they are scored afresh.
            places = np.searchsorted(answers[:-1], some)
            ours = np.flatnonzero(answers[places] == some)
            theirs = places[ours]
            if self.layout.borrows:
                borrowers, lending = lenders.pairs(self.guesses, some)
                ours, theirs = np.concatenate([ours, borrowers]), np.concatenate([theirs, lending])
            codes[ours, theirs] = self.codes(some[ours], answers[theirs])
            return codes

        return by_rows


def _parts(guesses: Ids, answers: Ids) -> list[slice]:
    size = max(1, _PAIRS_A_TASK // len(answers))
    return [slice(start, start + size) for start in range(0, len(guesses), size)]
