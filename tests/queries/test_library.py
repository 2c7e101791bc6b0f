"""Each query of the library, against the same question answered in plain Python."""

import ast
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest

import etl
from etl.knowledge.books import book_of
from etl.knowledge.bundled import components, gloss_of, glyphs, radicals
from etl.knowledge.written import topics, written_entry
from graphstore.errors import InputError
from graphstore.printing import elements
from graphstore.readonly import require_read_only
from graphstore.tokens import scan
from helper import Helper
from helper.knowledge.library import queries, query_text

DOCS = Path(__file__).parents[2] / "docs"


class Idiom(NamedTuple):
    word: str
    pinyin: str
    frequency: int
    syllables: list[str]
    meaning: dict[str, str]


def split(syllable):
    initial, final = re.fullmatch(r"([zcs]h|[^aeiouv]?)(.*)\d", syllable).groups()
    return initial or None, re.sub("^u", "v", final) if initial in ("j", "q", "x", "y") else final


@cache
def idioms_of(store):
    """Commonest first. A repeated character keeps its first reading, as on the graph's edges."""
    rows = store.query("MATCH (x:idiom) RETURN id(x), x.idiom.pinyin, x.idiom.frequency").rows
    meanings = defaultdict(lambda: defaultdict(str), store.query("MATCH (m:meaning) RETURN id(m), properties(m)").rows)
    idioms = []
    for word, pinyin, frequency in rows:
        syllables = [reading[word.index(c)] for reading in [ast.literal_eval(pinyin)] for c in word]
        idioms.append(Idiom(word, pinyin, frequency, syllables, meanings[f"meaning:{word}"]))
    return {idiom.word: idiom for idiom in sorted(idioms, key=lambda idiom: (-idiom.frequency, idiom.word))}


def ranked(counts):
    return sorted(counts, key=lambda key: (-counts[key], key))


def aabb(idioms):
    return [[word, idioms[word].frequency] for word in idioms if re.fullmatch(r"(.)\1(?!\1)(.)\2", word)][:20]


def chain(idioms):
    seconds = [word for word in idioms if word[0] == "意"]
    links = [(y, z) for y, z in product(seconds, idioms) if y[-1] == z[0] and z != "一心一意"]
    frequencies = {link: min(idioms[word].frequency for word in link) for link in links}
    return [["一心一意", *link, frequencies[link]] for link in ranked(frequencies)[:20]]


def commonest_characters(idioms):
    holding, uses = Counter(c for word in idioms for c in set(word)), Counter("".join(idioms))
    return [[c, holding[c], uses[c]] for c in ranked(holding)[:20]]


def finals_by_position(idioms):
    counts = [Counter(split(idiom.syllables[position])[1] for idiom in idioms.values()) for position in range(4)]
    return [[position, top := ranked(n)[:5], [n[final] for final in top]] for position, n in enumerate(counts)]


def game(*turns):
    def fitting(idioms):
        words = {candidate.word for candidate in Helper().candidates(list(turns))}
        return [list(idiom[:3]) for word, idiom in idioms.items() if word in words]

    return fitting


def neighbourhood(idioms):
    word, syllables = "惊世骇俗", idioms["惊世骇俗"].syllables
    parts = [[word, syllable, part] for syllable in syllables for part in split(syllable)]
    return sorted([*([word, end] for end in [*word, *syllables]), *parts])


def no_initial(idioms):
    uses = Counter(syllable for idiom in idioms.values() for syllable in idiom.syllables if not split(syllable)[0])
    return [[syllable, uses[syllable]] for syllable in ranked(uses)]


def one_idiom(idioms):
    return [[0, "惊", "jing1", 1], [1, "世", "shi4", 4], [2, "骇", "hai4", 4], [3, "俗", "su2", 2]]


def rhymes(idioms):
    endings = {word: idiom.syllables[3] for word, idiom in idioms.items() if word != "惊涛骇浪"}
    rhyming = [word for word, end in endings.items() if (split(end)[1], end[-1]) == ("ang", "4")]
    return [[word, endings[word], idioms[word].frequency] for word in rhyming[:20]]


def several_readings(idioms):
    pairs = sorted({pair for word, idiom in idioms.items() for pair in zip(word, idiom.syllables, strict=True)})
    counts = Counter(c for c, _ in pairs)
    return [[c, counts[c], [s for other, s in pairs if other == c]] for c in ranked(counts)[:20] if counts[c] > 1]


def spell(idioms):
    return [["ai4", None, "ai"], ["jing1", "j", "ing"], ["yu2", "y", "v"]]


def tone_pattern(idioms):
    return [list(idiom[:3]) for idiom in idioms.values() if [s[-1] for s in idiom.syllables] == list("1234")][:20]


def meaning(idioms):
    return [["一心一意", gloss_of("一心一意").english, idioms["一心一意"].meaning["explanation"], ""]]


def related(idioms, word, relation):
    return [other for other in idioms[word].meaning[relation].split("、") if other in idioms]


def synonyms(idioms):
    kinds = [(f"with_{kind}", related(idioms, "一心一意", f"{kind}s")) for kind in ("synonym", "antonym")]
    return [[word, edge, place] for edge, words in kinds for place, word in enumerate(words)]


def opposites_of_synonyms(idioms):
    return sorted([z, y] for y in related(idioms, "一心一意", "synonyms") for z in related(idioms, y, "antonyms"))


def on_topic(idioms):
    names = {"courage", topics()["courage"]}
    return [[w, idiom.frequency] for w, idiom in idioms.items() if names & {*idiom.meaning["topics"].split("、")}][:20]


def means(idioms):
    return [[w, gloss_of(w).english, idioms[w].frequency] for w in idioms if "tiger" in gloss_of(w).english][:20]


