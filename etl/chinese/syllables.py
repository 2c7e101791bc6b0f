"""Syllables: how the graph spells them, how the game splits them, and how people type them.

A syllable is a sound in standard spelling and a tone digit: `jing1`, `yu2`, `lv4`, and `de0` for the neutral tone.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

Syllable = str
Reading = tuple[Syllable, ...]

TONES = "12340"

_ZHUYIN_INITIALS = dict(
    zip(
        "b p m f d t n l g k h j q x zh ch sh r z c s".split(),
        "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙ",
        strict=True,
    )
)

# Each final, in zhuyin, and the initials that it takes; "-" is no initial.
_FINALS = {
    "a": ("ㄚ", "- b p m f d t n l g k h zh ch sh z c s y w"),
    "o": ("ㄛ", "- b p m f l y w"),
    "e": ("ㄜ", "- m d t n l g k h zh ch sh r z c s y"),
    "ai": ("ㄞ", "- b p m d t n l g k h zh ch sh z c s w"),
    "ei": ("ㄟ", "- b p m f d t n l g k h zh sh z c w"),
    "ao": ("ㄠ", "- b p m d t n l g k h zh ch sh r z c s y"),
    "ou": ("ㄡ", "- p m f d t n l g k h zh ch sh r z c s y"),
    "an": ("ㄢ", "- b p m f d t n l g k h zh ch sh r z c s y w"),
    "en": ("ㄣ", "- b p m f d n g k h zh ch sh r z c s w"),
    "ang": ("ㄤ", "- b p m f d t n l g k h zh ch sh r z c s y w"),
    "eng": ("ㄥ", "- b p m f d t n l g k h zh ch sh r z c s w"),
    "ong": ("ㄨㄥ", "d t n l g k h zh ch r z c s y"),
    "er": ("ㄦ", "-"),
    "i": ("ㄧ", "b p m d t n l j q x zh ch sh r z c s y"),
    "ia": ("ㄧㄚ", "d l j q x"),
    "ie": ("ㄧㄝ", "b p m d t n l j q x"),
    "iao": ("ㄧㄠ", "b p m f d t n l j q x"),
    "iu": ("ㄧㄡ", "m d n l j q x"),
    "ian": ("ㄧㄢ", "b p m d t n l j q x"),
    "in": ("ㄧㄣ", "b p m n l j q x y"),
    "iang": ("ㄧㄤ", "b n l j q x"),
    "ing": ("ㄧㄥ", "b p m d t n l j q x y"),
    "iong": ("ㄩㄥ", "j q x"),
    "u": ("ㄨ", "b p m f d t n l g k h zh ch sh r z c s w"),
    "ua": ("ㄨㄚ", "g k h zh ch sh r"),
    "uo": ("ㄨㄛ", "d t n l g k h zh ch sh r z c s"),
    "uai": ("ㄨㄞ", "g k h zh ch sh"),
    "ui": ("ㄨㄟ", "d t g k h zh ch sh r z c s"),
    "uan": ("ㄨㄢ", "d t n l g k h zh ch sh r z c s"),
    "un": ("ㄨㄣ", "d t n l g k h zh ch sh r z c s"),
    "uang": ("ㄨㄤ", "g k h zh ch sh"),
    "v": ("ㄩ", "n l j q x y"),
    "ve": ("ㄩㄝ", "n l j q x y"),
    "van": ("ㄩㄢ", "j q x y"),
    "vn": ("ㄩㄣ", "j q x y"),
}
_WRITE_U_FOR_V = ("j", "q", "x", "y")

SOUNDS: dict[str, tuple[str, str]] = {
    initial + (final.replace("v", "u") if initial in _WRITE_U_FOR_V else final): (initial, final)
    for final, (_, initials) in _FINALS.items()
    for initial in (name.strip("-") for name in initials.split())
}
"""Every toneless sound, with its initial and final as the game splits it: `yu` is `y` and `v`."""

_ACCENTS = {"\u0304": "1", "\u0301": "2", "\u030c": "3", "\u0306": "3", "\u0300": "4"}
_TONE_SIGNS = _ACCENTS | {"ˉ": "1", "ˊ": "2", "ˇ": "3", "ˋ": "4", "˙": "0", "5": "0"} | {d: d for d in "01234"}
_LOOKALIKES = str.maketrans({"ɑ": "a", "ɡ": "g"})
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: " "}
_LONGEST_SPELLING = len("zhuang1")


def narrowed(text: str) -> str:
    """Full-width letters, digits and punctuation as ASCII. NFKC would also break up zhuyin's tone signs."""
    return unicodedata.normalize("NFC", text.translate(_FULL_WIDTH))


def split(syllable: Syllable) -> tuple[str, str]:
    """The initial, which may be empty, and the final."""
    return SOUNDS[syllable[:-1]]


