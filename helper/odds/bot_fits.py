"""The words that the marks fit if the player is in the other game: the chat bot's, not the web page's."""

from dataclasses import replace

import numpy as np

from etl.chinese.words import Word
from etl.lists.bundled import bot_answers
from helper.clues.evidence import Evidence
from helper.odds.explanations import Explanation
from helper.odds.slips import OTHER_GAME
from helper.rules.games import BOT
from helper.rules.packed import Packed, Packer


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
        # The bot reads a few words otherwise than we do, and we have its readings of the commonest.
        guess = next((word for word in words if word.text == turn.guess.text and not turn.reading_given), turn.guess)
        underlined = replace(turn, guess=guess, marks=(*turn.marks, (None,) * BOT.length))
        rows = rows[~packer.wrong_marks(underlined, packed.take(rows, axis=2)).any(axis=0)]
        if not len(rows):
            return []
    weight, guesses = OTHER_GAME * total_weight / len(words), tuple(turn.guess for turn in turns)
    fitting = (words[row] for row in rows.tolist())
    hinted = (word for word in fitting if all(hint.holds_for(word) for hint in evidence.hint_clues))
    return [Explanation(word, word, weight, guesses=guesses, rules=BOT.rules.name) for word in hinted]


def _packed() -> tuple[list[Word], Packer, Packed]:
    words, packer = bot_answers(), Packer(BOT)
    return words, packer, packer.answers(words)
