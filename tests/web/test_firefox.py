"""A game and every tab in the system's own Firefox, driven over Marionette."""

import shutil
from importlib.util import find_spec

import pytest

from tests.optional import lacking
from tests.web.serving import FITTING


@pytest.fixture
def firefox(tmp_path):
    if not find_spec("marionette_driver"):
        lacking("the extra 'firefox' is not installed")
    from marionette_driver.marionette import Marionette

    path = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("needs firefox-esr or firefox on PATH")
    prefs = {"network.dns.disabled": True, "intl.accept_languages": "en"}  # without names it fetches nothing for itself
    driver = Marionette(bin=path, port=0, headless=True, prefs=prefs, gecko_log=str(tmp_path), workspace=str(tmp_path))
    try:
        driver.start_session()
        driver.timeout.implicit = 60
        driver.set_window_rect(width=500, height=800)
        yield driver
    finally:
        driver.cleanup()


def test_a_game_and_every_tab(firefox, api):
    from marionette_driver import By, Wait, errors
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def patiently(step):
        """Tries until the step gives something true, since a reply may redraw what has just been found."""
        Wait(firefox, timeout=60, ignored_exceptions=errors.StaleElementException).until(lambda _: step())

    def await_text(selector, text):
        patiently(lambda: text in find(selector).text)

    def click(selector):
        patiently(lambda: find(selector).click() or True)

    firefox.navigate(str(api.base_url))
    firefox.execute_script("addEventListener('error', ({message}) => (document.body.dataset.fault = message))")
    find(".guess").send_keys("爱憎分明", Keys.ENTER)
    find(".cell")
    keys = firefox.actions.sequence("key", "keyboard").key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT)
    keys.send_keys("011000100000012").perform()
    await_text(".glance", "2 idioms fit")
    await_text(".glance", FITTING[0])
    firefox.execute_script("arguments[0].scrollIntoView()", [find(".picture")])
    find(".picture canvas")

    field = find(".guess")
    firefox.execute_script(
        "arguments[0].dispatchEvent(new CompositionEvent('compositionstart', {bubbles: true}))", [field]
    )
    field.send_keys("yiyan", Keys.ENTER)
    assert (field.get_property("value"), find(".messages").text) == ("yiyan", "")

    click(".candidates button.word")
    click(".shortcuts button:last-child")
    find(".solid")
    click(".review")
    await_text("dialog", "Solved in 2.")
    click("dialog header button")

    for tab in firefox.find_elements(By.CSS_SELECTOR, "nav a"):
        tab.click()
        find(f"{tab.get_attribute('href')}-view:not([hidden])")
        assert firefox.execute_script("return document.body.scrollWidth <= innerWidth")
    assert find("body").get_attribute("data-fault") is None
