"""From codes to figures for each guess. Answers come likeliest first."""

from typing import NamedTuple

import numpy as np

from helper.advice.codes import Array, Floats


class Ratings(NamedTuple):
    bits: Floats
    likeliest: Floats  # the weight of the answers that would each be the likeliest one left
    outcomes: Floats  # how many different codes there are, a win among them


def tally(codes: Array, weights: Floats) -> Floats:
    """The fields of `Ratings`, one to a row. `codes` is indexed [guess, answer]."""
    size = len(weights)
    shift = size.bit_length()
    keys: Array = codes.astype(np.uint32 if 8 * codes.itemsize + shift <= 32 else np.int64, order="C")
    keys <<= shift
    keys |= np.arange(size, dtype=keys.dtype)
    keys.sort(axis=1)
    shares = (weights / weights.sum()).take(keys.ravel() & ((1 << shift) - 1))
    keys >>= shift
    is_first = np.ones(keys.shape, np.bool_)
    np.not_equal(keys[:, 1:], keys[:, :-1], out=is_first[:, 1:])
    firsts = np.flatnonzero(is_first)
    masses = np.add.reduceat(shares, firsts)
    edges = np.searchsorted(firsts, np.arange(0, keys.size + 1, size))
    bits = -np.add.reduceat(masses * np.log2(masses), edges[:-1])
    return np.array([bits, np.add.reduceat(shares[firsts], edges[:-1]) * weights.sum(), edges[1:] - edges[:-1]])


def likeliest(columns: Array, weights: Floats) -> Array:
    """That one rating alone, and far sooner for a few answers. `columns` is indexed [answer, guess]."""
    total = np.full(columns.shape[1], weights[0], np.float32)
    for index in range(1, len(weights)):
        total += (columns[:index] != columns[index]).all(axis=0) * np.float32(weights[index])
    return total
