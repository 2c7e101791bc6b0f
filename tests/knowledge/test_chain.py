import random
from collections import defaultdict
from itertools import pairwise

import pytest

from helper import InputError
from tests.knowledge.samples import spoken_words

LINKS = {
    "character": lambda word, at: word.text[at],
    "sound": lambda word, at: word.reading[at][:-1],
    "tone": lambda word, at: word.reading[at],
}


def best_chains(words, start, link):
    """For each idiom in reach: how many idioms the shortest chains have, and the most that their rarest can occur."""
    beginning = defaultdict(list)
    for word in words:
        beginning[link(word, 0)].append(word)
    reached, level, length = {}, {start: float("inf")}, 1
    while level:
        reached |= {word: (length, rarest) for word, rarest in level.items()}
        following = {}
        for word, rarest in level.items():
            through = rarest if word == start else min(rarest, word.frequency)
            for other in beginning[link(word, -1)]:
                if other not in reached:
                    following[other] = max(following.get(other, -1), through)
        level, length = following, length + 1
    return reached


@pytest.mark.parametrize("by", LINKS)
def test_a_chain_is_the_most_familiar_of_the_shortest(knowing, by):
    words, rng, link = spoken_words(knowing), random.Random(18), LINKS[by]
    by_text = {word.text: word for word in words}
    reach = {start: best_chains(words, start, link) for start in rng.sample(words, 20)}
    for start in sorted(reach, key=lambda start: -len(reach[start]))[:3]:
        end = rng.choice(list(reach[start])[1:])
        found = [by_text[text] for text in knowing.chain(start.text, end.text, by=by).chain]
        assert (found[0], found[-1]) == (start, end)
        assert all(link(a, -1) == link(b, 0) for a, b in pairwise(found))
        rarest = min((word.frequency for word in found[1:-1]), default=float("inf"))
        assert (len(found), rarest) == reach[start][end]
    start, end = next((start, end) for start in reach for end in words if end not in reach[start])
    assert knowing.chain(start.text, end.text, by=by).chain == []


def test_what_can_follow(knowing):
    words = spoken_words(knowing)
    assert knowing.chain("惊世骇俗").chain == [word.text for word in words if word.text[0] == "俗"]
    assert knowing.chain("惊世骇俗", by="sound").chain == [w.text for w in words if w.reading[0][:-1] == "su"]
    assert "素不相识" in knowing.chain("惊世骇俗", by="sound").chain
    assert "为所欲为" not in knowing.chain("为所欲为").chain


@pytest.mark.parametrize(
    ("start", "end", "chain", "notices"),
    [
        ("精益求精", "精益求精", "精益求精 精益求精", 0),
        ("惊世骇俗", "惊世骇俗", "", 0),
        ("俗", "耐人寻味", "俗不可耐 耐人寻味", 0),
        ("俗", "俗不可耐", "俗不可耐", 0),
        ("驚世駭俗", "俗不可耐", "惊世骇俗 俗不可耐", 0),
        ("非常通俗", "耐人寻味", "非常通俗 俗不可耐 耐人寻味", 1),
        ("惊世骇俗", "耐心等等", "惊世骇俗 俗不可耐 耐心等等", 1),
        ("非常通俗", "俗不可耐", "非常通俗 俗不可耐", 1),
        ("非常通俗", "俗气得很", "非常通俗 俗气得很", 2),
        ("非常通俗", "耐心等等", "非常通俗 俗不可耐 耐心等等", 2),
    ],
)
def test_the_ends_need_not_be_listed(knowing, start, end, chain, notices):
    found = knowing.chain(start, end)
    assert (found.chain, len(found.notices)) == (chain.split(), notices)


def test_a_chain_starts_from_one_character_in_each_of_its_readings(knowing):
    words = spoken_words(knowing)
    assert knowing.chain("俗").chain == knowing.chain("惊世骇俗").chain
    sounds = {syllable[:-1] for w in words for c, syllable in zip(w.text, w.reading, strict=True) if c == "长"}
    assert sounds == {"chang", "zhang"}
    assert knowing.chain("長", by="sound").chain == [w.text for w in words if w.reading[0][:-1] in sounds]


def test_a_character_with_two_readings_takes_the_shorter_chain(knowing):
    found = knowing.chain("长", "一心一意", by="sound")
    assert len(found.chain) == min(len(knowing.chain(c, "一心一意", by="sound").chain) for c in "常张")


def test_a_link_by_tone_is_stricter_than_one_by_sound(knowing):
    by_sound, by_tone = (knowing.chain("惊世骇俗", by=by).chain for by in ("sound", "tone"))
    assert {"俗不可耐", "素不相识"} <= set(by_sound)
    assert ("俗不可耐" in by_tone, "素不相识" in by_tone) == (True, False)


def test_backwards(knowing):
    ending = [word.text for word in spoken_words(knowing) if word.text[-1] == "俗"]
    assert knowing.chain("俗不可耐", backwards=True).chain == knowing.chain("俗", backwards=True).chain == ending
    assert knowing.chain("耐人寻味", "惊世骇俗", backwards=True).chain == ["耐人寻味", "俗不可耐", "惊世骇俗"]
    assert knowing.chain("耐", "惊世骇俗", backwards=True).chain == ["俗不可耐", "惊世骇俗"]


def test_used_idioms_are_left_out(knowing):
    assert "俗不可耐" not in knowing.chain("惊世骇俗", used="一心一意，俗不可耐").chain
    direct = knowing.chain("惊世骇俗", "素不相识", by="sound", used=["惊世骇俗"]).chain
    assert direct == ["惊世骇俗", "素不相识"]
    used = []
    for _ in range(3):
        words = knowing.chain("惊世骇俗", "一心一意", by="sound", used=used).chain
        assert words
        assert set(words).isdisjoint(used)
        used.append(words[-2])
    with pytest.raises(InputError, match="俗不可耐 is used"):
        knowing.chain("惊世骇俗", "俗不可耐", used="俗不可耐")
    with pytest.raises(InputError, match="not four Chinese characters"):
        knowing.chain("惊世骇俗", used="俗不可")


def test_a_loop_comes_back_to_its_start(knowing):
    words = knowing.chain("一心一意", "一心一意", by="sound").chain
    assert words == ["一心一意", "一心一意"]
    words = knowing.chain("惊世骇俗", "惊世骇俗", by="sound").chain
    assert (words[0], words[-1], len(set(words))) == ("惊世骇俗", "惊世骇俗", len(words) - 1)


def test_it_runs_the_statement_that_it_shows(knowing):
    statement = knowing.chain("惊世骇俗", "耐人寻味").ngql
    assert "FIND SHORTEST PATH" in statement
    [[path]] = knowing.query(statement).rows
    assert path == ["惊世骇俗", "俗", "俗不可耐", "耐", "耐人寻味"]


def test_bad_input(knowing):
    with pytest.raises(InputError, match="not four Chinese characters"):
        knowing.chain('俗" OR 1')
    with pytest.raises(InputError, match="character, sound"):
        knowing.chain("惊世骇俗", by="rhyme")
