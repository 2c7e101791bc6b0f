"""The nudges about the answer's spelling, from a tone to a whole character."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from etl.chinese.words import Word
from etl.knowledge.bundled import glyphs
from graphstore import tr
from helper.clues.clue import Clue
from helper.clues.evidence import Evidence
from helper.clues.sentences import listing, place_name, symbol_name, tile_sentence
from helper.rules.games import Game
from helper.rules.layers import SOUND, SYLLABLE, TONE, Layer

Chances = Mapping[Word, float]
"""Of being the answer."""

PROBABLY = 0.8
_SYMBOLS_TO_TRY = 3


class _Finding(NamedTuple):
    clue: Clue  # it pins a symbol
    chance: float


def spelling_steps(evidence: Evidence, chances: Chances) -> dict[str, str]:
    """A sentence for each kind of step. None repeats the player's clues or another step, or completes the idiom."""
    game, known = evidence.game, list(evidence.clues)
    unfound = [position for position in range(game.length) if position not in found_characters(known)]
    findings = [finding for finding in _findings(game, chances, unfound) if finding.clue not in known]
    seen = {clue.symbol for clue in known if clue.least and not clue.layer.spoken}
    steps = {}

    characters = [finding for finding in findings if not finding.clue.layer.spoken]
    sayable = [finding for finding in characters if not _completes(finding, characters, len(unfound), seen)]
    if len(chances) == 1:  # only the first that is unfound, or the nudges of several turns would add up to the answer
        sayable = [finding for finding in sayable if finding.clue.positions == (unfound[0],)]
    if shared := _shared([finding for finding in findings if _is_a_part(finding.clue.layer)]):
        steps["shared"] = _said(shared)
        known += [finding.clue for finding in shared]
    # The syllable and the character are of one place: two places would often give the idiom away.
    places = [finding.clue.positions for finding in sayable]
    syllables = [f for f in findings if f.clue.layer is SYLLABLE and not _is_spelled(f.clue, game, known)]
    if syllables := [f for f in syllables if f.clue.positions in places or not places][:1]:
        steps["syllable"] = _said(syllables)
        sayable = [finding for finding in sayable if finding.clue.positions == syllables[0].clue.positions]
    if sayable:
        steps["character"] = _said(sayable[:1])
    elif glyph := characters and glyphs().get(characters[0].clue.symbol):
        place, strokes = place_name(characters[0].clue.positions), glyph.strokes
        english = f"The character {place} has {strokes} stroke{'s' * (strokes != 1)}."
        steps["strokes"] = tr(english, f"{place}的字共 {strokes} 画。")
    return steps


def _completes(character: _Finding, characters: Sequence[_Finding], unfound: int, seen: set[str]) -> bool:
    """Whether it is the last character that the player lacks, or the only one that is left to be placed."""
    left = {finding.clue.symbol for finding in characters}
    return len(characters) == unfound and {character.clue.symbol} in (left, left - seen)


def found_characters(clues: Sequence[Clue]) -> dict[int, str]:
    """By position."""
    return {clue.positions[0]: clue.symbol for clue in clues if clue.pins and not clue.layer.spoken}


def how_many_fit(count: int) -> str:
    if not count:
        return tr("No idiom in the list fits.", "词表里没有符合的成语。")
    return tr("1 idiom fits." if count == 1 else f"{count:,} idioms fit.", f"有 {count:,} 个成语符合。")


def _findings(game: Game, chances: Chances, positions: Sequence[int]) -> Iterator[_Finding]:
    """Each symbol that is probably at one of the positions: likeliest first, and of those, tones first."""
    units: dict[tuple[int, str, str], float] = defaultdict(float)
    for listed, chance in chances.items():
        word = game.as_answer(listed)
        for position in positions:
            units[position, word.text[position], word.reading[position] if word.reading else ""] += chance
    pinned: dict[Clue, float] = defaultdict(float)
    for (position, character, syllable), probability in units.items():
        for layer in (*game.layers, SYLLABLE):
            for symbol in filter(None, dict.fromkeys(layer.tile(syllable if layer.spoken else character))):
                pinned[Clue(layer, symbol, (position,))] += probability
    probable = [_Finding(clue, chance) for clue, chance in pinned.items() if chance >= PROBABLY]
    yield from sorted(probable, key=lambda finding: (-round(finding.chance, 2), finding.clue.layer is not TONE))


def _is_a_part(layer: Layer) -> bool:
    return layer.spoken and layer not in (SYLLABLE, SOUND)


def _shared(findings: Sequence[_Finding]) -> list[_Finding]:
    """The likeliest, and the likeliest at another position."""
    elsewhere = (finding for finding in findings if finding.clue.positions != findings[0].clue.positions)
    return [*findings[:1], *islice(elsewhere, 1)]


def _is_spelled(syllable: Clue, game: Game, known: Sequence[Clue]) -> bool:
    """Whether every part of it, and its tone, is known already."""
    parts = [(layer, symbol) for layer in filter(_is_a_part, game.layers) for symbol in layer.tile(syllable.symbol)]
    return all(Clue(layer, symbol, syllable.positions) in known for layer, symbol in parts if symbol)


def _said(findings: Sequence[_Finding]) -> str:
    def with_odds(finding: _Finding) -> str:
        odds = f"{min(finding.chance, 0.99):.0%}"
        return tile_sentence(finding.clue) + tr(f" ({odds} likely)", f"（可能性 {odds}）") * (finding.chance != 1)

    text = listing(list(map(with_odds, findings)), chinese="，")
    return text[0].upper() + text[1:] + tr(".", "。")


def guess_first(evidence: Evidence, chances: Chances) -> str:
    """Names the untried sounds that the answer is as likely to have as not."""
    game, tried = evidence.game, {(clue.layer, clue.symbol) for clue in evidence.clues}
    layers = [layer for layer in game.layers if _is_a_part(layer) and layer is not TONE]
    held: dict[tuple[Layer, str], float] = defaultdict(float)
    for word, chance in chances.items():
        symbols = ((layer, symbol) for layer in layers for tile in layer.tiles(word) for symbol in tile)
        for symbol in dict.fromkeys(symbols):
            if symbol[1] and symbol not in tried:
                held[symbol] += chance
    telling = sorted(held, key=lambda symbol: abs(held[symbol] - 0.5))[:_SYMBOLS_TO_TRY]
    names = listing([symbol_name(*symbol) for symbol in telling], "or", "或") if telling else tr("new sounds", "新读音")
    return tr(
        f"Nothing more is likely enough to say, so another guess comes first. One with {names} would tell the most.",
        f"其余的还说不准，请再猜一次。带有{names}的词最有帮助。",
    )
