"""Finds the words that would fit but for some slip, each with its likeliest explanation.

Scoring every reading of every word against every reading of every guess would take seconds. But a misreading changes
only a few marks, so one pass over the likely readings finds the words that come close, and only those are tried in
their rarer ones.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helper.clues.clue import Clue
from helper.odds.explanations import Explanation
from helper.odds.misreadings import likely_ways, other_ways
from helper.odds.packed_list import PackedList
from helper.odds.slips import SlipOdds, wrong_marks_odds
from helper.rules.packed import NO_MARK, Packed, Packer
from helper.rules.scorer import telling_marks
from helper.rules.turns import Turn

Counts = NDArray[np.uint8]
Indexes = NDArray[np.intp]

_REACH = 4  # the marks of one turn that a misreading can change
_PER_MARK = 0.1  # what a differing mark costs a word in the running, while some misreading may yet explain it
_SHORTLIST = 128
_REREAD = 24  # of the shortlist, those tried in every reading


def nearby(
    words: PackedList, turns: Sequence[Turn], hints: Sequence[Clue], odds: SlipOdds, count: int
) -> tuple[list[Explanation], float]:
    """Perhaps several for one word, and the chance that a word outside the packed list gives these marks."""
    rows, distance, coincidence = _within_reach(words, turns, hints, odds)
    size = max(_SHORTLIST, 2 * count)
    closest = _best(words.weight[rows] * _PER_MARK**distance, size)
    shortlist = [words[row] for row in rows[closest].tolist()]

    game = words.packer.game
    reread = [
        answer._replace(read_as=way, weight=answer.weight * its_odds)
        for answer in shortlist[:_REREAD]
        if answer.read_as is answer.word
        for way, its_odds in other_ways(answer.word, odds.reading).items()
    ]
    tried = [*shortlist, *_closest(words.packer, reread, turns, _REREAD * 2)]
    hinted = [one for one in tried if all(hint.holds_for(game.as_answer(one.read_as)) for hint in hints)]
    return _explanations(words.packer, hinted, turns, odds), coincidence


def wrong_marks(packer: Packer, turn: Turn, guesses: Packed, answers: Packed) -> Counts:
    """How many of the turn's marks each pair gives otherwise, indexed [group, pair]."""
    marks = telling_marks(packer.game, turn)
    given = np.array([[[NO_MARK if mark is None else mark] for mark in group] for group in marks], np.uint8)
    actual = packer.marks(guesses, answers)
    return np.asarray(((actual != given) & (actual != NO_MARK) & (given != NO_MARK)).sum(axis=1, dtype=np.uint8))


def _within_reach(
    words: PackedList, turns: Sequence[Turn], hints: Sequence[Clue], odds: SlipOdds
) -> tuple[Indexes, NDArray[np.int64], float]:
    """The words that some slips could reconcile with the game, how many marks off each is, and the coincidence."""
    packer, rows, answers = words.packer, np.arange(len(words)), words.packed
    distance, coincidence = np.zeros(len(rows), np.int64), 1.0
    for hint in hints:
        met = words.meeting(hint)
        distance += ~met if hint.layer.spoken else ~met * _REACH
    coincidence *= _share(distance == 0)
    fits = distance == 0
    # A right character brings its sounds with it, so only the sounds are taken as independent.
    independent = slice(1 if packer.game.has_readings else 0, None)
    for turn in turns:
        as_typed, *by_default = (
            wrong_marks(packer, turn, packer.guesses([way]), answers) for way in likely_ways(turn.guess, odds.reading)
        )
        coincidence *= float(np.prod([_share(group == 0) for group in as_typed[independent]]))
        off = as_typed.sum(axis=0, dtype=np.uint8)
        fits &= off == 0
        for other in by_default:
            off = np.minimum(off, other.sum(axis=0, dtype=np.uint8) + 1)
        kept = np.flatnonzero(off <= max(_REACH, np.searchsorted(np.bincount(off).cumsum(), _REREAD)))
        rows, answers, distance, fits = rows[kept], answers.take(kept, axis=2), (distance + off)[kept], fits[kept]

    is_exact = np.zeros(len(words), np.bool_)
    is_exact[rows[fits & words.listed[rows] & (words.usual[rows] == rows)]] = True
    inexact = ~is_exact[words.usual[rows]]
    return rows[inexact], distance[inexact], coincidence


def _closest(packer: Packer, answers: list[Explanation], turns: Sequence[Turn], count: int) -> list[Explanation]:
    if not answers:
        return []
    packed = packer.answers([answer.read_as for answer in answers])
    weights = np.array([answer.weight for answer in answers])
    for turn in turns:
        off = wrong_marks(packer, turn, packer.guesses([turn.guess]), packed).sum(axis=0)
        weights *= np.array(wrong_marks_odds(turn, int(off.max())))[off]
    return [answers[index] for index in _best(weights, count)]


def _explanations(
    packer: Packer, answers: list[Explanation], turns: Sequence[Turn], odds: SlipOdds
) -> list[Explanation]:
    """Each answer with the likeliest way to read each guess."""
    if not answers:
        return []
    packed, everyone = packer.answers([answer.read_as for answer in answers]), np.arange(len(answers))
    weights, wrong = np.array([answer.weight for answer in answers]), np.zeros(len(answers), np.int64)
    readings = []
    for turn in turns:
        its_odds = odds.of_guess(turn)
        ways = other_ways(turn.guess, its_odds) | likely_ways(turn.guess, its_odds)
        guesses = list(ways)
        pairs = packer.guesses(guesses).repeat(len(answers), axis=2), np.tile(packed, len(guesses))
        off = wrong_marks(packer, turn, *pairs).sum(axis=0).reshape(len(guesses), len(answers))
        likelihood = np.array(list(ways.values()))[:, None] * np.array(wrong_marks_odds(turn, int(off.max())))[off]
        chosen = likelihood.argmax(axis=0)
        weights *= likelihood[chosen, everyone]
        wrong += off[chosen, everyone].astype(np.int64)
        readings.append([guesses[way] for way in chosen.tolist()])
    return [
        answer._replace(weight=weight, wrong_marks=marks, guesses=tuple(read))
        for answer, weight, marks, *read in zip(answers, weights.tolist(), wrong.tolist(), *readings, strict=True)
    ]


def _best(scores: NDArray[np.float64], count: int) -> Indexes:
    """The indexes of the highest, highest first."""
    among = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return among[np.lexsort((among, -scores[among]))]


def _share(matches: NDArray[np.bool_]) -> float:
    """Never quite none."""
    return (int(np.count_nonzero(matches)) + 0.5) / (len(matches) + 0.5)
