"""Turns what earlier releases stored into today's formats. No other part of the ETL knows that there were others."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from etl.chinese.characters import simplified
from etl.chinese.readings import bot_reading, from_property, pypinyin_reading
from etl.files.paths import home
from etl.files.saving import DAMAGED, read_json
from etl.knowledge.dictionary import REPOSITORY, downloaded_dictionary, read_dictionary
from etl.lists import Entries, Entry, WordList
from etl.lists.bundled import english_frequencies, listed
from etl.lists.game import game_idioms
from etl.lists.spelling import is_known, spelling_among, spellings_of, tidied, unreadable_character
from graphstore import InputError, Store

Json = dict[str, Any]

_NOTES = ("explanation", "origin", "example", "synonyms", "antonyms")
_MISREAD = "乾乾翼翼 乾端坤倪 兢兢乾乾 如法砲制 扭转乾坤 旋转乾坤 昼乾夕惕 烹龙砲凤 砲凤烹龙".split()


def current_details(details: Json) -> Json:
    """A graph of format 1 lacks these, and one of format 2 the last."""
    return {"lists": [], "answers": {}, "dictionary": "", "schema": "", "has_inputs": False} | details


def earlier_inputs(store: Store, details: Json, added: Entries) -> dict[str, WordList]:
    """Formats 1 and 2 merged a space's inputs into its words. `added` is what additions.json has for the space."""
    source, is_wordle = details["source"], details["game"] == "wordle"
    (words, looked_up), weights = _words(store, details), _weights(store, details)
    spellings = spellings_of(words)
    additions = {spelling_among(text, spellings) or text: entry for text, entry in added.items()}
    answers = {text: Entry(text) for text in weights}
    own: dict[str, Entry] = {}
    others: dict[str, Entry] = {}

    if source != "bundled":
        original = _original_list(details)
        for text, entry in _with_given_readings(words, details, original, additions).items():
            if text in weights and original and text not in original:
                answers[text] = entry
            elif text not in additions:
                own[text] = entry
            elif original and text in original:
                own[text] = replace(original[text], spoken=original[text].reading if source == "file" else ())
            elif not original and is_known(text):  # the list may have had it
                own[text] = _without(entry, additions[text])
    elif details["added"] or weights:  # what the bundled list did not give is an answer, or was added somewhere
        bundled = _bundled_words(details["game"])
        for text, entry in _with_given_readings(words, details, None, additions).items():
            if text not in additions and (text not in bundled or entry.reading or entry.notes()):
                (answers if text in weights or is_wordle else others)[text] = entry

    if is_wordle and weights == dict.fromkeys(own, 1.0):  # that stood for a list without answers
        answers = {}
    inputs = {
        "list": WordList(own or ({} if source == "bundled" else words), source, details["origin"]),
        "answers": WordList(answers, "file", weights={text: weights.get(text, 0.0) for text in answers}),
        "additions": WordList({**others, **added}, "file"),
        "dictionary": _dictionary(details["dictionary"], looked_up),
    }
    return {name: given for name, given in inputs.items() if given.entries}


def earlier_dictionary() -> dict[str, WordList]:
    """dictionary.json served all spaces, so a space that has no graph yet begins with it."""
    with suppress(OSError, *DAMAGED):
        stored = read_json(home() / "dictionary.json", 1)
        notes = stored["notes"].items()
        entries = {
            word: _entry(word, (*texts, "、".join(alike), "、".join(unlike))) for word, (*texts, alike, unlike) in notes
        }
        return {"dictionary": WordList(entries, "file", stored["origin"])}
    return {}


def _dictionary(origin: str, looked_up: Entries) -> WordList:
    """The graph has only the entries for its own words, and the file may since have been replaced."""
    xinhua = f"github.com/{REPOSITORY}"
    path = downloaded_dictionary() if origin == xinhua else Path(origin)
    with suppress(InputError, OSError):
        if path.is_file() and (repaired_today := read_dictionary(path)).origin == xinhua:
            return repaired_today
    saved = earlier_dictionary().get("dictionary") if origin else None
    entries = {**looked_up, **saved.entries} if saved and saved.origin == origin else looked_up
    return WordList(entries if origin else {}, "file", origin)


def _rows(store: Store, statement: str) -> list[list[Any]]:
    return sorted(store.query(statement, timeout=120).rows)


def _weights(store: Store, details: Json) -> dict[str, float]:
    statement = 'GO FROM "list:answers" OVER in_list REVERSELY YIELD src(edge), in_list.answer, in_list.weight'
    rows = _rows(store, statement) if "answers" in details["lists"] else []
    return {word: weight for word, is_answer, weight in rows if is_answer}


