"""An explanation as the slips that it supposes: in words, and as the turns with those slips put right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from etl.chinese.syllables import tone_marked
from etl.chinese.words import Word
from graphstore.language import tr
from helper.clues.evidence import Evidence
from helper.clues.sentences import cell_name, listing
from helper.odds.explanations import Explanation
from helper.rules.games import Game
from helper.rules.notation import write_game
from helper.rules.scorer import agrees, score, telling_marks
from helper.rules.turns import Mark, Turn


@dataclass(frozen=True)
class WrongMark:
    turn: int  # from 0, like the others
    position: int
    group: int
    mark: Mark  # the right one

    def supposed(self, game: Game) -> str:
        return tr(
            f"{self._cell(game)} is {game.rules.palette.name(self.mark)}",
            f"{self._cell(game)}是{game.rules.palette.name(self.mark)}",
        )

    def doubted(self, game: Game) -> str:
        return tr(f"Check the colour of {self._cell(game)}", f"请核对{self._cell(game)}的颜色")

    def mend(self, turn: Turn) -> Turn:
        marks = [list(group) for group in turn.marks]
        marks[self.group][self.position] = self.mark
        return replace(turn, marks=tuple(map(tuple, marks)))

    def _cell(self, game: Game) -> str:
        cell = cell_name(game, self.group, self.position)
        return tr(f"{cell} of guess {self.turn + 1}", f"第 {self.turn + 1} 次猜测的{cell}")


@dataclass(frozen=True)
class MisreadGuess:
    turn: int
    position: int
    character: str
    syllable: str  # the right one
    group: None = None  # a reading has none

    def supposed(self, game: Game) -> str:
        syllable, number = tone_marked(self.syllable), self.turn + 1
        return tr(
            f"{self.character} in guess {number} is read {syllable}",
            f"第 {number} 次猜测的“{self.character}”读作 {syllable} ",
        )

    def doubted(self, game: Game) -> str:
        return tr(
            f"Check how the game reads {self.character} in guess {self.turn + 1}",
            f"请核对第 {self.turn + 1} 次猜测的“{self.character}”在游戏里的读音",
        )

    def mend(self, turn: Turn) -> Turn:
        guess = turn.guess.borrowing_from(Word(self.character, (self.syllable,)))
        return replace(turn, guess=guess, reading_given=True)


Slip = WrongMark | MisreadGuess
"""One that the player can see on the board, and put right."""


def slips_of(game: Game, turns: Sequence[Turn], explanation: Explanation) -> Iterator[Slip]:
    answer = explanation.read_as
    for number, (turn, guess) in enumerate(zip(turns, explanation.guesses, strict=True)):
        for character, syllable in _reread(game.as_shown(turn.guess, answer), game.as_shown(guess, answer)).items():
            yield MisreadGuess(number, guess.text.index(character), character, syllable)
        if explanation.wrong_marks:
            groups = zip(telling_marks(game, turn), score(game, guess, answer), strict=True)
            for group, (given, actual) in enumerate(groups):
                wrong = [position for position in range(game.length) if not agrees(given[position], actual[position])]
                yield from (WrongMark(number, position, group, actual[position]) for position in wrong)


def reason(game: Game, explanation: Explanation, slips: Sequence[Slip]) -> str:
    if explanation.rules:
        return tr("fits under the chat bot's rules (--rules bot)", "按聊天机器人的规则就符合（--rules bot）")
    conditions = [
        tr(f"{character} is read {tone_marked(syllable)}", f"“{character}”读作 {tone_marked(syllable)} ")
        for character, syllable in _reread(explanation.word, explanation.read_as).items()
    ]
    conditions += [slip.supposed(game) for slip in slips]
    fit = tr("fits", "符合")
    if conditions:
        fit = tr(f"fits if {listing(conditions)}", f"如果{'，且'.join(conditions)}，就符合".replace(" ，", "，"))
    return fit if explanation.listed else fit + tr(", but is not in the list", "，但不在词表里")


def mended(evidence: Evidence, slips: Sequence[Slip]) -> list[str]:
    put_right = list(evidence.turns)
    for slip in slips:
        put_right[slip.turn] = slip.mend(put_right[slip.turn])
    return write_game(put_right, evidence.hints)


def _reread(usual: Word, other: Word) -> dict[str, str]:
    tiles = zip(usual.text, usual.reading, other.reading, strict=False)
    return {character: new for character, old, new in tiles if old != new}
