"""From a file of unknown make to text."""

import codecs
import re
import string
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from etl.chinese.characters import IDIOM, simplified
from etl.errors import InputError
from etl.lists.bundled import listed
from graphstore.language import tr

MAX_BYTES = 32 * 2**20
BROKEN = "\ufffd"  # stands where a byte could not be decoded
_SAMPLE = 20_000  # how much is looked at to tell the encoding
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNMARKED = ("utf-8", "gb18030", "cp950", "utf-16-le", "utf-16-be")
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\xad\x00\x1a]")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(
            tr(
                f"Cannot read {path}: {error.strerror}. Check the path.",
                f"无法读取 {path}：{error.strerror}。请检查路径。",
            )
        ) from error
    if len(content) > limit:
        size = f"{limit // 2**20} MB"
        raise InputError(tr(f"{path} is over {size}. Use a smaller file.", f"{path} 超过 {size}，请换一个小些的文件。"))
    return content


def read_text(path: Path, *, allow_broken: bool = False) -> str:
    """With `allow_broken`, UTF-8 that has a few bad bytes is read too, with BROKEN in their places."""
    content = read_bytes(path)
    texts = [] if content.startswith(_NOT_TEXT) else _decodings(content, allow_broken)
    if not texts:
        raise InputError(
            tr(
                f"{path} is not text in UTF-8, UTF-16, GBK or Big5. Save it as UTF-8 text or CSV.",
                f"{path} 不是 UTF-8、UTF-16、GBK 或 Big5 文本。请另存为 UTF-8 文本或 CSV。",
            )
        )
    text = max(texts, key=_plausibility) if len(texts) > 1 else texts[0]
    return _INVISIBLE.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decodings(content: bytes, allow_broken: bool) -> list[str]:
    marked = [encoding for mark, encoding in _MARKED.items() if content.startswith(mark)]
    texts = []
    for encoding in marked[:1] or _UNMARKED:
        with suppress(UnicodeDecodeError):
            texts.append(content.decode(encoding))
            if encoding == "utf-8" and b"\0" not in content[:_SAMPLE] and not content.isascii():
                return texts  # such bytes are UTF-8 by design, not by chance
    if allow_broken:
        mended = content.decode("utf-8-sig", "replace")
        if 0 < mended.count(BROKEN) <= max(3, len(mended) // 1000):
            texts.append(mended)
    return texts


def _plausibility(text: str) -> float:
    """Several encodings may accept the same bytes. The right one yields everyday characters, and real idioms."""
    sample = simplified(text[:_SAMPLE])
    idioms, everyday = _everyday()
    in_idioms = 4 * sum(run in idioms for run in IDIOM.findall(sample))
    return (in_idioms + sum(character in everyday for character in sample)) / max(len(sample), 1)


@cache
def _everyday() -> tuple[set[str], set[str]]:
    """The idioms, and the characters that are ASCII or in several of them."""
    idioms = listed("idioms.txt")
    characters = {character for character, count in Counter("".join(idioms)).items() if count >= 10}
    return set(idioms), characters | set(string.printable)
