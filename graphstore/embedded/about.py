"""SHOW and DESCRIBE, answered from the catalog."""

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import VERTICES, Catalog
from graphstore.embedded.refusals import execution_error
from graphstore.embedded.request import Request
from graphstore.embedded.storage import files
from graphstore.values import Result


def about(statement: s.About, request: Request) -> Result:
    catalog = request.catalog
    kind, name = "Edge" if "EDGE" in statement.words else "Tag", statement.name
    match statement.words.split():
        case ["SHOW", "SPACES"]:
            return Result(["Name"], [[space] for space in files.spaces(request.folder)])
        case ["SHOW", "TAGS" | "EDGES"]:
            return Result(["Name"], [[owner] for owner in sorted(catalog.owners(kind))])
        case ["SUBMIT", *_]:
            return Result(["New Job Id"], [[1]])  # the counts are always up to date
        case ["SHOW", "STATS"]:
            return _stats(catalog, request.number(f"SELECT count(*) FROM {VERTICES}"))
        case ["SHOW", _, "INDEXES"]:
            rows = [[i.name, i.owner, list(i.fields)] for i in catalog.server_indexes if i.kind == kind.upper()]
            if name:
                return Result(["Index Name", "Columns"], [[row[0], row[2]] for row in rows if row[1] == name])
            return Result(["Index Name", f"By {kind}", "Columns"], rows)
        case [*_, "INDEX"]:
            return _index(statement, catalog, kind)
    if (properties := catalog.owners(kind).get(name)) is None:
        raise execution_error(statement.at, f"{kind}NotFound: {kind} not existed!")
    if statement.words.startswith("DESCRIBE"):
        fields = [[field, _type(of), "YES", None, None] for field, of in properties.items()]
        return Result(["Field", "Type", "Null", "Default", "Comment"], fields)
    body = _bracketed([f"`{field}` {_type(of)} NULL" for field, of in properties.items()])
    created = f'CREATE {kind.upper()} `{name}` {body} ttl_duration = 0, ttl_col = ""'
    return Result([kind, f"Create {kind}"], [[name, created]])


def _index(statement: s.About, catalog: Catalog, kind: str) -> Result:
    index = next((index for index in catalog.server_indexes if index.name == statement.name), None)
    if index is None or index.kind != kind.upper():
        raise execution_error(statement.at, "IndexNotFound: Index not existed!")
    if statement.words.startswith("DESCRIBE"):
        types = catalog.owners(kind)[index.owner]
        rows = [[name, f"fixed_string({size})" if size else _type(types[name])] for name, size in index.fields.items()]
        return Result(["Field", "Type"], rows)
    body = _bracketed([f"`{name}`{size and f'({size})'}" for name, size in index.fields.items()])
    created = f"CREATE {kind.upper()} INDEX `{index.name}` ON `{index.owner}` {body}"
    return Result([f"{kind} Index Name", f"Create {kind} Index"], [[index.name, created]])


def _stats(catalog: Catalog, vertices: int) -> Result:
    rows = [[kind, name, catalog.counts[name]] for kind in ("Tag", "Edge") for name in sorted(catalog.owners(kind))]
    edges = sum(catalog.counts[name] for name in catalog.edges)
    return Result(["Type", "Name", "Count"], [*rows, ["Space", "vertices", vertices], ["Space", "edges", edges]])


def _type(name: str) -> str:
    return "int64" if name == "int" else name


def _bracketed(lines: list[str]) -> str:
    return "(\n" + ",\n".join(f" {line}" for line in lines) + "\n" * bool(lines) + ")"
