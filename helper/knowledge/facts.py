"""What is probably true of the answer, for nudges: a word of its meaning, its book, a radical."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from etl.chinese.characters import simplified
from etl.knowledge.bundled import plain_words
from etl.knowledge.keywords import content_words
from graphstore import literal
from graphstore.language import tr
from helper.knowledge.meanings import chinese_gist, english_gist, stored_meanings
from helper.rules.vocabulary import Vocabulary

FactKind = Literal["meaning", "book", "radical"]

_LOOKED_UP = 300  # of the likeliest words. What the others would add to a chance is left out
_AS_LIKELY = 0.97  # of the likeliest fact's chance. Among such facts the most telling is said
_SAYS_NOTHING = ("比喻", "形容", "表示", "意思", "用来", "用于", "用以", "事情", "事物", "东西", "样子", "出自")


@dataclass(frozen=True)
class Fact:
    kind: FactKind
    value: str
    chance: float  # at least
    text: str


def facts(vocabulary: Vocabulary, chances: Mapping[str, float], found: Collection[str]) -> list[Fact]:
    """The likeliest fact of each kind. No text has a character of any of the words, but for those already found."""
    if not chances:
        return []
    secret = set(simplified("".join(chances))) - set(simplified("".join(found)))
    words = sorted(chances, key=lambda word: -chances[word])[:_LOOKED_UP]

    def likeliest(kind: FactKind, held: Iterable[tuple[str, str]]) -> list[Fact]:
        """`held` pairs each word with what is true of it, the most telling first."""
        total: dict[str, float] = defaultdict(float)
        for word, value in dict.fromkeys(held):
            total[value] += chances[word]
        sayable = [
            Fact(kind, value, min(chance, 1.0), text)
            for value, chance in total.items()
            for text in _WORDINGS[kind](value)
            if secret.isdisjoint(simplified(text))
        ]
        best = max((fact.chance for fact in sayable), default=0)
        return [fact for fact in sayable if fact.chance >= best * _AS_LIKELY][:1]

    unfound = {character for word in words for character in word if simplified(character) in secret}
    return [
        *likeliest("meaning", _meaning_words(vocabulary, words)),
        *likeliest("book", _books(vocabulary, words)),
        *likeliest("radical", _radicals(vocabulary, words, unfound)),
    ]


# Each has other wordings, for when the first has a character of the answer.
_WORDINGS: dict[FactKind, Callable[[str], list[str]]] = {
    "meaning": lambda word: [
        tr(f"Its meaning has the word “{word}”.", f"释义里有“{word}”。"),
        f"解释提到了“{word}”。",
        f"关键词：“{word}”。",
    ],
    "book": lambda title: [tr(f"It comes from 《{title}》.", f"它出自《{title}》。"), f"《{title}》"],
    "radical": lambda forms: [
        tr(f"One of its characters has the radical {'/'.join(forms)}.", f"有个字的部首是“{'/'.join(forms)}”。"),
        f"某个偏旁为“{'/'.join(forms)}”。",
        f"偏旁：“{'/'.join(forms)}”。",
    ],
}


def _meaning_words(vocabulary: Vocabulary, words: list[str]) -> list[tuple[str, str]]:
    meanings, pairs = stored_meanings(vocabulary, words), []
    for word in filter(meanings.__contains__, words):
        english, chinese = _english_words(meanings[word][0]), _chinese_words(meanings[word][1])
        pairs += [(word, value) for value in tr(english, chinese).split() or (english + chinese).split()]
    return pairs


def _english_words(english: str) -> str:
    """Longest first, as those say the most. What stands in brackets is a remark."""
    words = content_words(re.sub(r"\([^()]*\)", " ", english_gist(english)))
    return " ".join(sorted(words, key=lambda word: -len(word)))


def _chinese_words(explanation: str) -> str:
    """Rarest first. Taking them from the left keeps a pair that straddles two words from passing for one."""
    gist, words, at = chinese_gist(explanation), [], 0
    while at < len(gist):
        is_word = (pair := gist[at : at + 2]) in plain_words() or pair in _SAYS_NOTHING
        words += [pair] if is_word and pair not in _SAYS_NOTHING else []
        at += 2 if is_word else 1
    return " ".join(sorted(words, key=lambda word: -plain_words()[word]))


def _books(vocabulary: Vocabulary, words: list[str]) -> list[tuple[str, str]]:
    rows = vocabulary.store.query(
        f"MATCH (x:idiom)-[:from_book]->(b:book) WHERE id(x) IN {literal(words)} RETURN id(x), b.book.title"
    ).rows
    return sorted((word, title) for word, title in rows)


def _radicals(vocabulary: Vocabulary, words: list[str], unfound: set[str]) -> list[tuple[str, str]]:
    """Of the characters that are still to be found."""
    if not unfound:
        return []
    rows = vocabulary.store.query(
        f"MATCH (c:character)-[:with_radical]->(r:radical) WHERE id(c) IN {literal(sorted(unfound))} "
        "RETURN id(c), r.radical.forms"
    ).rows
    forms = {row[0]: row[1] for row in rows}
    return [(word, forms[character]) for word in words for character in word if character in forms]
