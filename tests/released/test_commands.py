"""The commands and options that the released docs show."""

import json

import pytest

from scripts.check_tree import check as check_tree
from tests.released import examples as shown
from tests.released.examples import FITTING, SLIPPED, TURN, check, listed, shaped

FIRST = shaped(candidates=[shown.CANDIDATE, ...])
JSON = {
    f"candidates {TURN} --all": shown.REPORT,
    f"candidates {' '.join(SLIPPED)} --near": shown.SLIP_REPORT,
    "candidates 爱0-11 憎0001 分0000 明0012": FIRST,
    "candidates 爱憎分明，００００，－０００，１００１，１１０２": FIRST,
    "candidates 愛憎分明 xxxx/_xxx/yxxy/yyxg": FIRST,
    "candidates 爱憎分明0000-00010011102 --strict": FIRST,
    "candidates 爱憎分明 ⬜⬛bb ?000 🟧00🟨 110🟩": FIRST,
    "candidates 惊世骇俗 win": FIRST,
    "candidates --mode zhuyin '爱憎分明 0000 -000 1101 ---0 1102'": FIRST,
    "candidates --mode sogou '惊世骇俗 win'": FIRST,
    "candidates --mode xiaohe '惊世骇俗 win'": FIRST,
    "candidates '一帆风顺 yi1 fan2 feng1 shun4 2222 2222 2222 2222'": shaped(likeliest=[{"word": "一帆风顺"}, ...]),
    **{
        f"candidates --hint '{hint}' {TURN}": shaped(count=1) for hint in ("shi4", "shì", "ㄕˋ", "世", "世 shi4", "shi")
    },
    f"candidates {TURN} --prior uniform": shaped(candidates=[{"probability": 0.5}, {"probability": 0.5}]),
    f"suggest {TURN} --strict --any-word --strategy entropy": shaped(suggestions=[shown.SUGGESTION, ...]),
    f"nudge {TURN} --step 2": shaped(nudges=shown.NUDGES),
    "review 惊世骇俗 爱憎分明 惊世骇俗": shown.REVIEW,
    f"review 惊世骇俗 '{TURN}' 惊世骇俗": shown.REVIEW,
    "explain 惊世骇俗": shown.CARD,
    "find 一?一?": shaped(candidates=[{"word": "一心一意"}, ...]),
    "find AABB --has 兴": shaped(candidates=listed("高高兴兴")),
    "find '惊 shi ? 2' --tones 1??2 --radical 忄 --means shocking": FIRST,
    "find jshs": FIRST,
    "find jshs --from 论语": shaped(count=0),
    "chain 惊世骇俗 俗不可耐 --by sound": shown.CHAIN,
    f"query '{shown.TONE_QUERY}'": shown.TONE_ROWS,
    "query first-game": shaped(rows=[[word, ...] for word in FITTING]),
    "query one-idiom --set word=惊世骇俗": shaped(rows=[..., ..., ..., [3, "俗", ...]]),
}
TEXT = {
    f"candidates {TURN} --lang zh": "共 2 个候选",
    f"ngql {TURN}": "/* tone 2 is in fourth place */",
    f"ngql --fast {TURN}": "MATCH (s:shelf)-[h:holds]->(x:idiom)",
    "find AABB --ngql": "MATCH",
    "chain 惊世骇俗": "俗不可耐",
    "query --list": "shortest-chain",
    "query chain --show": '/*word*/"一心一意"',
    """query 'RETURN "=1" AS text' --csv""": "'=1",
}
LIBRARY = """
aabb books chain commonest-characters component dead-ends finals-by-position first-game follow-by-sound from-book
meaning means neighbourhood no-initial one-idiom rhymes same-radical second-game several-readings shortest-chain spell
tone-pattern
""".split()
# These need a server, Docker, a download, the text recogniser or a whole list. Their own tests run them.
OFFERED = {
    "helper serve": "--lan --public --public-url --proxy --host --port --no-open --new-key --console --workers",
    "helper read": "--install --json",
    **dict.fromkeys(["helper candidates", "helper ngql", "helper suggest", "helper nudge"], "--image"),
    "etl load": "--game --partitions --replicas --upgrade --rules --nebula",
    "helper wordle candidates": "--list",
    "etl up": "--port --studio-port --no-load",
    "etl down": "--delete-data",
}


@pytest.mark.parametrize("line", JSON)
def test_json(cli, small_helper, line):
    check(cli(f"helper {line} --space small --json").json, JSON[line])


@pytest.mark.parametrize("line", TEXT)
def test_text(cli, small_helper, line):
    assert TEXT[line] in cli(f"helper {line} --space small").out


@pytest.mark.parametrize("command", OFFERED)
def test_options_that_are_run_elsewhere(cli, command):
    assert set(OFFERED[command].split()) <= set(cli(f"{command} --help").out.split())


def test_the_library_keeps_its_names(cli):
    assert set(LIBRARY) <= set(cli("helper query --list").out.split())


