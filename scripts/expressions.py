"""Picks the everyday expressions that the idiom list lacks."""

import math
import re
from collections import Counter
from collections.abc import Callable

from pypinyin.phrases_dict import phrases_dict

from etl.chinese.characters import IDIOM, simplifier
from scripts.corpora import Counts
from scripts.packages import JIEBA, JIONLP, cedict

SHORTLIST = 3000  # the expressions are these, less the plain words
RESERVE = 15_000  # how many more are kept for near misses
REPORTED = ["仓颉造字"]  # met by players in the game, and in none of the corpora

_FIGURATIVE = re.compile(r"idiom|saying|proverb|\bfig\.|\blit\.|喻|形容|谓")
_PATTERNED = re.compile(r"(.)\1..|..(.)\2|(.).\3.|.(.).\4")  # 清清楚楚, 可怜巴巴, 一瘸一拐, 直来直去


def expressions_and_reserve(idioms: set[str], frequencies: Counts) -> tuple[list[str], list[str]]:
    """The reserve is in order of merit, with the plain words last."""
    tags = {word: tag for word, _, tag in JIEBA.rows("jieba/dict.txt")}
    ranked = list(dict.fromkeys(REPORTED + _by_merit(idioms, frequencies, tags)))[: SHORTLIST + RESERVE]
    plain = _plain_words(ranked, idioms, tags) - set(REPORTED)
    expressions = [word for word in ranked[:SHORTLIST] if word not in plain]
    chosen = set(expressions)
    return expressions, sorted((word for word in ranked if word not in chosen), key=plain.__contains__)


def _by_merit(idioms: set[str], frequencies: Counts, tags: dict[str, str]) -> list[str]:
    """The other words, most promising first: frequent, and like idioms in make-up and by three dictionaries."""
    others = {word for word in (*frequencies, *phrases_dict) if IDIOM.fullmatch(word)} - idioms
    resemblance = _resemblance_to(idioms, others)
    glosses = cedict().glosses

    def merit(word: str) -> float:
        frequency = frequencies.get(word, 0)
        # An idiom this common would be in the list, so it is more likely prose or jargon, such as 被执行人.
        is_prose = frequency > 100 and resemblance(word) < 2
        return (
            math.log(min(frequency, 30) + 0.04)
            + 0.5 * min(resemblance(word), 3)
            - 3 * is_prose
            + (tags.get(word) in ("i", "l", "z"))  # jieba's idioms, set phrases and descriptive words
            + (word in phrases_dict)
            + 1.5 * (word in glosses)
            + 4 * ("idiom" in glosses.get(word, ""))
        )

    return sorted(others, key=lambda word: (-merit(word), word))


def _resemblance_to(idioms: set[str], others: set[str]) -> Callable[[str], float]:
    """Naive Bayes: the log odds that one of `others` is built like an idiom, from its characters and halves."""

    def features(word: str) -> list[str]:
        return [*word, *(f"{place}{character}" for place, character in enumerate(word)), word[:2], word[2:]]

    among_idioms = Counter(feature for word in idioms for feature in features(word))
    among_others = Counter(feature for word in others for feature in features(word))
    scale = len(idioms) / len(others)
    return lambda word: sum(
        math.log((among_idioms[feature] + 0.5) / ((among_others[feature] - 1) * scale + 0.5))
        for feature in features(word)
    )


def _plain_words(words: list[str], idioms: set[str], tags: dict[str, str]) -> set[str]:
    """Names, terms and prose: words that no dictionary calls figurative, and that are built of what no idiom holds."""
    glosses = cedict().glosses
    definitions = {row[0]: "".join(row[1:]) for row in JIONLP.idiom_rows("chinese_word_dictionary.zip", ".txt")}
    pairs_in_idioms = {idiom[start : start + 2] for idiom in idioms for start in range(3)}

    def is_noun(part: str) -> bool:
        return tags.get(part, "").startswith("n")

    def is_plain(word: str) -> bool:
        if word in cedict().names or simplifier()(word) != word:  # 大不列颠; a stray traditional spelling
            return True
        if _PATTERNED.fullmatch(word) or _FIGURATIVE.search(glosses.get(word, "") + definitions.get(word, "")):
            return False
        foreign = [half for half in (word[:2], word[2:]) if half not in pairs_in_idioms]
        if len(foreign) < 2:
            return word in glosses and any(map(is_noun, foreign))  # 有期徒刑
        is_two_words = all(half in tags for half in foreign)  # 另行通知
        return is_two_words or any(map(is_noun, [*foreign, word[:3], word[1:]]))  # 心律失常, 威士忌酒

    return set(filter(is_plain, words))
