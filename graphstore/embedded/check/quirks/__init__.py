"""Stage 3: refuses statements that NebulaGraph 3.8 gets wrong, fails on or crashes on.

The right answer would be a different result, and would teach a query that misleads in Studio. Each rule comes from the
server's source and was seen on a real server; each refuses somewhat more than it must.
"""

from graphstore.embedded import syntax as s
from graphstore.embedded.catalog import Catalog
from graphstore.embedded.check.quirks import filters, pruning, seeks, shapes


def refuse_quirks(query: s.Query, catalog: Catalog) -> None:
    nodes = [node for clause in query.clauses for root in s.expressions(clause) for node in s.walk(root)]
    shapes.check(query, nodes)
    filters.check(query)
    pruning.check(query, nodes)
    seeks.check(query, catalog)
