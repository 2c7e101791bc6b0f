"""What a word is in each language, for the code that reads lists in both."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from etl.chinese.characters import HAN
from etl.lists.bundled import english_frequencies
from etl.lists.scanning import Runs, english_words, idioms
from etl.lists.spelling import is_known, usual_spelling


@dataclass(frozen=True)
class Alphabet:
    run: re.Pattern[str]  # a whole run of letters that has a word's length
    words_in: Callable[[str], Runs]
    is_known: Callable[[str], bool]
    spelled: Callable[[str], str]  # as it is loaded, if it comes without a reading
    not_a_word: tuple[str, str]  # in English and in Chinese

    def knows_any(self, text: str) -> bool:
        return any(map(self.is_known, self.run.findall(text)))


HANZI = Alphabet(
    run=re.compile(f"(?<![{HAN}])[{HAN}]{{4}}(?![{HAN}])"),
    words_in=idioms,
    is_known=is_known,
    spelled=usual_spelling,
    not_a_word=("not a word of four Chinese characters", "不是四个汉字"),
)
LATIN = Alphabet(
    run=re.compile(r"(?<![^\W\d_])[A-Za-z]{5}(?![^\W\d_])"),
    words_in=english_words,
    is_known=lambda word: word.lower() in english_frequencies(),
    spelled=str.lower,
    not_a_word=("not a word of five letters", "不是五个字母的单词"),
)
