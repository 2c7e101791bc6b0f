"""The words that the marks fit if the player is in the other game: the chat bot's, not the web page's."""

from dataclasses import replace
from itertools import product

import numpy as np

from etl.chinese.words import Word
from etl.lists.bundled import bot_answers
from helper.clues.evidence import Evidence
from helper.odds.explanations import Explanation
from helper.odds.near import wrong_marks
from helper.odds.slips import OTHER_GAME
from helper.rules.games import BOT
from helper.rules.packed import Packed, Packer

_IN_SPEECH = {"yi1": ("yi1", "yi2", "yi4"), "bu4": ("bu4", "bu2")}


def bot_fits(evidence: Evidence, total_weight: float) -> list[Explanation]:
    """`total_weight` is that of all words under the game's own rules."""
    turns = evidence.turns
    if BOT.mode.name != evidence.game.mode.name or evidence.game == BOT or not turns:
        return []
    if any(turn.marks_from != "typed" for turn in turns):  # whatever read them knew which game it was
        return []
    words, packer, packed = evidence.vocabulary.once("bot answers", _packed)
    rows = np.arange(len(words))
    for turn in turns:
        underlined = replace(turn, marks=(*turn.marks, (None,) * BOT.length))
        answers = packed.take(rows, axis=2)
        off = [wrong_marks(packer, underlined, packer.guesses([way]), answers) for way in _as_spoken(turn.guess)]
        rows = rows[np.any([~wrong.any(axis=0) for wrong in off], axis=0)]
        if not len(rows):
            return []
    weight, guesses = OTHER_GAME * total_weight / len(words), tuple(turn.guess for turn in turns)
    fitting = (words[row] for row in rows.tolist())
    hinted = (word for word in fitting if all(hint.holds_for(word) for hint in evidence.hint_clues))
    return [Explanation(word, word, weight, guesses=guesses, rules=BOT.rules.name) for word in hinted]


def _packed() -> tuple[list[Word], Packer, Packed]:
    words, packer = bot_answers(), Packer(BOT)
    return words, packer, packer.answers(words)


def _as_spoken(guess: Word) -> list[Word]:
    """The bot often changes the tones of 一 and 不 as speech does, and we never do."""
    tiles = zip(guess.text, guess.reading, strict=True)
    choices = (_IN_SPEECH.get(own, (own,)) if character in "一不" else (own,) for character, own in tiles)
    return [guess.read_as(reading) for reading in product(*choices)]
