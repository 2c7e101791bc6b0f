import doctest
import json
import re
from pathlib import Path
from random import Random

import pytest

import etl
from etl.chinese.characters import simplified
from etl.knowledge.bundled import glyphs
from etl.knowledge.written import written_entry
from helper import Helper, InputError, WordleHelper
from helper.clues.clue import Clue
from helper.clues.sentences import tile_sentence
from helper.rules.games import HANDLE
from helper.rules.layers import SYLLABLE

CLASS = ["惊世骇俗", "一心一意", "天长地久", "得不偿失", "念念不忘"]
PLACES = ["first", "second", "third", "fourth", "fifth"]


@pytest.fixture(scope="module")
def wordle(tmp_path_factory, isolated):
    path = tmp_path_factory.mktemp("wordle") / "words.txt"
    path.write_text("crane\ncrate\ncraze\nnudge\nspeed\nsteed\ngeese\nlynch\nreact\n")
    with WordleHelper(space="practice_words") as helper:
        etl.load_wordle(helper.store, path)
        yield helper


@pytest.fixture
def classroom(home, prepare, tmp_path, cli):
    (tmp_path / "list.txt").write_text("\n".join([*CLASS, "爱憎分明", "风起云涌"]), "utf-8")
    (tmp_path / "class.txt").write_text("\n".join(CLASS), "utf-8")

    def load():
        assert cli("etl load --idioms", tmp_path / "list.txt", "--answers", tmp_path / "class.txt").code == 0

    prepare("classroom", load)
    return home / "practice" / "chinese_idiom.json"


@pytest.mark.parametrize("mode", HANDLE)
def test_marks_are_the_scorers_and_the_turns_keep_the_answer(small_helper, mode):
    helper, random = small_helper.in_mode(mode), Random(mode)
    words = [word.text for word in helper.vocabulary().words()]
    for answer in ["拔苗助长", "好善恶恶", "榆木圪垯", *random.sample(words, 3)]:
        game = helper.host(answer)
        for guess in ("长治久安", "作恶多端", "圪垯木榆", random.choice(words)):
            assert game.guess(guess) == helper.feedback(guess, answer)
        assert answer in [found.word for found in helper.candidates(game.turns)]


def test_a_borrowed_reading_is_shown(small_helper):
    game = small_helper.host("拔苗助长")
    game.guess("长治久安")
    assert game.turns == ["长治久安 zhang3 zhi4 jiu3 an1 1000 110- 1000 1100"]


def test_a_game_ends_at_a_win_or_the_last_try(small_helper):
    won, lost = small_helper.host("惊世骇俗"), small_helper.host("惊世骇俗")
    for guess in ("爱憎分明", "驚世駭俗"):
        won.guess(guess)
    for _ in range(10):
        lost.guess("爱憎分明")
    assert (won.won, won.review().solved, won.squares()) == (True, True, "🟨🟨⬜🟨\n🟩🟩🟩🟩")
    assert (lost.won, lost.over) == (False, True)
    for game in (won, lost):
        with pytest.raises(InputError, match="is over"):
            game.guess("惊世骇俗")


def test_the_cheat_sheet_has_each_sounds_best_colour(small_helper):
    game = small_helper.host("惊世骇俗")
    game.guess("爱憎分明")
    game.guess("惊愚骇俗")
    initials, finals = ({symbol.label: symbol.mark for symbol in column.symbols} for column in game.sheet())
    assert (initials["j"], initials["z"], initials["sh"], finals["ing"], finals["ü"]) == (2, 0, None, 2, 0)


def test_a_seed_gives_one_puzzle_on_either_store(store, small_helper):
    with Helper(nebula=None if store.kind == "embedded" else store.location, space=store.space) as helper:
        answers = [helper.host(seed=seed).answer for seed in range(10)]
    assert answers == [small_helper.host(seed=str(seed)).answer for seed in range(10)]
    assert len(set(answers)) > 5


def test_a_seed_and_a_token_are_the_same_on_every_machine(classroom):
    with Helper() as helper:
        assert [helper.host(seed=seed).answer for seed in (1, "三班")] == ["惊世骇俗", "天长地久"]
        link = "https://example.org/#practice?puzzle=11a_HPrpKo7SQmHqFHKZwCyEH"
        for ending in ("", "&mode=zhuyin", "。快来猜", "."):
            assert helper.host(puzzle=link + ending).answer == "惊世骇俗"


def test_levels_and_topics(small_helper):
    drawn = {
        level: [small_helper.word(small_helper.host(seed=seed, level=level).answer) for seed in range(10)]
        for level in ("easy", "normal", "hard")
    }
    cards = {
        level: {small_helper.explain(word.text).familiarity for word in words[:3]} for level, words in drawn.items()
    }
    assert (cards["easy"], cards["normal"]) == ({"very common"}, {"common"})
    assert cards["hard"] <= {"uncommon", "rare"}
    assert all(small_helper.meanings([word.text]) for word in drawn["hard"])
    topic = written_entry("一心一意").topics[0]
    assert topic in written_entry(small_helper.host(topic=topic).answer).topics
    for wrong in ({"level": "expert"}, {"topic": "nothing"}, {"answer": "呼呼呼呼"}, {"answer": ""}):
        with pytest.raises(InputError):
            small_helper.host(**wrong)


def test_wordle_refuses_what_its_game_refuses(wordle):
    game = wordle.in_hard_mode().host("crate")
    assert game.guess("CRANE") == "22202"
    for guess, cause in {"crxxe": "not a word", "speed": "Hard mode"}.items():
        with pytest.raises(InputError, match=cause):
            game.guess(guess)
    assert game.turns == ["crane 22202"]


