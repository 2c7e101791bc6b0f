"""What one request may cost."""

CHARACTERS = 200_000
STATEMENTS = 100
NESTING = 40  # brackets within brackets, and operators within operators
CLAUSES = 50
HOPS = 8  # of one variable-length edge
TABLES = 64  # joined in one step
SQL_CHARACTERS = 1_000_000
SECONDS = 10.0
MEGABYTES = 1024
ROWS = 1_000_000
VALUE_SIZE = 100_000  # the items of a list, or the bytes of a text, that an expression builds
