"""A solver that also says what to do: suggestions, reviews and benches, for any game.

The strategies are imported only where they are needed, so that a command that only lists words starts sooner.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from etl.chinese.words import Word
from etl.errors import InputError, one_of
from graphstore.language import tr
from helper.advice.openers import cached_openers
from helper.clues.evidence import Evidence
from helper.odds.chances import odds_of
from helper.odds.prior import weights_of
from helper.results import Bench, Review, ReviewedGuess, Suggestion
from helper.rules.notation import parse_guesses, parse_word
from helper.rules.scorer import score
from helper.rules.turns import Turn
from helper.rules.vocabulary import Vocabulary
from helper.solver import Solver, Turns

if TYPE_CHECKING:
    from helper.advice.position import Position, Strategy

SUGGESTIONS = 10
MOST_SUGGESTIONS = 100
PROOF_MINUTES = 10
_WORTH_A_BAR = 500  # candidates


class Adviser(Solver):
    hard = False  # whether a guess must use what earlier ones found

    def suggest(
        self,
        turns: Turns = (),
        hint: str | None = None,
        *,
        count: int = SUGGESTIONS,
        prior: str = "frequency",
        strategy: str | Strategy = "search",
        strict: bool = False,
        any_word: bool = False,
    ) -> list[Suggestion]:
        """Up to `count` next guesses, best first. `any_word` drops the preference for familiar ones."""
        if not 1 <= count <= MOST_SUGGESTIONS:
            limit = MOST_SUGGESTIONS
            raise InputError(tr(f"Ask for 1 to {limit} suggestions.", f"建议的数量应在 1 到 {limit} 之间。"))
        evidence, breadth = self.evidence(turns, hint), max(count, SUGGESTIONS)
        if not evidence.clues:
            return self._openers(evidence, prior, strategy, breadth, any_word)[:count]

        from helper.advice.suggestions import next_guesses

        odds, position = odds_of(evidence, prior, strict=strict), self._position(evidence, prior, strict=strict)
        return next_guesses(position, _strategy(strategy), odds, breadth, any_word=any_word)[:count]

    def review(
        self, answer: str, guesses: Iterable[str], hint: str | None = None, *, prior: str = "frequency"
    ) -> Review:
        """Goes over a game, up to the guess that won it. A guess may come with the marks that the player saw."""
        from helper.advice.review import misfits, reviewed

        evidence = self.evidence((), hint)
        target, turns = self._played(evidence.vocabulary, answer, guesses)
        if not all(clue.holds_for(self.game.as_answer(target)) for clue in evidence.hints):
            raise InputError(
                tr(f"The hint {hint} is not in {answer}. Check both.", f"“{answer}”里没有提示 {hint}，请核对。")
            )
        rows: list[ReviewedGuess] = []
        for turn in turns:
            before, evidence, won = evidence, evidence.then(turn), turn.guess.text == target.text
            counts = self._count(before, prior), 1 if won else self._count(evidence, prior)
            position = self._position(before, prior)
            if not position.candidates:
                break
            rows.append(reviewed(position, turn, self.suggest(before, prior=prior)[0], won=won, counts=counts))
        solved = any(turn.guess.text == target.text for turn in turns)
        return Review(target.text, solved, rows, [*self.notices(evidence), *misfits(self.game, turns, target)])

    def bench(
        self,
        answers: Iterable[str] | None = None,
        *,
        strategy: str | Strategy = "search",
        prior: str = "frequency",
        opener: str | None = None,
        tree: Path | str | None = None,
        minutes: float = PROOF_MINUTES,
    ) -> Bench:
        """Plays each answer, or every likely one, with true marks and any word as a guess. Saves the play as `tree`.

        The strategy "exact" finds the fewest guesses, and spends up to `minutes` on proving it.
        """
        from helper.advice.bench import bench, exact_bench

        evidence = self.studied().evidence()

        def first_guess() -> Word:
            return self.word(opener or self._openers(evidence, prior, strategy, SUGGESTIONS, any_word=True)[0].word)

        name = strategy if isinstance(strategy, str) else getattr(strategy, "__name__", repr(strategy))
        start, path = self._position(evidence, prior), Path(tree) if tree else None
        if strategy == "exact":
            return exact_bench(start, first_guess() if opener else None, answers, self.progress, prior, minutes, path)
        return bench(start, _strategy(strategy), first_guess, answers, self.progress, (name, prior), path)

    def studied(self) -> Self:
        """The helper whose list a study of the whole game is about."""
        return self

    def _openers(
        self, evidence: Evidence, prior: str, strategy: str | Strategy, count: int, any_word: bool
    ) -> list[Suggestion]:
        def compute() -> list[Suggestion]:
            from helper.advice.suggestions import openers

            weights = weights_of(evidence.game.rules, evidence.vocabulary, prior)
            return openers(self._position(evidence, prior), _strategy(strategy), weights, count, any_word=any_word)

        if callable(strategy):
            return compute()
        game, details = evidence.game, evidence.vocabulary.details
        asked = (details["source"], game.rules.name, game.mode.name, prior, self.hard, strategy, count, any_word)
        return cached_openers(details["fingerprint"], asked, compute)

    def _position(self, evidence: Evidence, prior: str, *, strict: bool = False) -> Position:
        from helper.advice.start_position import opening, position_of

        if evidence.clues:
            position = position_of(odds_of(evidence, prior, strict=strict), hard=self.hard)
        else:
            position = opening(evidence, weights_of(evidence.game.rules, evidence.vocabulary, prior), hard=self.hard)
        return replace(position, progress=self.progress) if len(position.candidates) > _WORTH_A_BAR else position

    def _count(self, evidence: Evidence, prior: str) -> int:
        if evidence.clues or self.game.rules.answers_only:
            return len(evidence.fitting())
        return len(self._position(evidence, prior).table.words)

    def _played(self, vocabulary: Vocabulary, answer: str, guesses: Iterable[str]) -> tuple[Word, list[Turn]]:
        """The answer, and the turns up to the one that won. Marks that were not given are those that it gives."""
        typed, given = parse_word(self.game, answer), parse_guesses(self.game, guesses)
        target, *words = vocabulary.read([typed, *(turn.guess for turn in given)], self.game.rules.read)
        [listed] = vocabulary.listed([typed.text])
        if not (listed or any(turn.is_won and turn.guess.text == typed.text for turn in given)):
            cure = tr("Add it with `etl load --add FILE`.", "可以用 `etl load --add 文件` 添加。")
            if not self.game.has_readings:
                cure = tr("Check its spelling.", "请检查拼写。")
            raise InputError(
                tr(f"The answer {typed.text} is not in the list. {cure}", f"答案“{typed.text}”不在词表里。{cure}")
            )
        target = Word(listed.text if listed else target.text, target.reading)
        turns = []
        for turn, guess in zip(given, words, strict=True):
            turns.append(replace(turn, guess=guess, marks=turn.marks or score(self.game, guess, target)))
            if guess.text == target.text:
                break
        return target, turns


def _strategy(chosen: str | Strategy) -> Strategy:
    from helper.advice.strategies import STRATEGIES

    if chosen == "exact":
        raise InputError(
            tr("The strategy exact is for `bench` alone. Use search.", "exact 策略只用于 `bench`，这里请用 search。")
        )
    return chosen if callable(chosen) else one_of(chosen, STRATEGIES, "strategy")
