"""Whether a loaded graph has all of today's schema, and what to type if not."""

import hashlib
import re
from functools import cache

from etl.files.paths import shipped
from etl.graph.kinds import Details, WordGraph
from etl.graph.stores import is_embedded
from graphstore import Store, StoreError
from graphstore.language import tr


@cache
def schema_stamp(graph: WordGraph) -> str:
    """Changes with any statement of the schema, though not with its comments. Parsing it would slow every command."""
    text = (shipped("schema") / graph.schema_file).read_text(encoding="utf-8")
    statements = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).split()
    return hashlib.sha256(" ".join(statements).encode()).hexdigest()[:16]


def is_current(details: Details, graph: WordGraph) -> bool:
    return details["schema"] == schema_stamp(graph)


def outdated(store: Store, graph: WordGraph) -> StoreError:
    server = "" if is_embedded(store) else f" --nebula {store.location}"
    command = f"etl load --upgrade{' --wordle' * (graph.tag == 'word')}{server} --space {store.space}"
    return StoreError(
        tr(f"The graph {store.space} was loaded by an earlier release.", f"图谱 {store.space} 是旧版本导入的。"),
        terminal=tr(f"`{command}` upgrades it, and keeps its words.", f"运行 `{command}` 即可升级，原有的词都会保留。"),
        python=tr(f"Run `{command}`.", f"请运行 `{command}`。"),
    )
