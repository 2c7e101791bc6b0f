"""Turns what earlier releases stored into today's formats. No other part of the ETL knows that there were others."""

from typing import Any

from etl.files.paths import home
from etl.lists import Entries
from etl.lists.bundled import wordle_words

Json = dict[str, Any]


def current_details(details: Json) -> Json:
    """A graph of format 1 lacks these."""
    return {"lists": [], "answers": {}, "additions": "", "dictionary": "", "schema": ""} | details


def must_be_rebuilt(details: Json) -> bool:
    """Format 1 has neither the shelves nor the meanings that today's statements read."""
    return not details["schema"]


def current_entries(entries: Entries, details: Json) -> Entries:
    """Format 1 had only the guesses that Wordle took in 2021."""
    is_wordles_own = (details["game"], details["source"]) == ("wordle", "bundled")
    return {**entries, **wordle_words().entries} if is_wordles_own else entries


def current_additions(stored: Json, space: str) -> Json:
    """Formats 1 and 2 had idioms for all spaces but the bot's. They go to `space`, and to each other that is known."""
    if stored["format_version"] > 2:
        return stored
    for_all, spaces, pending = stored["idioms"], stored.get("spaces", {}), stored.get("pending", {})
    embedded = (path.stem for path in home().glob("*.duckdb"))
    for heir in {"chinese_idiom", space, *spaces, *pending, *embedded} - {"chinese_idiom_bot", "wordle"}:
        spaces[heir] = _beneath(for_all, spaces.get(heir, {}))
        if heir in pending and not pending[heir]["forget_shared"]:
            pending[heir]["idioms"] = _beneath(for_all, pending[heir]["idioms"])
    return {"spaces": spaces, "pending": pending}


def _beneath(older: Json, newer: Json) -> Json:
    def given(word: object) -> Json:
        fields = word if isinstance(word, dict) else {"reading": word}
        return {name: value for name, value in fields.items() if value}

    return {text: given(older.get(text)) | given(newer.get(text)) for text in older | newer}
