"""Takes a statement through the stages. What a plain MATCH does not need is imported late, for a quick first answer."""

from graphstore.embedded import syntax as s
from graphstore.embedded.compile.clauses import compile_query
from graphstore.embedded.request import Request
from graphstore.values import Result


def run(session: Request, statement: s.Statement, *, last: bool) -> Result:
    """`last` says whether the statement ends its request."""
    assert not isinstance(statement, s.Use)
    if isinstance(statement, s.About):
        from graphstore.embedded.about import about

        return about(statement, session)
    if not isinstance(statement, s.Query):
        from graphstore.embedded.native import run_native

        return run_native(session, statement, last=last)
    session.connection.at = statement.at
    query = session.checked(statement)
    if any(path.shortest for clause in query.clauses if isinstance(clause, s.Match) for path in clause.patterns):
        from graphstore.embedded.native.shortest import searched

        return session.result(compile_query(*searched(session, query)))
    return session.result(compile_query(session.start, query.clauses))
