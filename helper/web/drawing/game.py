"""A game as a picture: its clues, its likeliest words, and what joins them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from etl.chinese.words import Word
from graphstore import tr
from helper.clues.clue import Clue, by_symbol, merged
from helper.clues.evidence import Evidence
from helper.clues.from_marks import told_by
from helper.clues.sentences import sentence
from helper.handle import Helper
from helper.rules.games import Game
from helper.rules.layers import FINAL, INITIAL, SOUND, SPELLED_FINAL, SYLLABLE, TONE, Layer
from helper.rules.turns import CYAN, GREY, ORANGE, Mark
from helper.web.drawing.picture import INWARD, Drawing, Edge, Neighbourhood, Vertex, adjacent, listing, stored_vertex
from helper.web.models.tiles import label

_FEW = 2  # words, which are then drawn whole
_SAMPLE = 10  # words, against which the colours on the board are checked
_SPELLING = ("with_character", "with_pinyin", "with_pinyin_part", "with_letter")  # types of edge

Waypoint = tuple[Vertex, Mark]
"""A vertex on a path out of a word, and the colour of the edge that leads to it."""


def game_drawing(evidence: Evidence, chances: Mapping[Word, float], limit: int) -> Drawing:
    """Of the words' symbols, it keeps those that a clue speaks of, and those that two words share."""
    game = evidence.game
    fitting = {word.text for word in evidence.fitting()}
    likeliest = {game.as_answer(word): chance for word, chance in islice(chances.items(), limit)}
    words = {
        replace(_word_vertex(game, word, chance), fits=word.text in fitting): word for word, chance in likeliest.items()
    }
    palette = _Palette(game, _clues_as_seen(evidence, [word for word in likeliest if word.text in fitting]))
    paths = [[(vertex, None), *path] for vertex, word in words.items() for path in palette.paths(word)]

    holders = defaultdict(set)
    for (word, _), (first, _), *_ in paths:
        holders[first].add(word)
    kept = {*words, *palette.clued}
    # Nearly every syllable has a tone that some clue speaks of, so that is a reason to draw it only for want of others.
    only_tones = all(vertex.kind == "tone" for vertex in palette.clued if vertex.mark)
    for _, (first, _), *rest in paths:
        leads_to_clue = any(mark and (only_tones or vertex.kind != "tone") for vertex, mark in rest)
        if len(words) <= _FEW:
            kept |= {first, *(vertex for vertex, _ in rest if vertex.kind != "tone")}
        elif leads_to_clue or first.mark or len(holders[first]) > 1:
            kept.add(first)

    marks: dict[tuple[str, str], Mark] = {}
    for path in paths:
        for (source, _), (target, mark) in pairwise(path):
            if source in kept and target in kept:
                marks[source.id, target.id] = _best(marks.get((source.id, target.id)), mark)
    met = dict.fromkeys([*words, *(vertex for path in paths for vertex, _ in path), *palette.clued])
    edges = [Edge(*ends, mark=mark) for ends, mark in marks.items()]
    return Drawing([vertex for vertex in met if vertex in kept], edges, len(words), len(chances))


def game_neighbours(
    helper: Helper, evidence: Evidence, chances: Mapping[Word, float], centre: Vertex, limit: int
) -> Neighbourhood:
    """A vertex's neighbours in spelling and sound, in the game's colours and input mode. What fits comes first."""
    game, tag = evidence.game, evidence.game.rules.graph.tag
    fitting = {word.text: word for word in evidence.fitting()}
    ranked = {word.text: word for word in chances if word.text in fitting} | fitting
    palette = _Palette(game, _clues_as_seen(evidence, [*map(game.as_answer, islice(ranked.values(), _SAMPLE))]))

    def coloured(vertex: Vertex) -> Vertex:
        text = vertex.vid or ""
        if vertex.kind == "syllable":
            return palette.vertex(SYLLABLE, text)
        if text not in fitting:
            return replace(vertex, fits=False, note=tr("does not fit the clues", "不符合线索"))
        return replace(_word_vertex(game, fitting[text], chances.get(fitting[text], 0)), fits=True)

    inward, kind = adjacent(helper, centre, INWARD), "syllable" if centre.kind == "part" else tag
    holders = [stored_vertex(kind, vid) for edge in _SPELLING for vid in inward[edge]]
    wanted = dict.fromkeys(symbol for word in ranked.values() for symbol in (word.text, *word.reading))
    ranks: dict[str | None, int] = {symbol: rank for rank, symbol in enumerate(wanted)}
    holders.sort(key=lambda vertex: ranks.get(vertex.vid, len(ranks)))
    drawn = list(map(coloured, holders[:limit]))

    # What the vertex leads to is found on the paths out of a word: itself, or one that holds it.
    word = next((vertex for vertex in (centre, *holders) if vertex.kind == tag), centre)
    [listed] = evidence.vocabulary.listed([word.vid or ""])
    steps: dict[Vertex, Mark] = {}
    for path in palette.paths(game.as_answer(listed)) if listed else ():
        for (source, _), (target, mark) in pairwise([(word, None), *path]):
            if source.id == centre.id and (target.kind != "tone" or target.mark):
                steps[target] = _best(steps.get(target), mark if word.vid in fitting else None)

    edges = [Edge(holder.id, centre.id) for holder in drawn]
    edges += [Edge(centre.id, target.id, mark=mark) for target, mark in steps.items()]
    return Neighbourhood([centre, *drawn, *steps], edges, len(edges), len(holders) + len(steps), listing(centre))


