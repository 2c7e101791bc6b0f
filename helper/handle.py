"""The whole Python API. Each method is a call into one of the rooms.

The strategies are imported only where they are needed, so that a command that only lists words starts sooner.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from inspect import isfunction
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from etl.chinese.words import Word
from etl.graph.kinds import Details
from etl.graph.stores import open_graph
from etl.loading.first_use import ensure_graph
from etl.loading.upgrade import usable_details
from graphstore import InputError, Need, Progress, Result, Store, no_progress, one_of
from graphstore.language import LANGUAGES, Language, speaking
from helper.clues.conditions import Condition, clues_and_traits
from helper.clues.evidence import Evidence
from helper.clues.ngql.search import search_statement
from helper.knowledge.chain import chain
from helper.knowledge.explain import explain
from helper.knowledge.find import Several, find_conditions
from helper.knowledge.library import statement
from helper.knowledge.meanings import lines_of_meaning, words_as_csv
from helper.knowledge.nudges import nudges
from helper.knowledge.results import By, Chain, Explanation
from helper.knowledge.search import search_report
from helper.odds import listing
from helper.odds.chances import NEAR_MISSES, odds_of
from helper.odds.notices import guess_notices
from helper.odds.prior import weights_of
from helper.practice.host import Host
from helper.practice.puzzles import Level, answer_in, draw
from helper.results import Bench, Candidate, Likely, Listing, Nudge, Report, Review, Suggestion
from helper.rules.games import HANDLE_RULES, Game
from helper.rules.notation import SeenTurn, parse_game, parse_word, write_marks
from helper.rules.scorer import score_as_given
from helper.rules.turns import Hint
from helper.rules.vocabulary import Vocabulary
from helper.screenshot.board import Board

if TYPE_CHECKING:
    from helper.advice.position import Strategy

H = TypeVar("H", bound="Helper")

SUGGESTIONS = 10
MOST_SUGGESTIONS = 100
PROOF_MINUTES = 10

Turns = Iterable[str] | str | Board | Evidence
"""Turns in the text notation, one or several to a string; what `read` returns; or what `evidence` has parsed."""


@dataclass
class _Shared:
    """What the copies of a helper have in common."""

    by_rules: dict[str, Helper]
    vocabulary: Vocabulary | None = None
    builds: bool = True


def in_its_language(helper_class: type[H]) -> type[H]:
    """Makes each public method speak the helper's `lang`, if it has one."""

    def speaking_it(method: Callable[..., object]) -> Callable[..., object]:
        @wraps(method)
        def run(self: Helper, *arguments: object, **options: object) -> object:
            with speaking(self.lang):
                return method(self, *arguments, **options)

        return run

    for name, method in vars(helper_class).items():
        if isfunction(method) and not name.startswith("_"):
            setattr(helper_class, name, speaking_it(method))
    return helper_class


