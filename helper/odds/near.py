"""Finds the words that would fit but for some slip, with their likely explanations.

Scoring every reading of every word against every reading of every guess would take seconds. But a misreading changes
only a few marks, so one pass over the likely readings finds the words that come close, and only those are tried in
their rarer ones.
"""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from etl.chinese.words import Word
from helper.clues.clue import Clue
from helper.odds.explanations import Explanation
from helper.odds.misreadings import likely_ways, other_ways
from helper.odds.packed_list import PackedList
from helper.odds.slips import SlipOdds, wrong_marks_odds
from helper.rules.packed import Packed, Packer
from helper.rules.turns import Turn

Indexes = NDArray[np.intp]
_Way = tuple[float, int, Word]  # to read a guess: its odds, the marks that it leaves wrong, and the guess so read

_REACH = 4  # the marks of one turn that a misreading can change
_PER_MARK = 0.1  # what a differing mark costs a word in the running, while some misreading may yet explain it
_SHORTLIST = 128
_REREAD = 24  # of the shortlist, those tried in every reading
_NEGLIGIBLE = 1e-4  # odds of a misreading, beside one familiar word that fits
_WAYS = 4  # to read the guesses, that are kept for each answer
_FAR_BEHIND = 0.02  # of the likeliest way


def nearby(
    words: PackedList, turns: Sequence[Turn], hints: Sequence[Clue], odds: SlipOdds, count: int, fitting: float
) -> tuple[list[Explanation], float]:
    """Perhaps several for one word, and the chance that a word outside the packed list gives these marks.

    `fitting` is the weight of the words that fit exactly. The more it is, the less hard others are looked for.
    """
    rows, distance, coincidence = _within_reach(words, turns, hints, odds)
    size, least = max(round(_SHORTLIST / min(1 + fitting, 3)), 2 * count), _NEGLIGIBLE * min(fitting, 5)
    closest = _best(words.weight[rows] * _PER_MARK**distance, size)
    shortlist = [words[row] for row in rows[closest].tolist()]

    game = words.packer.game
    reread = [
        answer._replace(read_as=way, weight=answer.weight * its_odds)
        for answer in shortlist[:_REREAD]
        if answer.read_as is answer.word
        for way, its_odds in other_ways(answer.word, odds.reading, least).items()
    ]
    tried = [*shortlist, *_closest(words.packer, reread, turns, _REREAD * 2)]
    hinted = [one for one in tried if all(hint.holds_for(game.as_answer(one.read_as)) for hint in hints)]
    return _explanations(words.packer, hinted, turns, odds, least), coincidence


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
    for turn in turns:
        ways = likely_ways(turn.guess, odds.reading)
        as_typed, *by_default = (packer.wrong_marks(turn, answers, packer.guesses([way])) for way in ways)
        coincidence *= _share_giving(as_typed == 0)
        off = as_typed.sum(axis=0, dtype=np.uint8)
        fits &= off == 0
        for other in by_default:
            off = np.minimum(off, other.sum(axis=0, dtype=np.uint8) + 1)
        kept = np.flatnonzero(off <= max(_REACH, np.searchsorted(np.bincount(off).cumsum(), _REREAD)))
        rows, answers, distance, fits = rows[kept], answers.take(kept, axis=2), (distance + off)[kept], fits[kept]

    fitting = rows[fits & (words.usual[rows] == rows)]
    # Turns that tell the same are not independent. The words that fit show that, less the one that may be the answer.
    coincidence = max(coincidence, (len(fitting) - 1) / len(words))
    is_exact = np.zeros(len(words), np.bool_)
    is_exact[fitting[words.listed[fitting]]] = True
    inexact = ~is_exact[words.usual[rows]]
    return rows[inexact], distance[inexact], coincidence


def _closest(packer: Packer, answers: list[Explanation], turns: Sequence[Turn], count: int) -> list[Explanation]:
    if not answers:
        return []
    packed = packer.answers([answer.read_as for answer in answers])
    weights = np.array([answer.weight for answer in answers])
    for turn in turns:
        off = packer.wrong_marks(turn, packed).sum(axis=0)
        weights *= np.array(wrong_marks_odds(turn, int(off.max())))[off]
    return [answers[index] for index in _best(weights, count)]


def _explanations(
    packer: Packer, answers: list[Explanation], turns: Sequence[Turn], odds: SlipOdds, least: float
) -> list[Explanation]:
    """Each answer with the likeliest ways to read the guesses."""
    if not answers:
        return []
    packed = packer.answers([answer.read_as for answer in answers])
    found: list[list[tuple[float, int, tuple[Word, ...]]]] = [[(answer.weight, 0, ())] for answer in answers]
    for turn in turns:
        for index, ways in enumerate(_ways_to_read(packer, packed, turn, odds.of_guess(turn), least)):
            longer = [
                (weight * its_odds, wrong + off, (*guesses, guess))
                for weight, wrong, guesses in found[index]
                for its_odds, off, guess in ways
            ]
            found[index] = sorted(longer, key=lambda way: -way[0])[:_WAYS]
    return [
        answer._replace(weight=weight, wrong_marks=wrong, guesses=guesses)
        for answer, ways in zip(answers, found, strict=True)
        for weight, wrong, guesses in ways
    ]


def _ways_to_read(packer: Packer, answers: Packed, turn: Turn, doubt: float, least: float) -> list[list[_Way]]:
    """For each answer, the likely readings of the guess."""
    ways = {turn.guess: 1.0} | other_ways(turn.guess, doubt, least) | likely_ways(turn.guess, doubt)
    guesses, count = list(ways), answers.shape[2]
    pairs = np.tile(answers, len(guesses)), packer.guesses(guesses).repeat(count, axis=2)
    off = packer.wrong_marks(turn, *pairs).sum(axis=0).reshape(len(guesses), count)
    odds = np.array(list(ways.values()))[:, None] * np.array(wrong_marks_odds(turn, int(off.max())))[off]
    odds[1:][off[1:] >= off[0]] = 0  # a misreading that puts no mark right explains nothing
    likely: list[list[_Way]] = [[] for _ in range(count)]
    for way, answer in np.argwhere(odds > _FAR_BEHIND * odds.max(axis=0)).tolist():
        likely[answer].append((odds.item(way, answer), off.item(way, answer), guesses[way]))
    return likely


def _best(scores: NDArray[np.float64], count: int) -> Indexes:
    """The indexes of the highest, highest first."""
    among = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return among[np.lexsort((among, -scores[among]))]


def _share_giving(right: NDArray[np.bool_]) -> float:
    """Of words that give one turn's marks, from whether each gives each group.

    The sounds are taken as independent. A right character brings its sounds with it, so the characters count only
    among the words that have the sounds right: hardly at all if those are known, and in full if they are not.
    """
    written, spoken = right[0], right[1:]
    return prod(map(_share, spoken)) * _share(written[spoken.all(axis=0)])


def _share(matches: NDArray[np.bool_]) -> float:
    """Never quite none."""
    return (int(np.count_nonzero(matches)) + 0.5) / (len(matches) + 0.5)
