"""What one request may cost."""

BODY_BYTES = 256 * 1024  # an image has the screenshot reader's own limit
UPLOAD_SECONDS = 20.0
SECONDS = 120.0  # waiting and working together
WAITING = 200  # requests in one lane

QUERY_CHARACTERS = 50_000
QUERY_SECONDS = 5.0
QUERY_ROWS = 1_000
QUERY_PRINTED = 1_000_000  # the characters of a result's cells
DRAWN_OF_A_KIND = 30  # vertices of a query's result
