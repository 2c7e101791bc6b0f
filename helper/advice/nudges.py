"""Help that names no idiom, in steps that each give away a little more, and say only what is probably so."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from graphstore.language import tr
from helper.clues.clue import Clue
from helper.clues.sentences import listing, symbol_name, tile_sentence
from helper.odds.chances import Odds
from helper.results import Nudge
from helper.rules.games import Game
from helper.rules.layers import SOUND, SYLLABLE, TONE, Layer

PROBABLY = 0.8
_SYMBOLS_TO_TRY = 3


class _Finding(NamedTuple):
    clue: Clue  # it pins a symbol
    chance: float


def nudges(odds: Odds, about_meaning: Mapping[str, tuple[str, float]]) -> list[Nudge]:
    """No step repeats the player's clues or an earlier step, and none completes the idiom.

    `about_meaning` has, for some kinds of fact that go beyond spelling, a sentence and its chance.
    """
    game, known = odds.evidence.game, list(odds.evidence.clues)
    unfound = [position for position in range(game.length) if position not in found_characters(known)]
    findings = [finding for finding in _findings(odds, unfound) if finding.clue not in known]
    steps = {"count": how_many_fit(len(odds.exact))}

    if shared := _shared([finding for finding in findings if _is_a_part(finding.clue.layer)]):
        steps["shared"] = _said(shared)
        known += [finding.clue for finding in shared]
    syllables = [f for f in findings if f.clue.layer is SYLLABLE and not _is_spelled(f.clue, game, known)][:1]
    if syllables:
        steps["syllable"] = _said(syllables)
    steps |= {kind: text for kind, (text, chance) in about_meaning.items() if chance >= PROBABLY}

    # The same place as the syllable, where there is one: two places would often give the idiom away.
    places = syllables[0].clue.positions if syllables else unfound
    characters = [f for f in findings if not f.clue.layer.spoken and f.clue.positions[0] in places][:1]
    if len(unfound) > 1 and characters:
        steps["character"] = _said(characters)
    elif max((one.weight for one in odds.ranked()), default=0) < PROBABLY:
        steps["guess"] = _guess_first(odds)
    return [Nudge(step, kind, text) for step, (kind, text) in enumerate(steps.items(), 1)]


def found_characters(clues: Sequence[Clue]) -> dict[int, str]:
    """By position."""
    return {clue.positions[0]: clue.symbol for clue in clues if clue.pins and not clue.layer.spoken}


def how_many_fit(count: int) -> str:
    if not count:
        return tr("No idiom in the list fits.", "词表里没有符合的成语。")
    return tr("1 idiom fits." if count == 1 else f"{count:,} idioms fit.", f"有 {count:,} 个成语符合。")


def _findings(odds: Odds, positions: Sequence[int]) -> Iterator[_Finding]:
    """Each symbol that is probably at one of the positions: likeliest first, and of those, tones first."""
    game = odds.evidence.game
    units: dict[tuple[int, str, str], float] = defaultdict(float)
    for one in odds.ranked():
        word = game.as_answer(one.read_as)
        for position in positions:
            units[position, word.text[position], word.reading[position]] += one.weight
    chances: dict[Clue, float] = defaultdict(float)
    for (position, character, syllable), probability in units.items():
        for layer in (*game.layers, SYLLABLE):
            for symbol in filter(None, dict.fromkeys(layer.tile(syllable if layer.spoken else character))):
                chances[Clue(layer, symbol, (position,))] += probability
    probable = [_Finding(clue, chance) for clue, chance in chances.items() if chance >= PROBABLY]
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
        return tile_sentence(finding.clue) + tr(f" ({odds} likely)", f"（可能性 {odds}）")

    text = listing(list(map(with_odds, findings)), chinese="，")
    return text[0].upper() + text[1:] + tr(".", "。")


def _guess_first(odds: Odds) -> str:
    """Names the untried sounds that the answer is as likely to have as not."""
    game, tried = odds.evidence.game, {(clue.layer, clue.symbol) for clue in odds.evidence.clues}
    layers = [layer for layer in game.layers if _is_a_part(layer) and layer is not TONE]
    held: dict[tuple[Layer, str], float] = defaultdict(float)
    for one in odds.ranked():
        symbols = ((layer, symbol) for layer in layers for tile in layer.tiles(one.read_as) for symbol in tile)
        for symbol in dict.fromkeys(symbols):
            if symbol[1] and symbol not in tried:
                held[symbol] += one.weight
    telling = sorted(held, key=lambda symbol: abs(held[symbol] - 0.5))[:_SYMBOLS_TO_TRY]
    names = listing([symbol_name(*symbol) for symbol in telling], "or", "或") if telling else tr("new sounds", "新读音")
    return tr(
        f"Nothing more is likely enough to say, so another guess comes first. One with {names} would tell the most.",
        f"其余的还说不准，请再猜一次。带有{names}的词最有帮助。",
    )
