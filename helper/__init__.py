"""A second brain for Handle: marks -> clues -> nGQL -> candidates -> advice."""

from graphstore import InputError
from helper.clues.conditions import Condition
from helper.handle import Helper
from helper.wordle import WordleHelper

__all__ = ["Condition", "Helper", "InputError", "WordleHelper"]
