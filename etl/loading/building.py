"""Entries -> readings and frequencies -> tables -> store."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from etl.chinese.characters import simplified
from etl.graph.answer_lists import OWN, AnswerList, answer_list_of, answer_list_tables
from etl.graph.kinds import Details, WordGraph
from etl.knowledge.dictionary import NO_DICTIONARY, remembered_dictionary
from etl.lists import Entries, Source
from etl.loading.upgrade import schema_stamp
from graphstore import Graph, Progress, Store
from graphstore.language import tr


@dataclass(frozen=True)
class LoadPlan:
    """What a graph is to hold."""

    graph: WordGraph
    entries: Entries
    source: Source
    origin: str
    answers: Mapping[str, float] = field(default_factory=dict)  # the user's own, with their weights
    added: int = 0
    additions: str = ""  # their digest

    def details(self) -> Details:
        """As far as they are known before anything is built."""
        return Details(
            game=self.graph.name,
            source=self.source,
            origin=self.origin,
            added=self.added,
            counts={self.graph.tag: len(self.entries)},
            fingerprint="",
            loaded_at="",
            lists=[],
            answers={},
            additions=self.additions,
            dictionary="",
            schema=schema_stamp(self.graph),
        )


def completed(plan: LoadPlan, progress: Progress) -> LoadPlan:
    """With a reading and a frequency for each entry."""
    graph, entries = plan.graph, {}
    step = tr("Reading the words", "处理词表")
    for done, (text, entry) in enumerate(plan.entries.items(), 1):
        frequency = graph.frequency(text)
        if not frequency and simplified(text) not in plan.entries:  # a traditional spelling stands in for the other
            frequency = graph.frequency(simplified(text))
        entries[text] = replace(entry, reading=entry.reading or graph.read(text), frequency=frequency)
        if done % 1000 == 0 or done == len(plan.entries):
            progress(step, done, len(plan.entries))
    return replace(plan, entries=entries)


def build(store: Store, plan: LoadPlan, progress: Progress) -> Details:
    from etl.graph.tables import tables_of

    graph, lists = plan.graph, _answer_lists(plan)
    dictionary = remembered_dictionary() if graph.tag == "idiom" else NO_DICTIONARY
    tables = tables_of(graph, plan.entries.values(), dictionary) | answer_list_tables(lists)
    deciding = [tables[graph.tag], tables["in_list"]] if lists else [tables[graph.tag]]
    content = "".join(table.to_csv(lineterminator="\n") for table in deciding)
    details = plan.details()
    details["counts"] = {name: len(table) for name, table in tables.items()}
    details["fingerprint"] = hashlib.sha256(content.encode()).hexdigest()[:16]
    details["loaded_at"] = datetime.now(UTC).isoformat(timespec="seconds")
    details["lists"] = list(lists)
    details["answers"] = {name: sum(word.answer for word in words.values()) for name, words in lists.items()}
    details["dictionary"] = dictionary.origin
    store.load(Graph(graph.schema(), tables, dict(details)), progress)
    progress(tr("Loaded", "导入完成"), 1, 1)
    return details


def _answer_lists(plan: LoadPlan) -> dict[str, AnswerList]:
    """The default comes first: the user's own answers, or else those that come with the bundled list."""

    def answer_list(answers: Mapping[str, float], guesses: list[str] | None) -> AnswerList:
        words = plan.entries if guesses is None else [word for word in guesses if word in plan.entries]
        return answer_list_of(answers, {word: plan.graph.commonness(word) for word in words})

    lists = {OWN: answer_list(plan.answers, None)} if plan.answers else {}
    for named in plan.graph.named_lists() if plan.source == "bundled" else ():
        if answers := {word: 1.0 for word in named.answers if word in plan.entries}:
            lists[named.name] = answer_list(answers, named.guesses)
    return lists