def told_characters(nudges):
    said = re.findall(r"The (\w+) (?:character|letter) is (.)\.", " ".join(nudge.text for nudge in nudges))
    return {PLACES.index(place): character for place, character in said}


def is_true(nudge, game, word):
    text, entry, known = nudge.text, written_entry(word.text), [glyphs().get(c) for c in simplified(word.text)]
    number = int(found[0]) if (found := re.search(r"\d+", text)) else None
    tiles = [
        tile_sentence(Clue(layer, symbol, (place,))).lower()
        for layer in (*game.layers, *[SYLLABLE] * game.has_readings)
        for place, tile in enumerate(layer.tiles(game.as_answer(word)))
        for symbol in filter(None, tile)
    ]
    match nudge.kind:
        case "shared" | "syllable" | "character":
            return all(part in tiles for part in text.lower().removesuffix(".").split(" and "))
        case "topic":
            return text.removeprefix("Its topic is ").removesuffix(".") in entry.topics
        case "attitude":
            return {"praise": "in praise", "blame": "in blame", "neutral": "neither"}[entry.attitude] in text
        case "radical":
            return any(glyph and glyph.radical in text for glyph in known)
        case "strokes":
            return known[PLACES.index(text.split()[3])].strokes == number
        case "repeats":
            return len(set(word.text)) == number
        case "vowels":
            return len(re.findall("[aeiou]", word.text)) == number
    return None


@pytest.mark.parametrize("name", ["pinyin", "zhuyin", "xiaohe", "wordle"])
def test_nudges_are_true_never_run_out_and_never_complete_the_answer(small_helper, wordle, name):
    helper, random = wordle if name == "wordle" else small_helper.in_mode(name), Random(name)
    words = helper.vocabulary().words()
    awkward = [helper.word(text) for text in ("好善恶恶", "高高兴兴", "榆木圪垯", "不揪不採") if name != "wordle"]
    for word in [*awkward, *random.sample(words, 8)]:
        game, found, told = helper.host(word.text), set(), set()
        order = random.sample(range(len(word.text)), len(word.text))
        for known in range(1, 5):  # at the last, all characters but one are known
            nudges = game.nudges()
            assert nudges
            for nudge in nudges:
                assert word.text not in nudge.text
                if (verdict := is_true(nudge, helper.game, word)) is None:
                    card = helper.explain(word.text)
                    verdict = re.search("[“《](.*)[”》]", nudge.text)[1] in f"{card.english} {card.book}".lower()
                assert verdict, (word, nudge)
            if fresh := set(told_characters(nudges)) - told:
                told |= fresh
                assert len(found | told) < len(word.text), (word, game.turns)
            other = random.choice([other.text for other in words if other != word])
            filled = "".join(word.text[at] if at in order[: min(known, 3)] else "鑫淼焱垚"[at] for at in range(4))
            marks = game.guess(filled if helper.game.has_readings else other)
            found |= {at for at, mark in enumerate(marks.split()[0]) if mark == "2"}


def test_there_is_a_nudge_for_a_character_that_we_know_nothing_of(home, tmp_path):
    (tmp_path / "list.txt").write_text("以肉餧虎 yi3 rou4 wei4 hu3\n", "utf-8")
    with Helper(lang="zh") as helper:
        etl.load(helper.store, tmp_path / "list.txt")
        game = helper.host()
        game.guess("以肉位虎")
        assert [nudge.text for nudge in game.nudges()] == ["有 1 个成语符合。"]


def test_the_terminal_hides_the_answer_until_the_end(cli, classroom, nothing_unlisted):
    ran = cli("helper practice --answer 惊世骇俗", stdin="爱憎分明\nabc\n\nexplain\nchallenge\nhelp\n")
    assert "惊世骇俗" not in ran.out
    assert "Still fit: 1. Tries left: 9." in ran.out
    assert "not four Chinese characters" in ran.err
    assert not classroom.exists()
    ran = cli(re.search("helper practice --puzzle .*", ran.out)[0], stdin="爱憎分明\n惊世骇俗\nrecord\n")
    assert all(text in ran.out for text in ("jīng shì hài sú", "Solved in 2.", "🟩🟩🟩🟩", "Won 1 of 1."))


def test_a_missed_idiom_comes_back_and_is_exported(cli, classroom, nothing_unlisted):
    cli("helper practice --answer 风起云涌", stdin="reveal\n")
    assert cli("helper practice --csv").out == cli("helper find 风起云涌 --csv").out
    cli("helper practice", stdin="next\nnext\nnext\n风起云涌\n")
    stored = json.loads(classroom.read_text("utf-8"))
    _, *between, last = stored["games"]
    assert (stored["format_version"], last["answer"], last["won"], last["guesses"]) == (1, "风起云涌", True, 1)
    assert {game["answer"] for game in between} <= set(CLASS)
    assert "风起云涌" not in cli("helper practice --csv").out


@pytest.mark.parametrize("content", ["{", '{"format_version": 2, "games": []}', '{"format_version": 1, "games": [1]}'])
def test_a_record_that_cannot_be_read_is_left_alone(cli, home, content):
    (path := home / "practice" / "chinese_idiom.json").parent.mkdir(parents=True)
    path.write_text(content)
    ran = cli("helper practice", stdin="reveal\n")
    assert (ran.code != 0, "cannot be used" in ran.err, path.read_text()) == (True, True, content)


def test_the_example_in_the_docs(bundled_home):
    page = Path(__file__).parents[2] / "docs" / "practice.md"
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
