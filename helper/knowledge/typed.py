"""An idiom as someone typed it, and the one that was probably meant."""

import re

from etl.chinese.characters import IDIOM, readings
from etl.chinese.syllables import narrowed
from graphstore import InputError, literal, tr
from helper.clues.ngql.search import SPOKEN
from helper.rules.vocabulary import Vocabulary

_ALIKE = 3  # characters' worth, for one idiom to be taken for another


def plain_text(typed: str) -> str:
    return re.sub(r"[\s,.!?;。、“”‘’\"'「」《》]", "", narrowed(typed))


def idiom_text(typed: str) -> str:
    if not IDIOM.fullmatch(text := plain_text(typed)):
        raise InputError(
            f"{typed!r} is not four Chinese characters. Type an idiom such as 惊世骇俗.",
            f"{typed!r} 不是四个汉字。请输入成语，如 惊世骇俗。",
            terminal=tr("`helper find` searches for one.", "也可以用 `helper find` 查找。"),
        )
    return text


def readable(text: str) -> str:
    if unknown := next((character for character in text if not readings(character)), None):
        raise InputError(f"No dictionary has a reading for {unknown}.", f"查不到“{unknown}”的读音。")
    return text


def not_listed(text: str, meant: str | None) -> str:
    question = tr(f" Did you mean {meant}?", f"你要找的是不是“{meant}”？") if meant else ""
    return tr(f"{text} is not in the loaded list.", f"“{text}”不在当前词表里。") + question


def probably_meant(vocabulary: Vocabulary, text: str) -> str | None:
    """The listed idiom that is most like it. A character of the same sound, or in another place, counts for less."""
    rows = vocabulary.store.query(
        f"MATCH (c:character)<-[:with_character]-(x) WHERE id(c) IN {literal(sorted(set(text)))} "
        "WITH x, count(*) AS shared WHERE shared >= 2 "
        f"MATCH (x)<-[h:holds]-() RETURN id(x) AS word, {SPOKEN} AS pinyin, x.idiom.frequency AS frequency"
    ).rows
    sounds = [{syllable[:-1] for syllable in readings(character)} for character in text]

    def likeness(word: str, pinyin: list[str]) -> float:
        return sum(
            1 if own == typed else 0.75 if syllable[:-1] in heard else 0.5 * (own in text)
            for own, syllable, typed, heard in zip(word, pinyin, text, sounds, strict=True)
        )

    best = max(((likeness(word, pinyin), frequency, word) for word, pinyin, frequency in rows), default=None)
    return best[2] if best and best[0] >= _ALIKE else None
