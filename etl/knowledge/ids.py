"""The ids of the knowledge's vertices.

One id is one vertex, whatever its tags. So the radical 心 is "radical:心", and the character 心 stays as it was.
"""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

MOST_BYTES = 32  # of an id on a server


def vid(tag: str, name: str) -> str:
    return f"{tag}:{name}"


def name_of(prefixed: str) -> str:
    return prefixed.partition(":")[2]


def book_vid(title: str) -> str:
    """《论语》. A title of over eight characters is cut short, and a hash keeps it apart from others that begin so."""
    whole = f"《{title}》"
    if len(whole.encode()) <= MOST_BYTES:
        return whole
    ending = f"…{hashlib.sha256(title.encode()).hexdigest()[:5]}》"
    return whole.encode()[: MOST_BYTES - len(ending.encode())].decode(errors="ignore") + ending


class Linking(NamedTuple):
    """One way to join the idioms of a chain."""

    leaving: str  # the edge type from an idiom to a link
    entering: str  # and from a link to an idiom
    link: Callable[[str, str], str]  # the id of the link, from a character and its syllable


LINKINGS = {
    "character": Linking("ends_with", "begins", lambda character, syllable: character),
    "sound": Linking("ends_with_sound", "sound_begins", lambda character, syllable: vid("sound", syllable[:-1])),
    "tone": Linking("ends_with_tone", "tone_begins", lambda character, syllable: vid("sound", syllable)),
}
