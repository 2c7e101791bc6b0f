"""How often words occur: six Chinese corpora, blended."""

import json
import math
import struct
from collections import defaultdict

from etl.chinese.characters import IDIOM, simplifier
from etl.lists.bundled import blended
from scripts.packages import JIEBA, JIONLP, LIBIME, RIME

Counts = dict[str, float]

# The scale: the 4,000th commonest idiom, at the edge of what a well-read player knows, counts 15.
EDGE_RANK, EDGE_COUNT = 4000, 15


def chinese_counts(idioms: set[str]) -> tuple[Counts, Counts]:
    """Counts in written text, and in input methods. Their licences keep them apart until `blended` joins them."""
    word_distribution = JIONLP.file("word_distribution.zip", ".json").splitlines()
    corpora = [
        {word: float(count) for word, count, _ in JIEBA.idiom_rows("jieba/dict.txt")},
        {word: math.exp(-float(idf)) for word, idf in JIEBA.idiom_rows("analyse/idf.txt")},
        {word: float(count) for word, count in JIONLP.idiom_rows("chinese_idiom.zip", "chinese_idiom.txt")},
        {word: count for word, count in map(json.loads, word_distribution) if IDIOM.fullmatch(word)},
    ]
    written = _pooled(corpora, idioms)
    typed = _pooled([_rime_counts(), _libime_shares()], idioms)
    written = dict.fromkeys(idioms, 0.0) | written
    typed = {word: count for word, count in typed.items() if count and word in written}

    of_idioms = sorted((blended(written[word], typed.get(word, 0)) for word in idioms), reverse=True)
    scale = EDGE_COUNT / of_idioms[EDGE_RANK - 1]
    return _scaled(written, scale), _scaled(typed, scale)


def _pooled(corpora: list[Counts], idioms: set[str]) -> Counts:
    """Each corpus is scaled to the same total over the idioms. Adding square roots lets none dominate."""
    roots: Counts = defaultdict(float)
    for corpus in corpora:
        total = math.fsum(corpus.get(word, 0) for word in idioms)
        for word, count in corpus.items():
            roots[word] += math.sqrt(count / total)
    return {word: root**2 for word, root in roots.items()}


def _scaled(counts: Counts, scale: float) -> Counts:
    return {word: count * scale for word, count in counts.items()}


def _rime_counts() -> Counts:
    counts: Counts = defaultdict(float)
    for traditional, count in RIME.idiom_rows("essay.txt"):
        counts[simplifier()(traditional)] += float(count)
    return counts


def _libime_shares() -> Counts:
    """The unigrams of a KenLM trigram trie with 8-bit quantisation. Its words close the file, in unigram order."""
    model = LIBIME.file("zh_CN.lm")
    words = model[model.rindex(b"<unk>\0") :].decode().split("\0")[:-1]
    header, word_hashes, quantiser = 0x88, 8 + 8 * len(words), 8 + 3 * 256 * 4
    start = header + word_hashes + quantiser
    unigram = struct.Struct("<ffQ")  # log probability, back-off, first bigram
    unigrams = unigram.iter_unpack(model[start : start + unigram.size * len(words)])
    return {word: 10**log for word, (log, _, _) in zip(words, unigrams, strict=True) if IDIOM.fullmatch(word)}