def split_as_spelled(syllable: Syllable) -> tuple[str, str]:
    """As the chat bot splits it: `ju` ends in `u`, and only `nv` and `lv` in `v`."""
    initial, _ = split(syllable)
    return initial, syllable[len(initial) : -1]


def tone(syllable: Syllable) -> int:
    return int(syllable[-1])


def zhuyin(sound: str) -> str:
    initial, final = SOUNDS[sound]
    rest = _FINALS[final][0]
    if final == "i" and initial in ("zh", "ch", "sh", "r", "z", "c", "s"):
        return _ZHUYIN_INITIALS[initial]
    if initial == "y":
        return {"e": "ㄧㄝ", "ong": "ㄩㄥ"}.get(final) or (rest if final[0] in "iv" else "ㄧ" + rest)
    if initial == "w":
        return rest if final == "u" else "ㄨ" + rest
    return _ZHUYIN_INITIALS.get(initial, "") + rest


def zhuyin_marked(syllable: Syllable) -> str:
    """`de2` as `ㄉㄜˊ`."""
    return zhuyin(syllable[:-1]) + ("˙", "", "ˊ", "ˇ", "ˋ")[tone(syllable)]


def with_umlaut(spelling: str) -> str:
    """A final or a sound as people write it: `lve` as `lüe`."""
    return spelling.replace("v", "ü")


@cache
def tone_marked(syllable: Syllable) -> str:
    """`lve4` as `lüè`."""
    sound = with_umlaut(syllable[:-1])
    accent = ("", "\u0304", "\u0301", "\u030c", "\u0300")[tone(syllable)]
    marked = re.sub("[ae]|o(?=u)|[iouü](?![aeiou])", lambda vowel: vowel[0] + accent, sound, count=1)
    return unicodedata.normalize("NFC", marked)


@cache
def _spellings() -> dict[str, str]:
    game_spellings = {"".join(parts): sound for sound, parts in SOUNDS.items()}
    zhuyin_spellings = {zhuyin(sound): sound for sound in SOUNDS}
    return {sound: sound for sound in SOUNDS} | game_spellings | zhuyin_spellings | {"lue": "lve", "nue": "nve"}


@lru_cache(maxsize=8192)
def parse_sound(text: str) -> tuple[str, str] | None:
    """The sound and tone digit of `de2`, `dé` or `ㄉㄜˊ`. The digit is empty where pinyin shows none."""
    letters = unicodedata.normalize("NFD", narrowed(text).lower()).translate(_LOOKALIKES)
    letters = re.sub("[uv][:\u0308]", "v", letters)
    tones = [_TONE_SIGNS[sign] for sign in letters if sign in _TONE_SIGNS]
    spelling = "".join(letter for letter in letters if letter not in _TONE_SIGNS)
    if spelling not in _spellings() or len(tones) > 1 or letters[0] in "012345ˉˊˇˋ":
        return None
    unmarked = "" if spelling.isascii() else "1"  # zhuyin leaves the first tone bare
    return _spellings()[spelling], tones[0] if tones else unmarked


def parse_syllable(text: str) -> Syllable | None:
    """A syllable in any spelling. Pinyin without a tone is neutral."""
    parsed = parse_sound(text)
    return parsed and parsed[0] + (parsed[1] or "0")


def parse_reading(text: str, length: int = 4) -> Reading | None:
    """`length` syllables, apart or run together. None if they are not that, or if none of them has a tone."""
    return next(possible_readings(text, length), None)


def possible_readings(text: str, length: int = 4) -> Iterator[Reading]:
    """Likeliest first. There may be several where syllables run together."""
    pieces = syllable_pieces(text)
    if len(pieces) > length or sum(map(len, pieces)) > length * (_LONGEST_SPELLING + 1):
        return
    whole = [parse_syllable(piece) for piece in pieces]
    for way in [whole] if len(pieces) == length else _cuts(" ".join(pieces), length):
        reading = tuple(filter(None, way))
        if len(reading) == length and any(map(tone, reading)):
            yield reading


def syllable_pieces(text: str) -> list[str]:
    """What stands between spaces and punctuation."""
    return re.findall(r"(?:[^\W_]|˙|(?<=[uU]):)+", narrowed(text))


def _cuts(text: str, count: int) -> Iterator[list[Syllable | None]]:
    """The ways to cut `text` into `count` syllables, likeliest first."""
    if not text or not count:
        if not text and not count:
            yield []
        return

    # Pinyin needs an apostrophe before a vowel, so `fanan` is fa-nan before it is fan-an.
    def leaves_a_vowel(end: int) -> bool:
        return unicodedata.normalize("NFD", text[end : end + 1]).startswith(("a", "e", "o"))

    for end in sorted(range(min(len(text), _LONGEST_SPELLING + 1), 0, -1), key=leaves_a_vowel):
        if first := parse_syllable(text[:end]):
            yield from ([first, *rest] for rest in _cuts(text[end:].lstrip(), count - 1))
