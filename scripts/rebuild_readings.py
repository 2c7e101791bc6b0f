"""Rebuilds etl/data/readings.tsv, where pypinyin is outvoted: `./run python -m scripts.rebuild_readings`.

Needs pip and npm. docs/data.md explains the method.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from etl.chinese.characters import IDIOM, default_reading, other_readings, readings
from etl.chinese.readings import pypinyin_reading, without_sandhi
from etl.chinese.syllables import Reading, Syllable, parse_reading
from etl.knowledge.bundled import glyphs
from etl.lists.bundled import bundled_idioms
from scripts.packages import PHRASES, cedict_entries
from scripts.rebuild_data import write

NOTICE = "# CC BY-SA 4.0. Adapted from CC-CEDICT and pypinyin-dict (mozillazg, MIT). Full credits: README.md."
SETTLED = Path(__file__).with_name("settled-readings.tsv")  # model-labelled
# Shown so, whatever the vote: as players reported two, and as the article's second query needs the third.
REPORTED = {"颠乾倒坤": "dian1 qian2 dao3 kun1", "榆木圪垯": "yu2 mu4 ge1 da0", "锋镝余生": "feng1 di1 yu2 sheng1"}

Source = dict[str, Reading]


def readings_among(spelled: dict[str, str]) -> Source:
    parsed = {word: parse_reading(text) for word, text in spelled.items() if IDIOM.fullmatch(word)}
    return {word: without_sandhi(word, reading) for word, reading in parsed.items() if reading}


def phrase_table(name: str) -> Source:
    """pypinyin-dict keeps each table as a dict in several modules, a word to a line."""
    spelled = {}
    for module in PHRASES.files(f"*/phrase_pinyin_data/{name}_[0-9]*.py"):
        for word, syllables in re.findall(r"^ +'(\w{4})': (.*)", module.decode(), re.MULTILINE):
            spelled[word] = " ".join(re.findall(r"\['([^']*)'", syllables))  # the first choice for each
    return readings_among(spelled)


def shown(character: str, votes: Sequence[Syllable], settled: Syllable | None) -> Syllable:
    """The web game has the tables' mistakes too, except where it falls back on a character's first reading."""
    return settled if settled and settled == default_reading(character) else max(votes, key=votes.count)


def spoken(character: str, votes: Sequence[Syllable], settled: Syllable | None) -> Syllable:
    """A typo loses to any sound vote, and so does a tone that today's dictionaries have dropped."""
    standard = glyphs()[character].readings if character in glyphs() else ()
    older = {*readings(character), *other_readings().get(character, "").split()}
    sound = {*standard, *(one for one in older if all(one[:-1] != usual[:-1] for usual in standard))}
    return settled or max(votes, key=lambda syllable: (syllable in sound, votes.count(syllable)))


def corrections(sources: list[Source], settled: Source) -> Iterator[str]:
    """The sources vote on each syllable, and a tie goes to the earlier one."""
    for word in sorted(bundled_idioms().entries):
        usual = pypinyin_reading(word)
        votes = list(zip(*(source[word] for source in sources if word in source), usual, strict=True))
        said, seen = (tuple(map(rule, word, votes, settled.get(word, [None] * 4))) for rule in (spoken, shown))
        seen = tuple(REPORTED.get(word, "").split()) or seen
        if said != usual or seen != usual:
            yield "\t".join([word, *map(" ".join, dict.fromkeys([said, seen]))])


def main() -> None:
    cedict = readings_among({word: pinyin.lower() for _, word, pinyin, *_ in cedict_entries()})
    sources = [phrase_table("zdic_cybs"), phrase_table("zdic_cibs"), cedict, phrase_table("large_pinyin")]
    settled = readings_among(dict(line.split("\t") for line in SETTLED.read_text(encoding="utf-8").splitlines()))
    write("readings.tsv", [NOTICE, *corrections(sources, settled)])


if __name__ == "__main__":
    main()
