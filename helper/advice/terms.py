"""Scores many guesses against the same answers, without colouring each pair.

Symbols are coloured independently, so a mark depends only on its *term*: the cell, its symbol, and the guess's other
cells with that symbol. A list has far fewer terms than marks. Each term's marks against the answers are found once,
as a row, and a guess's codes are a sum of rows. The few answers that lend it another reading are scored afresh.

A set of cells is a bit mask.
"""

from typing import NamedTuple

import numpy as np

from helper.advice.codes import Array, Ids, LayerRows, Layout
from helper.rules.packed import EMPTY, Packed


class Terms(NamedTuple):
    of_guess: Array  # the term of each mark, indexed [mark, guess]; all the others are indexed by term
    symbol: Array  # numbered across the layers
    tile: Array  # the cells of its tile
    other_tiles: Array  # the cells of the tiles where the guess lacks the symbol
    earlier: Array  # the earlier cells where the guess has it

    def among(self, guesses: Ids) -> "Terms":
        return self._replace(of_guess=self.of_guess.take(guesses, axis=1))

    def then(self, other: "Terms") -> "Terms":
        """These guesses, and then the other's."""
        later = other._replace(of_guess=other.of_guess + len(self.symbol))
        return Terms(*(np.concatenate(pair, axis=-1) for pair in zip(self, later, strict=True)))


class Holdings(NamedTuple):
    """What words hold. Each is indexed [cell of any layer, word]."""

    symbol: Array
    cells: Array  # all the word's cells with that symbol; none, for an empty slot
    other_tiles: Array  # the cells of the tiles that lack it


def _layer_holdings(layout: Layout, layer: LayerRows, words: Packed) -> Holdings:
    symbols = layer.cells(words)
    cells, tiles = np.zeros_like(symbols), np.zeros_like(symbols)
    for cell, held in enumerate(symbols):
        same = ((symbols == held) & (held != EMPTY)).astype(np.uint16)
        cells |= same << cell
        tiles |= same * _tile_of(cell, layer)
    return Holdings(symbols.astype(np.intp) * len(layout.layers) + layout.layers.index(layer), cells, ~tiles)


def _tile_of(cell: int, layer: LayerRows) -> int:
    return ((1 << layer.slots) - 1) << (cell - cell % layer.slots)


def terms_of(layout: Layout, guesses: Packed) -> Terms:
    of_guess, columns, count = [], [], 0
    for layer in layout.layers:
        held = _layer_holdings(layout, layer, guesses)
        for slot in range(layer.visible):
            for cell in range(slot, len(held.cells), layer.slots):
                keys, terms = np.unique(held.symbol[cell] << 16 | held.cells[cell], return_inverse=True)
                user = np.empty(len(keys), np.intp)
                user[terms] = np.arange(len(terms))
                symbol, cells, other_tiles = (field[cell, user] for field in held)
                tile = np.full(len(keys), _tile_of(cell, layer), np.uint16)
                columns.append((symbol, tile, other_tiles, cells & ((1 << cell) - 1)))
                of_guess.append(terms + count)
                count += len(keys)
    return Terms(np.array(of_guess, np.int32), *map(np.concatenate, zip(*columns, strict=True)))


def _marks(terms: Terms, wanted: Ids, cells: Array, other_tiles: Array) -> Array:
    """The game's rule, given each answer's holding of the term's symbol: a copy that is not matched, and not taken."""
    cyan = (cells & terms.tile[wanted]) != 0
    supply = np.bitwise_count(cells & terms.other_tiles[wanted])
    orange = supply > np.bitwise_count(terms.earlier[wanted] & other_tiles)
    found: Array = (cyan | orange).view(np.uint8) + cyan.view(np.uint8)
    return found


class TermMarks:
    """The marks of the terms of some guesses, against a few thousand answers at the most."""

    def __init__(self, layout: Layout, terms: Terms, answers: Packed) -> None:
        self._layout = layout
        by_layer = [_layer_holdings(layout, layer, answers) for layer in layout.layers]
        held = Holdings(*map(np.concatenate, zip(*by_layer, strict=True)))
        symbols, symbol_at = np.unique(held.symbol, return_inverse=True)
        cells, other_tiles = np.zeros((2, len(symbols), answers.shape[2]), np.uint16)
        places = (symbol_at, np.arange(answers.shape[2]))
        cells[places], other_tiles[places] = held.cells, held.other_tiles
        used = np.zeros(len(terms.symbol), np.bool_)
        used[terms.of_guess] = True
        live = np.flatnonzero(used & np.isin(terms.symbol, symbols))
        theirs = np.searchsorted(symbols, terms.symbol[live])
        self._rows = np.zeros((1 + len(live), answers.shape[2]), np.uint8)  # the first is for the terms that none holds
        self._rows[1:] = _marks(terms, live[:, None], cells[theirs], other_tiles[theirs])
        row_of_term = np.zeros(len(terms.symbol), np.intp)
        row_of_term[live] = np.arange(1, len(self._rows))
        self._of_guess = row_of_term.take(terms.of_guess)

    def codes(self, part: slice) -> Array:
        """Of that part of the guesses, as if nothing were borrowed. Indexed [guess, answer]."""
        wanted = self._of_guess[:, part]
        codes = np.zeros((wanted.shape[1], self._rows.shape[1]), self._layout.dtype)
        for group in wanted.reshape(-1, self._layout.length, wanted.shape[1]):
            self._layout.append(codes, [self._rows.take(rows, axis=0) for rows in group])
        return codes


class Lenders:
    """Finds the answers that have one of a guess's characters, and read it otherwise."""

    def __init__(self, answers: Packed) -> None:
        keys = _tile_keys(answers).ravel()
        order = np.argsort(keys)
        self._keys, self._answers = keys[order], order % answers.shape[2]
        self._lends = np.zeros(2**16, np.bool_)
        self._lends[answers[0]] = True

    def pairs(self, guesses: Packed, wanted: Ids) -> tuple[Ids, Ids]:
        """Indexes into `wanted`, and into the answers. A pair may be named twice."""
        position, index = np.divmod(np.flatnonzero(self._lends.take(guesses[0].take(wanted, axis=1))), len(wanted))
        keys = _tile_keys(guesses[:, position, wanted[index]])
        character = keys >> _SOUND_BITS << _SOUND_BITS
        # A character's tiles lie together: those sorted before the guess's own reading, that reading, and those after.
        starts = np.searchsorted(self._keys, np.concatenate([character, keys + 1]))
        stops = np.searchsorted(self._keys, np.concatenate([keys, character + (1 << _SOUND_BITS)]))
        return np.repeat(np.tile(index, 2), stops - starts), self._answers[ranges(starts, stops)]


_SOUND_BITS = 44


def _tile_keys(words: Packed) -> Array:
    """A number for each tile: its character as typed, and then its sounds."""
    keys: Array = words[0].astype(np.int64) << _SOUND_BITS
    sounds = words[2:].astype(np.int64)
    for row, symbols in enumerate(sounds):
        keys |= symbols << row * (_SOUND_BITS // len(sounds))
    return keys


def ranges(starts: Ids, stops: Ids) -> Ids:
    """The numbers from each start to its stop, one range after another."""
    sizes = stops - starts
    return np.asarray(np.arange(sizes.sum()) + np.repeat(stops - np.cumsum(sizes), sizes))
