"""What the statements of one request on one space share: variables, temporary tables and the limits."""

from graphstore.embedded import limits
from graphstore.embedded import syntax as s
from graphstore.embedded.check.cost import refuse_cross_joins
from graphstore.embedded.check.quirks import refuse_quirks
from graphstore.embedded.check.validate import check
from graphstore.embedded.compile.clauses import Plan
from graphstore.embedded.compile.rows import Rows
from graphstore.embedded.compile.select import Select
from graphstore.embedded.refusals import over_limit
from graphstore.embedded.storage.database import Connection, Database
from graphstore.embedded.storage.decode import decode
from graphstore.values import Result


class Request:
    def __init__(self, space: str, database: Database, connection: Connection) -> None:
        self.space, self.catalog, self.folder = space, database.catalog, database.file.parent
        self.connection = connection
        self.variables: dict[str, Rows] = {}  # by names such as "$a"
        self.start = Select(self.catalog)  # one row, with no columns

    def checked(self, query: s.Query) -> s.Query:
        query = check(query, self.catalog)
        refuse_quirks(query, self.catalog)
        refuse_cross_joins(query, self.catalog)
        return query

    def result(self, plan: Plan) -> Result:
        return Result(plan.headings, decode(self.connection.rows(plan.sql), plan.types, self.catalog))

    def number(self, sql: str) -> int:
        """The one number that `sql` gives, such as the rows that it has inserted."""
        return int(self.connection.rows(sql)[0][0])

    def table(self, sql: str) -> str:
        """The name of a temporary table with the rows of `sql`."""
        name = self.start.name("kept")
        if self.number(f"CREATE TEMPORARY TABLE {name} AS {sql}") > limits.KEPT_ROWS:
            raise over_limit(self.connection.at, limits.KEPT_ROWS, "rows in a step", "行（单步）")
        return name

    def kept(self, select: Select) -> Select:
        """The same rows, computed once: they will be read again, and a LIMIT or rand() must not choose anew."""
        return select.passed_on({}, through=lambda sql: f"FROM {self.table(sql)}")

    def any(self, sql: str) -> bool:
        return bool(self.number(f"SELECT EXISTS ({sql})"))
