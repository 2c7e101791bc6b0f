"""Rebuilds etl/data/reading-counts.tsv from the bundled list: `./run python -m scripts.count_readings`.

It also prints how often two other dictionaries read a character of a listed idiom in each other way, which is where
the odds in helper/odds/slips.py come from. That needs pip and npm.
"""

from collections import Counter, defaultdict

from benchmarks.measure import scratch_home
from etl.chinese.readings import spoken_reading
from etl.chinese.syllables import Reading
from etl.lists.bundled import bundled_idioms
from helper import Helper
from helper.odds.misreadings import alternatives
from helper.odds.prior import weights_of
from scripts.packages import cedict_entries
from scripts.rebuild_data import write
from scripts.rebuild_readings import phrase_table, readings_among


def write_counts(listed: dict[str, Reading]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, reading in listed.items():
        for character, syllable in zip(word, reading, strict=True):
            counts[character][syllable] += 1
    cells = {character: [f"{one} {count}" for one, count in sorted(used.items())] for character, used in counts.items()}
    write("reading-counts.tsv", ("\t".join([character, *cells[character]]) for character in sorted(cells)))


def print_rates(listed: dict[str, Reading], familiar: set[str]) -> None:
    """For each kind of other reading: how often it was taken, for each time that it could have been.

    Only familiar idioms count, as those are what people guess, and dictionaries have more misprints in the others.
    """
    taken: Counter[tuple[str, str]] = Counter()
    chances: dict[tuple[str, str], float] = defaultdict(float)
    cedict = readings_among({word: pinyin.lower() for _, word, pinyin, *_ in cedict_entries()})
    for word, theirs in (*cedict.items(), *phrase_table("zdic_cybs").items()):
        if word in familiar:
            for character, own, other in zip(word, listed[word], theirs, strict=True):
                for one in alternatives(character, own):
                    kind = ("used in the list", "by its share") if one.share else (one.kind, f"rare: {one.is_rare}")
                    taken[kind] += one.syllable == other
                    chances[kind] += one.share or 1
    for kind in sorted(chances):
        print(*kind, f"{taken[kind] / chances[kind]:.2g} ({taken[kind]} in {chances[kind]:.0f})", sep=", ")


if __name__ == "__main__":
    with scratch_home(), Helper(nebula="") as helper:
        vocabulary = helper.vocabulary()
        weights = weights_of(helper.game.rules, vocabulary, "frequency")
        familiar = {word.text for word in vocabulary.words() if weights.is_familiar(word)}
    # As people say them: the readings that the list plays with repeat the dictionaries' misprints.
    spoken = {word: spoken_reading(word) for word in bundled_idioms().entries}
    write_counts(spoken)
    print_rates(spoken, familiar)
