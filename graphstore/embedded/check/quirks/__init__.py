"""Stage 3: refuses statements that NebulaGraph 3.8 gets wrong, fails on or crashes on.

The right answer would be a different result, and would teach a query that misleads in Studio. Each rule comes from the
server's source and was seen on a real server; each refuses somewhat more than it must.
"""

from itertools import chain

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import Catalog
from graphstore.embedded.check.quirks import filters, pruning, seeks, shapes
from graphstore.embedded.refusals import mishandled


def refuse_quirks(query: s.Query, catalog: Catalog) -> None:
    nodes = [node for clause in query.clauses for root in s.expressions(clause) for node in s.walk(root)]
    rules = shapes.find(query, nodes), filters.find(query), pruning.find(query, nodes), seeks.find(query, catalog)
    for finding in chain(*rules):
        raise mishandled(*finding)
