"""Decides what a load puts in a graph: which list, with which additions and answers."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from etl.errors import InputError
from etl.files.paths import home
from etl.files.saving import locked
from etl.graph.answer_lists import OWN, stored_answer_list
from etl.graph.contents import stored_entries
from etl.graph.kinds import BOT, ENGLISH, GRAPHS, IDIOMS, Details, WordGraph, details_of, graph_for
from etl.knowledge.dictionary import adopt_dictionary, drop_dictionary
from etl.lists import Given, Skipped, WordList
from etl.lists.game import download_game, game_idioms
from etl.lists.spelling import spelling_among, spellings_of
from etl.loading.additions import digest, overlaid, remembered, remembering, settle
from etl.loading.building import LoadPlan, build, completed
from etl.migrations import current_entries
from graphstore import IncompleteGraph, MissingGraph, Progress, Store
from graphstore.language import tr
from graphstore.store import no_progress


@dataclass(frozen=True)
class Loaded:
    """What a load put in the store, as `Store.details()` will tell it, and what it left out."""

    details: Details
    files: list[WordList] = field(default_factory=list, repr=False)  # each list that was given, as it was understood

    @property
    def skipped(self) -> list[Skipped]:
        return [skip for words in self.files for skip in words.skipped]


def load(
    store: Store,
    idioms: Given | None = None,
    *,
    game: Path | str | bool = False,
    add: Given | None = None,
    forget_added: bool = False,
    answers: Given | None = None,
    rules: str | None = None,
    dictionary: Path | str | bool = False,
    forget_dictionary: bool = False,
    column: str | int | None = None,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> Loaded:
    """Load `idioms`, the game's list (from a folder, or downloaded if `True`), or the bundled one.

    `idioms`, `add` and `answers` are each a file, a list or a dict. The space's remembered additions go on top, with
    those in `add`. Without `idioms` or `game`, any of `add`, `answers` and `dictionary` keeps the list that is loaded.
    """
    graph = graph_for(False, rules or ("bot" if store.space == BOT.space else "web"))
    _refuse_conflicts(graph, idioms, game)
    whole = None if idioms is None else graph.read_list(idioms, column=column)
    if game:
        whole = game_idioms(download_game(progress) if game is True else Path(game))
    added = None if add is None else graph.read_list(add, column=column, corrections=True)
    likely = None if answers is None else graph.read_list(answers, column=column, weighted=True)
    files = [given for given in (whole, added, likely) if given]
    amends = bool(added or likely or dictionary or forget_dictionary) and not (whole or forget_added)

    with nullcontext() if dry_run else one_load_at_a_time(store, progress):
        kept = _stored_plan(store, [graph] if rules else [IDIOMS, BOT]) if amends else None
        plan = kept or _plan_of(graph, whole or graph.bundled())
        additions = overlaid({} if forget_added else remembered(store), added.entries if added else {})
        entries = overlaid(plan.entries, additions)
        plan = replace(plan, entries=entries, added=len(additions), additions=digest(additions))
        plan = _with_answers(plan, likely)
        if dry_run:
            return Loaded(plan.details(), files)

        if dictionary:
            adopt_dictionary(dictionary, progress)
        elif forget_dictionary:
            drop_dictionary()
        if not forget_added:
            settle(store)
        with remembering(store, additions, afresh=forget_added) if added or forget_added else nullcontext():
            return Loaded(build(store, completed(plan, progress), progress), files)


def load_wordle(
    store: Store,
    words: Given | None = None,
    *,
    answers: Given | None = None,
    column: str | int | None = None,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> Loaded:
    """Load the legal guesses `words`, or Wordle's own. Alone, `answers` keeps those that are loaded."""
    whole = None if words is None else ENGLISH.read_list(words, column=column)
    likely = None if answers is None else ENGLISH.read_list(answers, column=column, weighted=True)
    with nullcontext() if dry_run else one_load_at_a_time(store, progress):
        kept = _stored_plan(store, [ENGLISH]) if likely and not whole else None
        plan = _with_answers(kept or _plan_of(ENGLISH, whole or ENGLISH.bundled()), likely or whole)
        details = plan.details() if dry_run else build(store, completed(plan, progress), progress)
    return Loaded(details, [given for given in (whole, likely) if given])


def rebuild(store: Store, progress: Progress = no_progress) -> Loaded:
    """Store again what the graph holds, in today's schema. This upgrades a graph from an earlier release."""
    with one_load_at_a_time(store, progress):
        details_of(store)  # raises unless there is a whole graph
        plan = _stored_plan(store, list(GRAPHS.values()))
        assert plan
        return Loaded(build(store, plan, progress))


@contextmanager
def one_load_at_a_time(store: Store, progress: Progress) -> Iterator[None]:
    """A load reads the graph and the additions before it writes them, so no other may run, here or elsewhere."""
    with locked(home() / f"{store.space}.load"), store.claimed(progress):
        yield


def _refuse_conflicts(graph: WordGraph, idioms: Given | None, game: Path | str | bool) -> None:
    if idioms is not None and game:
        raise InputError(
            tr(
                "--idioms and --game each name a whole list. Choose one, and give your own idioms with --add FILE.",
                "--idioms 和 --game 各自指定整张词表，只能选一个。自己的成语请用 --add 文件。",
            )
        )
    if graph is BOT and game:
        raise InputError(
            tr(
                "--game is the web game's list, and the bot has its own. Type `etl load --rules bot` alone.",
                "--game 是网页版的词表，机器人另有自己的词表。请单独运行 `etl load --rules bot`。",
            )
        )


def _plan_of(graph: WordGraph, words: WordList) -> LoadPlan:
    return LoadPlan(graph, words.entries, words.source, words.origin)


def _stored_plan(store: Store, graphs: list[WordGraph]) -> LoadPlan | None:
    """What the store holds, if that is one of these graphs."""
    with suppress(MissingGraph, IncompleteGraph):
        details = details_of(store)
        if (graph := GRAPHS.get(details["game"])) in graphs:
            assert graph
            entries = current_entries({entry.text: entry for entry in stored_entries(store, graph)}, dict(details))
            own = stored_answer_list(store, details, OWN) or {}
            answers = {word: standing.weight for word, standing in own.items() if standing.answer}
            source, origin = details["source"], details["origin"]
            return LoadPlan(graph, entries, source, origin, answers, details["added"], details["additions"])
    return None


def _with_answers(plan: LoadPlan, likely: WordList | None) -> LoadPlan:
    """Every answer is a legal guess too. One that weighs nothing is only that."""
    if likely is None:
        return plan
    entries = overlaid(plan.entries, likely.entries)
    spellings = spellings_of(entries)
    weights = {spelling_among(text, spellings) or text: likely.weights.get(text, 1.0) for text in likely.entries}
    if not any(weights.values()):
        raise InputError(
            tr(
                f"Every answer in {likely.origin} weighs 0. Give at least one a weight above 0.",
                f"{likely.origin} 里所有答案的权重都是 0。请至少给一个大于 0 的权重。",
            )
        )
    return replace(plan, entries=entries, answers={word: weight for word, weight in weights.items() if weight})
