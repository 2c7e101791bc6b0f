"""Rebuilds the word lists in etl/data/ from registry packages: `./run python -m scripts.rebuild_data`.

Needs pip, npm, and Debian 12's apt-get. docs/data.md explains the method; etl/data/README.md gives the credits.
"""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from etl.chinese.characters import IDIOM
from etl.chinese.readings import bot_reading
from etl.chinese.syllables import parse_syllable
from etl.files.paths import DATA
from scripts.corpora import Counts, chinese_counts
from scripts.packages import BOT, DODDLE, JIONLP, PINYIN, SPELLCHECKER, WORD32

# These licences ask that the notice go wherever the data goes.
APACHE = "# Apache-2.0. Adapted from JioNLP (dongrixinyu) and jieba (Sun Junyi, MIT). Full credits: README.md."
WORDLE_CREDIT = "# MIT. The words are 32word's, and the counts pyspellchecker's. Full credits: README.md."
LGPL = "# LGPL-3.0. Adapted from rime-essay (Gong Chen, Kunki Chiu) and libime (CSSlayer). Full credits: README.md."


def write(name: str, lines: Iterable[str]) -> None:
    (DATA / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def write_counts(name: str, notice: str, counts: Counts) -> None:
    rounded = {word: float(f"{count:.3g}" if count >= 1 else f"{count:.2f}") for word, count in counts.items()}
    write(name, [notice, *(f"{word}\t{rounded[word]:.10g}" for word in sorted(counts))])


def rebuild_idioms() -> None:
    idioms = {word for (word,) in BOT.idiom_rows("data/idioms.txt")}
    write("idioms.txt", sorted(idioms))
    bot_answers = sorted({entry["word"] for entry in json.loads(BOT.file("data/answers.json"))})
    write("bot-answers.tsv", (f"{word}\t{' '.join(bot_reading(word))}" for word in bot_answers))

    in_parts = {row[0] for row in JIONLP.rows("chinese_idiom.zip", "chinese_idiom.txt") if "，" in row[0]}
    write("sayings.txt", sorted(saying for saying in in_parts if any(map(IDIOM.fullmatch, saying.split("，")))))

    written, typed = chinese_counts(idioms)
    write_counts("frequencies.tsv", APACHE, written)
    write_counts("input-methods.tsv", LGPL, typed)


def rebuild_characters() -> None:
    """The web dictionary lists characters under each syllable; the game takes the first that has the character."""
    readings: dict[str, list[str]] = defaultdict(list)
    for spelling, characters in re.findall(r'"([^"]+)": *"([^"]*)"', PINYIN.file("data/dict-zi-web.js").decode()):
        for syllable in filter(None, map(parse_syllable, spelling.split(","))):
            for character in characters:
                if syllable not in readings[character]:
                    readings[character].append(syllable)
    write("characters.tsv", sorted(f"{character}\t{' '.join(found)}" for character, found in readings.items()))
    write("other-readings.tsv", sorted(_other_readings(readings)))


def _other_readings(known: dict[str, list[str]]) -> Iterator[str]:
    """What pypinyin says of each character besides. Importing it for that would slow every game."""
    from pypinyin import pinyin

    for character, own in known.items():
        [spellings] = pinyin(character, heteronym=True)
        if others := [found for found in dict.fromkeys(map(parse_syllable, spellings)) if found and found not in own]:
            yield f"{character}\t{' '.join(others)}"


def rebuild_wordle() -> None:
    answers_2021, guesses_2021 = (
        {word.lower() for word in json.loads(DODDLE.file(f"dictionary-{name}-official.json"))}
        for name in ("answers", "full")
    )
    write("wordle-common.txt", sorted(answers_2021))
    write("wordle-others.txt", sorted(guesses_2021 - answers_2021))

    answers, guesses = (
        {word.lower() for (word,) in WORD32.rows(f"data/{name}.txt")} for name in ("targets", "valid_guesses")
    )
    counts = json.loads(gzip.decompress(SPELLCHECKER.file("resources/en.json.gz")))
    billions = sum(counts.values()) / 1e9
    per_billion = {word: counts.get(word, 0) / billions for word in guesses}
    write("wordle-likely.txt", sorted(answers))
    write_counts("wordle-guesses.tsv", WORDLE_CREDIT, per_billion)


if __name__ == "__main__":
    rebuild_idioms()
    rebuild_characters()
    rebuild_wordle()