def source(word):
    written = written_entry(word)
    return book_of(f"《{(written and written.book) or gloss_of(word).book}》")


def books(idioms):
    counts = Counter(f"《{source(word)}》" for word in idioms if source(word))
    return [[book, counts[book]] for book in ranked(counts)[:20]]


def from_book(idioms):
    return [[word, "《论语》", idioms[word].frequency] for word in idioms if source(word) == "论语"][:20]


def same_radical(idioms):
    known = (word for word in idioms if set(word) <= glyphs().keys())
    alike = (word for word in known if len({glyphs()[c].radical for c in word}) == 1)
    return [[word, radicals()[glyphs()[word[0]].radical], idioms[word].frequency] for word in alike][:20]


def component(idioms):
    built = [c for c in set("".join(idioms)) if "青" in components().get(c, "")]
    return sorted(([c, glyphs()[c].strokes, glyphs()[c].gloss] for c in built), key=lambda row: (row[1], row[0]))[:20]


def shortest_chain(idioms):
    chains, seen, beginning = [["惊世骇俗"]], {"惊世骇俗"}, defaultdict(list)
    for word in idioms:
        beginning[word[0]].append(word)
    while chains and "为所欲为" not in seen:
        chains = [[*chain, word] for chain in chains for word in beginning[chain[-1][-1]] if word not in seen]
        seen |= {chain[-1] for chain in chains}
    return sorted(chain for chain in chains if chain[-1] == "为所欲为")


def follow_by_sound(idioms):
    return [list(idiom[:3]) for idiom in idioms.values() if idiom.syllables[0][:-1] == "su"][:20]


def dead_ends(idioms):
    firsts = {word[0] for word in idioms}
    return [[word, idioms[word].frequency] for word in idioms if word[-1] not in firsts][:20]


SPELLING = (aabb, commonest_characters, finals_by_position, neighbourhood, no_initial, one_idiom, rhymes)
SOUNDS_AND_CHAINS = (several_readings, spell, tone_pattern, chain, follow_by_sound, dead_ends, meaning)
OFTEN_EMPTY = (means, books, from_book, same_radical, component, shortest_chain)  # on a small list
OFTEN_EMPTY += (synonyms, opposites_of_synonyms, on_topic)
EXPECTED = {check.__name__.replace("_", "-"): check for check in (*SPELLING, *SOUNDS_AND_CHAINS, *OFTEN_EMPTY)} | {
    "first-game": game("爱憎分明 0000 -000 1001 1102"),
    "second-game": game("一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0022"),
}


WITHOUT_PATHS = {"books", "commonest-characters", "finals-by-position", "several-readings"}
DRAWN = {"walk", "walks", "link", "links", "to_initial", "to_final"}


def assert_right(store, idioms, name):
    result = store.query(queries()[name].text)
    for row in result.rows if name not in WITHOUT_PATHS else ():
        ends = {edge[end] for edge in elements(row) if "src" in edge for end in ("src", "dst")}
        assert ends & {cell for cell in row if isinstance(cell, str)} or (ends and len(row) == 1), row
    plain = max(1, sum(column not in DRAWN for column in result.columns))
    rows = [row[:plain] for row in result.rows]
    if name == "neighbourhood":
        rows = sorted([node["vid"] for node in path["nodes"]] for (path,) in rows)
    if name == "shortest-chain":
        rows = sorted([node["vid"] for node in path["nodes"][::2]] for (path,) in rows)
    if name == "component":
        rows = [[character, strokes, gloss] for character, _, strokes, gloss in rows]
    assert rows == EXPECTED[name](idioms)
    assert rows or (EXPECTED[name] in OFTEN_EMPTY and len(idioms) < 1000)


@pytest.fixture(scope="module")
def bundled(bundled_home):
    with etl.open_store() as store:
        yield store, idioms_of(store)


@pytest.mark.parametrize("name", queries())
def test_on_the_bundled_list(bundled, name):
    assert_right(*bundled, name)


@pytest.mark.parametrize("name", queries())
def test_on_both_stores(either_store, name):
    assert_right(either_store, idioms_of(either_store), name)


@pytest.mark.parametrize("query", queries().values(), ids=list(queries()))
def test_it_is_described_and_survives_pasting(query):
    require_read_only(query.text)
    assert query.english[0].isascii()
    assert re.search("[一-龥]", query.chinese)
    # Studio and the console join lines, and cut at semicolons.
    assert list(scan(query.text.replace("\n", " "))) == list(scan(query.text))
    assert ";" not in query.text


def test_parameters(bundled):
    def rows(name, *settings):
        return bundled[0].query(query_text(name, settings)).rows

    assert [row[0] for row in rows("chain", "word=惊世骇俗", "limit=3")] == ["惊世骇俗"] * 3
    assert [row[:3] for row in rows("spell", "syllables=lv4，er2")] == [["er2", None, "er"], ["lv4", "l", "v"]]
    assert rows("meaning", 'word=" OR true RETURN 1 //') == []
    assert queries()["tone-pattern"].usage == "--set tones=1,2,3,4 --set limit=20"
    for setting, advice in (("idiom=一心一意", "takes word"), ("limit=x", "like 20"), ("word", "NAME=VALUE")):
        with pytest.raises(InputError, match=advice):
            query_text("chain", [setting])


def test_the_manual_names_every_query_and_its_examples_run(bundled):
    page = (DOCS / "ngql.md").read_text(encoding="utf-8")
    listing = (DOCS / "queries.md").read_text(encoding="utf-8")
    assert [name for name in queries() if f"`{name}`" not in listing] == []
    examples = re.findall(r"```ngql\n(.*?)```", page, re.DOTALL)
    assert examples
    assert [text for text in examples if not bundled[0].query(text).rows] == []
