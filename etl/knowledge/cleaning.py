"""Mends the text of chinese-xinhua, whose scraper deleted every colon and opening quote."""

import re

from etl.chinese.characters import HAN, IDIOM

_NOTHING = ("无", "無")
_NUMBER = r"[一二三四五六七八九十百千零〇○\d]+"
_PLACE_IN_BOOK = rf"(?:第?{_NUMBER}[回卷章折出篇幕场节本编部集]|卷{_NUMBER}|卷[上中下]|楔子|[诗词](?![云曰]))*"
_CITATION = rf"[^《》，。！？；“”]{{0,24}}《[^《》]+》(?:[一二三四五六七八九]{{2}}回?|{_PLACE_IN_BOOK})(?=[{HAN}‘（～])"
_REFERS = "见|同|亦作|也作|又作|犹言|犹"
_REFERENCE = rf"(?:^|(?<=[。，；]))参?(?:{_REFERS})(?=[{HAN}，]{{3,9}}$)|通(?=[{HAN}]$)"
_CROSS_REFERENCE = rf"(?:{_REFERS})“({IDIOM.pattern})”"

# It deleted the two bytes of "：" in GBK even across characters, which turned 。后 into ◇ and 。糊 into ↓.
_GARBLED = str.maketrans(
    {
        sign: "。" + bytes([0xBA, low]).decode("gbk")
        for low in range(0xC3, 0xFF)
        if (sign := bytes([0xA1, low]).decode("gbk")) not in "★○□℃°"
    }
)


def clean_origin(text: str) -> str:
    return _requoted(_plain(text))


def clean_example(text: str, word: str) -> str:
    """The dictionary writes ～ for the idiom, and ★ before the example's source."""
    sentence, _, source = _plain(text).partition("★")
    sentence = re.sub("[～~]", lambda _: word, _requoted(sentence.strip()))
    return f"{sentence}——{_requoted(source.replace('★', ''))}" if sentence and source else sentence


def clean_explanation(text: str, word: str) -> str:
    first, stop, rest = _requoted(_plain(text)).replace("～", word).partition("。")
    notes = [_as_note(clause, word) for clause in first.split("；")]
    if rest and len(notes) > 1 and all(notes) and "：" not in first:
        first = "；".join(notes)
    return first + stop + rest


def cross_references(text: str) -> list[str]:
    """The idioms that a cleaned text gives as the same: 同“挨门逐户”."""
    return re.findall(_CROSS_REFERENCE, text)


def book_of(origin: str) -> str:
    """The first title that an origin cites, less its chapter: 论语 for 《论语·八佾》."""
    cited = re.search(r"《\s*([^《》·•・‧．\s][^《》·•・‧．]*)[^《》]*》", origin)
    return cited[1].strip() if cited else ""


def _plain(text: str) -> str:
    text = " ".join(text.split()).translate(_GARBLED)
    return "" if text in _NOTHING else text


def _requoted(text: str) -> str:
    """Each quote that closes is opened again where that is plain, and is dropped where it is not."""
    *closed, rest = text.split("”")
    pieces = [_opened(piece) for piece in closed]
    return "".join([*pieces, rest.replace("“", "")])


def _opened(piece: str) -> str:
    """`piece` is what stands before a closing quote."""
    before, opening, quoted = piece.rpartition("“")
    if opening:
        return f"{before.replace('“', '')}“{quoted}”"
    if citation := re.match(_CITATION, piece):
        return f"{citation[0]}：“{piece[citation.end() :]}”"
    if reference := re.search(_REFERENCE, piece):
        return f"{piece[: reference.end()]}“{piece[reference.end() :]}”"
    return piece


def _as_note(clause: str, word: str) -> str:
    """骨立形容极瘦 as 骨立：形容极瘦, if the clause begins with a part of the word. Else nothing."""
    head = next((clause[:size] for size in (2, 1) if len(clause) > size and clause[:size] in word), "")
    return head and f"{head}：{clause[len(head) :]}"
