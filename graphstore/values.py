"""What a statement returns, and how a value is written into one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from graphstore.printing import elements, preview

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

_ESCAPES = {code: f"\\u{code:04x}" for code in range(32)} | {ord("\\"): "\\\\", ord('"'): '\\"'}


@dataclass(frozen=True)
class Result:
    """Rows of plain values, ready for `json.dumps`."""

    columns: list[str]
    rows: list[list[Any]]
    hints: tuple[str, ...] = field(default=(), compare=False)  # why the rows may not be what was meant

    def __repr__(self) -> str:
        return preview(self.columns, self.rows)

    def _repr_html_(self) -> str:
        return preview(self.columns, self.rows, html=True)

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rows, columns=self.columns)

    def to_networkx(self) -> nx.MultiDiGraph[Any]:
        """The vertices and edges in the rows, each once, with their properties. Needs the extra `networkx`."""
        import networkx as nx

        graph: nx.MultiDiGraph[Any] = nx.MultiDiGraph()
        for one in elements(self.rows):
            if "vid" in one:
                graph.add_node(one["vid"])
                own = {name: value for properties in one["tags"].values() for name, value in properties.items()}
                graph.nodes[one["vid"]].update(own | {"tags": list(one["tags"])} if one["tags"] else {})
            else:
                kind = {"type": one["type"], "rank": one["rank"]}
                keyed: Any = one["src"], one["dst"], tuple(kind.values()), one["props"] | kind  # a form the stubs lack
                graph.add_edges_from([keyed])
        return graph


def literal(value: object) -> str:
    """The nGQL literal for a value. Text stays text, whatever it holds."""
    match value:
        case None:
            return "NULL"
        case bool():
            return "true" if value else "false"
        case int() | float():
            return repr(value)
        case str():
            return f'"{value.translate(_ESCAPES)}"'
        case list() | tuple():
            return f"[{', '.join(map(literal, value))}]"
    raise TypeError(f"nGQL has no literal for {type(value).__name__}")
