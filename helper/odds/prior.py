"""How likely each word of one list is to be the answer, before any guess."""

from collections.abc import Iterable
from typing import get_args

from etl.chinese.words import Word
from etl.graph.answer_lists import AnswerList, Standing, stored_answer_list
from etl.lists.bundled import doubtful_words
from graphstore import InputError, one_of, tr
from helper.rules.games import Rules
from helper.rules.priors import PriorName
from helper.rules.vocabulary import Vocabulary

_IS_AN_IDIOM = 0.15  # roughly, that a doubtful word is one that a puzzle would use
_FAMILIAR = 0.5
_OUTSIDER = Standing(answer=False, weight=1e-6)


class Weights:
    """By the graph's list of answers, if it has one, and otherwise by the rules' own prior."""

    def __init__(self, rules: Rules, vocabulary: Vocabulary, name: str) -> None:
        self.name, self._rules = name, rules
        self._list = _answer_list(rules, vocabulary)
        is_padded = vocabulary.details["source"] == "bundled" and "bundled" not in rules.own_lists
        self._doubtful = doubtful_words() if is_padded else frozenset()

    def of(self, word: Word, *, doubting: bool = True) -> float:
        if self.name == "uniform":
            return 1.0
        if self._list:
            return self._list.get(word.text, _OUTSIDER).weight
        return self._rules.prior(word) * (_IS_AN_IDIOM if doubting and self.doubts(word) else 1)

    def of_each(self, words: Iterable[Word], *, strict: bool) -> dict[Word, float]:
        """In the order given, but that a list of answers puts its likeliest first."""
        weights = {word: self.of(word) for word in words if not (strict and self.doubts(word))}
        return dict(sorted(weights.items(), key=lambda weighed: -weighed[1])) if self._list else weights

    def doubts(self, word: Word) -> bool:
        """Whether it only pads the bundled list, so that the game may not take it for an idiom."""
        return word.text in self._doubtful and not (self._list and self.is_an_answer(word))

    def is_an_answer(self, word: Word) -> bool:
        return not self._list or self._list.get(word.text, _OUTSIDER).answer

    def is_legal(self, word: Word) -> bool:
        """As a guess, given that the graph has it."""
        return not self._list or word.text in self._list

    def is_familiar(self, word: Word) -> bool:
        return self._rules.prior(word) >= _FAMILIAR and not self.doubts(word)


def weights_of(rules: Rules, vocabulary: Vocabulary, name: str) -> Weights:
    one_of(name, dict.fromkeys(get_args(PriorName)), "prior")  # refuses an unknown name before it becomes a key
    return vocabulary.once((rules, "weights", name), lambda: Weights(rules, vocabulary, name))


def _answer_list(rules: Rules, vocabulary: Vocabulary) -> AnswerList | None:
    store, name = vocabulary.store, rules.answer_list
    stored = vocabulary.once(("answer list", name), lambda: stored_answer_list(store, vocabulary.details, name))
    if name and stored is None:
        raise InputError(
            f"The space {store.space} holds your own words, not the list {name}.",
            f"图空间 {store.space} 里是你自己的词表，没有 {name} 这张表。",
            terminal=tr("Leave --list out.", "请去掉 --list。"),
        )
    return stored
