"""Orders what a search by meaning found, so that the best match leads."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from etl.knowledge.bundled import Meaning
from etl.knowledge.keywords import content_words, keyword_vid
from etl.knowledge.names import topic_called
from helper.knowledge.meanings import chinese_gist, english_senses, stored_meanings
from helper.results import Candidate, Listing
from helper.rules.vocabulary import Vocabulary

_DENIAL = r"(不|不够|不太|没有?|无|缺乏|缺少)$|\b(not|no|never|without|lack\w*)\b"
_FOR_A_SYNONYM = 0.3  # that says it too, beside 1 to 2 for saying it oneself
_FOR_THE_TOPIC = 1.5
_WELL_KNOWN = 60  # a frequency past which an idiom is no better an answer


def best_first(vocabulary: Vocabulary, found: list[Candidate], terms: Sequence[str]) -> list[Candidate]:
    meanings = stored_meanings(vocabulary, [one.word for one in found])
    matches = [_matches(term, meanings) for term in terms]

    def score(one: Candidate) -> float:
        known = math.log(min(one.frequency, _WELL_KNOWN) + 1, _WELL_KNOWN)
        return known + sum(match.get(one.word, 0) for match in matches)

    return Listing(sorted(found, key=lambda one: -score(one)))


def _matches(term: str, meanings: dict[str, Meaning]) -> dict[str, float]:
    """幸灾乐祸 has 高兴 in its meaning, but its synonyms do not, and its topic is not that of the others that have."""
    said = {word: 2 if word == term else _how_plainly(term, meaning) for word, meaning in meanings.items()}
    named = topic_called(term)
    topics = Counter([named] if named else (t for word in said if said[word] > 0 for t in meanings[word].topics[:1]))

    def match(word: str, meaning: Meaning) -> float:
        shares = (topics[topic] / (topics.total() or 1) / rank for rank, topic in enumerate(meaning.topics, 1))
        echoes = sum(said.get(other, 0) > 0 for other in meaning.synonyms)
        return said[word] + _FOR_THE_TOPIC * sum(shares) + _FOR_A_SYNONYM * min(echoes, 3)

    return {word: match(word, meaning) for word, meaning in meanings.items()}


def _how_plainly(term: str, meaning: Meaning) -> float:
    """Up to 2, by the share of a phrase that the term takes up, -1 if it is denied, and 0 if it is not there."""
    shares = []
    for phrase in [*english_senses(meaning.english), *re.split("[，。；]", chinese_gist(meaning.explanation))]:
        if term.isascii():
            words = content_words(phrase)
            uses, share = [word for word in words if keyword_vid(word) == keyword_vid(term)], 1 / (len(words) or 1)
        else:
            uses, share = [term] * (term in phrase), len(term) / (len(phrase) or 1)
        for use in uses:
            is_denied = re.search(_DENIAL, phrase.lower().partition(use)[0])
            shares.append(-1 if is_denied else (1 + share) / (1 if use == term else 2))  # "care" for "careful"
    return max(shares, default=0)
