"""Plays thousands of small positions to the end at once, always betting on the candidate that tells most apart."""

import numpy as np

from helper.advice.codes import Array, Ids
from helper.advice.table import Table
from helper.advice.terms import ranges

_BETS = 12  # the likeliest candidates of a position, which alone are weighed


def greedy_cost(table: Table, answers: Ids, labels: Array) -> float:
    """Weight × guesses, summed. Answers with the same label make a position, and come likeliest first."""
    cost = 0.0
    while len(answers):
        order = np.argsort(labels, kind="stable")
        _, starts, sizes = np.unique(labels[order], return_index=True, return_counts=True)
        answers = answers[order]
        weights = table.weight_array[answers]
        cost += weights.sum() + weights[starts[sizes == 2] + 1].sum()
        answers, labels = _after_best_bets(table, answers, starts[sizes > 2], sizes[sizes > 2])
    return float(cost)


def _after_best_bets(table: Table, answers: Ids, starts: Ids, sizes: Ids) -> tuple[Ids, Array]:
    """The answers that are left in those stretches of `answers`, labelled anew."""
    counts = np.minimum(sizes, _BETS)
    bets = answers[ranges(starts, starts + counts)]
    their_starts, their_sizes = starts.repeat(counts), sizes.repeat(counts)
    bet = np.arange(len(bets)).repeat(their_sizes)
    faced = answers[ranges(their_starts, their_starts + their_sizes)]
    labels = bet.astype(np.int64) << 32 | table.packed.codes(bets[bet], faced)
    _, firsts = np.unique(labels, return_index=True)
    merits = table.weight_array[bets] + np.bincount(bet[firsts], table.weight_array[faced[firsts]])
    is_best = np.zeros(len(bets), np.bool_)
    is_best[np.lexsort((-merits, their_starts))[np.cumsum(counts) - counts]] = True
    left = is_best[bet] & (bets[bet] != faced)
    return faced[left], labels[left]
