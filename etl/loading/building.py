"""Inputs -> entries -> readings and frequencies -> tables -> store."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime

from etl.chinese.characters import simplified
from etl.chinese.readings import spoken_reading
from etl.graph.answer_lists import OWN, AnswerList, answer_list_of
from etl.graph.kinds import ENGLISH, INPUT, Details, WordGraph
from etl.lists import Entries, WordList
from etl.lists.spelling import spelling_among, spellings_of, unreadable_character
from etl.loading.additions import overlaid
from etl.loading.inputs import Inputs, input_table
from etl.loading.upgrade import schema_stamp
from graphstore import Graph, Progress, Store, tr

NOTHING = WordList({}, "bundled")


def build(store: Store, graph: WordGraph, inputs: Inputs, progress: Progress, *, dry_run: bool) -> Details:
    """A dry run gives the details that are known before anything is built."""
    from etl.graph.tables import answer_list_tables, tables_of

    words = inputs.get("list") or graph.bundled()
    answers, additions, dictionary = (inputs.get(name, NOTHING) for name in ("answers", "additions", "dictionary"))
    entries = overlaid(overlaid(words.entries, answers.entries), additions.entries)  # every answer is a legal guess
    if graph is ENGLISH and answers is NOTHING:  # in a Wordle of one's own, any word may be the answer
        answers = inputs.get("list", NOTHING)
    lists = _answer_lists(graph, entries, answers, is_bundled=words.source == "bundled")
    details = Details(
        game=graph.name,
        source=words.source,
        origin=words.origin,
        added=len(additions.entries),
        counts={graph.tag: len(entries)},
        fingerprint="",
        loaded_at="",
        lists=list(lists),
        answers={name: sum(word.answer for word in standings.values()) for name, standings in lists.items()},
        dictionary=dictionary.origin,
        schema=schema_stamp(graph),
        has_inputs=True,
    )
    if dry_run:
        return details

    completed = _completed(graph, entries, progress).values()
    tables = tables_of(graph, completed, dictionary) | answer_list_tables(graph, lists)
    deciding = [tables[graph.tag], tables["in_list"]] if lists else [tables[graph.tag]]
    content = "".join(table.to_csv(lineterminator="\n") for table in deciding)
    details["counts"] = {name: len(table) for name, table in tables.items()}
    details["fingerprint"] = hashlib.sha256(content.encode()).hexdigest()[:16]
    details["loaded_at"] = datetime.now(UTC).isoformat(timespec="seconds")
    store.load(Graph(graph.schema(), {INPUT: input_table(graph, inputs)} | tables, dict(details)), progress)
    progress(tr("Loaded", "导入完成"), 1, 1)
    return details


def _completed(graph: WordGraph, entries: Entries, progress: Progress) -> Entries:
    """Each with a frequency, the reading that the game shows, and the one that people say."""
    completed = {}
    step = tr("Reading the words", "处理词表")
    for done, (text, entry) in enumerate(entries.items(), 1):
        frequency = graph.frequency(text)
        if not frequency and simplified(text) not in entries:  # a traditional spelling stands in for the other
            frequency = graph.frequency(simplified(text))
        reading = entry.reading or graph.read(text)
        spoken = entry.spoken or (spoken_reading(text) if reading and not unreadable_character(text) else reading)
        completed[text] = replace(entry, reading=reading, spoken=spoken, frequency=frequency)
        if done % 1000 == 0 or done == len(entries):
            progress(step, done, len(entries))
    return completed


def _answer_lists(graph: WordGraph, entries: Entries, own: WordList, *, is_bundled: bool) -> dict[str, AnswerList]:
    """The default comes first: the user's own answers, or else those that come with the bundled list."""

    def answer_list(answers: Mapping[str, float], guesses: list[str] | None) -> AnswerList:
        words = entries if guesses is None else [word for word in guesses if word in entries]
        return answer_list_of(answers, {word: graph.commonness(word) for word in words})

    spellings = spellings_of(entries) if own.entries else {}
    weights = {spelling_among(text, spellings) or text: own.weights.get(text, 1.0) for text in own.entries}
    likely = {word: weight for word, weight in weights.items() if weight}  # one that weighs nothing is only a guess
    lists = {OWN: answer_list(likely, None)} if likely else {}
    for named in graph.named_lists() if is_bundled else ():
        if answers := {word: 1.0 for word in named.answers if word in entries}:
            lists[named.name] = answer_list(answers, named.guesses)
    return lists
