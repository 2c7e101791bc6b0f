"""The words of one loaded graph, fetched as they are needed and kept for as long as that graph stands.

On a server, a turn looks up its own few words, unless something else has needed the whole list.
"""

from collections.abc import Sequence
from functools import partial
from itertools import count

from etl.chinese.characters import simplified
from etl.chinese.syllables import Reading
from etl.chinese.words import Word
from etl.graph.contents import stored_words
from etl.graph.kinds import GRAPHS, Details
from graphstore import Store, literal
from helper.rules.memo import Memo
from helper.rules.readings import ReadingRule

_LARGE_THINGS = 8  # each of about 6 MB for the bundled list
_CHARACTERS = 8_000  # more than a list has, though visitors may type any
_FEW_LOOK_UPS = 12  # more than a command makes; after so many, an embedded list is quicker to read whole


class Vocabulary:
    def __init__(self, store: Store, details: Details) -> None:
        self.store, self.details, self.graph = store, details, GRAPHS[details["game"]]
        self.once = Memo()  # for what is derived from these words
        self.lately = Memo(_LARGE_THINGS)  # for the large things, which each mode and prior has anew
        self._syllables, self._look_ups = Memo(_CHARACTERS), count()

    def words(self) -> list[Word]:
        """Every word, commonest first."""
        return self.once("words", lambda: sorted(stored_words(self.store, self.graph), key=lambda w: -w.frequency))

    def readings(self) -> dict[str, Reading]:
        return self.once("readings", lambda: {word.text: word.reading for word in self.words()})

    def listed(self, texts: Sequence[str]) -> list[Word | None]:
        """For each text, the list's word: as typed, or else simplified."""
        if not texts:
            return []
        if "words" in self.once or (self.store.kind == "embedded" and next(self._look_ups) >= _FEW_LOOK_UPS):
            known = self.once("by text", lambda: {word.text: word for word in self.words()})
        else:
            spellings = {*texts, *map(simplified, texts)}
            known = {word.text: word for word in stored_words(self.store, self.graph, spellings)}
        return [known.get(text) or known.get(simplified(text)) for text in texts]

    def read(self, words: Sequence[Word], rule: ReadingRule) -> list[Word]:
        """Each with the reading that it came with, or else the game's."""
        listed = self.listed([word.text for word in words])
        return [word.read_as(word.reading or rule(word.text, own)) for word, own in zip(words, listed, strict=True)]

    def syllables_of(self, characters: list[str]) -> dict[str, list[str]]:
        """The syllables that each character has in some idiom: those that a guess could borrow."""
        return {one: self._syllables(one, partial(self._asked_syllables, one)) for one in characters}

    def _asked_syllables(self, character: str) -> list[str]:
        rows = self.store.query(
            "MATCH (c:character)<-[a:with_character]-(x:idiom)-[b:with_pinyin]->(p:character_pinyin) "
            f"WHERE id(c) == {literal(character)} AND a.position == b.position RETURN DISTINCT id(p)"
        ).rows
        return sorted(syllable for (syllable,) in rows)
