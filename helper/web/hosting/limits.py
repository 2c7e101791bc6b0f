"""What one request, and one client, may cost."""

from limits import RateLimitItemPerSecond

BODY_BYTES = 256 * 1024  # an image has the screenshot reader's own limit
UPLOAD_SECONDS = 20.0
SECONDS = 120.0  # waiting and working together
WAITING = 200  # requests for one kind of work
HEALTH_SECONDS = 3.0
RECENT_BYTES = 16 * 2**20  # of games and replies, for each graph

QUERY_CHARACTERS = 50_000
QUERY_SECONDS = 5.0
QUERY_ROWS = 1_000
QUERY_PRINTED = 1_000_000  # the characters of a result's cells
DRAWN_OF_A_KIND = 30  # vertices of a query's result

# For each client of a public server. An amount comes back whole, so many seconds after its first use.
CLIENT_OPEN_REQUESTS = 24
CLIENT_REQUESTS = RateLimitItemPerSecond(200, 13, "requests")
CLIENT_WORK_MILLISECONDS = RateLimitItemPerSecond(60_000, 120, "work")
