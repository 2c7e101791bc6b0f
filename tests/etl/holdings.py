"""What a loaded graph holds, as tests compare it."""

from dataclasses import replace

from etl.graph.answer_lists import stored_answer_list
from etl.graph.contents import stored_words
from etl.graph.kinds import GRAPHS, details_of
from etl.lists import Entry


def entries_of(store):
    """With their readings, explanations and synonyms."""
    graph = GRAPHS[details_of(store)["game"]]
    entries = {word.text: Entry(word.text, word.reading) for word in stored_words(store, graph)}
    meanings = "MATCH (m:meaning) RETURN id(m), m.meaning.explanation, m.meaning.synonyms"
    for vid, explanation, synonyms in store.query(meanings).rows if graph.tag == "idiom" else ():
        word = vid.removeprefix("meaning:")
        entries[word] = replace(entries[word], explanation=explanation, synonyms=tuple(synonyms.split("、")))
    return entries


def answers_of(store, name=None):
    standings = stored_answer_list(store, details_of(store), name)
    return standings and {word: standing.weight for word, standing in standings.items() if standing.answer}
