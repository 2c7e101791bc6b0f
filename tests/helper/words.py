"""Random words, made of few characters, so that repeats, missing initials and borrowed readings are common."""

from hypothesis import strategies as st

from etl.chinese.words import Word

READINGS = {
    "长": ["chang2", "zhang3"],
    "恶": ["e4", "wu4", "wu1"],
    "乐": ["le4", "yue4"],
    "的": ["de0", "di4"],
    "爱": ["ai4"],
    "安": ["an1"],
    "来": ["lai2"],  # the key l twice, in Sogou
    "分": ["fen1", "fen4"],  # the key f twice
    "云": ["yun2"],  # has an unseen n in shuangpin
    "年": ["nian2"],
    "绿": ["lv4", "lu4"],
    "采": ["cai3"],
    "採": ["cai4"],  # coloured as 采, but lends it no reading
    "明": ["ming2"],
}
TILES = [(character, syllable) for character, syllables in READINGS.items() for syllable in syllables]


def word_of(tiles):
    characters, reading = zip(*tiles, strict=True)
    return Word("".join(characters), reading)


words = st.lists(st.sampled_from(TILES), min_size=4, max_size=4).map(word_of)
english_words = st.text("abcde", min_size=5, max_size=5).map(Word)
