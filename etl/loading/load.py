"""The one rule: a load changes those of a space's inputs that it names, and keeps the others."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from etl.files.paths import home
from etl.files.saving import locked
from etl.graph.kinds import BOT, ENGLISH, GRAPHS, INPUT, Details, WordGraph, details_of, graph_for, graph_named_for
from etl.knowledge.dictionary import download_dictionary, read_dictionary
from etl.lists import Given, Skipped, WordList
from etl.lists.game import download_game, game_idioms
from etl.loading.additions import additions_in_file, as_edited, copy_to_file, overlaid
from etl.loading.building import NOTHING, build
from etl.loading.inputs import Inputs, stored_inputs
from etl.migrations import earlier_dictionary, earlier_inputs
from graphstore import IncompleteGraph, InputError, MissingGraph, Need, Progress, Store, StoreError, no_progress, tr


@dataclass(frozen=True)
class Loaded:
    """What a load put in the store, as `Store.details()` will tell it, and what it left out."""

    details: Details
    files: list[WordList] = field(repr=False)  # each file that was given, as it was understood
    replaced: Inputs = field(repr=False)  # what the space had before, and has no longer

    @property
    def skipped(self) -> list[Skipped]:
        return [skip for words in self.files for skip in words.skipped]


def load(
    store: Store,
    idioms: Given | None = None,
    *,
    game: Path | str | bool = False,
    bundled: bool = False,
    answers: Given | None = None,
    forget_answers: bool = False,
    add: Given | None = None,
    forget_added: bool = False,
    dictionary: Path | str | bool = False,
    forget_dictionary: bool = False,
    rules: str | None = None,
    wordle: bool = False,
    column: str | int | None = None,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> Loaded:
    """Change the space's list, answers, additions or dictionary. What is not named stays as it is.

    The list is `idioms`, the `game`'s or the `bundled` one. `idioms`, `answers` and `add` are each a file, a list or a
    dict. `game` is a folder and `dictionary` a file, or either is downloaded if `True`.
    """
    asked = graph_for(wordle, rules) if wordle or rules else None
    lists_named = sum([idioms is not None, bool(game), bundled])
    with nullcontext() if dry_run else one_load_at_a_time(store, progress):
        loaded, old = _held(store, afresh=bool(lists_named), forget_added=forget_added)
        graph = asked or loaded or graph_named_for(store.space)
        for_idioms = any([game, add is not None, forget_added, dictionary, forget_dictionary])
        _refuse_conflicts(graph, lists_named, bool(game), for_idioms)
        if loaded and old and loaded.tag != graph.tag:
            raise InputError(
                f"The space {store.space} holds another game's words.",
                f"{store.space} 里是另一种游戏的词表。",
                need=Need.OTHER_SPACE,
            )

        files: Inputs = {}
        if game:
            files["list"] = game_idioms(download_game(progress) if game is True else Path(game).expanduser())
        for name, given in {"list": idioms, "additions": add, "answers": answers}.items():
            if given is not None:
                files[name] = _read(graph, name, given, column)
        if dictionary and not (dictionary is True and dry_run):
            path = download_dictionary(progress) if dictionary is True else Path(dictionary).expanduser()
            progress(tr("Reading the dictionary", "读取词典"), 0, 0)
            files["dictionary"] = read_dictionary(path, None if files else column)

        dropped = {"list": bundled, "answers": forget_answers, "dictionary": forget_dictionary, "additions": True}
        kept = old if loaded or graph is ENGLISH else earlier_dictionary()
        new = {name: words for name, words in kept.items() if not dropped[name]} | files
        before = old.get("additions", NOTHING).entries if loaded else None
        additions = {} if forget_added or graph is ENGLISH else as_edited(store.space, before)
        if additions := overlaid(additions, files.get("additions", NOTHING).entries):
            new["additions"] = WordList(additions, "file")

        details = build(store, graph, new, progress, dry_run=dry_run)
        if graph is not ENGLISH and not dry_run:
            copy_to_file(store.space, additions)
    return Loaded(details, list(files.values()), _replaced(old, new) if loaded else {})


def load_wordle(store: Store, words: Given | None = None, **options: Any) -> Loaded:
    """`load` for Wordle, whose inputs are the legal guesses `words` and the `answers`."""
    return load(store, words, wordle=True, **options)


@contextmanager
def one_load_at_a_time(store: Store, progress: Progress) -> Iterator[None]:
    """A load reads the inputs before it writes them, so no other may run, here or elsewhere."""
    with locked(home() / f"{store.space}.load"), store.claimed(progress):
        yield


def _held(store: Store, *, afresh: bool, forget_added: bool) -> tuple[WordGraph | None, Inputs]:
    """The space's graph, if it has one, and its inputs. Only `afresh` replaces a graph that cannot be read."""
    details = None
    try:
        details = details_of(store)
        if details["has_inputs"]:
            return stored_inputs(store)
        if graph := GRAPHS.get(details.get("game", "")):
            added = {} if graph is ENGLISH else additions_in_file(store.space, allow_damaged=forget_added)
            return graph, earlier_inputs(store, dict(details), added)
    except StoreError as error:
        if isinstance(error, IncompleteGraph) and not details:
            with suppress(IncompleteGraph):  # an interrupted load counts if all of its inputs arrived
                return stored_inputs(store) if [INPUT] in store.query("SHOW TAGS").rows else (None, {})
        elif error.need is not Need.LOAD:
            raise
        elif not (afresh or isinstance(error, MissingGraph)):
            raise StoreError(
                str(error),
                terminal=tr(
                    "What it held cannot be kept. To start afresh, name a list: --bundled, --game or --idioms FILE.",
                    "其中的内容无法保留。若要重新开始，请指定词表：--bundled、--game 或 --idioms 文件。",
                ),
                python=tr("To start afresh, name a list, or pass bundled=True.", "请指定词表，或传入 bundled=True。"),
            ) from error
    return None, {}


