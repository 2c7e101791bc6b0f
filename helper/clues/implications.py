"""What plain clues cannot say of a turn: that which depends on a borrowed reading, or leaves a choice.

There are many such truths, and few that matter. So each is found from a word that meets the clues but not the marks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from etl.chinese.syllables import tone_marked
from etl.chinese.words import Word
from graphstore import tr
from helper.clues.clue import Clue, Placement
from helper.clues.from_marks import ReadingsOf, Tile, common_to, lendable_to, placements_for
from helper.clues.sentences import listing, sentence
from helper.rules.games import Game
from helper.rules.layers import Layer
from helper.rules.scorer import fits, telling_marks
from helper.rules.turns import Turn


@dataclass(frozen=True)
class Implication:
    """An answer with all the tiles of `having` and none of `lacking` meets at least one of the clues."""

    having: list[Tile]
    lacking: list[Tile]
    layer: Layer
    either: list[Clue]

    def holds_for(self, answer: Word) -> bool:
        tiles = set(zip(answer.text, answer.reading, strict=False))
        applies = tiles.issuperset(self.having) and tiles.isdisjoint(self.lacking)
        return not applies or any(clue.holds_for(answer) for clue in self.either)


def implication_sentence(implication: Implication, length: int) -> str:
    """if the answer has 为 read wèi, then tone 4 is not in third place"""
    given = [tr(f"{c} read {tone_marked(s)}", f"有读 {tone_marked(s)} 的“{c}”") for c, s in implication.having]
    given += [tr(f"no {c} read {tone_marked(s)}", f"没有读 {tone_marked(s)} 的“{c}”") for c, s in implication.lacking]
    then = tr(", or ", "，或").join(sentence(clue, length) for clue in implication.either)
    then = then or tr("the guess would have other colours", "颜色不会是这样")
    return (
        tr(f"if the answer has {listing(given)}, then {then}", f"若答案{'、'.join(given)}，则{then}") if given else then
    )


def ruling_out(game: Game, turns: Sequence[Turn], misfits: list[Word], readings_of: ReadingsOf) -> list[Implication]:
    """Enough to rule out all those words, none of which fits the turns."""
    found, left = [], list(map(game.as_answer, misfits))
    while left:
        misfit = left.pop(0)
        turn = next(turn for turn in turns if not fits(game, turn, misfit))
        found.append(_broken_by(game, turn, misfit, lendable_to(game, turn, readings_of)))
        left = list(filter(found[-1].holds_for, left))
    return found


def _broken_by(game: Game, turn: Turn, misfit: Word, lendable: list[Tile]) -> Implication:
    def held(layer: Layer, symbol: str) -> Placement:
        return tuple(tile.count(symbol) for tile in layer.tiles(misfit))

    allowed = placements_for(game, game.as_shown(turn.guess, misfit), telling_marks(game, turn))
    layer, symbol = min((key for key in allowed if held(*key) not in allowed[key]), key=lambda key: len(allowed[key]))

    def slots(guess: Word) -> list[bool]:
        return [shown == symbol for tile in layer.tiles(guess) for shown in tile]

    # Only a reading that brings this symbol into the guess, or takes it out, has a bearing.
    bearing = [(c, s) for c, s in lendable if slots(turn.guess.borrowing_from(Word(c, (s,)))) != slots(turn.guess)]
    having = [tile for tile in bearing if tile in zip(misfit.text, misfit.reading, strict=True)]
    lacking = [(character, syllable) for character, syllable in bearing if character not in dict(having)]
    return Implication(having, lacking, layer, _parting(layer, symbol, allowed[layer, symbol], held(layer, symbol)))


def _parting(layer: Layer, symbol: str, allowed: frozenset[Placement], wrong: Placement) -> list[Clue]:
    """Few clues, of which every allowed placement meets one and the wrong placement none."""
    for clue in common_to(layer, len(wrong), allowed) if allowed else ():
        if not clue.allows(wrong):
            return [Clue(layer, symbol, clue.positions, clue.least, clue.most)]
    either = list(_differences(layer, symbol, wrong))
    for clue in list(either):
        others = [other for other in either if other != clue]
        if all(any(other.allows(placement) for other in others) for placement in allowed):
            either = others
    return either


def _differences(layer: Layer, symbol: str, placement: Placement) -> Iterator[Clue]:
    """Every way of being another placement."""
    for position, copies in enumerate(placement):
        if copies:
            yield Clue(layer, symbol, (position,), least=0, most=copies - 1)
    if roomy := tuple(position for position, copies in enumerate(placement) if copies < layer.copies):
        yield Clue(layer, symbol, roomy, least=sum(placement[position] for position in roomy) + 1)