def _clues_as_seen(evidence: Evidence, words: Sequence[Word]) -> list[Clue]:
    """The clues allow for borrowed readings, and so leave out some colours that are true of every word drawn."""
    game = evidence.game
    on_board = (clue for turn in evidence.turns for clue in told_by(game, turn, lambda _: {}).clues)
    return merged([*evidence.clues, *(clue for clue in on_board if all(map(clue.holds_for, words)))], game.length)


class _Palette:
    """The colours that some clues give to symbols."""

    def __init__(self, game: Game, clues: Sequence[Clue]) -> None:
        self._game, self._clues = game, dict(by_symbol(clues))
        self.clued = [self.vertex(layer, symbol) for layer, symbol in self._clues]

    def paths(self, word: Word) -> Iterator[list[Waypoint]]:
        """To each character, and through each syllable to each of its parts."""
        for layer in dict.fromkeys([*self._game.layers, *[SOUND] * bool(word.reading)]):
            for position, tile in enumerate(layer.tiles(word)):
                for symbol in filter(None, tile[: layer.visible]):
                    end = self.vertex(layer, symbol), self._mark(layer, symbol, position)
                    if not layer.spoken:
                        yield [end]
                    elif layer is not SOUND or (layer, symbol) in self._clues:
                        syllable = word.reading[position]
                        mark = _best(self._mark(SYLLABLE, syllable, position), None if layer is TONE else end[1])
                        yield [(self.vertex(SYLLABLE, syllable), mark), end]

    def vertex(self, layer: Layer, symbol: str) -> Vertex:
        if layer in (INITIAL, FINAL, SPELLED_FINAL):
            vertex = stored_vertex("part", symbol)
        elif layer is SYLLABLE or not layer.spoken:
            vertex = replace(stored_vertex(layer.name, symbol), label=label(self._game, layer, symbol))
        elif layer is TONE:
            vertex = Vertex(f"tone:{symbol}", "tone", None, tr(f"tone {symbol}", f"{'轻一二三四'[int(symbol)]}声"))
        else:
            vertex = Vertex(f"{layer.name}:{symbol}", "part", None, symbol)
        notes = (sentence(clue, self._game.length) for clue in self._clues.get((layer, symbol), ()))
        return replace(vertex, mark=self._mark(layer, symbol), note=tr("; ", "；").join(notes))

    def _mark(self, layer: Layer, symbol: str, position: int | None = None) -> Mark:
        clues = self._clues.get((layer, symbol), [])
        if any(clue.pins and position in (None, *clue.positions) for clue in clues):
            return CYAN
        if any(clue.least and (position is None or not clue.pins) for clue in clues):
            return ORANGE
        return GREY if any(clue.rules_out and len(clue.positions) == self._game.length for clue in clues) else None


def _word_vertex(game: Game, word: Word, probability: float) -> Vertex:
    vertex = stored_vertex(game.rules.graph.tag, word.text)
    chance = f"{probability:.1%}" if probability >= 0.001 else "<0.1%"
    return replace(vertex, note=tr(f"{chance} likely", f"可能性 {chance}"))


def _best(*marks: Mark) -> Mark:
    return max(filter(None, marks), default=None)
