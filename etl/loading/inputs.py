"""A space's four inputs: its list, answers, additions and dictionary.

They are stored apart from each other, in rows of the graph itself. So they land in the same step as the graph, and a
load from any machine finds them.
"""

from __future__ import annotations

import base64
import json
import zlib
from collections import defaultdict
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from etl.graph.contents import PATIENCE
from etl.graph.kinds import GRAPHS, INPUT, WordGraph
from etl.lists import Entry, WordList
from graphstore import IncompleteGraph, Need, Store

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
_PAGE = 100_000  # characters in one row, far below what a server takes in one request

Inputs = dict[str, WordList]
"""By the names list, answers, additions and dictionary. A space without a list of its own has the bundled one."""


def input_table(graph: WordGraph, inputs: Inputs) -> pd.DataFrame:
    """Each has rows of its own, so that an addition leaves those of a large dictionary as they are."""
    import pandas as pd

    index = {"format_version": FORMAT_VERSION, "game": graph.name, "inputs": sorted(inputs)}
    rows = []
    for name, content in ({name: _encoded(words) for name, words in inputs.items()} | {"index": index}).items():
        packed = zlib.compress(json.dumps(content, ensure_ascii=False).encode(errors="surrogatepass"), level=1)
        text = base64.b64encode(packed).decode()
        rows += [(f"input:{name}:{at // _PAGE}", text[at : at + _PAGE]) for at in range(0, len(text), _PAGE)]
    return pd.DataFrame(rows, columns=["vid", "content"])


def stored_inputs(store: Store) -> tuple[WordGraph, Inputs]:
    """Raises IncompleteGraph unless all of them are there."""
    pages: dict[str, dict[int, str]] = defaultdict(dict)
    for vid, text in store.query(f"MATCH (v:{INPUT}) RETURN id(v), v.{INPUT}.content", timeout=PATIENCE).rows:
        _, name, number = vid.split(":")
        pages[name][int(number)] = text

    def content(name: str) -> Any:
        return json.loads(zlib.decompress(base64.b64decode("".join(text for _, text in sorted(pages[name].items())))))

    with suppress(zlib.error, ValueError):  # zlib's checksum fails if a page is missing or changed
        index = content("index")
        return GRAPHS[index["game"]], {name: _decoded(content(name)) for name in index["inputs"]}
    raise IncompleteGraph(
        f"The rows of {INPUT} in {store.space} are damaged.", f"{store.space} 中 {INPUT} 的数据已损坏。", need=Need.LOAD
    )


def _encoded(words: WordList) -> dict[str, Any]:
    entries = {text: [entry.reading, entry.spoken, entry.notes()] for text, entry in words.entries.items()}
    return {"entries": entries, "source": words.source, "origin": words.origin, "weights": words.weights}


def _decoded(stored: dict[str, Any]) -> WordList:
    entries = {}
    for text, (reading, spoken, notes) in stored["entries"].items():
        fields: dict[str, Any] = {name: note if isinstance(note, str) else tuple(note) for name, note in notes.items()}
        entries[text] = Entry(text, tuple(reading), spoken=tuple(spoken), **fields)
    return WordList(entries, stored["source"], stored["origin"], weights=stored["weights"])
