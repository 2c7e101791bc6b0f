"""Tests that need a program which a fresh clone lacks: a browser, fonts, the text recogniser or Docker Compose."""

import os

import pytest

FIXTURES = {"browser", "firefox", "fonts", "ocr", "compose"}
"""A test that uses one of these gets the marker `optional`."""


def lacking(reason):
    """Skips the test, or fails it where the programs have just been installed."""
    (pytest.fail if os.environ.get("REQUIRE_OPTIONAL") else pytest.skip)(reason)
