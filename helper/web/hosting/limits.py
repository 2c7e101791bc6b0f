"""What one request, and one client, may cost."""

BODY_BYTES = 256 * 1024  # an image has the screenshot reader's own limit
UPLOAD_SECONDS = 20.0
SECONDS = 120.0  # waiting and working together
WAITING = 200  # requests in one lane
HEALTH_SECONDS = 3.0

QUERY_CHARACTERS = 50_000
QUERY_SECONDS = 5.0
QUERY_ROWS = 1_000
QUERY_PRINTED = 1_000_000  # the characters of a result's cells
DRAWN_OF_A_KIND = 30  # vertices of a query's result

# For each client of a public server: what it may spend at once, and how fast that comes back.
CLIENT_OPEN_REQUESTS = 24
CLIENT_REQUESTS, CLIENT_REQUESTS_A_SECOND = 200, 15.0
CLIENT_WORK_SECONDS, CLIENT_WORK_A_SECOND = 60.0, 0.5
CLIENTS_REMEMBERED = 10_000