def _words(store: Store, details: Json) -> tuple[Entries, Entries]:
    """The words with the notes that were the user's, and with those that were the dictionary's."""
    if details["game"] == "wordle":
        return {text: Entry(text) for (text,) in _rows(store, "MATCH (x:word) RETURN id(x)")}, {}
    own, looked_up = {}, {}
    statement = f"MATCH (m:meaning) RETURN id(m), {', '.join(f'm.meaning.{name}' for name in ('own', *_NOTES))}"
    for vid, names, *texts in _rows(store, statement) if "meaning" in details["counts"] else ():
        word, notes = vid.removeprefix("meaning:"), list(zip(_NOTES, texts, strict=True))
        own[word] = _entry(word, tuple(text if name in names else "" for name, text in notes))
        looked_up[word] = _entry(word, tuple("" if name in names else text for name, text in notes))
    rows = _rows(store, "MATCH (x:idiom) RETURN id(x), x.idiom.pinyin")
    words = {text: replace(own.get(text) or Entry(text), reading=from_property(pinyin)) for text, pinyin in rows}
    return words, {word: entry for word, entry in looked_up.items() if entry.notes().keys() - {"synonyms"}}


def _entry(word: str, notes: tuple[str, ...]) -> Entry:
    explanation, origin, example, *related = map(tidied, notes)
    synonyms, antonyms = (tuple(filter(None, text.split("、"))) for text in related)
    return Entry(word, (), 0, explanation, origin, example, synonyms, antonyms)


def _without(entry: Entry, addition: Entry) -> Entry:
    covered: Json = {name: type(note)() for name, note in addition.notes().items()}
    return replace(entry, reading=(), spoken=(), **covered) if addition.reading else replace(entry, **covered)


def _bundled_words(game: str) -> set[str]:
    expressions = listed("earlier-expressions.txt") if game == "handle" else []
    return set(english_frequencies() if game == "wordle" else listed("idioms.txt") + expressions)


def _original_list(details: Json) -> Entries | None:
    """If the list's file is still there, it tells what the graph cannot: which words and readings were its own."""
    from etl.lists.alphabets import HANZI, LATIN
    from etl.lists.files import read_list

    path = Path(details["origin"])
    with suppress(InputError, OSError):
        if details["source"] == "game":
            return game_idioms(path).entries
        if details["source"] == "file" and path.is_file():
            return read_list(path, LATIN if details["game"] == "wordle" else HANZI).entries
    return None


def _with_given_readings(words: Entries, details: Json, original: Entries | None, additions: Entries) -> Entries:
    """Less the readings that pypinyin filled in, so that today's take their place."""
    if details["game"] == "wordle":
        return words
    if details["source"] == "game":
        # The game reads 扭转乾坤 as it reads 扭转干坤. Both releases missed that, in nine idioms.
        twins = {text: words[simplified(text)] for text in _MISREAD if text in words and simplified(text) in words}
        return {**words} | {text: replace(words[text], reading=twin.reading) for text, twin in twins.items()}
    usual = bot_reading if details["game"] == "bot" else pypinyin_reading
    given = {text for text, entry in (original or {}).items() if entry.reading}
    given |= {text for text, entry in words.items() if unreadable_character(text) or entry.reading != usual(text)}
    # A lost file that gave some readings may have given any, so all go on being shown.
    is_unsure = details["source"] == "file" and original is None and given - additions.keys()
    others = words if is_unsure else {text: replace(entry, reading=()) for text, entry in words.items()}
    return {**others} | {text: replace(words[text], spoken=words[text].reading) for text in given & words.keys()}


def current_additions(stored: Json, space: str) -> Json:
    """Each space's. Formats 1 and 2 had idioms for all but the bot's, which go to `space` and each other known one.

    What format 2 noted as pending is left out. If that load landed, its words are in the graph.
    """
    if stored["format_version"] > 2:
        return dict(stored["spaces"])
    spaces, embedded = dict(stored.get("spaces", {})), (path.stem for path in home().glob("*.duckdb"))
    heirs = {"chinese_idiom", space, *spaces, *embedded} - {"chinese_idiom_bot", "wordle"}
    return spaces | {heir: _beneath(stored["idioms"], spaces.get(heir, {})) for heir in sorted(heirs)}


def _beneath(older: Json, newer: Json) -> Json:
    def given(word: object) -> Json:
        fields = word if isinstance(word, dict) else {"reading": word}
        return {name: value for name, value in fields.items() if value}

    return {text: given(older.get(text)) | given(newer.get(text)) for text in older | newer}