@in_its_language
class Helper:
    """Safe to share between threads. A reload of the graph is noticed at the next call.

    >>> Helper().feedback("爱憎分明", "惊世骇俗")
    '0000 -000 1001 1102'
    """

    hard = False  # whether a guess must use what earlier ones found

    def __init__(
        self,
        mode: str = "pinyin",
        nebula: str | None = None,
        space: str | None = None,
        rules: str = "web",
        *,
        lang: Language | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self._open(lambda: one_of(rules, HANDLE_RULES, "rules").game(mode), nebula, space, lang, progress)

    # A game in progress

    def evidence(self, turns: Turns = (), hint: str | None = None) -> Evidence:
        """Parses a game, so that several questions about it share the work. A screenshot chooses its own rules."""
        apart = _apart(hint)
        if isinstance(turns, Evidence):
            return Evidence(turns.game, turns.vocabulary, turns.turns, [*turns.hints, *apart]) if apart else turns
        rules: str | None = None
        if isinstance(turns, Board):
            apart, rules, turns = _apart(turns.hint, hint), turns.rules, turns.turns
        texts = [turns] if isinstance(turns, str) else list(turns)
        rules = rules or next((text.rules for text in texts if isinstance(text, SeenTurn) and text.rules), None)
        helper = self.under_rules(rules) if rules else self
        game, (parsed, hints), vocabulary = helper.game, parse_game(helper.game, texts), helper.vocabulary()
        guesses = vocabulary.read([turn.guess for turn in parsed], game.rules.read)
        read = [replace(turn, guess=guess) for turn, guess in zip(parsed, guesses, strict=True)]
        return Evidence(game, vocabulary, read, [*hints, *apart])

    def feedback(self, guess: str, answer: str) -> str:
        """The marks that the game gives a guess."""
        words = [parse_word(self.game, text) for text in (guess, answer)]
        return write_marks(score_as_given(self.game, *self.vocabulary().read(words, self.game.rules.read)))

    def ngql(self, turns: Turns = (), hint: str | None = None, *, fast: bool = False) -> str:
        """A statement that finds the candidates: the one to read, or with `fast` the one that is run."""
        return self.evidence(turns, hint).statement(fast=fast)

    def candidates(
        self, turns: Turns = (), hint: str | None = None, *, prior: str = "frequency", strict: bool = False
    ) -> list[Candidate]:
        """Every word that fits exactly, commonest first. `strict` leaves out the doubtful ones."""
        evidence = self.evidence(turns, hint)
        weights = weights_of(evidence.game.rules, evidence.vocabulary, prior)
        return listing.candidates(evidence.fitting(), weights, strict=strict)

    def near_misses(self, turns: Turns = (), hint: str | None = None, *, count: int = NEAR_MISSES) -> list[Likely]:
        """Those of the likeliest words that do not fit exactly, each with its reason."""
        return listing.near_misses(odds_of(self.evidence(turns, hint), "frequency", count=count))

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
        return listing.report(self.evidence(turns, hint), prior, near=near, strict=strict, hard=self.hard)

    def chances(self, turns: Turns = (), prior: str = "frequency") -> dict[Word, float]:
        """The words in the running, as the game would read them, likeliest first."""
        return {one.read_as: one.weight for one in odds_of(self.evidence(turns), prior).in_the_running()}

    def notices(self, evidence: Evidence) -> list[str]:
        """What the game would have said against the guesses."""
        return guess_notices(evidence, self.hard)

    def read(self, image: bytes | Path | str) -> Board:
        """The turns in a screenshot of the game. Other methods take the board, or its turns, with their readings."""
        from helper.screenshot.reader import read_board  # NumPy, Pillow and the model load only when an image comes

        board = read_board(image if isinstance(image, bytes) else Path(image), lambda: self._idioms().readings())
        shown = zip(board.turns, board.readings, strict=True)
        return replace(
            board, turns=[SeenTurn(turn, "screenshot", reading or (), board.rules) for turn, reading in shown]
        )

    def host(
        self,
        answer: str | None = None,
        *,
        seed: int | str | None = None,
        level: Level | None = None,
        topic: str | None = None,
        puzzle: str | None = None,
    ) -> Host:
        """A game to play here: of that answer, of another game's `puzzle`, or else of one that is drawn."""
        start = self.evidence()
        if puzzle is not None:
            answer = answer_in(puzzle, self.game, start.vocabulary)
        elif answer is None:
            on_topic = {found.word for found in self.find(topic=topic)} if topic else None
            answer = draw(self.game, start.vocabulary, seed, level, on_topic)
        return Host(start, answer, self.hard, self.lang, self.review)

    # Advice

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
        from helper.advice.start_position import Settings
        from helper.advice.suggestions import suggest

        if not 1 <= count <= MOST_SUGGESTIONS:
            limit = MOST_SUGGESTIONS
            raise InputError(f"Ask for 1 to {limit} suggestions.", f"建议的数量应在 1 到 {limit} 之间。")
        settings = Settings(prior, self.hard, self.progress, strategy, strict, any_word)
        return Listing(suggest(self.evidence(turns, hint), settings, count))

    def nudges(self, turns: Turns = (), hint: str | None = None, *, prior: str = "frequency") -> list[Nudge]:
        """Every step of help that names no idiom, mildest first."""
        if not self.game.has_readings:
            raise InputError("Wordle has no nudges. Ask for suggestions.", "Wordle 没有点拨，请改用建议。")
        return nudges(odds_of(self.evidence(turns, hint), prior))

    def review(
        self,
        answer: str,
        guesses: Iterable[str] | str,
        hint: str | None = None,
        *,
        prior: str = "frequency",
        strict: bool = False,
        any_word: bool = False,
    ) -> Review:
        """Rates each guess by what was known then, up to the one that won. A guess may come with its marks."""
        from helper.advice.review import review
        from helper.advice.start_position import Settings

        turns, hints = parse_game(self.game, guesses, marks_optional=True)
        settings = Settings(prior, self.hard, self.progress, strict=strict, any_word=any_word)
        return review(self.evidence(), answer, turns, [*hints, *_apart(hint)], settings)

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
        from helper.advice.bench import bench
        from helper.advice.start_position import Settings

        evidence, settings = self.studied().evidence(), Settings(prior, self.hard, self.progress, strategy)
        first_guess = self.word(opener) if opener else None
        return bench(evidence, settings, answers, first_guess, Path(tree) if tree else None, minutes)

    # What the graph knows, apart from any game

    def explain(self, word: str) -> Explanation:
        """An idiom's reading, meaning, origin, characters and related idioms."""
        return explain(self._idioms(), word)

    def meanings(self, words: Sequence[str]) -> dict[str, str]:
        """A line of meaning for each word that has one."""
        return lines_of_meaning(self._idioms(), words)

    def csv(self, words: Iterable[str]) -> str:
        """Their readings and meanings, as the text of a file that Anki and a spreadsheet import."""
        return words_as_csv(self._idioms(), list(words))

    def chain(
        self, start: str, end: str | None = None, *, by: By = "character", backwards: bool = False, used: Several = ()
    ) -> Chain:
        """What can follow an idiom or a character, or the most familiar of the shortest chains from it to `end`."""
        return chain(self._idioms(), start, end, by, backwards=backwards, used=used)

    def find(
        self,
        pattern: str = "",
        *,
        has: Several = (),
        tones: str | None = None,
        radical: Several = (),
        book: str | None = None,
        means: str | None = None,
        topic: str | None = None,
        familiar: bool = False,
        limit: int | None = None,
        prior: str = "frequency",
    ) -> list[Candidate]:
        """The idioms that fit a pattern such as 一?一?, AABB or jshs: commonest first, or the best match to `means`."""
        if limit is not None and limit < 0:
            raise InputError("The limit cannot be negative.", "数量上限不能是负数。")
        conditions = find_conditions(
            pattern, has=has, tones=tones, radical=radical, book=book, means=means, topic=topic, familiar=familiar
        )
        return Listing(self.search(conditions, prior=prior)[:limit])

    def search(self, conditions: Iterable[Condition], *, prior: str = "frequency") -> list[Candidate]:
        """The idioms that meet every condition, commonest first."""
        return self.search_report(conditions, prior=prior).candidates

    def search_report(self, conditions: Iterable[Condition], *, prior: str = "frequency") -> Report:
        """The same idioms, with notices: of conditions that contradict each other, and of data that is not loaded."""
        return search_report(self.game, self._idioms(), conditions, prior)

    def search_ngql(self, conditions: Iterable[Condition]) -> str:
        return search_statement(self.game, *clues_and_traits(self.game, conditions))

    def query(self, text: str, params: Mapping[str, object] | None = None, *, timeout: float | None = None) -> Result:
        """Runs any nGQL, or a query of the library by its name. `params` gives each `$name` its value."""
        self._details()
        return self.store.query(statement(text, params), timeout=timeout)

    def word(self, text: str) -> Word:
        """A guess, with the reading that it is scored by."""
        parsed = parse_word(self.game, text)
        return self.vocabulary().read([parsed], self.game.rules.read)[0]

    def vocabulary(self) -> Vocabulary:
        """The loaded words. On first use, this builds the embedded graph."""
        details = self._details()
        if details["game"] != self.game.rules.graph.name:
            raise InputError(
                f"The space {self.store.space} holds another game's words.",
                f"图空间 {self.store.space} 里是另一种游戏的词表。",
                need=Need.OTHER_SPACE,
            )
        vocabulary = self._shared.vocabulary
        if vocabulary is None or vocabulary.details != details:
            vocabulary = self._shared.vocabulary = Vocabulary(self.store, details)
        return vocabulary

    # Other helpers, and the store

    def in_mode(self, mode: str) -> Self:
        """A helper for another input mode that shares this one's store and caches."""
        return self._with(game=self.game.rules.game(mode))

    def under_rules(self, rules: str) -> Helper:
        """A helper for `web` or `bot`, in that game's own space of the same store. It closes with this one."""
        if rules == self.game.rules.name:
            return self
        by_rules = self._shared.by_rules
        if rules not in by_rules:
            other = Helper(nebula=self._nebula, rules=rules, lang=self.lang)
            other._shared.by_rules = by_rules
            by_rules.setdefault(rules, other)
        by_rules[rules].progress = self.progress
        return by_rules[rules]

    def studied(self) -> Self:
        """The helper whose list a study of the whole game is about."""
        return self

    def stop_building(self) -> None:
        """From now on a missing graph is an error, for this helper and its copies."""
        self._shared.builds = False

    def close(self) -> None:
        for helper in self._shared.by_rules.values():
            helper.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(
        self, game: Callable[[], Game], nebula: str | None, space: str | None, lang: Language | None, progress: Progress
    ) -> None:
        self.lang, self.progress = lang and one_of(lang, LANGUAGES, "lang"), progress
        with speaking(lang):
            self.game = game()
            self.store = open_graph(self.game.rules.graph, nebula, space)
        self.when_built: Callable[[Store, Details], None] | None = None
        self._nebula, self._shared = nebula, _Shared({self.game.rules.name: self})

    def _with(self, **changes: object) -> Self:
        other = copy.copy(self)
        vars(other).update(changes)
        return other

    def _details(self) -> Details:
        if not self._shared.builds:
            return usable_details(self.store, self.game.rules.graph)
        return ensure_graph(self.store, self.game.rules.graph, self.progress, self.when_built)

    def _idioms(self) -> Vocabulary:
        if not self.game.has_readings:
            raise InputError("That is for idioms, not for Wordle. Use Helper.", "这只适用于成语，请改用 Helper。")
        return self.vocabulary()


def _apart(*hints: str | None) -> list[Hint]:
    """Those that were given apart from the turns, and so have no place among them."""
    return [Hint(hint) for hint in hints if hint and hint.strip()]
