"""Chooses a puzzle's answer, and writes it as a token that can be passed on without spoiling it."""

import hashlib
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Collection
from contextlib import suppress
from math import inf
from typing import Literal

from etl.chinese.words import Word
from etl.knowledge.written import written_entry
from graphstore import InputError, one_of
from helper.clues.conditions import LEAST_FREQUENCY
from helper.knowledge.meanings import stored_meanings
from helper.odds.prior import weights_of
from helper.rules.games import Game
from helper.rules.vocabulary import Vocabulary

Level = Literal["easy", "normal", "hard"]

_TOKEN_VERSION = "1"
_KEY_BYTES = 6
_FREQUENCIES: dict[str, tuple[float, float]] = {
    "easy": (LEAST_FREQUENCY["very common"], inf),
    "normal": (LEAST_FREQUENCY["common"], LEAST_FREQUENCY["very common"]),
    "hard": (0, LEAST_FREQUENCY["common"]),
}


def draw(
    game: Game, vocabulary: Vocabulary, seed: int | str | None, level: str | None, on_topic: Collection[str] | None
) -> str:
    """By a hash, since `random` does not promise the same choice in every Python."""
    if level:
        one_of(level, _FREQUENCIES, "level")
    answers = vocabulary.once((game.rules, "puzzles", level), lambda: sorted(_answers(game, vocabulary, level)))
    if not (answers := answers if on_topic is None else [text for text in answers if text in on_topic]):
        raise InputError(
            "The list has no puzzle of that level and topic. Choose others.", "词表里没有这种难度和主题的题目。"
        )
    digest = secrets.token_bytes() if seed is None else hashlib.sha256(ascii(str(seed)).encode()).digest()
    return answers[int.from_bytes(digest) % len(answers)]


def _answers(game: Game, vocabulary: Vocabulary, level: str | None) -> list[str]:
    """A downloaded dictionary's meanings do not count, or a seed would give another puzzle where there is one."""
    weights, is_own = weights_of(game.rules, vocabulary, "uniform"), vocabulary.details["source"] == "file"
    words = [word for word in vocabulary.words() if weights.is_an_answer(word) and not weights.doubts(word)]
    if vocabulary.details["lists"] or not game.has_readings:
        return [word.text for word in words]
    least, beyond = (0, inf) if is_own and not level else _FREQUENCIES[level or "normal"]
    texts = [word.text for word in words if least <= word.frequency < beyond]
    meanings = stored_meanings(vocabulary, texts) if is_own else {}
    given = {text for text, meaning in meanings.items() if meaning.english or "explanation" in meaning.own}
    return [text for text in texts if text in given or written_entry(text)] or texts


def playable(game: Game, vocabulary: Vocabulary, text: str) -> Word | None:
    """The list's word for it, if the game could have that as its answer."""
    [word], weights = vocabulary.listed([text]), weights_of(game.rules, vocabulary, "uniform")
    return word if word and (weights.is_an_answer if game.rules.answers_only else weights.is_legal)(word) else None


def token_of(answer: str) -> str:
    """It carries its own key, so that no server has to keep one. The key is a checksum too."""
    key = hashlib.sha256(answer.encode()).digest()[:_KEY_BYTES]
    return _TOKEN_VERSION + urlsafe_b64encode(key + _masked(answer.encode(), key)).decode().rstrip("=")


def answer_in(puzzle: str, game: Game, vocabulary: Vocabulary) -> str:
    """Of a token, or a link that has one, perhaps at the end of a sentence. No refusal names the answer."""
    token, answer = re.sub(r"^.*puzzle=|[^\w-].*$", "", puzzle.strip(), flags=re.ASCII | re.DOTALL), ""
    with suppress(ValueError):
        content = urlsafe_b64decode(token[1:] + "==")
        answer = _masked(content[_KEY_BYTES:], content[:_KEY_BYTES]).decode()
    if token != token_of(answer):
        english = "This puzzle is damaged, or comes from a newer release. Ask for it again."
        raise InputError(english, "这道题不完整，或来自较新的版本。请对方重新发送。")
    if not playable(game, vocabulary, answer):
        english = "This puzzle's answer is not in the loaded list. It was made for another game or list."
        raise InputError(english, "这道题的答案不在当前词表里，它是为别的游戏或词表出的。")
    return answer


def _masked(content: bytes, key: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(content, hashlib.shake_128(key).digest(len(content)), strict=True))
