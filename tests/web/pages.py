"""What a visitor does and sees."""

from contextlib import contextmanager

from playwright.sync_api import Locator, expect


def shown(page, selector):
    return page.locator(".view:not([hidden])").locator(selector)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_view(page, name, press=Locator.click):
    """Until the page has heard of the new address, `shown` still finds the last view."""
    press(page.locator(f'nav [href="#{name}"]'))
    expect(page.locator(f"#{name}-view")).to_be_visible()


def rows(page):
    return shown(page, ".board .row")


def send(page, text):
    shown(page, ".guess").fill(text)
    shown(page, ".guess").press("Enter")


def enter(page, text):
    before = rows(page).count()
    send(page, text)
    expect(rows(page).nth(before)).to_be_visible()


def take_hint(page, text):
    with page.expect_response("**/api/board"):
        shown(page, ".hint").fill(text)
        shown(page, ".hint").press("Enter")
    expect(shown(page, ".board[aria-busy=true]")).to_have_count(0)


@contextmanager
def held_back(page, route):
    """Stops the next request to a route. After the block, the list that it gives holds that request's route."""
    held = []
    page.route(f"**/api/{route}", lambda stopped: held.append(stopped), times=1)
    with page.expect_request(f"**/api/{route}"):
        yield held
    for _ in range(3000):  # Playwright tells of a request before it offers the route
        if held:
            return
        page.wait_for_timeout(10)
    raise AssertionError(f"The request to {route} was never stopped.")


def finished_replies(page):
    """A list that gains the API's replies from now on. One that the page cuts off has no text, and is left out."""
    replies = []
    page.on("requestfinished", lambda request: "/api/" in request.url and replies.append(request.response()))
    return replies


def copied(page, name):
    """What a button copies."""
    page.locator("#toast").evaluate("toast => toast.replaceChildren()")
    button(page, name).click()
    expect(page.locator("#toast")).to_contain_text("copied")
    return page.evaluate("navigator.clipboard.readText()")


def shared(page, name):
    """The fragment of the link that a button copies."""
    return "#" + copied(page, name).partition("#")[2]


def candidates(page):
    return shown(page, ".candidates li:not(.supposed) .text")


def marks(page, row=0):
    """A row's colours, tile by tile."""
    tiles = shown(page, ".board .row").nth(row).locator(".tile")
    script = "tiles => tiles.map(tile => [...tile.querySelectorAll('.cell')].map(cell => cell.dataset.mark).join(''))"
    return " ".join(tiles.evaluate_all(script))


def settle(page):
    expect(shown(page, ".tally, .table, .answer").first).to_be_attached()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def vertices(page):
    """The labels on the canvas, with their places on it."""
    script = "canvas => canvas._cyreg?.cy.nodes().map(node => [node.data('label'), node.position()]) ?? []"
    return dict(shown(page, ".canvas").evaluate(script))


def await_vertex(page, label):
    script = "([canvas, label]) => canvas._cyreg?.cy.nodes().some(node => node.data('label') === label)"
    page.wait_for_function(script, arg=[shown(page, ".canvas").element_handle(), label])
