"""What is probably true of the answer, for nudges: praise or blame, its topic, a word of its meaning, a radical."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from etl.chinese.characters import simplified
from etl.knowledge.bundled import Meaning, glyphs, plain_words, radicals
from etl.knowledge.keywords import content_words
from etl.knowledge.names import topic_words
from etl.knowledge.written import written_entries
from graphstore import literal, tr
from graphstore.language import language
from helper.advice.nudges import PROBABLY
from helper.knowledge.meanings import chinese_gist, english_senses, stored_meanings
from helper.rules.vocabulary import Vocabulary

_LOOKED_UP = 300  # of the likeliest words. What the others would add to a chance is left out
_UNLIKELY = 0.02  # a character with less chance than this of being in the answer is no secret
_TOO_PLAIN = 400  # the commonest words, such as 地方 and 内容, tell nothing
_SAYS_NOTHING = frozenset(
    "比喻 形容 表示 意思 用来 用于 用以 事情 事物 东西 样子 出自 非常 十分 极其 一样 according".split()
)
# There are several in Chinese, for when the first has a character of the answer.
_WORDINGS = {
    "praise": ("It is said in praise.", "它是褒义的。", "常用来夸奖。", "表示赞许。"),
    "blame": ("It is said in blame.", "它是贬义的。", "常用来批评。", "表示指责。"),
    "neutral": ("It neither praises nor blames.", "它是中性的。", "不带褒贬。", "既非夸奖，也非批评。"),
    "topic": ("Its topic is {}.", "它和“{}”有关。", "主题：“{}”。", "涉及“{}”。"),
    "meaning": ("Its meaning has the word “{}”.", "释义里有“{}”。", "解释提到了“{}”。", "关键词：“{}”。"),
    "book": ("It comes from 《{}》.", "它出自《{}》。", "来源：《{}》。"),
    "radical": ("One of its characters has the radical {}.", "有个字的部首是“{}”。", "某个偏旁为“{}”。", "偏旁：{}"),
}


def facts(vocabulary: Vocabulary, chances: Mapping[str, float], found: Collection[str]) -> dict[str, str]:
    """A sentence for each kind of fact that has a probable one. It has no character that is still to be found."""
    words = sorted(chances, key=lambda word: -chances[word])[:_LOOKED_UP]
    if sum(chances[word] for word in words) < PROBABLY:
        return {}
    unfound = {word: [c for c in dict.fromkeys(simplified(word)) if c not in found] for word in words}
    meanings, books = stored_meanings(vocabulary, words), _books(vocabulary, words)

    def chance_of_each(values_of: Callable[[str], Iterable[str]]) -> dict[str, float]:
        total: dict[str, float] = defaultdict(float)
        for word in words:
            for value in filter(None, dict.fromkeys(values_of(word))):
                total[value] += chances[word]
        return total

    def probable(values_of: Callable[[str], Iterable[str]]) -> list[str]:
        return [value for value, chance in chance_of_each(values_of).items() if chance >= PROBABLY]

    def of_meaning(values_of: Callable[[Meaning], Iterable[str]]) -> list[str]:
        return probable(lambda word: values_of(meanings.get(word, Meaning())))

    secrets = chance_of_each(unfound.__getitem__)

    def exposure(text: str) -> float:
        return round(max(secrets.get(character, 0) for character in simplified(text)), 3)

    topics = of_meaning(lambda meaning: meaning.topics)
    held = probable(lambda word: (glyphs()[c].radical for c in unfound[word] if c in glyphs()))
    values = {
        "attitude": of_meaning(lambda meaning: [meaning.attitude]),
        "topic": [name for topic in topics for name in topic_words()[topic] if name.isascii() == (language() == "en")],
        "meaning": _most_telling(of_meaning(_words_of), topics),
        "book": probable(lambda word: [books.get(word, "")]),
        "radical": ["/".join(forms) for name, forms in reversed(radicals().items()) if name in held],  # fullest first
    }
    said = {}
    for kind, some in values.items():
        texts = [text.format(value) for value in some for text in _wordings(value if kind == "attitude" else kind)]
        if texts and exposure(safest := min(texts, key=exposure)) < _UNLIKELY:
            said[kind] = safest
    return said


def _wordings(fact: str) -> list[str]:
    english, *chinese = _WORDINGS[fact]
    return [tr(english, wording) for wording in chinese]


def _words_of(meaning: Meaning) -> list[str]:
    """In the reader's language only."""
    words = _chinese_words(meaning.explanation) if language() == "zh" else _english_words(meaning.english)
    return [word for word in words if word not in _SAYS_NOTHING]


def _english_words(english: str) -> list[str]:
    """Those of the shortest senses first, and the longest of them, as they say the most. Brackets hold remarks."""
    senses = sorted((content_words(re.sub(r"\([^()]*\)", " ", sense)) for sense in english_senses(english)), key=len)
    return [word for words in senses for word in sorted(words, key=lambda word: -len(word))]


def _chinese_words(explanation: str) -> list[str]:
    """Rarest first. Taking them from the left keeps a pair that straddles two words from passing for one."""
    gist, words, at = chinese_gist(explanation), [], 0
    while at < len(gist):
        is_word = (pair := gist[at : at + 2]) in plain_words() or pair in _SAYS_NOTHING
        words += [pair] * (plain_words().get(pair, 0) > _TOO_PLAIN and pair[0] not in "不没")
        at += 2 if is_word else 1
    return sorted(words, key=lambda word: -plain_words()[word])


def _most_telling(words: list[str], topics: list[str]) -> list[str]:
    """First those that our entries use mostly for idioms of these topics. A topic's own name would say nothing new."""

    def share(word: str) -> float:
        using = [entry for entry in written_entries().values() if word in entry.explanation]
        return sum(entry.topics[0] in topics for entry in using if entry.topics) / (len(using) + 5)

    named = {name for topic in topics for name in topic_words()[topic][:2]}
    fresh = [word for word in words if word not in named]
    return sorted(fresh, key=lambda word: -share(word)) if language() == "zh" else fresh


def _books(vocabulary: Vocabulary, words: list[str]) -> dict[str, str]:
    statement = f"MATCH (x:idiom)-[:from_book]->(b:book) WHERE id(x) IN {literal(words)} RETURN id(x), b.book.title"
    return {row[0]: row[1] for row in vocabulary.store.query(statement).rows}
