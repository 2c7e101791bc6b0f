"""The games that the released docs play, and a way to compare a reply with what they promise of it."""

from dataclasses import asdict, is_dataclass

TURN = "爱憎分明 0000 -000 1001 1102"
FITTING = ["惊世骇俗", "惊愚骇俗"]  # of the small list
SLIPPED = ["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0020"]  # the last mark should be 2
MENDED = ["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0022"]
READING = ["jing1", "shi4", "hai4", "su2"]
ENGLISH = ["crane", "slate", "plate", "saint", "giant", "paint"]


def shaped(names="", **values):
    """An object with at least these fields: any value for the names, and the given ones for the rest."""
    return dict.fromkeys(names.split(), ...) | values


def listed(*words):
    return [{"word": word} for word in words]


def check(found, promised, path="reply"):
    """`...` is any value, or at the end of a list any further items. Fields that were not promised are free."""
    if is_dataclass(found):
        found = asdict(found)
    if isinstance(promised, dict):
        for name, value in promised.items():
            assert name in found, f"{path} lacks {name}"
            check(found[name], value, f"{path}.{name}")
    elif isinstance(promised, list):
        if promised[-1:] == [...]:
            promised = promised[:-1]
            found = found[: len(promised)]
        assert len(found) == len(promised), f"{path} is {found}"
        for index, (item, value) in enumerate(zip(found, promised, strict=True)):
            check(item, value, f"{path}[{index}]")
    elif promised is not ...:
        assert found == promised, f"{path} is {found!r}"


CANDIDATE = shaped("frequency probability", word="惊世骇俗", pinyin=READING, doubtful=False)
LIKELY = shaped("probability mended rules", word="惊世骇俗", pinyin=READING, doubtful=False, listed=True, reason=None)
REPORT = shaped(
    "none_of_these near_misses doubts possible known",
    count=2,
    candidates=[CANDIDATE, {"word": "惊愚骇俗"}],
    likeliest=[LIKELY, ...],
    notices=[],
)
NEAR_MISS = shaped(word="得不偿失", reason="fits if the fourth tone of guess 2 is cyan", listed=True)
SLIP_REPORT = shaped(
    count=0,
    near_misses=[NEAR_MISS, ...],
    likeliest=[NEAR_MISS | {"mended": MENDED}, ...],
    doubts=[shaped("text probability", turn=1, group=3, position=3, mended=MENDED), ...],
)
SUGGESTION = shaped(
    "bits probability expected_remaining expected_guesses doubtful reason", word="惊世骇俗", pinyin=READING
)
NUDGES = [shaped("text", step=1, kind="count"), shaped("text kind", step=2), ...]
REVIEW = shaped(
    answer="惊世骇俗",
    solved=True,
    notices=[],
    guesses=[
        shaped("before bits_expected bits_gained skill luck best", word="爱憎分明", after=2),
        shaped(word="惊世骇俗", before=2, skill=100),
    ],
)
BENCH = shaped("games mean worst histogram seconds total lost opener unlisted lower_bound")
CARD = shaped(
    "explanation origin example book frequency familiarity related summaries antonyms credits notices ngql",
    word="惊世骇俗",
    pinyin=READING,
    listed=True,
    english="universally shocking; to offend the whole of society",
    link="https://www.zdic.net/hans/惊世骇俗",
    characters=[shaped("pinyin readings gloss", radical="心忄", strokes=11, components=["心", "京"]), ...],
)
CHAIN = shaped("summaries", chain=["惊世骇俗", "俗不可耐"])
TONE_QUERY = 'MATCH (p:character_pinyin) WHERE id(p) == "jing1" RETURN p'
TONE_ROWS = shaped(columns=["p"], rows=[[{"vid": "jing1", "tags": {"character_pinyin": {"tone": 1}}}]])
