"""The page as a phone installs it, and the first visit's offer."""

from playwright.sync_api import expect

from helper.screenshot.board import Board
from tests.web.pages import button, shown
from tests.web.serving import TURN, served
from tests.web.test_offers import download, store  # noqa: F401  fixtures

SHARE = """<form action="/share" method="post" enctype="multipart/form-data"><input type="file" name="image"></form>"""


def test_it_can_be_installed_and_takes_a_shared_screenshot(browser, api, monkeypatch):
    images = []
    monkeypatch.setattr(
        type(api.helpers.handle), "read", lambda self, image, **_: images.append(image) or Board([TURN], [], [None])
    )
    with browser.new_context(base_url=str(api.base_url)) as context:
        page = context.new_page()
        page.goto("/")
        page.evaluate("navigator.serviceWorker.ready")
        manifest = context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["url"].endswith("/manifest.webmanifest")) == ([], True)

        sheet = context.new_page()  # posts as the share sheet does
        sheet.set_content(SHARE.replace("/share", f"{api.base_url}/share"))
        sheet.set_input_files("input", {"name": "board.png", "mimeType": "image/png", "buffer": b"pixels"})
        sheet.evaluate("document.forms[0].submit()")
        expect(shown(sheet, ".board .row")).to_have_count(1)
        assert (images, sheet.url, sheet.evaluate("caches.keys()")) == ([b"pixels"], f"{api.base_url}/#handle", [])


def test_the_offer_shows_its_progress_and_then_the_new_list(browser, store, download):  # noqa: F811
    with served(None, None) as server, browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        page.goto(str(server.base_url))
        button(page, "Download").click()
        expect(page.get_by_role("progressbar")).to_have_attribute("value", "1")
        download.go_on.set()
        expect(page.locator("#loaded")).to_contain_text("2 idioms")
        expect(page.locator(".download")).to_have_count(0)
