"""A game whose answer we know: it colours the guesses, and its nudges are true."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

from etl.chinese.syllables import SOUNDS
from etl.chinese.words import Word
from graphstore import InputError, tr
from graphstore.language import Language, speaking
from helper.clues.evidence import Evidence
from helper.clues.sentences import layer_name
from helper.knowledge.nudges import nudges_towards
from helper.knowledge.typed import not_listed
from helper.odds.notices import guess_notices
from helper.practice.puzzles import playable, token_of
from helper.results import Nudge, Review
from helper.rules.layers import FINAL, INITIAL, LETTER, SOUND, TONE, ZHUYIN
from helper.rules.notation import parse_word, write_marks, write_turn
from helper.rules.scorer import score_as_given
from helper.rules.turns import Mark, Turn


@dataclass(frozen=True)
class Tried:
    label: str
    mark: Mark  # the best that it has had: 0 is ruled out, and None untried


@dataclass(frozen=True)
class Column:
    name: str
    symbols: list[Tried]


class Host:
    def __init__(
        self, start: Evidence, answer: str, hard: bool, lang: Language | None, review: Callable[..., Review]
    ) -> None:
        self.game, self._vocabulary = start.game, start.vocabulary
        self._hard, self._lang, self._review = hard, lang, review
        if not (listed := playable(self.game, self._vocabulary, text := parse_word(self.game, answer).text)):
            raise InputError(not_listed(text, None) + tr(" Choose another answer.", "请换一个答案。"))
        self._answer, self.answer, self.puzzle = listed, listed.text, token_of(listed.text)
        self.played: list[Turn] = []
        self.given_up = False

    @property
    def turns(self) -> list[str]:
        """In the notation that a helper's methods take."""
        return list(map(write_turn, self.played))

    @property
    def won(self) -> bool:
        return any(turn.is_won for turn in self.played)

    @property
    def over(self) -> bool:
        return self.won or self.given_up or len(self.played) == self.game.rules.tries

    def guess(self, word: str) -> str:
        """Its marks. A guess that the game would refuse costs no try."""
        with speaking(self._lang):
            if self.over:
                raise InputError("This game is over. Start the next puzzle.", "这一局已经结束，请开始下一题。")
            game, typed = self.game, parse_word(self.game, word)
            if game.layers[0].tiles(typed) == game.layers[0].tiles(self._answer):  # perhaps in traditional characters
                typed = Word(self.answer)
            [guess] = self._vocabulary.read([typed], game.rules.read)
            shown = game.as_shown(guess, self._answer)
            turn = Turn(shown, score_as_given(game, guess, self._answer), bool(typed.reading) or shown != guess)
            if not game.has_readings and (refusals := guess_notices(self._evidence(turn), self._hard)):
                raise InputError(refusals[0])
        self.played.append(turn)
        return write_marks(turn.marks)

    def give_up(self) -> None:
        self.given_up = True

    def nudges(self) -> list[Nudge]:
        """Mildest first, of what the guesses have not found."""
        with speaking(self._lang):
            return [] if self.won else nudges_towards(self._answer, self._evidence())

    def count(self) -> int:
        """Of the words that fit."""
        return len(self._evidence().fitting())

    def review(self) -> Review:
        return self._review(self.answer, self.turns)

    def squares(self) -> str:
        """The result without its words. In Handle, yellow is a tile that has only a sound or its tone coloured."""

        def square(written: Mark, *spoken: Mark) -> str:
            return "🟨" if not written and any(spoken) else ("⬜🟧🟩" if spoken else "⬜🟨🟩")[written or 0]

        return "\n".join("".join(map(square, *turn.marks)) for turn in self.played)

    def sheet(self) -> list[Column]:
        """The game's cheat sheet. It has the two keys of shuangpin apart, and the symbols of zhuyin together."""
        columns: dict[str, dict[str, Mark]] = {}
        for group, (layer, slot) in enumerate(self.game.groups):
            if layer is LETTER or (layer.spoken and layer not in (TONE, SOUND)):
                with speaking(self._lang):
                    name = layer_name(layer if layer.slots == 1 or layer is ZHUYIN else (INITIAL, FINAL)[slot])
                units = [f"{sound}1" for sound in SOUNDS] if layer.spoken else ascii_lowercase
                best = columns[name] = dict.fromkeys(layer.tile(unit)[slot] for unit in units) | columns.get(name, {})
                for turn in self.played:
                    for tile, mark in zip(layer.tiles(turn.guess), turn.marks[group], strict=True):
                        best[tile[slot]] = max(mark or 0, best.get(tile[slot]) or 0)
        spelled = str.maketrans("v", "ü") if INITIAL in self.game.layers else {}
        return [
            Column(name, [Tried(symbol.translate(spelled), best[symbol]) for symbol in sorted(best) if symbol])
            for name, best in columns.items()
        ]

    def _evidence(self, *more: Turn) -> Evidence:
        return Evidence(self.game, self._vocabulary, [*self.played, *more], [])
