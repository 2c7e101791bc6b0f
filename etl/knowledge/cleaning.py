"""Mends the text of chinese-xinhua, whose scraper deleted every colon and opening quote. No other text needs this."""

import re
from dataclasses import replace

from etl.chinese.characters import HAN, IDIOM
from etl.lists import Entry

_DIGITS = r"一二三四五六七八九十百千廿零〇○\d"
_PLACE_IN_BOOK = rf"(?:第?[{_DIGITS}]+[回卷章折出篇幕场节本编部集]|卷[{_DIGITS}]++|楔子|(?<=》)[诗词](?![人家]))*+"
# A citation may go on with a number, a part or a commentary, and then there is no telling where its quote begins.
_MORE_CITATION = (
    rf"[{_DIGITS}第卷上中下之其首附续补序诗词曲套回章篇集引载记条曰云]|.{{0,7}}[注疏笺]|.{{0,3}}[传序赞按]"
    "|头折|戏文|杂剧|小令|.*(?:《|[曰云](?!‘)|记载)"
)
_CITATION = re.compile(
    rf"[^《》，。！？；]{{0,24}}《[^《》]+》{_PLACE_IN_BOOK}(?!{_MORE_CITATION})(?=[{HAN}].*[。！？’…]$)"
)
_REFERS = "见|同|亦作|也作|又作|犹言|犹"
_REFERENCE = re.compile(
    rf"(?:^|(?<=[。，；]))(?:参?(?>{_REFERS})(?=[{HAN}]{{4}}[{HAN}，]{{0,6}}$)|[{HAN}]?[通同](?=[{HAN}]$))"
)

# It deleted the two bytes of "：" in GBK even across characters, which turned 。后 into ◇ and 。糊 into ↓.
_GARBLED = {
    sign: "。" + bytes([0xBA, low]).decode("gbk")
    for low in (0xA6, 0xAC, 0xB9, 0xBA, *range(0xC0, 0xFF))
    if (sign := bytes([0xA1, low]).decode("gbk")) not in "★○□℃°"
}
_GARBLED_SIGN = re.compile(rf"(?<=[{HAN}》）”’])[{''.join(_GARBLED)}](?![（(]|.*』)")


def repaired(entry: Entry) -> Entry:
    """The dictionary writes ～ for the idiom, and ★ before an example's source."""

    def prose(text: str) -> str:
        is_garbled = "韩" in text or "～信" in text  # 。韩 became ～ too, as in 韩信
        return _mended(text.replace("～", "。韩" if is_garbled else entry.text))

    sentence, *source = (_mended(part) for part in entry.example.replace("～", entry.text).split("★"))
    example = f"{sentence}——{' '.join(source)}" if sentence and any(source) else sentence
    return replace(entry, explanation=prose(entry.explanation), origin=prose(entry.origin), example=example)


def cross_references(text: str) -> list[str]:
    """The idioms that a text gives as the same: 同“挨门逐户”."""
    return re.findall(rf"(?:{_REFERS})“({IDIOM.pattern})”", text)


def _mended(text: str) -> str:
    if text.strip() == "无":
        return ""
    *closed, rest = _GARBLED_SIGN.sub(lambda sign: _GARBLED[sign[0]], text.strip()).split("”")
    return "".join(map(_quoted, closed)) + rest


def _quoted(piece: str) -> str:
    """`piece` stands before a closing quote. The quote is opened again where that is sure, and dropped elsewhere."""
    if citation := _CITATION.match(piece):
        return f"{citation[0]}：“{piece[citation.end() :]}”"
    if reference := _REFERENCE.search(piece):
        return f"{piece[: reference.end()]}“{piece[reference.end() :]}”"
    return piece
