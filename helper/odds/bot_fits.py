"""The words that the marks fit if the player is in the other game: the chat bot's, not the web page's."""

from dataclasses import replace
from itertools import pairwise, product
from math import prod

import numpy as np

from etl.chinese.words import Word
from etl.lists.bundled import bot_answers
from helper.clues.evidence import Evidence
from helper.odds.explanations import Explanation
from helper.odds.near import wrong_marks
from helper.odds.slips import OTHER_GAME
from helper.rules.games import BOT
from helper.rules.packed import Packed, Packer
from helper.rules.turns import Turn

_SANDHI = 0.1  # that the bot changes the tone of 一 or 不 where speech does, going by its answers


def bot_fits(evidence: Evidence, total_weight: float) -> list[Explanation]:
    """`total_weight` is that of all words under the game's own rules."""
    turns = evidence.turns
    if BOT.mode.name != evidence.game.mode.name or evidence.game == BOT or not turns:
        return []
    if any(turn.marks_from != "typed" for turn in turns):  # whatever read them knew which game it was
        return []
    words, packer, packed = evidence.vocabulary.once("bot answers", _packed)
    rows, weights = np.arange(len(words)), np.full(len(words), OTHER_GAME * total_weight / len(words))
    for turn in turns:
        underlined = replace(turn, marks=(*turn.marks, (None,) * BOT.length))
        answers = packed.take(rows, axis=2)
        weights *= sum(
            chance * ~wrong_marks(packer, underlined, packer.guesses([way]), answers).any(axis=0)
            for way, chance in _as_the_bot_reads(turn, words).items()
        )
        rows, weights = rows[weights > 0], weights[weights > 0]
        if not len(rows):
            return []
    guesses = tuple(turn.guess for turn in turns)
    return [
        Explanation(words[row], words[row], weight, guesses=guesses, rules=BOT.rules.name)
        for row, weight in zip(rows.tolist(), weights.tolist(), strict=True)
        if all(hint.holds_for(words[row]) for hint in evidence.hint_clues)
    ]


def _packed() -> tuple[list[Word], Packer, Packed]:
    words, packer = bot_answers(), Packer(BOT)
    return words, packer, packer.answers(words)


def _as_the_bot_reads(turn: Turn, answers: list[Word]) -> dict[Word, float]:
    """With the chance of each way. We have its readings of its own answers; asking pypinyin would slow every game."""
    guess = turn.guess
    if known := guess if turn.reading_given else next((word for word in answers if word.text == guess.text), None):
        return {known: 1.0}
    choices = [{own: 1.0} for own in guess.reading]
    for position, (own, following) in enumerate(pairwise(guess.reading)):
        in_speech = {"yi1": "yi2", "bu4": "bu2"} if following.endswith("4") else {"yi1": "yi4"}
        if guess.text[position] in "一不" and own in in_speech:
            choices[position] = {own: 1 - _SANDHI, in_speech[own]: _SANDHI}
    return {guess.read_as(way): prod(map(dict.__getitem__, choices, way)) for way in product(*choices)}
