"""Reads a file that a user names."""

import re
from contextlib import suppress
from pathlib import Path

from graphstore import InputError

MAX_BYTES = 32 * 2**20
BROKEN = "\ufffd"  # stands where a byte could not be decoded
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Check the path.", f"无法读取 {path}：{error.strerror}。请检查路径。"
        ) from error
    if len(content) > limit:
        size = f"{limit // 2**20} MB"
        raise InputError(f"{path} is over {size}. Use a smaller file.", f"{path} 超过 {size}，请换一个小些的文件。")
    return content


def read_text(path: Path) -> str:
    return decoded(path)[0]


def decoded(path: Path, errors: str = "strict") -> tuple[str, str]:
    """The text, and the encoding that it was taken to have."""
    import chardet

    content = read_bytes(path)
    found = chardet.detect(content, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    if encoding := found["encoding"]:
        with suppress(UnicodeDecodeError):
            return re.sub(r"\r\r\n|\r\n?", "\n", content.decode(encoding, errors)), encoding
    raise InputError(
        f"{path} is not text in UTF-8, UTF-16, GBK or Big5. Save it as UTF-8 text or CSV.",
        f"{path} 不是 UTF-8、UTF-16、GBK 或 Big5 文本。请另存为 UTF-8 文本或 CSV。",
    )
