"""The commands and the routes, on the small list with no dictionary."""

import pytest

from tests.web.serving import served


@pytest.fixture
def helper_cli(cli, small_helper):
    return lambda line: cli(f"helper {line} --space {small_helper.store.space}")


@pytest.fixture(scope="module")
def post(small_helper):
    with served(None, small_helper.store.space) as client:
        yield lambda route, **body: client.post(f"/api/{route}", json=body).json()


def test_explain(helper_cli, post):
    card = helper_cli("explain 惊世骇俗 --json").json
    assert card.keys() >= {"word", "pinyin", "english", "explanation", "origin", "example", "related"}
    assert post("explain", word="惊世骇俗").items() >= card.items()
    printed = helper_cli("explain 惊世骇俗").out
    assert all(text in printed for text in ("jīng shì hài sú", "shocking", "(model-written)", "11 strokes", "惊愚骇俗"))
    assert helper_cli("explain 惊世骇俗 --ngql").out.strip() == card["ngql"]


def test_a_card_says_first_what_it_lacks(helper_cli, post):
    assert helper_cli("explain 惊世害俗").out.startswith("惊世害俗 is not in the loaded list. Did you mean 惊世骇俗?")
    assert "No meaning is known for it.\n`etl load --dictionary --space small`" in helper_cli("explain 惊愚骇俗").out
    assert post("explain", word="惊愚骇俗")["needs_dictionary"]
    replies = post("explain", word="惊愚骇俗"), post("explain", word="惊"), post("find", book="论语")
    assert "`" not in str([*replies, post("find", pattern="一二三")])


def test_csv_and_limit(helper_cli, post):
    printed = helper_cli("find 惊??? --familiar --topic surprise --limit 1 --csv").out
    assert printed.splitlines()[1].startswith("惊世骇俗,jīng shì hài sú  universally")
    assert post("find/csv", has=["惊", "su2"], limit=1)["csv"] == post("csv", words=["惊世骇俗"])["csv"] == printed
    assert len(helper_cli("find 惊??? --limit 1 --json").json["candidates"]) == 1


def test_find(helper_cli, post):
    found = helper_cli("find ? ? hai4 ? --has 世 --radical 马 --means shocking --json").json
    assert [candidate["word"] for candidate in found["candidates"]] == ["惊世骇俗"]
    assert found.keys() == helper_cli("candidates --json").json.keys()
    reply = post("find", pattern="? ? hai4 ?", has="世", radical="马", means="shocking")
    assert reply["candidates"] == found["candidates"]
    assert "etl load --dictionary" in helper_cli("find --from 论语").err
    assert "universally shocking" in helper_cli("find jshs").out


def test_search_says_when_conditions_contradict(post):
    conditions = [{"kind": "final", "symbol": "üe", "place": place} for place in (2, "nowhere")]
    assert post("search", conditions=conditions[:1])["notices"] == []
    assert "üe is in third place; the final üe is absent" in post("search", conditions=conditions)["notices"][0]


def test_chain(helper_cli, post):
    assert helper_cli("chain 惊世骇俗 俗不可耐 --json").json["chain"] == ["惊世骇俗", "俗不可耐"]
    assert post("chain", start="惊世骇俗", end="俗不可耐", limit=1)["chain"] == ["惊世骇俗", "俗不可耐"]
    assert helper_cli("chain 榆木圪垯 惊世骇俗 --json").json["chain"] == []
    assert "No chain leads from 榆木圪垯 to 惊世骇俗" in helper_cli("chain 榆木圪垯 惊世骇俗").out
    assert "俗不可耐" in helper_cli("chain 惊世骇俗 --by sound").out
    asked = helper_cli("chain 俗 --backwards --by tone --used 惊愚骇俗 --json").json["chain"]
    assert asked == post("chain", start="俗", backwards=True, by="tone", used=["惊愚骇俗"])["chain"]
    assert ("惊世骇俗" in asked, "惊愚骇俗" in asked) == (True, False)


@pytest.mark.parametrize("line", ["explain crane", "find", "find 一二三四五", "chain 惊世骇俗 俗"])
def test_bad_input_gets_one_line(helper_cli, line):
    ran = helper_cli(line)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
