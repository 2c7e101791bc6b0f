import shutil
from functools import cache, partial
from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect, sync_playwright
from starlette.staticfiles import StaticFiles

from tests.optional import lacking
from tests.screenshot.conftest import fonts, ocr  # noqa: F401  fixtures
from tests.web.serving import served

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
# Tabs share one renderer, whose scripts are compiled once and never optimised.
THRIFTY = "--process-per-site --in-process-gpu --num-raster-threads=1 --js-flags=--max-opt=1"
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the shell draws no window, so is quicker
EXPECTED = ("Failed to load", "Service Worker registration blocked")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=60_000)  # a first request may build a graph


@pytest.fixture(scope="session")
def api(small_helper):
    """The small list, on the embedded store."""
    with served(None, small_helper.store.space) as client:
        yield client


@pytest.fixture(scope="session")
def either_api(store):
    """The small list, on each store."""
    with served(None if store.kind == "embedded" else store.location, store.space) as client:
        yield client


@pytest.fixture(scope="module")  # Playwright holds this thread's event loop, which the next file's tests may need
def browser():
    with sync_playwright() as playwright:
        try:
            path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
            chromium = playwright.chromium.launch(executable_path=path, args=f"{QUIET} {THRIFTY}".split())
        except Error as error:
            lacking(f"needs chromium on PATH, or `playwright install chromium`: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def windows(browser, api):
    """A browser context for each set of options, since a new one is slow to start."""

    @cache
    def window(locale="en-GB", color_scheme="light", phone=False):
        screen = PHONE if phone else {"viewport": {"width": 1280, "height": 900}}
        # A service worker's requests would pass by the tests' routes.
        allowed = {"permissions": ["clipboard-read", "clipboard-write"], "service_workers": "block"}
        looks = {"locale": locale, "color_scheme": color_scheme, "reduced_motion": "reduce"}
        context = browser.new_context(base_url=str(api.base_url), **looks, **allowed, **screen)
        context.new_page().goto("/static/icon.svg")  # keeps the renderer alive between tests
        return context

    def cached(*arguments, **options):
        response = file_response(*arguments, **options)
        response.headers["Cache-Control"] = "max-age=3600"  # or each visit asks about sixty files again
        return response

    file_response = StaticFiles.file_response
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFiles, "file_response", cached)
        yield window


@pytest.fixture
def visit(windows, api, monkeypatch):
    """Opens the page in a new tab. No test may cause a script error, break the CSP or reach another host."""
    pages, faults, site = [], [], str(api.base_url).rstrip("/")
    # Seeded, or now and then a puzzle's answer is a word that the test guesses or has missed.
    monkeypatch.setattr(
        "helper.practice.puzzles.secrets", SimpleNamespace(token_bytes=partial(Random(0).randbytes, 32))
    )

    def open_page(fragment="", *, returning=False, **options):
        pages.append(page := windows(**options).new_page())
        if not returning:
            forget = {"origin": site, "storageTypes": "local_storage"}
            page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", forget)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: said.text.startswith(EXPECTED) or faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        page.goto(f"/{fragment}")
        expect(page.locator("#offer")).not_to_be_empty()  # it pushes the page down, from under a click or a drag
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