def test_settings_and_exit_codes(cli, small_helper, monkeypatch):
    monkeypatch.setenv("HANDLE_NEBULA_SPACE", "small")
    monkeypatch.setenv("HANDLE_LANG", "zh")
    assert "共 2 个候选" in cli(f"helper candidates {TURN}").out
    assert cli("helper query - --json", stdin="RETURN 7").json["rows"] == [[7]]
    assert cli("helper candidates 爱憎分明 0000").code == 2


def test_play(cli, small_helper):
    play = "helper play --space small"
    hidden = f"{TURN}\nnudge\nngql\nhelp\n"
    assert "惊世骇俗" not in cli(f"{play} --no-spoilers", stdin=f"{hidden}quit\n").out
    assert "惊愚骇俗" in cli(f"{play} --no-spoilers", stdin=f"{hidden}reveal\nquit\n").out
    lines = [TURN, "hint shi4", "undo", "all", "near", "suggest", "restart", *SLIPPED, "mend", "得不偿失 win", "review"]
    assert "Solved in 3." in cli(play, stdin="\n".join(lines)).out


@pytest.fixture
def files(home, tmp_path, monkeypatch):
    """A working folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    texts = {
        "legal.csv": "成语,类别\n惊世骇俗,甲\n惊愚骇俗,乙\n得不偿失,丙",
        "answers.csv": "成语,weight\n惊世骇俗,1\n惊愚骇俗,3",
        "added.txt": "花开富贵",
        "played.txt": "惊世骇俗",
        "meanings.csv": "成语,释义\n惊世骇俗,使世人震惊。",
        "english.txt": "\n".join(shown.ENGLISH),
        "likely.txt": "slate\nplate\nsaint",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_a_list_of_your_own(cli, files, nothing_unlisted):
    def card(word):
        return cli(f"helper explain {word} --json").json

    assert "Words that the graph would hold: 3" in cli("etl load --dry-run --idioms legal.csv --column 成语").out
    assert cli("etl load --idioms legal.csv --answers answers.csv --add added.txt --dictionary meanings.csv").code == 0
    check(cli(f"helper candidates {TURN} --json").json, shaped(candidates=listed("惊愚骇俗", "惊世骇俗")))
    assert (card("花开富贵")["listed"], card("惊世骇俗")["explanation"]) == (True, "使世人震惊。")
    assert "legal.csv" in cli("etl status").out
    assert cli("etl export tables").code == 0
    assert "花开富贵" in (files / "tables" / "idiom.csv").read_text(encoding="utf-8")
    assert cli("etl load --words legal.csv --forget-added --forget-dictionary --forget-answers").code == 0
    assert (card("花开富贵")["listed"], card("惊世骇俗")["explanation"] == "使世人震惊。") == (False, False)
    assert cli("helper verify").code == 0

    played = cli("helper bench --strategy first --opener 得不偿失 --answers played.txt --json").json
    check(played, shown.BENCH | shaped(games=1, total=2))
    proved = cli("helper bench --strategy exact --prior uniform --minutes 1 --tree tree.json --json").json
    check(proved, shaped(total=5, lower_bound=5))
    tree = json.loads((files / "tree.json").read_bytes())
    check(tree, shaped("rules mode hard answers readings", format_version=1, total=5, tree=shaped("guess then")))
    assert "in 5 guesses" in check_tree(tree)


def test_wordle(cli, files):
    def wordle(line, **more):
        return cli(f"helper wordle {line} --space club", **more)

    assert cli("etl load --wordle --space club --words english.txt --answers likely.txt").code == 0
    for marks in ("00202", "xxgxg", "⬛⬛🟩⬛🟧"):
        check(wordle(f"candidates crane {marks} --json").json, shaped(candidates=listed("plate", "slate")))
    assert "with_letter" in wordle("ngql crane 00202").out
    assert wordle("suggest crane 00202 --hard --json").json["suggestions"][0]["word"] in ("plate", "slate")
    assert wordle("review slate crane slate --json").json["solved"]
    assert "plate" in wordle("play", stdin="crane 00202\n").out
    for strategy in "search entropy rank-one rank-one-26 letter-share letter-rank first random".split():
        check(wordle(f"bench --strategy {strategy} --opener slate --json").json, shaped(games=3, total=5))
    for command in ("letters", "openers", "bench"):
        assert wordle(f"{command} --plot {command}.png").code == 0
        assert (files / f"{command}.png").read_bytes().startswith(b"\x89PNG")


def test_the_chat_bot(cli, files, nothing_unlisted):
    assert cli("etl load --rules bot --space club --idioms legal.csv").code == 0
    for game in (TURN, f"{TURN} 0000", f"--hint '?/?/ing/1 ?/?/?/4 ?/?/ai/4 ?/?/?/2' {TURN}"):
        check(cli(f"helper candidates --rules bot --space club {game} --json").json, FIRST)
