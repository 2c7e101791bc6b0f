"""Weigh every sound of Mandarin against the letters on a tile."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from etl.chinese.syllables import SOUNDS
from helper.screenshot.ocr import recogniser
from helper.screenshot.tile import ZOOM, Plane

BLANK = len(ascii_lowercase)
# The game takes the dot off an i under a tone mark, which leaves it open to being misread.
LOOKALIKES = {"ı": "i", "1": "il", "l": "li", "I": "il", "|": "il", "0": "o", "9": "gq", "2": "z", "ɑ": "a", "ɡ": "g"}


@dataclass(frozen=True)
class Letters:
    fits: dict[str, float]
    """For each sound, the log of its chance over that of the best text of any kind: 0 if it is that text."""
    text: str  # that best text


def read_letters(line: Plane, sounds: tuple[str, ...] = tuple(SOUNDS)) -> Letters:
    frames = recogniser().frames(_levelled(line))
    used, folding = _folding()
    chances = np.einsum("fs,sl->fl", frames[:, used], folding)
    # A sign that is no letter counts as a blank at a price, so that it cannot rule out every sound.
    chances[:, BLANK] += 0.1 * (1 - chances.sum(axis=1)).clip(0) + 1e-7
    best = chances.argmax(axis=1)
    text = "".join(ascii_lowercase[at] for at in best[np.diff(best, prepend=BLANK) != 0] if at != BLANK)
    spellings = tuple(sound.replace("v", "u") for sound in sounds)  # the model is not trusted with the dots of ü
    scores, own = (np.log(_chances_of(texts, chances + 1e-7) + 1e-300) for texts in (spellings, (text,)))
    return Letters(dict(zip(sounds, (scores - max(scores.max(), own[0])).tolist(), strict=True)), text)


def _levelled(line: Plane) -> Plane:
    """Grey letters as strong as their coloured neighbours."""
    peaks = np.lib.stride_tricks.sliding_window_view(np.pad(line.max(axis=0), 4 * ZOOM), 8 * ZOOM + 1).max(axis=1)
    return np.asarray(line / np.maximum(peaks, max(0.4 * line.max(), 1)))


@cache
def _folding() -> tuple[NDArray[np.intp], Plane]:
    """The model's symbols that are like letters, and a matrix from them to plain ones: Á and à are both a."""
    folding = np.zeros((len(recogniser().symbols), BLANK + 1), dtype=np.float32)
    for row, symbol in enumerate(recogniser().symbols):
        plain = unicodedata.normalize("NFKD", symbol)[:1]
        for rank, letter in enumerate(LOOKALIKES.get(plain, plain.lower())):
            if letter in ascii_lowercase:
                folding[row, ascii_lowercase.index(letter)] = 0.3**rank
        folding[row, BLANK] = not symbol.strip()
    used = np.flatnonzero(folding.any(axis=1))
    return used, folding[used]


@lru_cache(maxsize=8)
def _states(texts: tuple[str, ...]) -> NDArray[np.intp]:
    """Each text as blank, letter, blank, letter and so on."""
    states = np.full((len(texts), 2 * max(map(len, texts)) + 2), BLANK)
    for row, text in enumerate(texts):
        states[row, 1 : 2 * len(text) : 2] = [ascii_lowercase.index(letter) for letter in text]
    return states


def _chances_of(texts: tuple[str, ...], chances: Plane) -> NDArray[np.float64]:
    """The chance that the frames spell each text, summed over its alignments (CTC's forward pass)."""
    states = _states(texts)
    may_skip = states[:, 2:] != states[:, :-2]
    reached = np.zeros(states.shape)
    reached[:, 0] = 1
    for frame in [*chances, np.eye(BLANK + 1)[BLANK]]:
        arriving = reached.copy()
        arriving[:, 1:] += reached[:, :-1]
        arriving[:, 2:] += reached[:, :-2] * may_skip
        reached = arriving * frame[states]
    return reached[np.arange(len(texts)), [2 * len(text) for text in texts]]
