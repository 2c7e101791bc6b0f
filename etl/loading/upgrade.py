"""Whether a space has a whole graph of today's schema, and what to type if not."""

import hashlib
import re
from functools import cache

from etl.files.paths import shipped
from etl.graph.kinds import ENGLISH, GRAPHS, IDIOMS, Details, WordGraph, details_of
from graphstore import IncompleteGraph, MissingGraph, Store, StoreError, tr


class OutdatedGraph(StoreError):
    """An earlier release loaded the graph, so it lacks what today's statements read."""

    def __init__(self, store: Store, graph: WordGraph) -> None:
        command = load_command(store, graph, "--upgrade")
        super().__init__(
            tr(f"The graph {store.space} was loaded by an earlier release.", f"图谱 {store.space} 是旧版本导入的。"),
            terminal=tr(
                f"`{command}` upgrades it, and keeps what it holds.", f"运行 `{command}` 即可升级，内容都会保留。"
            ),
            python=tr(f"Run `{command}`.", f"请运行 `{command}`。"),
        )
        self.graph = graph


@cache
def schema_stamp(graph: WordGraph) -> str:
    """Changes with any statement of the schema, though not with its comments. Parsing it would slow every command."""
    text = (shipped("schema") / graph.schema_file).read_text(encoding="utf-8")
    statements = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).split()
    return hashlib.sha256(" ".join(statements).encode()).hexdigest()[:16]


def is_current(details: Details) -> bool:
    graph = GRAPHS.get(details["game"])
    return not graph or details["schema"] == schema_stamp(graph)


def whole_details(store: Store, graph: WordGraph) -> Details:
    """If there is no whole graph, the error's cure is the command that loads `graph` into this very space."""
    try:
        return details_of(store)
    except (MissingGraph, IncompleteGraph) as error:
        kind = MissingGraph if isinstance(error, MissingGraph) else IncompleteGraph
        command = load_command(store, graph)
        cure = tr(f"Load it with `{command}`.", f"请用 `{command}` 导入。")
        raise kind(str(error), terminal=cure, python=cure) from None


def usable_details(store: Store, graph: WordGraph) -> Details:
    """Raises MissingGraph, IncompleteGraph or OutdatedGraph unless the space can be asked as it is."""
    if not is_current(details := whole_details(store, graph)):
        raise OutdatedGraph(store, GRAPHS[details["game"]])
    return details


def load_command(store: Store, graph: WordGraph, *options: str) -> str:
    game = [] if graph is IDIOMS else ["--wordle" if graph is ENGLISH else f"--rules {graph.rules}"]
    server = [] if store.kind == "embedded" else [f"--nebula {store.location}"]
    space = [f"--space {store.space}"] if server or store.space != graph.space else []
    return " ".join(["etl load", *options, *game, *server, *space])
