"""An explanation as the slips that it supposes: in words, and as the turns with those slips put right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from etl.chinese.syllables import tone_marked
from etl.chinese.words import Word
from graphstore import tr
from helper.clues.evidence import Evidence
from helper.clues.sentences import cell_name, listing
from helper.odds.chances import Odds
from helper.odds.explanations import Explanation
from helper.rules.games import Game
from helper.rules.notation import write_game
from helper.rules.scorer import agrees, score, telling_marks
from helper.rules.turns import Mark, Turn

_WORTH_SAYING = 0.2  # of the chance of all slips


@dataclass(frozen=True)
class WrongMark:
    turn: int  # from 0, like the others
    position: int
    group: int
    mark: Mark  # the right one

    def supposed(self, game: Game) -> str:
        return self._cell(game) + tr(" is ", "是") + game.rules.palette.name(self.mark)

    def doubted(self, game: Game, chance: str) -> str:
        colour = game.rules.palette.name(self.mark)
        return tr(
            f"Check the colour of {self._cell(game)}: it is {chance} likely to be {colour}.",
            f"请核对{self._cell(game)}的颜色：有 {chance} 的可能是{colour}。",
        )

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

    def doubted(self, game: Game, chance: str) -> str:
        syllable, number = tone_marked(self.syllable), self.turn + 1
        return tr(
            f"Check how the game reads {self.character} in guess {number}: it is {chance} likely to be {syllable}.",
            f"请核对第 {number} 次猜测的“{self.character}”在游戏里的读音：有 {chance} 的可能是 {syllable}。",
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


def condition(game: Game, explanation: Explanation, slips: Sequence[Slip]) -> str:
    """What would have to be so. Empty for a word that only the list lacks."""
    if explanation.rules:
        return tr("under the chat bot's rules", "按聊天机器人的规则")
    conditions = [
        tr(f"{character} is read {tone_marked(syllable)}", f"“{character}”读作 {tone_marked(syllable)} ")
        for character, syllable in _reread(explanation.word, explanation.read_as).items()
    ]
    conditions += [slip.supposed(game) for slip in slips]
    return tr(f"if {listing(conditions)}", f"如果{'，且'.join(conditions)}") if conditions else ""


def reason(conditions: Sequence[str], listed: bool) -> str:
    """For a word that fits on any one of the conditions."""
    fit = tr("fits", "符合")
    if all(conditions):
        fit = tr(f"fits {', or '.join(conditions)}", f"{'，或者'.join(conditions)}，就符合".replace(" ，", "，"))
    return fit if listed else fit + tr(", but is not in the list", "，但不在词表里")


def caveat(odds: Odds) -> str:
    """What has to be so, if the answer is more likely than not a word that needs a slip. It names no word."""
    guesses = tuple(turn.guess for turn in odds.evidence.turns)
    chances: dict[str, float] = defaultdict(float)
    for way in odds.ways():
        if way.rules:
            chances[tr("these are the chat bot's colours", "这是聊天机器人版的颜色")] += way.weight
        elif way.wrong_marks:
            chances[tr("a mark is wrong", "有标记输错了")] += way.weight
        elif (way.read_as, way.guesses) != (way.word, guesses):
            chances[tr("the game reads a character otherwise", "游戏对某个字的读音不同")] += way.weight
    total = sum(chances.values())
    if total <= sum(one.weight for one in odds.ranked()) / 2:
        return ""
    likely = listing([slip for slip, chance in chances.items() if chance >= _WORTH_SAYING * total], "or", "，或者")
    return tr(f" This assumes that {likely}.", f"前提是{likely}。")


def mended(evidence: Evidence, slips: Sequence[Slip]) -> list[str]:
    put_right = list(evidence.turns)
    for slip in slips:
        put_right[slip.turn] = slip.mend(put_right[slip.turn])
    return write_game(put_right, evidence.hints)


def _reread(usual: Word, other: Word) -> dict[str, str]:
    tiles = zip(usual.text, usual.reading, other.reading, strict=False)
    return {character: new for character, old, new in tiles if old != new}
