"""When nothing fits: finds colours that the game cannot show, and turns that cannot both be true."""

from itertools import combinations

from graphstore import tr
from helper.clues.clue import merged
from helper.clues.evidence import Evidence
from helper.clues.placing import conflict
from helper.clues.sentences import cell_name, listing, sentence
from helper.rules.games import Game
from helper.rules.layers import CHARACTER
from helper.rules.scorer import agrees
from helper.rules.turns import CYAN, Turn


def contradictions(evidence: Evidence) -> list[str]:
    """The smallest conflicts: within one turn if there are any, else between two, else among all."""
    game, turns = evidence.game, evidence.turns
    names = [_turn_name(number, turn) for number, turn in enumerate(turns, 1)]
    witnesses = [(tr("the hint", "提示"), evidence.hint_clues)] if evidence.hints else []
    witnesses += zip(names, evidence.clues_by_turn, strict=True)

    problems = (_misread_cyan(game, turn) for turn in turns)
    found = [_cannot_show(name, problem) for name, problem in zip(names, problems, strict=True) if problem]
    if not conflict(evidence.clues, game.length):
        return found
    for size in sorted({1, 2, len(witnesses)}):
        for group in combinations(witnesses, size):
            clues = merged((clue for _, given in group for clue in given), game.length)
            if at_fault := conflict(clues, game.length):
                problem = listing([sentence(clue, game.length) for clue in at_fault], "but", "，但")
                named = listing([name for name, _ in group])
                between = tr(f"These contradict each other: {named}: {problem}.", f"{named}互相矛盾：{problem}。")
                found.append(_cannot_show(named, problem) if size == 1 else between)
        if found:
            break
    return found


def _turn_name(number: int, turn: Turn) -> str:
    return tr(f"turn {number} ({turn.guess.text})", f"第 {number} 轮（{turn.guess.text}）")


def _cannot_show(name: str, problem: str) -> str:
    return tr(f"The game cannot show the colours of {name}: {problem}.", f"游戏不会出现{name}这样的颜色：{problem}。")


def _misread_cyan(game: Game, turn: Turn) -> str | None:
    """A cyan character borrows the answer's reading, so its whole tile is cyan."""
    if not game.rules.borrows:
        return None
    for position, character in enumerate(turn.guess.text):
        if turn.marks[0][position] == CYAN and CHARACTER.tile(character) == (character,):
            for group, (layer, slot) in enumerate(game.groups):
                mark = turn.marks[group][position]
                if layer.tiles(turn.guess)[position][slot] and not agrees(mark, CYAN):
                    cell, colour = cell_name(game, group, position), game.rules.palette.name(mark)
                    return tr(
                        f"{character} is cyan, but {cell} is {colour}", f"“{character}”是青色，{cell}却是{colour}"
                    )
    return None
