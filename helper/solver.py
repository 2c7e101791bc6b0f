"""What the helper does for any game: turns -> clues -> nGQL -> candidates."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Self

from etl.chinese.words import Word
from etl.errors import InputError
from etl.graph.kinds import Details, details_of
from etl.graph.stores import open_graph
from etl.loading.first_use import ensure_graph
from graphstore import Progress, Result
from graphstore.language import tr
from helper.clues.contradictions import contradictions
from helper.clues.evidence import Evidence
from helper.clues.hints import hint_clues
from helper.clues.known import known_by_position, still_possible
from helper.odds import listing
from helper.odds.chances import NEAR_MISSES, odds_of
from helper.odds.prior import weights_of
from helper.results import Candidate, NearMiss, Report
from helper.rules.games import Game
from helper.rules.notation import parse_turns, parse_word, write_marks
from helper.rules.scorer import score_as_given
from helper.rules.vocabulary import Vocabulary
from helper.screenshot import Board

Turns = Iterable[str] | str | Board | Evidence
"""Turns in the text notation, one or several to a string; what `read` returns; or what `evidence` has parsed."""


@dataclass
class _Shared:
    """What the copies of a solver have in common."""

    vocabulary: Vocabulary | None = None
    builds: bool = True


class Solver:
    """Safe to share between threads. A reload of the graph is noticed at the next call."""

    def __init__(self, game: Game, nebula: str | None, space: str | None, progress: Progress) -> None:
        self.game, self.store, self.progress = game, open_graph(game.rules.graph, nebula, space), progress
        self.when_built: Callable[[Details], None] | None = None
        self._shared = _Shared()

    def vocabulary(self) -> Vocabulary:
        """The loaded words. On first use, this builds the embedded graph."""
        details = self._details()
        if details["game"] != self.game.rules.graph.name:
            raise InputError(
                tr(
                    f"The space {self.store.space} holds another game's words. Name another with --space.",
                    f"图空间 {self.store.space} 里是另一种游戏的词表。请用 --space 另选一个。",
                )
            )
        vocabulary = self._shared.vocabulary
        if vocabulary is None or vocabulary.details != details:
            vocabulary = self._shared.vocabulary = Vocabulary(self.store, details)
        return vocabulary

    def word(self, text: str) -> Word:
        """A guess, with the reading that it is scored by."""
        parsed = parse_word(self.game, text)
        return self.vocabulary().read([parsed], self.game.rules.read)[0]

    def evidence(self, turns: Turns = (), hint: str | None = None) -> Evidence:
        """Parses a game, so that several questions about it share the work."""
        if isinstance(turns, Evidence):
            return turns
        if isinstance(turns, Board):
            hint, turns = hint or turns.hint, turns.turns
        parsed = parse_turns(self.game, turns)
        vocabulary = self.vocabulary()
        guesses = vocabulary.read([turn.guess for turn in parsed], self.game.rules.read)
        read = [replace(turn, guess=guess) for turn, guess in zip(parsed, guesses, strict=True)]
        return Evidence(self.game, vocabulary, read, hint_clues(self.game, hint, read))

    def feedback(self, guess: str, answer: str) -> str:
        """The marks that the game gives a guess."""
        words = [parse_word(self.game, text) for text in (guess, answer)]
        return write_marks(score_as_given(self.game, *self.vocabulary().read(words, self.game.rules.read)))

    def ngql(self, turns: Turns = (), hint: str | None = None, *, fast: bool = False) -> str:
        """A statement that finds the candidates: a pattern for each clue, or with `fast` the one that is run."""
        return self.evidence(turns, hint).statement(fast=fast)

    def candidates(
        self, turns: Turns = (), hint: str | None = None, *, prior: str = "frequency", strict: bool = False
    ) -> list[Candidate]:
        """Every word that fits exactly, commonest first. `strict` leaves out the doubtful ones."""
        evidence = self.evidence(turns, hint)
        weights = weights_of(evidence.game.rules, evidence.vocabulary, prior)
        return listing.candidates(evidence.fitting(), weights, strict=strict)

    def near_misses(self, turns: Turns = (), hint: str | None = None, *, count: int = NEAR_MISSES) -> list[NearMiss]:
        """The words that all but fit, closest first, each with its reason."""
        return listing.near_misses(odds_of(self.evidence(turns, hint), "frequency", count=count), count)

    def report(
        self,
        turns: Turns = (),
        hint: str | None = None,
        *,
        near: bool = False,
        prior: str = "frequency",
        strict: bool = False,
    ) -> Report:
        """The likeliest words, the exact fits, and if there are none, why not. `near` asks for near misses anyway."""
        evidence = self.evidence(turns, hint)
        found, odds = self.candidates(evidence, prior=prior, strict=strict), odds_of(evidence, prior, strict=strict)
        likeliest = listing.likeliest(odds)
        misses = listing.near_misses(odds) if near or not found else []
        notices = [] if found else contradictions(evidence)
        is_missing = not (found or notices or any(miss.listed for miss in misses))
        return Report(
            len(found),
            found,
            misses,
            [*self.notices(evidence), *notices, *([self._may_be_missing()] if is_missing else [])],
            known_by_position(evidence.game, evidence.clues) if is_missing else [],
            likeliest=likeliest,
            none_of_these=1 - sum(likely.probability for likely in likeliest),
            doubts=listing.doubts(odds),
            possible=still_possible(evidence.game, evidence.clues),
        )

    def chances(self, turns: Turns = (), prior: str = "frequency") -> dict[Word, float]:
        """The words in the running, as the game would read them, likeliest first."""
        return {chance.read_as: chance.probability for chance in odds_of(self.evidence(turns), prior).in_the_running()}

    def notices(self, evidence: Evidence) -> list[str]:
        """What the game would have said against the guesses."""
        return []

    def stop_building(self) -> None:
        """From now on a missing graph is an error, for this helper and its copies."""
        self._shared.builds = False

    def query(self, text: str, *, timeout: float | None = None) -> Result:
        """Run any nGQL on the graph."""
        self._details()
        return self.store.query(text, timeout=timeout)

    def _details(self) -> Details:
        if not self._shared.builds:
            return details_of(self.store)
        return ensure_graph(self.store, self.game.rules.graph, self.progress, self.when_built)

    def _may_be_missing(self) -> str:
        return tr("Nothing in the list is close. Check the marks.", "词表里没有接近的词，请核对标记。")

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
