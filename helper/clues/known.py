"""What the clues alone say, whatever the list holds: of each position, and of each sound."""

from collections.abc import Iterator, Sequence, Set

from graphstore import tr
from helper.clues.clue import Clue, absent_by_layer, allowed_by, by_symbol
from helper.clues.sentences import listing, symbol_name
from helper.rules.games import Game
from helper.rules.layers import SOUND, TONE, Layer, symbols_of


def known_by_position(game: Game, clues: Sequence[Clue]) -> list[str]:
    """A line for each position, and one for the symbols that are nowhere."""
    placements = {key: allowed_by(own, game.length) for key, own in by_symbol(clues).items()}
    present = {key: found for key, found in placements.items() if found and all(map(any, found))}
    absent = [symbol_name(*key) for key, found in placements.items() if found and not any(map(any, found))]

    def known(position: int) -> Iterator[str]:
        certain = [key for key, found in present.items() if all(p[position] for p in found)]
        settled = [layer for layer, _ in certain if layer.slots == 1]
        possible = [
            key
            for key, found in present.items()
            if key not in certain and key[0] not in settled and any(p[position] for p in found)
        ]
        if certain:
            yield tr("has ", "是") + listing([symbol_name(*key) for key in certain])
        if possible:
            yield tr("may have ", "可能有") + listing([symbol_name(*key) for key in possible], "or", "或")

    lines = [
        tr(f"Position {position + 1}: ", f"第 {position + 1} 位：")
        + (tr("; ", "；").join(known(position)) or tr("nothing is known", "还不清楚"))
        for position in range(game.length)
    ]
    return lines + ([tr("Nowhere: ", "不出现：") + listing(absent)] if absent else [])


def still_possible(game: Game, clues: Sequence[Clue]) -> dict[str, list[str]]:
    """For each layer of a syllable's parts, the symbols that no clue rules out of every position."""
    absent = {group[0].layer: [clue.symbol for clue in group] for group in absent_by_layer(clues, game.length)}
    return {layer.name: sorted(symbols_of(layer) - {"", *absent.get(layer, ())}) for layer in _parts(game)}


def sounds_in(game: Game, syllables: Set[str]) -> dict[str, list[str]]:
    """In the same form, the symbols that some syllables show."""
    return {
        layer.name: sorted({symbol for one in syllables for symbol in layer.tile(one)[: layer.visible]} - {""})
        for layer in _parts(game)
    }


def _parts(game: Game) -> list[Layer]:
    return [layer for layer in game.layers if layer.spoken and layer not in (TONE, SOUND)]