def _refuse_conflicts(graph: WordGraph, lists_named: int, game: bool, for_idioms: bool) -> None:
    if lists_named > 1:
        raise InputError(
            "A space has one list, and several are named. Choose one.",
            "一个图空间只有一张词表，只能选一个。",
            terminal=tr("Your own idioms can go on top with --add FILE.", "自己的成语可用 --add 文件 添加。"),
        )
    if graph is ENGLISH and for_idioms:
        raise InputError(
            "Wordle has one list of guesses and one of answers.",
            "Wordle 只有一张词表和一张答案表。",
            terminal=tr("Name yours with --words FILE and --answers FILE.", "请用 --words 和 --answers 指定文件。"),
        )
    if graph is BOT and game:
        raise InputError(
            "That is the web game's list, and the bot has its own.",
            "那是网页版的词表，机器人另有自己的词表。",
            terminal=tr("Type `etl load --rules bot --bundled`.", "请运行 `etl load --rules bot --bundled`。"),
        )


def _read(graph: WordGraph, name: str, given: Given, column: str | int | None) -> WordList:
    """A reading that the user gives is the one that people say, too."""
    words = graph.read_list(given, column=column, corrections=name == "additions", weighted=name == "answers")
    if not any(words.weights.get(text, 1.0) for text in words.entries):
        raise InputError(
            f"Every answer in {words.origin} weighs 0. Give at least one a weight above 0.",
            f"{words.origin} 里所有答案的权重都是 0。请至少给一个大于 0 的权重。",
        )
    read = {text: replace(entry, spoken=entry.reading) for text, entry in words.entries.items() if entry.reading}
    return replace(words, entries={**words.entries, **read})


def _replaced(old: Inputs, new: Inputs) -> Inputs:
    """Of the additions, only those that are gone."""
    replaced = {}
    for name, before in ({"list": NOTHING} | old).items():
        after = new.get(name, NOTHING)
        if name == "additions":
            if gone := {text: entry for text, entry in before.entries.items() if text not in after.entries}:
                replaced[name] = replace(before, entries=gone)
        elif (before.entries, before.weights) != (after.entries, after.weights):
            replaced[name] = before
    return replaced
